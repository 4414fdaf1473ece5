{{- define "clusterwright.role" }}
{{- $root := .root }}
{{- $kind := ternary "Role" "ClusterRole" (hasKey . "namespace") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ .name | quote }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- else }}
  annotations:
    clusterwright.io/selector: {{ $root.Values.selector | default "" | quote }}
  {{- end }}
  labels: {{- include "clusterwright.labels" $root | nindent 4 }}
rules: {{- include .rules $root | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ .name | quote }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "clusterwright.labels" $root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ .name | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ include "clusterwright.serviceAccount" $root | quote }}
    namespace: {{ $root.Release.Namespace | quote }}
{{- end }}

{{- define "clusterwright.rules.cluster" -}}
{{- $ours := list -}}
{{- range $path, $_ := .Files.Glob "files/crds/*.yaml" -}}
{{- if contains "\nkind: CustomResourceDefinition" ($.Files.Get $path) -}}
{{- $ours = append $ours (base $path | trimSuffix ".yaml") -}}
{{- end -}}
{{- end -}}
- apiGroups: [clusterwright.io]
  resources: {{ toJson $ours }}
  verbs: [get, list, watch, patch]
- apiGroups: [clusterwright.io]
  resources:
    {{- range $ours }}
    - {{ . }}/status
    {{- end }}
  verbs: [patch]
# The targets of references, where Crossplane is installed.
{{ .Files.Get "files/reference-rules.yaml" | fromYamlArray | toYaml }}
# An object that goes because its CRD does keeps its cloud resource.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames:
    {{- range without $ours "providerconfigs" }}
    - {{ . }}.clusterwright.io
    {{- end }}
  verbs: [get]
{{- if not .Values.installation }}
# Its UID is the installation id.
- apiGroups: [""]
  resources: [namespaces]
  resourceNames: [kube-system]
  verbs: [get]
{{- end }}
{{- end }}

{{- define "clusterwright.rules.lease" -}}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [{{ include "clusterwright.name" . }}]
  verbs: [get, update]
# RBAC cannot limit a create to a name.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
{{- end }}

{{- define "clusterwright.rules.events" -}}
- apiGroups: [""]
  resources: [events]
  verbs: [create]
{{- end }}

{{- define "clusterwright.rules.secrets" -}}
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch, create, update, delete]
{{- end }}

{{- $name := include "clusterwright.clusterName" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "clusterwright.serviceAccount" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "clusterwright.labels" . | nindent 4 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- include "clusterwright.role" (dict "root" . "name" $name "rules" "clusterwright.rules.cluster") }}
{{- include "clusterwright.role" (dict "root" . "name" (print $name ":lease") "namespace" .Release.Namespace "rules" "clusterwright.rules.lease") }}
{{- /* Kubernetes keeps the events of cluster-scoped objects in the default namespace. */}}
{{- include "clusterwright.role" (dict "root" . "name" (print $name ":events") "namespace" "default" "rules" "clusterwright.rules.events") }}
{{- range include "clusterwright.secretNamespaces" . | fromJsonArray }}
{{- include "clusterwright.role" (dict "root" $ "name" (print $name ":secrets") "namespace" . "rules" "clusterwright.rules.secrets") }}
{{- end }}
