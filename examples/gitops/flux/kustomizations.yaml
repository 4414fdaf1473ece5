# For a repository that Flux has bootstrapped, with operator.yaml in ./clusterwright and your objects in ./cloud.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: clusterwright
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./clusterwright
  interval: 1h
  prune: true
  wait: true
  timeout: 10m
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: cloud
  namespace: flux-system
spec:
  dependsOn: [{name: clusterwright}]
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./cloud
  interval: 10m
  retryInterval: 1m  # In a rename, the prune is refused until the new object has taken over.
  prune: true
  # Removing this Kustomization must not remove every cluster with it.
  deletionPolicy: Orphan
  wait: true
  timeout: 90m  # Creating an MSK cluster can take most of an hour.
  # Never set force: it answers a refused edit by deleting the object, which destroys an unprotected cluster.
