"""Connects the engine to Kubernetes. Only `watches` imports kopf."""

# First of all, because kopf imports the `kubernetes` package too, and would load google-auth with it.
import clusterwright.kube.kubeconfig  # noqa: F401
