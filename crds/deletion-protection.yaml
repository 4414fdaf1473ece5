# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: deletion-protection.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups:
      - clusterwright.io
      apiVersions:
      - '*'
      operations:
      - DELETE
      resources:
      - awsclusters
      - eksclusterconfigs
      - hubfeatures
      - mskclusters
      - mskconfigurations
  variables:
  - name: protected
    expression: '(has(oldObject.spec) && has(oldObject.spec.deletionProtection)) ? oldObject.spec.deletionProtection
      : !(request.kind.kind in [''MskConfiguration''])'
  - name: policiesDelete
    expression: '!((has(oldObject.spec) && has(oldObject.spec.deletionPolicy)) && oldObject.spec.deletionPolicy
      == ''Orphan'') && (!(has(oldObject.spec) && has(oldObject.spec.managementPolicies)) || size(oldObject.spec.managementPolicies)
      == 0 || oldObject.spec.managementPolicies.exists(policy, policy in [''*'', ''Delete'']))'
  - name: ownsSomething
    expression: (has(oldObject.metadata) && has(oldObject.metadata.finalizers)) && 'clusterwright.io/finalizer'
      in oldObject.metadata.finalizers && !(has(oldObject.status) && has(oldObject.status.ownsNothing) && oldObject.status.ownsNothing)
  validations:
  - expression: '!(variables.protected && variables.policiesDelete && variables.ownsSomething)'
    reason: Forbidden
    message: spec.deletionProtection is true, which is the default for most kinds. To destroy the cloud resource
      and its data, set it to false. To keep the resource, set spec.deletionPolicy to Orphan. Apply that change,
      and then delete again
