"""Self-managed and managed node groups."""
