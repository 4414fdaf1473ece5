"""The Kubernetes endpoint of each cluster.

`server` is the HTTPS front. Behind it stands `real`, a kube-apiserver, or in the light mode `fake`.
The simulator plays `kubelet`, `scheduler` and cloud controller (`balancers`) on a cluster's `Objects`, which
are the fake server's whole store, and which `mirror` keeps in step with a real server.
"""
