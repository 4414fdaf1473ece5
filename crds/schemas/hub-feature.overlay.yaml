kind: HubFeature
doc: A feature of a GKE fleet, such as Config Sync, Policy Controller or multi-cluster Ingress. A project has one of each.
model: operator/clusterwright/kinds/hub_feature/model.py
columns:
  STATE: .status.atProvider.resourceState.state

definitions:
  LogRouting:
    .mode: '`COPY` also keeps the logs in the cluster''s project, and `MOVE` does not.'
  PostConditions:
    doc: What must hold before an upgrade counts as done.
    .soaking:
      doc: How long to wait after the rollout, in seconds, such as `604800s`.
      maxLength: 32
      pattern: ^[0-9]{1,9}(\.[0-9]{1,9})?s$
      rules:
        at most 30 days (2592000s) are allowed: >-
          !self.matches('^[0-9]{1,9}([.][0-9]+)?s$') || duration(self) <= duration('2592000s')
  SyncSource:
    .policyDir: The folder to sync. The default is the root.
    .gcpServiceAccountEmail: The Google service account for the secret type `gcpserviceaccount`.
    .syncWaitSecs: {pattern: '^[0-9]+$', maxLength: 18, doc: 'Seconds between syncs, as a string.'}
  Quantities:
    .cpu: CPU as Kubernetes writes it, such as `150m`.
    .memory: Memory as Kubernetes writes it, such as `1Gi`.

