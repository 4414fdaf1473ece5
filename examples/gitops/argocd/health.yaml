# Written by `make generate` from crds/schemas/. Do not edit.
# Argo CD knows nothing of a new kind's health, and would not wait for it. Add these checks to its settings:
#   kubectl --namespace argocd patch configmap argocd-cm --patch-file health.yaml
# With Argo CD's own chart, put the same keys under configs.cm.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  labels:
    app.kubernetes.io/part-of: argocd
data:
  resource.customizations.health.clusterwright.io_AwsCluster: &check |
    local status = obj.status or {}
    local conditions = {}
    for _, condition in ipairs(status.conditions or {}) do
      conditions[condition.type] = condition
    end
    local ready, synced = conditions.Ready or {}, conditions.Synced or {}
    local stalled, reconciling = conditions.Stalled or {}, conditions.Reconciling or {}

    if status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "the operator has not yet seen this generation"}
    elseif synced.reason == "ReconcilePaused" then
      return {status = "Suspended", message = synced.message}
    elseif stalled.status == "True" then
      return {status = "Degraded", message = stalled.message}
    elseif reconciling.status == "True" then
      return {status = "Progressing", message = reconciling.message}
    elseif ready.status == "True" then
      -- An object that only observes can be Ready and still differ from its spec, which Synced then says.
      return {status = "Healthy", message = synced.message}
    elseif ready.reason == "Unavailable" then
      return {status = "Degraded", message = ready.message or synced.message}
    end
    return {status = "Progressing", message = ready.message}
  resource.customizations.health.clusterwright.io_EksClusterConfig: *check
  resource.customizations.health.clusterwright.io_HubFeature: *check
  resource.customizations.health.clusterwright.io_MskCluster: *check
  resource.customizations.health.clusterwright.io_MskConfiguration: *check
  resource.customizations.health.clusterwright.io_ProviderConfig: *check
