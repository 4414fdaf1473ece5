"""The client for Kubernetes API servers. It knows nothing of our kinds."""