forProvider:
  .name: {type: GcpId, doc: 'Which feature this is, such as `configmanagement` or `servicemesh`. The default is the object''s name.'}
  .project: {type: GcpProject, doc: The fleet's host project. The default is the ProviderConfig's.}
  .location: {type: GcpId, doc: Where the feature lives. Google has them in `global`.}
  # Google allows 64 labels, and up to three are ownership markers.
  .labels: {type: Unmarked, maxProperties: 61, each: {maxLength: 63}, doc: Labels on the feature. Those that others added are kept.}
  .forceDelete: {type: boolean, doc: 'Lets a deletion go ahead although resources depend on the feature, which are left behind, or members have settings of their own, which are erased.'}
  .iamPolicy:
    doc: Access to the feature. Only the roles that are listed here are managed.
    .bindings:
      doc: Who holds which role.
      type: object[]
      maxItems: 1500
      .role: {required: true, minLength: 1, doc: 'A role, such as `roles/viewer`.'}
      .members: {type: 'string[]', required: true, maxItems: 1500, doc: 'Its holders, such as `user:ada@example.com`.'}
      .condition:
        doc: Limits when the binding applies.
        .title: {required: true, minLength: 1, doc: A short name.}
        .expression: {required: true, minLength: 1, doc: 'The test, in CEL.'}
        .description: A note for people.
  .spec:
    doc: Settings for the fleet as a whole. Use the block that is named like the feature.
    .multiclusteringress:
      doc: Multi-cluster Ingress.
      class: MultiClusterIngress
      rules:
        set configMembership, configMembershipRef or configMembershipSelector: >-
          has(self.configMembership) || has(self.configMembershipRef) || has(self.configMembershipSelector)
      .configMembership:
        doc: The member that holds the Ingress objects, as `projects/P/locations/L/memberships/M`.
        required: false
      .configMembershipRef: {type: Reference, doc: 'The object that supplies `configMembership`, such as an AwsCluster.'}
      .configMembershipSelector: {type: Selector, doc: Selects the object that supplies `configMembership`.}
    .fleetobservability:
      doc: Fleet observability.
      class: FleetObservability
      .loggingConfig:
        doc: Which logs are routed to the fleet's host project.
        .defaultConfig: {type: LogRouting, doc: Logs that belong to no team scope.}
        .fleetScopeLogsConfig: {type: LogRouting, doc: Logs of team scopes.}
    .clusterupgrade:
      doc: Rollout sequencing of GKE upgrades.
      class: ClusterUpgrade
      .upstreamFleets: {maxItems: 1, doc: 'The fleet that upgrades before this one, by project id or number. Empty for the first.'}
      .postConditions: {type: PostConditions}
      .gkeUpgradeOverrides:
        doc: Other conditions for single upgrades.
        maxItems: 1024
        .postConditions: {type: PostConditions}
        .upgrade:
          doc: Which upgrade is meant.
          .name: Its kind, such as `k8s_control_plane`.
          .version: Its target, such as `1.30.3-gke.100`.
  .fleetDefaultMemberConfig:
    doc: Settings that clusters get when they join the fleet. Present members keep their own.
    .mesh:
      doc: Cloud Service Mesh, for the feature `servicemesh`.
      .management: Whether Google runs the mesh.
    .configmanagement:
      doc: Config Sync, for the feature `configmanagement`.
      class: ConfigManagement
      .version: The Config Sync release. Without one, Google installs the latest.
      .management: Whether Google upgrades Config Sync by itself.
      .configSync:
        doc: What is synced, and how.
        .enabled: With `false`, Config Sync is uninstalled. When unset, it is installed if `git` or `oci` is given.
        .sourceFormat: '`hierarchy` or `unstructured`.'
        .preventDrift: Whether a webhook rejects manual edits to synced objects.
        .metricsGcpServiceAccountEmail: The Google service account that exports the metrics.
        .git:
          doc: A Git repository to sync from.
          type: SyncSource
          class: Git
          .syncRepo: The repository's URL.
          .syncBranch: The branch to follow.
          .syncRev: A tag or commit to stay on.
          .secretType: 'How to sign in: `none`, `ssh`, `cookiefile`, `token`, `githubapp`, `gcenode` or `gcpserviceaccount`.'
          .httpsProxy: A proxy through which to reach the repository.
        .oci:
          doc: An OCI image to sync from.
          type: SyncSource
          class: Oci
          .syncRepo: The image's address.
          .secretType: 'How to sign in: `none`, `gcenode`, `gcpserviceaccount` or `k8sserviceaccount`.'
          .version: Deprecated, as Google's API has no such field. Use `configmanagement.version`.
    .policycontroller:
      doc: Policy Controller, for the feature `policycontroller`.
      class: PolicyController
      .version: The Policy Controller release.
      .policyControllerHubConfig:
        doc: How it is installed and what it enforces.
        .installSpec: Whether it runs, is suspended, is removed or is left to you.
        .auditIntervalSeconds: {minimum: 0, doc: Seconds between audits. Zero stops them.}
        .constraintViolationLimit: {minimum: 0, doc: How many violations each constraint keeps.}
        .exemptableNamespaces: Namespaces that may opt out of the checks. They need not exist yet.
        .logDeniesEnabled: Whether denials and dry-run failures are logged.
        .mutationEnabled: Whether policies may change objects.
        .referentialRulesEnabled: Whether constraints may look at other objects than the one being checked.
        .monitoring:
          doc: Export of its metrics.
          .backends: Where they go. An empty list stops the export.
        .deploymentConfigs:
          doc: 'Settings by component: `admission`, `audit` or `mutation`.'
          .replicaCount: {minimum: 0, doc: The number of pods.}
          .podAffinity: Whether the pods avoid sharing a node.
          .containerResources:
            doc: CPU and memory of each pod.
            .limits: {type: Quantities, doc: The most that it may use.}
            .requests: {type: Quantities, doc: What is reserved for it.}
          .podToleration:
            doc: Taints that the pods tolerate.
            .key: The taint's key.
            .operator: '`Equal` or `Exists`.'
            .value: The taint's value.
            .effect: The taint's effect.
        .policyContent:
          doc: The policies that come with it.
          .templateLibrary:
            doc: Google's library of constraint templates.
            .installation: Whether the library is installed.
          .bundles:
            doc: Policy bundles to install, by name. `{}` installs one without exemptions.
            .exemptedNamespaces: Namespaces that the bundle skips.

atProvider:
  .createTime: When the feature was enabled.
  .updateTime: When it last changed.
  .deleteTime: When it was disabled.
  .resourceState:
    doc: The feature's place in its life cycle.
    .state: {type: Reported, doc: '`ENABLING`, `ACTIVE`, `DISABLING`, `UPDATING` or `SERVICE_UPDATING`.'}
    .hasResources: Whether resources depend on the feature. Today's API does not report it.
  .state:
    doc: The feature's health. A healthy feature may report none.
    .state:
      doc: Health across the fleet.
      .code: {type: Reported, doc: '`OK`, `WARNING` or `ERROR`.'}
      .description: Google's explanation.
      .updateTime: When Google last assessed it.

notes:
  .cleared: {type: 'string[]', doc: Removed settings whose removal has been sent. Google shows a default in their place.}
  .blank: {type: 'string[]', doc: Empty blocks and zeros that have been sent. Google may not show them.}
