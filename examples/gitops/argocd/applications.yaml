# Replace the two repositories, the image and the role.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: clusterwright
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/clusterwright.git
    targetRevision: main
    path: helm/clusterwright
    helm:
      valuesObject:
        image:
          repository: registry.example.com/clusterwright
        serviceAccount:
          annotations:
            eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/clusterwright
  destination:
    server: https://kubernetes.default.svc
    namespace: clusterwright-system
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true, ServerSideApply=true]
---
# Your ProviderConfigs and clusters. It has no finalizer, so deleting the Application leaves them in place.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: clusters
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/platform.git
    targetRevision: main
    path: clusters
  destination:
    server: https://kubernetes.default.svc
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions:
      - ServerSideApply=true
      - Prune=confirm  # Pruning an object with deletionProtection: false destroys its cloud resource.
      - PruneLast=true  # In a rename, the new object takes the resource over before the old one goes.
    retry:
      refresh: true  # A refused prune must not hold back the commit that mends it.
      limit: 10  # The first sync may come before the CRDs.
      backoff: {duration: 10s, factor: 2, maxDuration: 5m}
