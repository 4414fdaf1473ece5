image:
  # Where you pushed the image that the Dockerfile builds.
  repository: clusterwright
  # By default, the chart's appVersion. A digest (sha256:...) takes the tag's place.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One replica leads, and the others stand by.
replicas: 2

crds:
  # The CRDs and the admission policies. They are left alone when another release of this chart holds them.
  install: true

# The id in the ownership markers of cloud resources. By default, the UID of the kube-system namespace.
# Each release in a cluster needs its own. After changing it, list the old one in takeOverFrom.
installation: ""
# Manage only objects with these labels, such as "shard=eu".
selector: ""
# The ids of installations whose cloud resources this one may take over.
takeOverFrom: []
# Report differences, and never write to a cloud.
observeOnly: false
# How often to check for drift.
pollSeconds: 60
# The call budget for each account, region and service.
callsPerSecond: 200

# Besides the release's own, the namespaces whose Secrets the operator may read and write. They must exist.
secretNamespaces: []
# The hosts, besides the clouds' own, to which a ProviderConfig's endpoint may have credentials sent.
# Write each as HOST, HOST:PORT or http://HOST:PORT.
allowedEndpoints: []

# ProviderConfig specs by name. They stay after an uninstall. For example:
#   default:
#     aws: {expectedAccountID: "123456789012"}
providerConfigs: {}

serviceAccount:
  # By default, the name of the Deployment.
  name: ""
  # IRSA:              eks.amazonaws.com/role-arn: arn:aws:iam::123456789012:role/clusterwright
  # Workload Identity: iam.gke.io/gcp-service-account: clusterwright@PROJECT.iam.gserviceaccount.com
  annotations: {}

log:
  format: json
  level: info

metrics:
  # The probes use this port too.
  port: 8080
  # These two need the Prometheus Operator's CRDs. Its selectors decide which labels they need.
  serviceMonitor:
    enabled: false
    labels: {}
    interval: 30s
  alerts:
    enabled: false
    labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard:
    enabled: false
    labels:
      grafana_dashboard: "1"

resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 1Gi

podDisruptionBudget:
  enabled: true

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# By default, replicas spread over nodes and zones where they can.
topologySpreadConstraints: []

extraArgs: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
