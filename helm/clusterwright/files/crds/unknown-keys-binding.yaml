# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: unknown-keys.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  policyName: unknown-keys.clusterwright.io
  validationActions:
  - Deny
