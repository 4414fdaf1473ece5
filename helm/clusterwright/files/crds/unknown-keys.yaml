# Written by `make generate` from crds/schemas/. Do not edit.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: unknown-keys.clusterwright.io
  labels:
    app.kubernetes.io/part-of: clusterwright
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
    - apiGroups:
      - clusterwright.io
      apiVersions:
      - v1alpha1
      operations:
      - CREATE
      - UPDATE
      resources:
      - awsclusters
      - eksclusterconfigs
      - hubfeatures
      - mskclusters
      - mskconfigurations
      - providerconfigs
  matchConditions:
  - name: changes-more-than-metadata
    expression: oldObject == null || dyn(object).exists(key, key != 'metadata' && (!(key in dyn(oldObject)) || dyn(object)[key]
      != dyn(oldObject)[key]))
  variables:
  - name: versions
    expression: '[dyn(object), oldObject == null ? dyn({}) : dyn(oldObject)]'
  - name: AwsCluster0
    expression: 'variables.versions.map(o, o.map(k, !(k in {''apiVersion'':0,''kind'':0,''metadata'':0,''status'':0,''spec'':0}),
      '''' + k + ''\n'').join('''') + (has(o.spec) ? o.spec.map(k, !(k in {''deletionPolicy'':0,''deletionProtection'':0,''forProvider'':0,''managementPolicies'':0,''providerConfigRef'':0,''publishConnectionDetailsTo'':0,''writeConnectionSecretToRef'':0}),
      ''spec.'' + k + ''\n'').join('''') + (has(o.spec.forProvider) ? o.spec.forProvider.map(k, !(k in {''annotations'':0,''authorization'':0,''awsRegion'':0,''binaryAuthorization'':0,''controlPlane'':0,''description'':0,''fleet'':0,''ignoreErrorsOnDelete'':0,''location'':0,''loggingConfig'':0,''monitoringConfig'':0,''name'':0,''networking'':0,''project'':0}),
      ''spec.forProvider.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.authorization) ? o.spec.forProvider.authorization.map(k,
      !(k in {''adminGroups'':0,''adminUsers'':0}), ''spec.forProvider.authorization.'' + k + ''\n'').join('''')
      : '''') + (has(o.spec.forProvider.binaryAuthorization) && o.spec.forProvider.binaryAuthorization != null ?
      o.spec.forProvider.binaryAuthorization.map(k, !(k in {''evaluationMode'':0}), ''spec.forProvider.binaryAuthorization.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.controlPlane) ? o.spec.forProvider.controlPlane.map(k,
      !(k in {''awsServicesAuthentication'':0,''configEncryption'':0,''databaseEncryption'':0,''iamInstanceProfile'':0,''instancePlacement'':0,''instanceType'':0,''mainVolume'':0,''proxyConfig'':0,''rootVolume'':0,''securityGroupIds'':0,''sshConfig'':0,''subnetIds'':0,''tags'':0,''version'':0}),
      ''spec.forProvider.controlPlane.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.controlPlane.awsServicesAuthentication)
      ? o.spec.forProvider.controlPlane.awsServicesAuthentication.map(k, !(k in {''roleArn'':0,''roleSessionName'':0}),
      ''spec.forProvider.controlPlane.awsServicesAuthentication.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.controlPlane.configEncryption)
      ? o.spec.forProvider.controlPlane.configEncryption.map(k, !(k in {''kmsKeyArn'':0}), ''spec.forProvider.controlPlane.configEncryption.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.controlPlane.databaseEncryption) ? o.spec.forProvider.controlPlane.databaseEncryption.map(k,
      !(k in {''kmsKeyArn'':0}), ''spec.forProvider.controlPlane.databaseEncryption.'' + k + ''\n'').join('''')
      : '''') + (has(o.spec.forProvider.controlPlane.instancePlacement) && o.spec.forProvider.controlPlane.instancePlacement
      != null ? o.spec.forProvider.controlPlane.instancePlacement.map(k, !(k in {''tenancy'':0}), ''spec.forProvider.controlPlane.instancePlacement.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.controlPlane.mainVolume) && o.spec.forProvider.controlPlane.mainVolume
      != null ? o.spec.forProvider.controlPlane.mainVolume.map(k, !(k in {''iops'':0,''kmsKeyArn'':0,''sizeGib'':0,''throughput'':0,''volumeType'':0}),
      ''spec.forProvider.controlPlane.mainVolume.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.controlPlane.proxyConfig)
      ? o.spec.forProvider.controlPlane.proxyConfig.map(k, !(k in {''secretArn'':0,''secretVersion'':0}), ''spec.forProvider.controlPlane.proxyConfig.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.controlPlane.rootVolume) && o.spec.forProvider.controlPlane.rootVolume
      != null ? o.spec.forProvider.controlPlane.rootVolume.map(k, !(k in {''iops'':0,''kmsKeyArn'':0,''sizeGib'':0,''throughput'':0,''volumeType'':0}),
      ''spec.forProvider.controlPlane.rootVolume.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.controlPlane.sshConfig)
      ? o.spec.forProvider.controlPlane.sshConfig.map(k, !(k in {''ec2KeyPair'':0}), ''spec.forProvider.controlPlane.sshConfig.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.fleet) ? o.spec.forProvider.fleet.map(k,
      !(k in {''project'':0}), ''spec.forProvider.fleet.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.loggingConfig)
      && o.spec.forProvider.loggingConfig != null ? o.spec.forProvider.loggingConfig.map(k, !(k in {''componentConfig'':0}),
      ''spec.forProvider.loggingConfig.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.loggingConfig.componentConfig)
      && o.spec.forProvider.loggingConfig.componentConfig != null ? o.spec.forProvider.loggingConfig.componentConfig.map(k,
      !(k in {''enableComponents'':0}), ''spec.forProvider.loggingConfig.componentConfig.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(o.spec.forProvider.monitoringConfig) && o.spec.forProvider.monitoringConfig != null
      ? o.spec.forProvider.monitoringConfig.map(k, !(k in {''cloudMonitoringConfig'':0,''managedPrometheusConfig'':0}),
      ''spec.forProvider.monitoringConfig.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.monitoringConfig.cloudMonitoringConfig)
      && o.spec.forProvider.monitoringConfig.cloudMonitoringConfig != null ? o.spec.forProvider.monitoringConfig.cloudMonitoringConfig.map(k,
      !(k in {''enabled'':0}), ''spec.forProvider.monitoringConfig.cloudMonitoringConfig.'' + k + ''\n'').join('''')
      : '''') + (has(o.spec.forProvider.monitoringConfig.managedPrometheusConfig) && o.spec.forProvider.monitoringConfig.managedPrometheusConfig
      != null ? o.spec.forProvider.monitoringConfig.managedPrometheusConfig.map(k, !(k in {''enabled'':0}), ''spec.forProvider.monitoringConfig.managedPrometheusConfig.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.networking) ? o.spec.forProvider.networking.map(k,
      !(k in {''perNodePoolSgRulesDisabled'':0,''podAddressCidrBlocks'':0,''serviceAddressCidrBlocks'':0,''vpcId'':0}),
      ''spec.forProvider.networking.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.providerConfigRef)
      ? o.spec.providerConfigRef.map(k, !(k in {''name'':0,''policy'':0}), ''spec.providerConfigRef.'' + k + ''\n'').join('''')
      + (has(o.spec.providerConfigRef.policy) ? o.spec.providerConfigRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.providerConfigRef.policy.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.publishConnectionDetailsTo)
      ? o.spec.publishConnectionDetailsTo.map(k, !(k in {''configRef'':0,''metadata'':0,''name'':0}), ''spec.publishConnectionDetailsTo.''
      + k + ''\n'').join('''') + (has(o.spec.publishConnectionDetailsTo.configRef) ? o.spec.publishConnectionDetailsTo.configRef.map(k,
      !(k in {''name'':0,''policy'':0}), ''spec.publishConnectionDetailsTo.configRef.'' + k + ''\n'').join('''')
      + (has(o.spec.publishConnectionDetailsTo.configRef.policy) ? o.spec.publishConnectionDetailsTo.configRef.policy.map(k,
      !(k in {''resolution'':0,''resolve'':0}), ''spec.publishConnectionDetailsTo.configRef.policy.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(o.spec.publishConnectionDetailsTo.metadata) && o.spec.publishConnectionDetailsTo.metadata
      != null ? o.spec.publishConnectionDetailsTo.metadata.map(k, !(k in {''annotations'':0,''labels'':0,''type'':0}),
      ''spec.publishConnectionDetailsTo.metadata.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.writeConnectionSecretToRef)
      ? o.spec.writeConnectionSecretToRef.map(k, !(k in {''name'':0,''namespace'':0}), ''spec.writeConnectionSecretToRef.''
      + k + ''\n'').join('''') : '''') : ''''))'
  - name: AwsCluster1
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.authorization)
      ? (has(o.spec.forProvider.authorization.adminGroups) ? o.spec.forProvider.authorization.adminGroups.map(x0,
      x0.map(k, !(k in {''group'':0}), ''spec.forProvider.authorization.adminGroups[].'' + k + ''\n'').join('''')).join('''')
      : '''') : '''') : '''') : ''''))'
  - name: AwsCluster2
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.authorization)
      ? (has(o.spec.forProvider.authorization.adminUsers) ? o.spec.forProvider.authorization.adminUsers.map(x0,
      x0.map(k, !(k in {''username'':0}), ''spec.forProvider.authorization.adminUsers[].'' + k + ''\n'').join('''')).join('''')
      : '''') : '''') : '''') : ''''))'
  - name: EksClusterConfig0
    expression: 'variables.versions.map(o, o.map(k, !(k in {''apiVersion'':0,''kind'':0,''metadata'':0,''status'':0,''spec'':0}),
      '''' + k + ''\n'').join('''') + (has(o.spec) ? o.spec.map(k, !(k in {''deletionPolicy'':0,''deletionProtection'':0,''forProvider'':0,''managementPolicies'':0,''providerConfigRef'':0,''publishConnectionDetailsTo'':0,''writeConnectionSecretToRef'':0}),
      ''spec.'' + k + ''\n'').join('''') + (has(o.spec.forProvider) ? o.spec.forProvider.map(k, !(k in {''accessConfig'':0,''addons'':0,''addonsConfig'':0,''apiVersion'':0,''autoModeConfig'':0,''availabilityZones'':0,''capabilities'':0,''cloudWatch'':0,''controlPlaneScalingConfig'':0,''fargateProfiles'':0,''gitops'':0,''iam'':0,''iamIdentityMappings'':0,''identityProviders'':0,''karpenter'':0,''kind'':0,''kubeAPIServerConfig'':0,''kubeControllerManagerConfig'':0,''kubeSchedulerConfig'':0,''kubernetesNetworkConfig'':0,''localZones'':0,''managedNodeGroups'':0,''metadata'':0,''nodeGroups'':0,''outpost'':0,''privateCluster'':0,''remoteNetworkConfig'':0,''secretsEncryption'':0,''upgradePolicy'':0,''vpc'':0,''zonalShiftConfig'':0}),
      ''spec.forProvider.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.accessConfig) && o.spec.forProvider.accessConfig
      != null ? o.spec.forProvider.accessConfig.map(k, !(k in {''accessEntries'':0,''authenticationMode'':0,''bootstrapClusterCreatorAdminPermissions'':0}),
      ''spec.forProvider.accessConfig.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.addonsConfig)
      && o.spec.forProvider.addonsConfig != null ? o.spec.forProvider.addonsConfig.map(k, !(k in {''autoApplyPodIdentityAssociations'':0,''disableDefaultAddons'':0}),
      ''spec.forProvider.addonsConfig.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.autoModeConfig)
      && o.spec.forProvider.autoModeConfig != null ? o.spec.forProvider.autoModeConfig.map(k, !(k in {''enabled'':0,''nodePools'':0,''nodeRoleARN'':0,''permissionsBoundaryARN'':0}),
      ''spec.forProvider.autoModeConfig.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.cloudWatch)
      && o.spec.forProvider.cloudWatch != null ? o.spec.forProvider.cloudWatch.map(k, !(k in {''clusterLogging'':0}),
      ''spec.forProvider.cloudWatch.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.cloudWatch.clusterLogging)
      && o.spec.forProvider.cloudWatch.clusterLogging != null ? o.spec.forProvider.cloudWatch.clusterLogging.map(k,
      !(k in {''enableTypes'':0,''logRetentionInDays'':0}), ''spec.forProvider.cloudWatch.clusterLogging.'' + k
      + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.controlPlaneScalingConfig) && o.spec.forProvider.controlPlaneScalingConfig
      != null ? o.spec.forProvider.controlPlaneScalingConfig.map(k, !(k in {''tier'':0}), ''spec.forProvider.controlPlaneScalingConfig.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.iam) && o.spec.forProvider.iam != null ? o.spec.forProvider.iam.map(k,
      !(k in {''fargatePodExecutionRoleARN'':0,''fargatePodExecutionRolePermissionsBoundary'':0,''podIdentityAssociations'':0,''serviceAccounts'':0,''serviceRoleARN'':0,''serviceRolePermissionsBoundary'':0,''vpcResourceControllerPolicy'':0,''withOIDC'':0}),
      ''spec.forProvider.iam.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.kubernetesNetworkConfig)
      && o.spec.forProvider.kubernetesNetworkConfig != null ? o.spec.forProvider.kubernetesNetworkConfig.map(k,
      !(k in {''ipFamily'':0,''serviceIPv4CIDR'':0,''serviceIPv6CIDR'':0}), ''spec.forProvider.kubernetesNetworkConfig.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.metadata) ? o.spec.forProvider.metadata.map(k,
      !(k in {''annotations'':0,''forceUpdateVersion'':0,''name'':0,''region'':0,''rollbackConfig'':0,''tags'':0,''version'':0}),
      ''spec.forProvider.metadata.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.privateCluster)
      && o.spec.forProvider.privateCluster != null ? o.spec.forProvider.privateCluster.map(k, !(k in {''additionalEndpointServices'':0,''enabled'':0,''skipEndpointCreation'':0}),
      ''spec.forProvider.privateCluster.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.remoteNetworkConfig)
      && o.spec.forProvider.remoteNetworkConfig != null ? o.spec.forProvider.remoteNetworkConfig.map(k, !(k in {''iam'':0,''remoteNodeNetworks'':0,''remotePodNetworks'':0,''vpcGatewayID'':0}),
      ''spec.forProvider.remoteNetworkConfig.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.remoteNetworkConfig.iam)
      ? o.spec.forProvider.remoteNetworkConfig.iam.map(k, !(k in {''caBundleCert'':0,''provider'':0,''roleARN'':0}),
      ''spec.forProvider.remoteNetworkConfig.iam.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.secretsEncryption)
      ? o.spec.forProvider.secretsEncryption.map(k, !(k in {''keyARN'':0}), ''spec.forProvider.secretsEncryption.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.upgradePolicy) && o.spec.forProvider.upgradePolicy
      != null ? o.spec.forProvider.upgradePolicy.map(k, !(k in {''supportType'':0}), ''spec.forProvider.upgradePolicy.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.vpc) && o.spec.forProvider.vpc != null ? o.spec.forProvider.vpc.map(k,
      !(k in {''autoAllocateIPv6'':0,''cidr'':0,''clusterEndpoints'':0,''controlPlaneEgressMode'':0,''controlPlaneOnPrivateSubnets'':0,''controlPlaneSecurityGroupIDs'':0,''controlPlaneSubnetIDs'':0,''extraCIDRs'':0,''extraIPv6CIDRs'':0,''hostnameType'':0,''id'':0,''ipv6Cidr'':0,''ipv6Pool'':0,''manageSharedNodeSecurityGroupRules'':0,''nat'':0,''publicAccessCIDRs'':0,''securityGroup'':0,''sharedNodeSecurityGroup'':0,''subnets'':0}),
      ''spec.forProvider.vpc.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.vpc.clusterEndpoints) && o.spec.forProvider.vpc.clusterEndpoints
      != null ? o.spec.forProvider.vpc.clusterEndpoints.map(k, !(k in {''privateAccess'':0,''publicAccess'':0}),
      ''spec.forProvider.vpc.clusterEndpoints.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.vpc.nat)
      && o.spec.forProvider.vpc.nat != null ? o.spec.forProvider.vpc.nat.map(k, !(k in {''gateway'':0}), ''spec.forProvider.vpc.nat.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.vpc.subnets) ? o.spec.forProvider.vpc.subnets.map(k,
      !(k in {''private'':0,''public'':0}), ''spec.forProvider.vpc.subnets.'' + k + ''\n'').join('''') : '''') :
      '''') + (has(o.spec.forProvider.zonalShiftConfig) && o.spec.forProvider.zonalShiftConfig != null ? o.spec.forProvider.zonalShiftConfig.map(k,
      !(k in {''enabled'':0}), ''spec.forProvider.zonalShiftConfig.'' + k + ''\n'').join('''') : '''') : '''') +
      (has(o.spec.providerConfigRef) ? o.spec.providerConfigRef.map(k, !(k in {''name'':0,''policy'':0}), ''spec.providerConfigRef.''
      + k + ''\n'').join('''') + (has(o.spec.providerConfigRef.policy) ? o.spec.providerConfigRef.policy.map(k,
      !(k in {''resolution'':0,''resolve'':0}), ''spec.providerConfigRef.policy.'' + k + ''\n'').join('''') : '''')
      : '''') + (has(o.spec.publishConnectionDetailsTo) ? o.spec.publishConnectionDetailsTo.map(k, !(k in {''configRef'':0,''metadata'':0,''name'':0}),
      ''spec.publishConnectionDetailsTo.'' + k + ''\n'').join('''') + (has(o.spec.publishConnectionDetailsTo.configRef)
      ? o.spec.publishConnectionDetailsTo.configRef.map(k, !(k in {''name'':0,''policy'':0}), ''spec.publishConnectionDetailsTo.configRef.''
      + k + ''\n'').join('''') + (has(o.spec.publishConnectionDetailsTo.configRef.policy) ? o.spec.publishConnectionDetailsTo.configRef.policy.map(k,
      !(k in {''resolution'':0,''resolve'':0}), ''spec.publishConnectionDetailsTo.configRef.policy.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(o.spec.publishConnectionDetailsTo.metadata) && o.spec.publishConnectionDetailsTo.metadata
      != null ? o.spec.publishConnectionDetailsTo.metadata.map(k, !(k in {''annotations'':0,''labels'':0,''type'':0}),
      ''spec.publishConnectionDetailsTo.metadata.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.writeConnectionSecretToRef)
      ? o.spec.writeConnectionSecretToRef.map(k, !(k in {''name'':0,''namespace'':0}), ''spec.writeConnectionSecretToRef.''
      + k + ''\n'').join('''') : '''') : ''''))'
  - name: EksClusterConfig1
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.accessConfig)
      && o.spec.forProvider.accessConfig != null ? (has(o.spec.forProvider.accessConfig.accessEntries) ? o.spec.forProvider.accessConfig.accessEntries.map(x0,
      x0.map(k, !(k in {''accessPolicies'':0,''kubernetesGroups'':0,''kubernetesUsername'':0,''principalARN'':0,''type'':0}),
      ''spec.forProvider.accessConfig.accessEntries['' + string(x0[''principalARN'']) + ''].'' + k + ''\n'').join('''')
      + (has(x0.accessPolicies) ? x0.accessPolicies.map(x1, x1.map(k, !(k in {''accessScope'':0,''policyARN'':0}),
      ''spec.forProvider.accessConfig.accessEntries['' + string(x0[''principalARN'']) + ''].accessPolicies[].''
      + k + ''\n'').join('''') + (has(x1.accessScope) ? x1.accessScope.map(k, !(k in {''namespaces'':0,''type'':0}),
      ''spec.forProvider.accessConfig.accessEntries['' + string(x0[''principalARN'']) + ''].accessPolicies[].accessScope.''
      + k + ''\n'').join('''') : '''')).join('''') : '''')).join('''') : '''') : '''') : '''') : ''''))'
  - name: EksClusterConfig2
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.addons)
      ? o.spec.forProvider.addons.map(x0, x0.map(k, !(k in {''attachPolicy'':0,''attachPolicyARNs'':0,''configurationValues'':0,''name'':0,''namespaceConfig'':0,''owners'':0,''permissionsBoundary'':0,''podIdentityAssociations'':0,''publishers'':0,''resolveConflicts'':0,''serviceAccountRoleARN'':0,''tags'':0,''types'':0,''useDefaultPodIdentityAssociations'':0,''version'':0,''wellKnownPolicies'':0}),
      ''spec.forProvider.addons['' + string(x0[''name'']) + ''].'' + k + ''\n'').join('''') + (has(x0.podIdentityAssociations)
      ? x0.podIdentityAssociations.map(x1, x1.map(k, !(k in {''createServiceAccount'':0,''disableSessionTags'':0,''namespace'':0,''permissionPolicy'':0,''permissionPolicyARNs'':0,''permissionPolicyName'':0,''permissionsBoundaryARN'':0,''policy'':0,''roleARN'':0,''roleName'':0,''serviceAccountName'':0,''tags'':0,''targetRoleARN'':0,''wellKnownPolicies'':0}),
      ''spec.forProvider.addons['' + string(x0[''name'']) + ''].podIdentityAssociations[].'' + k + ''\n'').join('''')
      + (has(x1.wellKnownPolicies) ? x1.wellKnownPolicies.map(k, !(k in {''autoScaler'':0,''awsLoadBalancerController'':0,''certManager'':0,''ebsCSIController'':0,''efsCSIController'':0,''externalDNS'':0,''imageBuilder'':0}),
      ''spec.forProvider.addons['' + string(x0[''name'']) + ''].podIdentityAssociations[].wellKnownPolicies.'' +
      k + ''\n'').join('''') : '''')).join('''') : '''') + (has(x0.wellKnownPolicies) && x0.wellKnownPolicies !=
      null ? x0.wellKnownPolicies.map(k, !(k in {''autoScaler'':0,''awsLoadBalancerController'':0,''certManager'':0,''ebsCSIController'':0,''efsCSIController'':0,''externalDNS'':0,''imageBuilder'':0}),
      ''spec.forProvider.addons['' + string(x0[''name'']) + ''].wellKnownPolicies.'' + k + ''\n'').join('''') :
      '''')).join('''') : '''') : '''') : ''''))'
  - name: EksClusterConfig3
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.fargateProfiles)
      ? o.spec.forProvider.fargateProfiles.map(x0, x0.map(k, !(k in {''name'':0,''podExecutionRoleARN'':0,''selectors'':0,''status'':0,''subnets'':0,''tags'':0}),
      ''spec.forProvider.fargateProfiles['' + string(x0[''name'']) + ''].'' + k + ''\n'').join('''') + (has(x0.selectors)
      ? x0.selectors.map(x1, x1.map(k, !(k in {''labels'':0,''namespace'':0}), ''spec.forProvider.fargateProfiles[''
      + string(x0[''name'']) + ''].selectors[].'' + k + ''\n'').join('''')).join('''') : '''')).join('''') : '''')
      : '''') : ''''))'
  - name: EksClusterConfig4
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.iam)
      && o.spec.forProvider.iam != null ? (has(o.spec.forProvider.iam.podIdentityAssociations) ? o.spec.forProvider.iam.podIdentityAssociations.map(x0,
      x0.map(k, !(k in {''createServiceAccount'':0,''disableSessionTags'':0,''namespace'':0,''permissionPolicy'':0,''permissionPolicyARNs'':0,''permissionPolicyName'':0,''permissionsBoundaryARN'':0,''policy'':0,''roleARN'':0,''roleName'':0,''serviceAccountName'':0,''tags'':0,''targetRoleARN'':0,''wellKnownPolicies'':0}),
      ''spec.forProvider.iam.podIdentityAssociations['' + string(x0[''namespace'']) + ''/'' + string(x0[''serviceAccountName''])
      + ''].'' + k + ''\n'').join('''') + (has(x0.wellKnownPolicies) ? x0.wellKnownPolicies.map(k, !(k in {''autoScaler'':0,''awsLoadBalancerController'':0,''certManager'':0,''ebsCSIController'':0,''efsCSIController'':0,''externalDNS'':0,''imageBuilder'':0}),
      ''spec.forProvider.iam.podIdentityAssociations['' + string(x0[''namespace'']) + ''/'' + string(x0[''serviceAccountName''])
      + ''].wellKnownPolicies.'' + k + ''\n'').join('''') : '''')).join('''') : '''') : '''') : '''') : ''''))'
  - name: EksClusterConfig5
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.iam)
      && o.spec.forProvider.iam != null ? (has(o.spec.forProvider.iam.serviceAccounts) ? o.spec.forProvider.iam.serviceAccounts.map(x0,
      x0.map(k, !(k in {''attachPolicy'':0,''attachPolicyARNs'':0,''attachRoleARN'':0,''metadata'':0,''permissionsBoundary'':0,''roleName'':0,''roleOnly'':0,''status'':0,''subjectPattern'':0,''tags'':0,''wellKnownPolicies'':0}),
      ''spec.forProvider.iam.serviceAccounts[].'' + k + ''\n'').join('''') + (has(x0.metadata) ? x0.metadata.map(k,
      !(k in {''annotations'':0,''labels'':0,''name'':0,''namespace'':0}), ''spec.forProvider.iam.serviceAccounts[].metadata.''
      + k + ''\n'').join('''') : '''') + (has(x0.wellKnownPolicies) ? x0.wellKnownPolicies.map(k, !(k in {''autoScaler'':0,''awsLoadBalancerController'':0,''certManager'':0,''ebsCSIController'':0,''efsCSIController'':0,''externalDNS'':0,''imageBuilder'':0}),
      ''spec.forProvider.iam.serviceAccounts[].wellKnownPolicies.'' + k + ''\n'').join('''') : '''')).join('''')
      : '''') : '''') : '''') : ''''))'
  - name: EksClusterConfig6
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.identityProviders)
      ? o.spec.forProvider.identityProviders.map(x0, x0.map(k, !(k in {''clientID'':0,''groupsClaim'':0,''groupsPrefix'':0,''issuerURL'':0,''name'':0,''requiredClaims'':0,''tags'':0,''type'':0,''usernameClaim'':0,''usernamePrefix'':0}),
      ''spec.forProvider.identityProviders['' + string(x0[''name'']) + ''].'' + k + ''\n'').join('''')).join('''')
      : '''') : '''') : ''''))'
  - name: EksClusterConfig7
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.managedNodeGroups)
      ? o.spec.forProvider.managedNodeGroups.map(x0, x0.map(k, !(k in {''additionalVolumes'':0,''ami'':0,''amiFamily'':0,''asgSuspendProcesses'':0,''availabilityZones'':0,''bottlerocket'':0,''capacityReservation'':0,''desiredCapacity'':0,''disableIMDSv1'':0,''disablePodIMDS'':0,''ebsOptimized'':0,''efaEnabled'':0,''enableDetailedMonitoring'':0,''iam'':0,''instanceMarketOptions'':0,''instanceName'':0,''instancePrefix'':0,''instanceSelector'':0,''instanceType'':0,''instanceTypes'':0,''labels'':0,''launchTemplate'':0,''maxPodsPerNode'':0,''maxSize'':0,''minSize'':0,''name'':0,''nodeRepairConfig'':0,''outpostARN'':0,''overrideBootstrapCommand'':0,''placement'':0,''preBootstrapCommands'':0,''privateNetworking'':0,''propagateASGTags'':0,''releaseVersion'':0,''securityGroups'':0,''spot'':0,''ssh'':0,''subnets'':0,''tags'':0,''taints'':0,''updateConfig'':0,''volumeEncrypted'':0,''volumeIOPS'':0,''volumeKmsKeyID'':0,''volumeName'':0,''volumeSize'':0,''volumeThroughput'':0,''volumeType'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].'' + k + ''\n'').join('''') + (has(x0.additionalVolumes)
      ? x0.additionalVolumes.map(x1, x1.map(k, !(k in {''snapshotID'':0,''volumeEncrypted'':0,''volumeIOPS'':0,''volumeKmsKeyID'':0,''volumeName'':0,''volumeSize'':0,''volumeThroughput'':0,''volumeType'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].additionalVolumes[].'' + k + ''\n'').join('''')).join('''')
      : '''') + (has(x0.bottlerocket) && x0.bottlerocket != null ? x0.bottlerocket.map(k, !(k in {''enableAdminContainer'':0,''settings'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].bottlerocket.'' + k + ''\n'').join('''')
      : '''') + (has(x0.iam) && x0.iam != null ? x0.iam.map(k, !(k in {''attachPolicy'':0,''attachPolicyARNs'':0,''instanceProfileARN'':0,''instanceRoleARN'':0,''instanceRoleName'':0,''instanceRolePermissionsBoundary'':0,''withAddonPolicies'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].iam.'' + k + ''\n'').join('''') + (has(x0.iam.withAddonPolicies)
      && x0.iam.withAddonPolicies != null ? x0.iam.withAddonPolicies.map(k, !(k in {''albIngress'':0,''appMesh'':0,''appMeshPreview'':0,''autoScaler'':0,''awsLoadBalancerController'':0,''certManager'':0,''cloudWatch'':0,''ebs'':0,''efs'':0,''externalDNS'':0,''fsx'':0,''imageBuilder'':0,''xRay'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].iam.withAddonPolicies.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(x0.instanceSelector) && x0.instanceSelector != null ? x0.instanceSelector.map(k, !(k
      in {''allow'':0,''cpuArchitecture'':0,''deny'':0,''gpus'':0,''memory'':0,''neuron_devices'':0,''vCPUs'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].instanceSelector.'' + k + ''\n'').join('''')
      : '''') + (has(x0.launchTemplate) ? x0.launchTemplate.map(k, !(k in {''id'':0,''version'':0}), ''spec.forProvider.managedNodeGroups[''
      + string(x0[''name'']) + ''].launchTemplate.'' + k + ''\n'').join('''') : '''') + (has(x0.nodeRepairConfig)
      && x0.nodeRepairConfig != null ? x0.nodeRepairConfig.map(k, !(k in {''enabled'':0,''maxParallelNodesRepairedCount'':0,''maxParallelNodesRepairedPercentage'':0,''maxUnhealthyNodeThresholdCount'':0,''maxUnhealthyNodeThresholdPercentage'':0,''nodeRepairConfigOverrides'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].nodeRepairConfig.'' + k + ''\n'').join('''')
      + (has(x0.nodeRepairConfig.nodeRepairConfigOverrides) ? x0.nodeRepairConfig.nodeRepairConfigOverrides.map(x1,
      x1.map(k, !(k in {''minRepairWaitTimeMins'':0,''nodeMonitoringCondition'':0,''nodeUnhealthyReason'':0,''repairAction'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].nodeRepairConfig.nodeRepairConfigOverrides[].''
      + k + ''\n'').join('''')).join('''') : '''') : '''') + (has(x0.placement) && x0.placement != null ? x0.placement.map(k,
      !(k in {''groupName'':0,''spreadLevel'':0}), ''spec.forProvider.managedNodeGroups['' + string(x0[''name''])
      + ''].placement.'' + k + ''\n'').join('''') : '''') + (has(x0.securityGroups) && x0.securityGroups != null
      ? x0.securityGroups.map(k, !(k in {''attachIDs'':0,''withLocal'':0,''withShared'':0}), ''spec.forProvider.managedNodeGroups[''
      + string(x0[''name'']) + ''].securityGroups.'' + k + ''\n'').join('''') : '''') + (has(x0.ssh) && x0.ssh !=
      null ? x0.ssh.map(k, !(k in {''allow'':0,''enableSsm'':0,''publicKey'':0,''publicKeyName'':0,''publicKeyPath'':0,''sourceSecurityGroupIds'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].ssh.'' + k + ''\n'').join('''') : '''')
      + (has(x0.taints) ? x0.taints.map(x1, x1.map(k, !(k in {''effect'':0,''key'':0,''value'':0}), ''spec.forProvider.managedNodeGroups[''
      + string(x0[''name'']) + ''].taints[].'' + k + ''\n'').join('''')).join('''') : '''') + (has(x0.updateConfig)
      && x0.updateConfig != null ? x0.updateConfig.map(k, !(k in {''maxUnavailable'':0,''maxUnavailablePercentage'':0}),
      ''spec.forProvider.managedNodeGroups['' + string(x0[''name'']) + ''].updateConfig.'' + k + ''\n'').join('''')
      : '''')).join('''') : '''') : '''') : ''''))'
  - name: EksClusterConfig8
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.nodeGroups)
      ? o.spec.forProvider.nodeGroups.map(x0, x0.map(k, !(k in {''additionalVolumes'':0,''ami'':0,''amiFamily'':0,''asgMetricsCollection'':0,''asgSuspendProcesses'':0,''availabilityZones'':0,''bottlerocket'':0,''capacityReservation'':0,''classicLoadBalancerNames'':0,''clusterDNS'':0,''containerRuntime'':0,''cpuCredits'':0,''desiredCapacity'':0,''disableIMDSv1'':0,''disablePodIMDS'':0,''ebsOptimized'':0,''efaEnabled'':0,''enableDetailedMonitoring'':0,''enclaveEnabled'':0,''iam'':0,''instanceMarketOptions'':0,''instanceName'':0,''instancePrefix'':0,''instanceSelector'':0,''instanceType'':0,''instancesDistribution'':0,''kubeletExtraConfig'':0,''labels'':0,''localZones'':0,''maxInstanceLifetime'':0,''maxPodsPerNode'':0,''maxSize'':0,''minSize'':0,''name'':0,''outpostARN'':0,''overrideBootstrapCommand'':0,''placement'':0,''preBootstrapCommands'':0,''privateNetworking'':0,''propagateASGTags'':0,''securityGroups'':0,''ssh'':0,''subnets'':0,''tags'':0,''taints'':0,''targetGroupARNs'':0,''updateConfig'':0,''volumeEncrypted'':0,''volumeIOPS'':0,''volumeKmsKeyID'':0,''volumeName'':0,''volumeSize'':0,''volumeThroughput'':0,''volumeType'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].'' + k + ''\n'').join('''') + (has(x0.additionalVolumes)
      ? x0.additionalVolumes.map(x1, x1.map(k, !(k in {''snapshotID'':0,''volumeEncrypted'':0,''volumeIOPS'':0,''volumeKmsKeyID'':0,''volumeName'':0,''volumeSize'':0,''volumeThroughput'':0,''volumeType'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].additionalVolumes[].'' + k + ''\n'').join('''')).join('''')
      : '''') + (has(x0.asgMetricsCollection) ? x0.asgMetricsCollection.map(x1, x1.map(k, !(k in {''granularity'':0,''metrics'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].asgMetricsCollection[].'' + k + ''\n'').join('''')).join('''')
      : '''') + (has(x0.bottlerocket) && x0.bottlerocket != null ? x0.bottlerocket.map(k, !(k in {''enableAdminContainer'':0,''settings'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].bottlerocket.'' + k + ''\n'').join('''') : '''')
      + (has(x0.iam) && x0.iam != null ? x0.iam.map(k, !(k in {''attachPolicy'':0,''attachPolicyARNs'':0,''instanceProfileARN'':0,''instanceRoleARN'':0,''instanceRoleName'':0,''instanceRolePermissionsBoundary'':0,''withAddonPolicies'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].iam.'' + k + ''\n'').join('''') + (has(x0.iam.withAddonPolicies)
      && x0.iam.withAddonPolicies != null ? x0.iam.withAddonPolicies.map(k, !(k in {''albIngress'':0,''appMesh'':0,''appMeshPreview'':0,''autoScaler'':0,''awsLoadBalancerController'':0,''certManager'':0,''cloudWatch'':0,''ebs'':0,''efs'':0,''externalDNS'':0,''fsx'':0,''imageBuilder'':0,''xRay'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].iam.withAddonPolicies.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(x0.instanceSelector) && x0.instanceSelector != null ? x0.instanceSelector.map(k, !(k
      in {''allow'':0,''cpuArchitecture'':0,''deny'':0,''gpus'':0,''memory'':0,''neuron_devices'':0,''vCPUs'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].instanceSelector.'' + k + ''\n'').join('''')
      : '''') + (has(x0.instancesDistribution) ? x0.instancesDistribution.map(k, !(k in {''capacityRebalance'':0,''instanceTypes'':0,''maxPrice'':0,''onDemandBaseCapacity'':0,''onDemandPercentageAboveBaseCapacity'':0,''spotAllocationStrategy'':0,''spotInstancePools'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].instancesDistribution.'' + k + ''\n'').join('''')
      : '''') + (has(x0.placement) && x0.placement != null ? x0.placement.map(k, !(k in {''groupName'':0,''spreadLevel'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].placement.'' + k + ''\n'').join('''') : '''')
      + (has(x0.securityGroups) && x0.securityGroups != null ? x0.securityGroups.map(k, !(k in {''attachIDs'':0,''withLocal'':0,''withShared'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].securityGroups.'' + k + ''\n'').join('''') :
      '''') + (has(x0.ssh) && x0.ssh != null ? x0.ssh.map(k, !(k in {''allow'':0,''enableSsm'':0,''publicKey'':0,''publicKeyName'':0,''publicKeyPath'':0,''sourceSecurityGroupIds'':0}),
      ''spec.forProvider.nodeGroups['' + string(x0[''name'']) + ''].ssh.'' + k + ''\n'').join('''') : '''')).join('''')
      : '''') : '''') : ''''))'
  - name: EksClusterConfig9
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.remoteNetworkConfig)
      && o.spec.forProvider.remoteNetworkConfig != null ? (has(o.spec.forProvider.remoteNetworkConfig.remoteNodeNetworks)
      ? o.spec.forProvider.remoteNetworkConfig.remoteNodeNetworks.map(x0, x0.map(k, !(k in {''cidrs'':0}), ''spec.forProvider.remoteNetworkConfig.remoteNodeNetworks[].''
      + k + ''\n'').join('''')).join('''') : '''') : '''') : '''') : ''''))'
  - name: EksClusterConfig10
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.remoteNetworkConfig)
      && o.spec.forProvider.remoteNetworkConfig != null ? (has(o.spec.forProvider.remoteNetworkConfig.remotePodNetworks)
      ? o.spec.forProvider.remoteNetworkConfig.remotePodNetworks.map(x0, x0.map(k, !(k in {''cidrs'':0}), ''spec.forProvider.remoteNetworkConfig.remotePodNetworks[].''
      + k + ''\n'').join('''')).join('''') : '''') : '''') : '''') : ''''))'
  - name: EksClusterConfig11
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.vpc)
      && o.spec.forProvider.vpc != null ? (has(o.spec.forProvider.vpc.subnets) ? (has(o.spec.forProvider.vpc.subnets.private)
      ? o.spec.forProvider.vpc.subnets.private.map(x0, o.spec.forProvider.vpc.subnets.private[x0].map(k, !(k in
      {''az'':0,''cidr'':0,''id'':0}), ''spec.forProvider.vpc.subnets.private['' + x0 + ''].'' + k + ''\n'').join('''')).join('''')
      : '''') : '''') : '''') : '''') : ''''))'
  - name: EksClusterConfig12
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.vpc)
      && o.spec.forProvider.vpc != null ? (has(o.spec.forProvider.vpc.subnets) ? (has(o.spec.forProvider.vpc.subnets.public)
      ? o.spec.forProvider.vpc.subnets.public.map(x0, o.spec.forProvider.vpc.subnets.public[x0].map(k, !(k in {''az'':0,''cidr'':0,''id'':0}),
      ''spec.forProvider.vpc.subnets.public['' + x0 + ''].'' + k + ''\n'').join('''')).join('''') : '''') : '''')
      : '''') : '''') : ''''))'
  - name: HubFeature0
    expression: 'variables.versions.map(o, o.map(k, !(k in {''apiVersion'':0,''kind'':0,''metadata'':0,''status'':0,''spec'':0}),
      '''' + k + ''\n'').join('''') + (has(o.spec) ? o.spec.map(k, !(k in {''deletionPolicy'':0,''deletionProtection'':0,''forProvider'':0,''managementPolicies'':0,''providerConfigRef'':0,''publishConnectionDetailsTo'':0,''writeConnectionSecretToRef'':0}),
      ''spec.'' + k + ''\n'').join('''') + (has(o.spec.forProvider) ? o.spec.forProvider.map(k, !(k in {''fleetDefaultMemberConfig'':0,''forceDelete'':0,''iamPolicy'':0,''labels'':0,''location'':0,''name'':0,''project'':0,''spec'':0}),
      ''spec.forProvider.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.fleetDefaultMemberConfig) && o.spec.forProvider.fleetDefaultMemberConfig
      != null ? o.spec.forProvider.fleetDefaultMemberConfig.map(k, !(k in {''configmanagement'':0,''mesh'':0,''policycontroller'':0}),
      ''spec.forProvider.fleetDefaultMemberConfig.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.configmanagement)
      && o.spec.forProvider.fleetDefaultMemberConfig.configmanagement != null ? o.spec.forProvider.fleetDefaultMemberConfig.configmanagement.map(k,
      !(k in {''configSync'':0,''management'':0,''version'':0}), ''spec.forProvider.fleetDefaultMemberConfig.configmanagement.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync) &&
      o.spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync != null ? o.spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync.map(k,
      !(k in {''enabled'':0,''git'':0,''metricsGcpServiceAccountEmail'':0,''oci'':0,''preventDrift'':0,''sourceFormat'':0}),
      ''spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync.git)
      ? o.spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync.git.map(k, !(k in {''gcpServiceAccountEmail'':0,''httpsProxy'':0,''policyDir'':0,''secretType'':0,''syncBranch'':0,''syncRepo'':0,''syncRev'':0,''syncWaitSecs'':0}),
      ''spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync.git.'' + k + ''\n'').join('''') :
      '''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync.oci) ? o.spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync.oci.map(k,
      !(k in {''gcpServiceAccountEmail'':0,''policyDir'':0,''secretType'':0,''syncRepo'':0,''syncWaitSecs'':0,''version'':0}),
      ''spec.forProvider.fleetDefaultMemberConfig.configmanagement.configSync.oci.'' + k + ''\n'').join('''') :
      '''') : '''') : '''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.mesh) ? o.spec.forProvider.fleetDefaultMemberConfig.mesh.map(k,
      !(k in {''management'':0}), ''spec.forProvider.fleetDefaultMemberConfig.mesh.'' + k + ''\n'').join('''') :
      '''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller) ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.map(k,
      !(k in {''policyControllerHubConfig'':0,''version'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig)
      ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.map(k, !(k in {''auditIntervalSeconds'':0,''constraintViolationLimit'':0,''deploymentConfigs'':0,''exemptableNamespaces'':0,''installSpec'':0,''logDeniesEnabled'':0,''monitoring'':0,''mutationEnabled'':0,''policyContent'':0,''referentialRulesEnabled'':0}),
      ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.'' + k + ''\n'').join('''')
      + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.monitoring)
      && o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.monitoring != null
      ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.monitoring.map(k,
      !(k in {''backends'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.monitoring.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent)
      && o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent !=
      null ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.map(k,
      !(k in {''bundles'':0,''templateLibrary'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.templateLibrary)
      && o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.templateLibrary
      != null ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.templateLibrary.map(k,
      !(k in {''installation'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.templateLibrary.''
      + k + ''\n'').join('''') : '''') : '''') : '''') : '''') : '''') + (has(o.spec.forProvider.iamPolicy) && o.spec.forProvider.iamPolicy
      != null ? o.spec.forProvider.iamPolicy.map(k, !(k in {''bindings'':0}), ''spec.forProvider.iamPolicy.'' +
      k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.spec) && o.spec.forProvider.spec != null ? o.spec.forProvider.spec.map(k,
      !(k in {''clusterupgrade'':0,''fleetobservability'':0,''multiclusteringress'':0}), ''spec.forProvider.spec.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.spec.clusterupgrade) ? o.spec.forProvider.spec.clusterupgrade.map(k,
      !(k in {''gkeUpgradeOverrides'':0,''postConditions'':0,''upstreamFleets'':0}), ''spec.forProvider.spec.clusterupgrade.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.spec.clusterupgrade.postConditions) ? o.spec.forProvider.spec.clusterupgrade.postConditions.map(k,
      !(k in {''soaking'':0}), ''spec.forProvider.spec.clusterupgrade.postConditions.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(o.spec.forProvider.spec.fleetobservability) && o.spec.forProvider.spec.fleetobservability
      != null ? o.spec.forProvider.spec.fleetobservability.map(k, !(k in {''loggingConfig'':0}), ''spec.forProvider.spec.fleetobservability.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.spec.fleetobservability.loggingConfig) && o.spec.forProvider.spec.fleetobservability.loggingConfig
      != null ? o.spec.forProvider.spec.fleetobservability.loggingConfig.map(k, !(k in {''defaultConfig'':0,''fleetScopeLogsConfig'':0}),
      ''spec.forProvider.spec.fleetobservability.loggingConfig.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.spec.fleetobservability.loggingConfig.defaultConfig)
      && o.spec.forProvider.spec.fleetobservability.loggingConfig.defaultConfig != null ? o.spec.forProvider.spec.fleetobservability.loggingConfig.defaultConfig.map(k,
      !(k in {''mode'':0}), ''spec.forProvider.spec.fleetobservability.loggingConfig.defaultConfig.'' + k + ''\n'').join('''')
      : '''') + (has(o.spec.forProvider.spec.fleetobservability.loggingConfig.fleetScopeLogsConfig) && o.spec.forProvider.spec.fleetobservability.loggingConfig.fleetScopeLogsConfig
      != null ? o.spec.forProvider.spec.fleetobservability.loggingConfig.fleetScopeLogsConfig.map(k, !(k in {''mode'':0}),
      ''spec.forProvider.spec.fleetobservability.loggingConfig.fleetScopeLogsConfig.'' + k + ''\n'').join('''')
      : '''') : '''') : '''') + (has(o.spec.forProvider.spec.multiclusteringress) ? o.spec.forProvider.spec.multiclusteringress.map(k,
      !(k in {''configMembership'':0,''configMembershipRef'':0,''configMembershipSelector'':0}), ''spec.forProvider.spec.multiclusteringress.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.spec.multiclusteringress.configMembershipRef) ? o.spec.forProvider.spec.multiclusteringress.configMembershipRef.map(k,
      !(k in {''apiVersion'':0,''kind'':0,''name'':0,''policy'':0}), ''spec.forProvider.spec.multiclusteringress.configMembershipRef.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.spec.multiclusteringress.configMembershipRef.policy) ?
      o.spec.forProvider.spec.multiclusteringress.configMembershipRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.spec.multiclusteringress.configMembershipRef.policy.'' + k + ''\n'').join('''') : '''')
      : '''') + (has(o.spec.forProvider.spec.multiclusteringress.configMembershipSelector) ? o.spec.forProvider.spec.multiclusteringress.configMembershipSelector.map(k,
      !(k in {''apiVersion'':0,''kind'':0,''matchControllerRef'':0,''matchLabels'':0,''policy'':0}), ''spec.forProvider.spec.multiclusteringress.configMembershipSelector.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.spec.multiclusteringress.configMembershipSelector.policy)
      ? o.spec.forProvider.spec.multiclusteringress.configMembershipSelector.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.spec.multiclusteringress.configMembershipSelector.policy.'' + k + ''\n'').join('''') :
      '''') : '''') : '''') : '''') : '''') + (has(o.spec.providerConfigRef) ? o.spec.providerConfigRef.map(k, !(k
      in {''name'':0,''policy'':0}), ''spec.providerConfigRef.'' + k + ''\n'').join('''') + (has(o.spec.providerConfigRef.policy)
      ? o.spec.providerConfigRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.providerConfigRef.policy.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.publishConnectionDetailsTo) ? o.spec.publishConnectionDetailsTo.map(k,
      !(k in {''configRef'':0,''metadata'':0,''name'':0}), ''spec.publishConnectionDetailsTo.'' + k + ''\n'').join('''')
      + (has(o.spec.publishConnectionDetailsTo.configRef) ? o.spec.publishConnectionDetailsTo.configRef.map(k, !(k
      in {''name'':0,''policy'':0}), ''spec.publishConnectionDetailsTo.configRef.'' + k + ''\n'').join('''') + (has(o.spec.publishConnectionDetailsTo.configRef.policy)
      ? o.spec.publishConnectionDetailsTo.configRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.publishConnectionDetailsTo.configRef.policy.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.publishConnectionDetailsTo.metadata) && o.spec.publishConnectionDetailsTo.metadata
      != null ? o.spec.publishConnectionDetailsTo.metadata.map(k, !(k in {''annotations'':0,''labels'':0,''type'':0}),
      ''spec.publishConnectionDetailsTo.metadata.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.writeConnectionSecretToRef)
      ? o.spec.writeConnectionSecretToRef.map(k, !(k in {''name'':0,''namespace'':0}), ''spec.writeConnectionSecretToRef.''
      + k + ''\n'').join('''') : '''') : ''''))'
  - name: HubFeature1
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.fleetDefaultMemberConfig)
      && o.spec.forProvider.fleetDefaultMemberConfig != null ? (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller)
      ? (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig) ? (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs)
      && o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs
      != null ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs.map(x0,
      o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].map(k,
      !(k in {''containerResources'':0,''podAffinity'':0,''podToleration'':0,''replicaCount'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[''
      + x0 + ''].'' + k + ''\n'').join('''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].containerResources)
      ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].containerResources.map(k,
      !(k in {''limits'':0,''requests'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[''
      + x0 + ''].containerResources.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].containerResources.limits)
      ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].containerResources.limits.map(k,
      !(k in {''cpu'':0,''memory'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[''
      + x0 + ''].containerResources.limits.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].containerResources.requests)
      ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].containerResources.requests.map(k,
      !(k in {''cpu'':0,''memory'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[''
      + x0 + ''].containerResources.requests.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].podToleration)
      ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[x0].podToleration.map(x1,
      x1.map(k, !(k in {''effect'':0,''key'':0,''operator'':0,''value'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.deploymentConfigs[''
      + x0 + ''].podToleration[].'' + k + ''\n'').join('''')).join('''') : '''')).join('''') : '''') : '''') : '''')
      : '''') : '''') : ''''))'
  - name: HubFeature2
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.fleetDefaultMemberConfig)
      && o.spec.forProvider.fleetDefaultMemberConfig != null ? (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller)
      ? (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig) ? (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent)
      && o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent !=
      null ? (has(o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.bundles)
      && o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.bundles
      != null ? o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.bundles.map(x0,
      o.spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.bundles[x0].map(k,
      !(k in {''exemptedNamespaces'':0}), ''spec.forProvider.fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig.policyContent.bundles[''
      + x0 + ''].'' + k + ''\n'').join('''')).join('''') : '''') : '''') : '''') : '''') : '''') : '''') : ''''))'
  - name: HubFeature3
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.iamPolicy)
      && o.spec.forProvider.iamPolicy != null ? (has(o.spec.forProvider.iamPolicy.bindings) ? o.spec.forProvider.iamPolicy.bindings.map(x0,
      x0.map(k, !(k in {''condition'':0,''members'':0,''role'':0}), ''spec.forProvider.iamPolicy.bindings[].'' +
      k + ''\n'').join('''') + (has(x0.condition) ? x0.condition.map(k, !(k in {''description'':0,''expression'':0,''title'':0}),
      ''spec.forProvider.iamPolicy.bindings[].condition.'' + k + ''\n'').join('''') : '''')).join('''') : '''')
      : '''') : '''') : ''''))'
  - name: HubFeature4
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.spec)
      && o.spec.forProvider.spec != null ? (has(o.spec.forProvider.spec.clusterupgrade) ? (has(o.spec.forProvider.spec.clusterupgrade.gkeUpgradeOverrides)
      ? o.spec.forProvider.spec.clusterupgrade.gkeUpgradeOverrides.map(x0, x0.map(k, !(k in {''postConditions'':0,''upgrade'':0}),
      ''spec.forProvider.spec.clusterupgrade.gkeUpgradeOverrides[].'' + k + ''\n'').join('''') + (has(x0.postConditions)
      ? x0.postConditions.map(k, !(k in {''soaking'':0}), ''spec.forProvider.spec.clusterupgrade.gkeUpgradeOverrides[].postConditions.''
      + k + ''\n'').join('''') : '''') + (has(x0.upgrade) ? x0.upgrade.map(k, !(k in {''name'':0,''version'':0}),
      ''spec.forProvider.spec.clusterupgrade.gkeUpgradeOverrides[].upgrade.'' + k + ''\n'').join('''') : '''')).join('''')
      : '''') : '''') : '''') : '''') : ''''))'
  - name: MskCluster0
    expression: 'variables.versions.map(o, o.map(k, !(k in {''apiVersion'':0,''kind'':0,''metadata'':0,''status'':0,''spec'':0}),
      '''' + k + ''\n'').join('''') + (has(o.spec) ? o.spec.map(k, !(k in {''deletionPolicy'':0,''deletionProtection'':0,''forProvider'':0,''managementPolicies'':0,''providerConfigRef'':0,''publishConnectionDetailsTo'':0,''writeConnectionSecretToRef'':0}),
      ''spec.'' + k + ''\n'').join('''') + (has(o.spec.forProvider) ? o.spec.forProvider.map(k, !(k in {''brokerNodeGroupInfo'':0,''clientAuthentication'':0,''clusterName'':0,''clusterPolicy'':0,''configurationInfo'':0,''encryptionInfo'':0,''enhancedMonitoring'':0,''kafkaVersion'':0,''loggingInfo'':0,''numberOfBrokerNodes'':0,''openMonitoring'':0,''region'':0,''storageMode'':0,''tags'':0}),
      ''spec.forProvider.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo) && o.spec.forProvider.brokerNodeGroupInfo
      != null ? o.spec.forProvider.brokerNodeGroupInfo.map(k, !(k in {''clientSubnetRefs'':0,''clientSubnetSelector'':0,''clientSubnets'':0,''connectivityInfo'':0,''instanceType'':0,''securityGroupRefs'':0,''securityGroupSelector'':0,''securityGroups'':0,''storageInfo'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.clientSubnetSelector)
      ? o.spec.forProvider.brokerNodeGroupInfo.clientSubnetSelector.map(k, !(k in {''apiVersion'':0,''kind'':0,''matchControllerRef'':0,''matchLabels'':0,''policy'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.clientSubnetSelector.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.clientSubnetSelector.policy)
      ? o.spec.forProvider.brokerNodeGroupInfo.clientSubnetSelector.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.clientSubnetSelector.policy.'' + k + ''\n'').join('''') : '''') : '''')
      + (has(o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo) && o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo
      != null ? o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.map(k, !(k in {''publicAccess'':0,''vpcConnectivity'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.connectivityInfo.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.publicAccess)
      && o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.publicAccess != null ? o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.publicAccess.map(k,
      !(k in {''type'':0}), ''spec.forProvider.brokerNodeGroupInfo.connectivityInfo.publicAccess.'' + k + ''\n'').join('''')
      : '''') + (has(o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity) && o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity
      != null ? o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.map(k, !(k in {''clientAuthentication'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication)
      && o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication != null ?
      o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.map(k, !(k in
      {''sasl'':0,''tls'':0}), ''spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl)
      && o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl != null
      ? o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.map(k,
      !(k in {''iam'':0,''scram'':0}), ''spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.iam)
      && o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.iam !=
      null ? o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.iam.map(k,
      !(k in {''enabled'':0}), ''spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.iam.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.scram)
      && o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.scram
      != null ? o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.scram.map(k,
      !(k in {''enabled'':0}), ''spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.sasl.scram.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.tls)
      && o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.tls != null
      ? o.spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.tls.map(k,
      !(k in {''enabled'':0}), ''spec.forProvider.brokerNodeGroupInfo.connectivityInfo.vpcConnectivity.clientAuthentication.tls.''
      + k + ''\n'').join('''') : '''') : '''') : '''') : '''') + (has(o.spec.forProvider.brokerNodeGroupInfo.securityGroupSelector)
      ? o.spec.forProvider.brokerNodeGroupInfo.securityGroupSelector.map(k, !(k in {''apiVersion'':0,''kind'':0,''matchControllerRef'':0,''matchLabels'':0,''policy'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.securityGroupSelector.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.securityGroupSelector.policy)
      ? o.spec.forProvider.brokerNodeGroupInfo.securityGroupSelector.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.securityGroupSelector.policy.'' + k + ''\n'').join('''') : '''') :
      '''') + (has(o.spec.forProvider.brokerNodeGroupInfo.storageInfo) && o.spec.forProvider.brokerNodeGroupInfo.storageInfo
      != null ? o.spec.forProvider.brokerNodeGroupInfo.storageInfo.map(k, !(k in {''ebsStorageInfo'':0}), ''spec.forProvider.brokerNodeGroupInfo.storageInfo.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.storageInfo.ebsStorageInfo) && o.spec.forProvider.brokerNodeGroupInfo.storageInfo.ebsStorageInfo
      != null ? o.spec.forProvider.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.map(k, !(k in {''provisionedThroughput'':0,''volumeSize'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput)
      && o.spec.forProvider.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput != null ? o.spec.forProvider.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.map(k,
      !(k in {''enabled'':0,''volumeThroughput'':0}), ''spec.forProvider.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput.''
      + k + ''\n'').join('''') : '''') : '''') : '''') : '''') + (has(o.spec.forProvider.clientAuthentication) &&
      o.spec.forProvider.clientAuthentication != null ? o.spec.forProvider.clientAuthentication.map(k, !(k in {''sasl'':0,''tls'':0,''unauthenticated'':0}),
      ''spec.forProvider.clientAuthentication.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.clientAuthentication.sasl)
      && o.spec.forProvider.clientAuthentication.sasl != null ? o.spec.forProvider.clientAuthentication.sasl.map(k,
      !(k in {''iam'':0,''scram'':0}), ''spec.forProvider.clientAuthentication.sasl.'' + k + ''\n'').join('''')
      + (has(o.spec.forProvider.clientAuthentication.sasl.iam) && o.spec.forProvider.clientAuthentication.sasl.iam
      != null ? o.spec.forProvider.clientAuthentication.sasl.iam.map(k, !(k in {''enabled'':0}), ''spec.forProvider.clientAuthentication.sasl.iam.''
      + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.clientAuthentication.sasl.scram) && o.spec.forProvider.clientAuthentication.sasl.scram
      != null ? o.spec.forProvider.clientAuthentication.sasl.scram.map(k, !(k in {''enabled'':0}), ''spec.forProvider.clientAuthentication.sasl.scram.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.clientAuthentication.tls) && o.spec.forProvider.clientAuthentication.tls
      != null ? o.spec.forProvider.clientAuthentication.tls.map(k, !(k in {''certificateAuthorityARNList'':0,''enabled'':0}),
      ''spec.forProvider.clientAuthentication.tls.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.clientAuthentication.unauthenticated)
      && o.spec.forProvider.clientAuthentication.unauthenticated != null ? o.spec.forProvider.clientAuthentication.unauthenticated.map(k,
      !(k in {''enabled'':0}), ''spec.forProvider.clientAuthentication.unauthenticated.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(o.spec.forProvider.clusterPolicy) ? o.spec.forProvider.clusterPolicy.map(k, !(k in
      {''id'':0,''statements'':0,''version'':0}), ''spec.forProvider.clusterPolicy.'' + k + ''\n'').join('''') :
      '''') + (has(o.spec.forProvider.configurationInfo) ? o.spec.forProvider.configurationInfo.map(k, !(k in {''arn'':0,''arnRef'':0,''arnSelector'':0,''revision'':0}),
      ''spec.forProvider.configurationInfo.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.configurationInfo.arnRef)
      ? o.spec.forProvider.configurationInfo.arnRef.map(k, !(k in {''apiVersion'':0,''kind'':0,''name'':0,''policy'':0}),
      ''spec.forProvider.configurationInfo.arnRef.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.configurationInfo.arnRef.policy)
      ? o.spec.forProvider.configurationInfo.arnRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.forProvider.configurationInfo.arnRef.policy.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.configurationInfo.arnSelector) ? o.spec.forProvider.configurationInfo.arnSelector.map(k,
      !(k in {''apiVersion'':0,''kind'':0,''matchControllerRef'':0,''matchLabels'':0,''policy'':0}), ''spec.forProvider.configurationInfo.arnSelector.''
      + k + ''\n'').join('''') + (has(o.spec.forProvider.configurationInfo.arnSelector.policy) ? o.spec.forProvider.configurationInfo.arnSelector.policy.map(k,
      !(k in {''resolution'':0,''resolve'':0}), ''spec.forProvider.configurationInfo.arnSelector.policy.'' + k +
      ''\n'').join('''') : '''') : '''') : '''') + (has(o.spec.forProvider.encryptionInfo) && o.spec.forProvider.encryptionInfo
      != null ? o.spec.forProvider.encryptionInfo.map(k, !(k in {''encryptionAtRest'':0,''encryptionInTransit'':0}),
      ''spec.forProvider.encryptionInfo.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.encryptionInfo.encryptionAtRest)
      && o.spec.forProvider.encryptionInfo.encryptionAtRest != null ? o.spec.forProvider.encryptionInfo.encryptionAtRest.map(k,
      !(k in {''dataVolumeKMSKeyID'':0}), ''spec.forProvider.encryptionInfo.encryptionAtRest.'' + k + ''\n'').join('''')
      : '''') + (has(o.spec.forProvider.encryptionInfo.encryptionInTransit) && o.spec.forProvider.encryptionInfo.encryptionInTransit
      != null ? o.spec.forProvider.encryptionInfo.encryptionInTransit.map(k, !(k in {''clientBroker'':0,''inCluster'':0}),
      ''spec.forProvider.encryptionInfo.encryptionInTransit.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.forProvider.loggingInfo)
      && o.spec.forProvider.loggingInfo != null ? o.spec.forProvider.loggingInfo.map(k, !(k in {''brokerLogs'':0}),
      ''spec.forProvider.loggingInfo.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.loggingInfo.brokerLogs)
      && o.spec.forProvider.loggingInfo.brokerLogs != null ? o.spec.forProvider.loggingInfo.brokerLogs.map(k, !(k
      in {''cloudWatchLogs'':0,''firehose'':0,''s3'':0}), ''spec.forProvider.loggingInfo.brokerLogs.'' + k + ''\n'').join('''')
      + (has(o.spec.forProvider.loggingInfo.brokerLogs.cloudWatchLogs) && o.spec.forProvider.loggingInfo.brokerLogs.cloudWatchLogs
      != null ? o.spec.forProvider.loggingInfo.brokerLogs.cloudWatchLogs.map(k, !(k in {''enabled'':0,''logGroup'':0}),
      ''spec.forProvider.loggingInfo.brokerLogs.cloudWatchLogs.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.loggingInfo.brokerLogs.firehose)
      && o.spec.forProvider.loggingInfo.brokerLogs.firehose != null ? o.spec.forProvider.loggingInfo.brokerLogs.firehose.map(k,
      !(k in {''deliveryStream'':0,''enabled'':0}), ''spec.forProvider.loggingInfo.brokerLogs.firehose.'' + k +
      ''\n'').join('''') : '''') + (has(o.spec.forProvider.loggingInfo.brokerLogs.s3) && o.spec.forProvider.loggingInfo.brokerLogs.s3
      != null ? o.spec.forProvider.loggingInfo.brokerLogs.s3.map(k, !(k in {''bucket'':0,''enabled'':0,''prefix'':0}),
      ''spec.forProvider.loggingInfo.brokerLogs.s3.'' + k + ''\n'').join('''') : '''') : '''') : '''') + (has(o.spec.forProvider.openMonitoring)
      && o.spec.forProvider.openMonitoring != null ? o.spec.forProvider.openMonitoring.map(k, !(k in {''prometheus'':0}),
      ''spec.forProvider.openMonitoring.'' + k + ''\n'').join('''') + (has(o.spec.forProvider.openMonitoring.prometheus)
      && o.spec.forProvider.openMonitoring.prometheus != null ? o.spec.forProvider.openMonitoring.prometheus.map(k,
      !(k in {''jmxExporter'':0,''nodeExporter'':0}), ''spec.forProvider.openMonitoring.prometheus.'' + k + ''\n'').join('''')
      + (has(o.spec.forProvider.openMonitoring.prometheus.jmxExporter) && o.spec.forProvider.openMonitoring.prometheus.jmxExporter
      != null ? o.spec.forProvider.openMonitoring.prometheus.jmxExporter.map(k, !(k in {''enabledInBroker'':0}),
      ''spec.forProvider.openMonitoring.prometheus.jmxExporter.'' + k + ''\n'').join('''') : '''') + (has(o.spec.forProvider.openMonitoring.prometheus.nodeExporter)
      && o.spec.forProvider.openMonitoring.prometheus.nodeExporter != null ? o.spec.forProvider.openMonitoring.prometheus.nodeExporter.map(k,
      !(k in {''enabledInBroker'':0}), ''spec.forProvider.openMonitoring.prometheus.nodeExporter.'' + k + ''\n'').join('''')
      : '''') : '''') : '''') : '''') + (has(o.spec.providerConfigRef) ? o.spec.providerConfigRef.map(k, !(k in
      {''name'':0,''policy'':0}), ''spec.providerConfigRef.'' + k + ''\n'').join('''') + (has(o.spec.providerConfigRef.policy)
      ? o.spec.providerConfigRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.providerConfigRef.policy.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.publishConnectionDetailsTo) ? o.spec.publishConnectionDetailsTo.map(k,
      !(k in {''configRef'':0,''metadata'':0,''name'':0}), ''spec.publishConnectionDetailsTo.'' + k + ''\n'').join('''')
      + (has(o.spec.publishConnectionDetailsTo.configRef) ? o.spec.publishConnectionDetailsTo.configRef.map(k, !(k
      in {''name'':0,''policy'':0}), ''spec.publishConnectionDetailsTo.configRef.'' + k + ''\n'').join('''') + (has(o.spec.publishConnectionDetailsTo.configRef.policy)
      ? o.spec.publishConnectionDetailsTo.configRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.publishConnectionDetailsTo.configRef.policy.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.publishConnectionDetailsTo.metadata) && o.spec.publishConnectionDetailsTo.metadata
      != null ? o.spec.publishConnectionDetailsTo.metadata.map(k, !(k in {''annotations'':0,''labels'':0,''type'':0}),
      ''spec.publishConnectionDetailsTo.metadata.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.writeConnectionSecretToRef)
      ? o.spec.writeConnectionSecretToRef.map(k, !(k in {''name'':0,''namespace'':0}), ''spec.writeConnectionSecretToRef.''
      + k + ''\n'').join('''') : '''') : ''''))'
  - name: MskCluster1
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.brokerNodeGroupInfo)
      && o.spec.forProvider.brokerNodeGroupInfo != null ? (has(o.spec.forProvider.brokerNodeGroupInfo.clientSubnetRefs)
      ? o.spec.forProvider.brokerNodeGroupInfo.clientSubnetRefs.map(x0, x0.map(k, !(k in {''apiVersion'':0,''kind'':0,''name'':0,''policy'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.clientSubnetRefs[].'' + k + ''\n'').join('''') + (has(x0.policy) ?
      x0.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.forProvider.brokerNodeGroupInfo.clientSubnetRefs[].policy.''
      + k + ''\n'').join('''') : '''')).join('''') : '''') : '''') : '''') : ''''))'
  - name: MskCluster2
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.brokerNodeGroupInfo)
      && o.spec.forProvider.brokerNodeGroupInfo != null ? (has(o.spec.forProvider.brokerNodeGroupInfo.securityGroupRefs)
      ? o.spec.forProvider.brokerNodeGroupInfo.securityGroupRefs.map(x0, x0.map(k, !(k in {''apiVersion'':0,''kind'':0,''name'':0,''policy'':0}),
      ''spec.forProvider.brokerNodeGroupInfo.securityGroupRefs[].'' + k + ''\n'').join('''') + (has(x0.policy) ?
      x0.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.forProvider.brokerNodeGroupInfo.securityGroupRefs[].policy.''
      + k + ''\n'').join('''') : '''')).join('''') : '''') : '''') : '''') : ''''))'
  - name: MskCluster3
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.forProvider) ? (has(o.spec.forProvider.clusterPolicy)
      ? (has(o.spec.forProvider.clusterPolicy.statements) ? o.spec.forProvider.clusterPolicy.statements.map(x0,
      x0.map(k, !(k in {''action'':0,''condition'':0,''effect'':0,''notAction'':0,''notPrincipal'':0,''notResource'':0,''principal'':0,''resource'':0,''sid'':0}),
      ''spec.forProvider.clusterPolicy.statements[].'' + k + ''\n'').join('''') + (has(x0.condition) ? x0.condition.map(x1,
      x1.map(k, !(k in {''conditions'':0,''operatorKey'':0}), ''spec.forProvider.clusterPolicy.statements[].condition[].''
      + k + ''\n'').join('''') + (has(x1.conditions) ? x1.conditions.map(x2, x2.map(k, !(k in {''booleanValue'':0,''dateValue'':0,''key'':0,''listValue'':0,''numericValue'':0,''stringValue'':0}),
      ''spec.forProvider.clusterPolicy.statements[].condition[].conditions[].'' + k + ''\n'').join('''')).join('''')
      : '''')).join('''') : '''') + (has(x0.notPrincipal) ? x0.notPrincipal.map(k, !(k in {''allowAnon'':0,''awsPrincipals'':0,''federated'':0,''service'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.'' + k + ''\n'').join('''') + (has(x0.notPrincipal.awsPrincipals)
      ? x0.notPrincipal.awsPrincipals.map(x1, x1.map(k, !(k in {''awsAccountId'':0,''iamRoleArn'':0,''iamRoleArnRef'':0,''iamRoleArnSelector'':0,''iamUserArn'':0,''iamUserArnRef'':0,''iamUserArnSelector'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].'' + k + ''\n'').join('''') + (has(x1.iamRoleArnRef)
      ? x1.iamRoleArnRef.map(k, !(k in {''apiVersion'':0,''kind'':0,''name'':0,''policy'':0}), ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].iamRoleArnRef.''
      + k + ''\n'').join('''') + (has(x1.iamRoleArnRef.policy) ? x1.iamRoleArnRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].iamRoleArnRef.policy.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(x1.iamRoleArnSelector) ? x1.iamRoleArnSelector.map(k, !(k in {''apiVersion'':0,''kind'':0,''matchControllerRef'':0,''matchLabels'':0,''policy'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].iamRoleArnSelector.'' + k + ''\n'').join('''')
      + (has(x1.iamRoleArnSelector.policy) ? x1.iamRoleArnSelector.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].iamRoleArnSelector.policy.'' +
      k + ''\n'').join('''') : '''') : '''') + (has(x1.iamUserArnRef) ? x1.iamUserArnRef.map(k, !(k in {''apiVersion'':0,''kind'':0,''name'':0,''policy'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].iamUserArnRef.'' + k + ''\n'').join('''')
      + (has(x1.iamUserArnRef.policy) ? x1.iamUserArnRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].iamUserArnRef.policy.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(x1.iamUserArnSelector) ? x1.iamUserArnSelector.map(k, !(k in {''apiVersion'':0,''kind'':0,''matchControllerRef'':0,''matchLabels'':0,''policy'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].iamUserArnSelector.'' + k + ''\n'').join('''')
      + (has(x1.iamUserArnSelector.policy) ? x1.iamUserArnSelector.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.clusterPolicy.statements[].notPrincipal.awsPrincipals[].iamUserArnSelector.policy.'' +
      k + ''\n'').join('''') : '''') : '''')).join('''') : '''') : '''') + (has(x0.principal) ? x0.principal.map(k,
      !(k in {''allowAnon'':0,''awsPrincipals'':0,''federated'':0,''service'':0}), ''spec.forProvider.clusterPolicy.statements[].principal.''
      + k + ''\n'').join('''') + (has(x0.principal.awsPrincipals) ? x0.principal.awsPrincipals.map(x1, x1.map(k,
      !(k in {''awsAccountId'':0,''iamRoleArn'':0,''iamRoleArnRef'':0,''iamRoleArnSelector'':0,''iamUserArn'':0,''iamUserArnRef'':0,''iamUserArnSelector'':0}),
      ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].'' + k + ''\n'').join('''') + (has(x1.iamRoleArnRef)
      ? x1.iamRoleArnRef.map(k, !(k in {''apiVersion'':0,''kind'':0,''name'':0,''policy'':0}), ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].iamRoleArnRef.''
      + k + ''\n'').join('''') + (has(x1.iamRoleArnRef.policy) ? x1.iamRoleArnRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].iamRoleArnRef.policy.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(x1.iamRoleArnSelector) ? x1.iamRoleArnSelector.map(k, !(k in {''apiVersion'':0,''kind'':0,''matchControllerRef'':0,''matchLabels'':0,''policy'':0}),
      ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].iamRoleArnSelector.'' + k + ''\n'').join('''')
      + (has(x1.iamRoleArnSelector.policy) ? x1.iamRoleArnSelector.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].iamRoleArnSelector.policy.'' + k +
      ''\n'').join('''') : '''') : '''') + (has(x1.iamUserArnRef) ? x1.iamUserArnRef.map(k, !(k in {''apiVersion'':0,''kind'':0,''name'':0,''policy'':0}),
      ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].iamUserArnRef.'' + k + ''\n'').join('''')
      + (has(x1.iamUserArnRef.policy) ? x1.iamUserArnRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].iamUserArnRef.policy.'' + k + ''\n'').join('''')
      : '''') : '''') + (has(x1.iamUserArnSelector) ? x1.iamUserArnSelector.map(k, !(k in {''apiVersion'':0,''kind'':0,''matchControllerRef'':0,''matchLabels'':0,''policy'':0}),
      ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].iamUserArnSelector.'' + k + ''\n'').join('''')
      + (has(x1.iamUserArnSelector.policy) ? x1.iamUserArnSelector.policy.map(k, !(k in {''resolution'':0,''resolve'':0}),
      ''spec.forProvider.clusterPolicy.statements[].principal.awsPrincipals[].iamUserArnSelector.policy.'' + k +
      ''\n'').join('''') : '''') : '''')).join('''') : '''') : '''')).join('''') : '''') : '''') : '''') : ''''))'
  - name: MskConfiguration0
    expression: 'variables.versions.map(o, o.map(k, !(k in {''apiVersion'':0,''kind'':0,''metadata'':0,''status'':0,''spec'':0}),
      '''' + k + ''\n'').join('''') + (has(o.spec) ? o.spec.map(k, !(k in {''deletionPolicy'':0,''deletionProtection'':0,''forProvider'':0,''managementPolicies'':0,''providerConfigRef'':0,''publishConnectionDetailsTo'':0,''writeConnectionSecretToRef'':0}),
      ''spec.'' + k + ''\n'').join('''') + (has(o.spec.forProvider) ? o.spec.forProvider.map(k, !(k in {''description'':0,''kafkaVersions'':0,''name'':0,''properties'':0,''region'':0}),
      ''spec.forProvider.'' + k + ''\n'').join('''') : '''') + (has(o.spec.providerConfigRef) ? o.spec.providerConfigRef.map(k,
      !(k in {''name'':0,''policy'':0}), ''spec.providerConfigRef.'' + k + ''\n'').join('''') + (has(o.spec.providerConfigRef.policy)
      ? o.spec.providerConfigRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.providerConfigRef.policy.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.publishConnectionDetailsTo) ? o.spec.publishConnectionDetailsTo.map(k,
      !(k in {''configRef'':0,''metadata'':0,''name'':0}), ''spec.publishConnectionDetailsTo.'' + k + ''\n'').join('''')
      + (has(o.spec.publishConnectionDetailsTo.configRef) ? o.spec.publishConnectionDetailsTo.configRef.map(k, !(k
      in {''name'':0,''policy'':0}), ''spec.publishConnectionDetailsTo.configRef.'' + k + ''\n'').join('''') + (has(o.spec.publishConnectionDetailsTo.configRef.policy)
      ? o.spec.publishConnectionDetailsTo.configRef.policy.map(k, !(k in {''resolution'':0,''resolve'':0}), ''spec.publishConnectionDetailsTo.configRef.policy.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.publishConnectionDetailsTo.metadata) && o.spec.publishConnectionDetailsTo.metadata
      != null ? o.spec.publishConnectionDetailsTo.metadata.map(k, !(k in {''annotations'':0,''labels'':0,''type'':0}),
      ''spec.publishConnectionDetailsTo.metadata.'' + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.writeConnectionSecretToRef)
      ? o.spec.writeConnectionSecretToRef.map(k, !(k in {''name'':0,''namespace'':0}), ''spec.writeConnectionSecretToRef.''
      + k + ''\n'').join('''') : '''') : ''''))'
  - name: ProviderConfig0
    expression: 'variables.versions.map(o, o.map(k, !(k in {''apiVersion'':0,''kind'':0,''metadata'':0,''status'':0,''spec'':0}),
      '''' + k + ''\n'').join('''') + (has(o.spec) ? o.spec.map(k, !(k in {''aws'':0,''gcp'':0}), ''spec.'' + k
      + ''\n'').join('''') + (has(o.spec.aws) ? o.spec.aws.map(k, !(k in {''assumeRoleChain'':0,''credentials'':0,''endpoint'':0,''expectedAccountID'':0,''region'':0}),
      ''spec.aws.'' + k + ''\n'').join('''') + (has(o.spec.aws.credentials) ? o.spec.aws.credentials.map(k, !(k
      in {''profile'':0,''secretRef'':0,''source'':0,''webIdentity'':0}), ''spec.aws.credentials.'' + k + ''\n'').join('''')
      + (has(o.spec.aws.credentials.secretRef) ? o.spec.aws.credentials.secretRef.map(k, !(k in {''key'':0,''name'':0,''namespace'':0}),
      ''spec.aws.credentials.secretRef.'' + k + ''\n'').join('''') : '''') + (has(o.spec.aws.credentials.webIdentity)
      ? o.spec.aws.credentials.webIdentity.map(k, !(k in {''roleARN'':0,''roleSessionName'':0,''tokenSecretRef'':0}),
      ''spec.aws.credentials.webIdentity.'' + k + ''\n'').join('''') + (has(o.spec.aws.credentials.webIdentity.tokenSecretRef)
      ? o.spec.aws.credentials.webIdentity.tokenSecretRef.map(k, !(k in {''key'':0,''name'':0,''namespace'':0}),
      ''spec.aws.credentials.webIdentity.tokenSecretRef.'' + k + ''\n'').join('''') : '''') : '''') : '''') + (has(o.spec.aws.endpoint)
      ? o.spec.aws.endpoint.map(k, !(k in {''url'':0}), ''spec.aws.endpoint.'' + k + ''\n'').join('''') : '''')
      : '''') + (has(o.spec.gcp) ? o.spec.gcp.map(k, !(k in {''credentials'':0,''endpoint'':0,''impersonateServiceAccount'':0,''project'':0}),
      ''spec.gcp.'' + k + ''\n'').join('''') + (has(o.spec.gcp.credentials) ? o.spec.gcp.credentials.map(k, !(k
      in {''secretRef'':0,''source'':0}), ''spec.gcp.credentials.'' + k + ''\n'').join('''') + (has(o.spec.gcp.credentials.secretRef)
      ? o.spec.gcp.credentials.secretRef.map(k, !(k in {''key'':0,''name'':0,''namespace'':0}), ''spec.gcp.credentials.secretRef.''
      + k + ''\n'').join('''') : '''') : '''') + (has(o.spec.gcp.endpoint) ? o.spec.gcp.endpoint.map(k, !(k in {''url'':0}),
      ''spec.gcp.endpoint.'' + k + ''\n'').join('''') : '''') + (has(o.spec.gcp.impersonateServiceAccount) ? o.spec.gcp.impersonateServiceAccount.map(k,
      !(k in {''delegates'':0,''name'':0}), ''spec.gcp.impersonateServiceAccount.'' + k + ''\n'').join('''') : '''')
      : '''') : ''''))'
  - name: ProviderConfig1
    expression: 'variables.versions.map(o, (has(o.spec) ? (has(o.spec.aws) ? (has(o.spec.aws.assumeRoleChain) ?
      o.spec.aws.assumeRoleChain.map(x0, x0.map(k, !(k in {''externalID'':0,''roleARN'':0,''roleSessionName'':0}),
      ''spec.aws.assumeRoleChain[].'' + k + ''\n'').join('''')).join('''') : '''') : '''') : ''''))'
  - name: paths
    expression: '[0, 1].map(at, (request.kind.kind == ''AwsCluster'' ? variables.AwsCluster0[at] + variables.AwsCluster1[at]
      + variables.AwsCluster2[at] : request.kind.kind == ''EksClusterConfig'' ? variables.EksClusterConfig0[at]
      + variables.EksClusterConfig1[at] + variables.EksClusterConfig2[at] + variables.EksClusterConfig3[at] + variables.EksClusterConfig4[at]
      + variables.EksClusterConfig5[at] + variables.EksClusterConfig6[at] + variables.EksClusterConfig7[at] + variables.EksClusterConfig8[at]
      + variables.EksClusterConfig9[at] + variables.EksClusterConfig10[at] + variables.EksClusterConfig11[at] +
      variables.EksClusterConfig12[at] : request.kind.kind == ''HubFeature'' ? variables.HubFeature0[at] + variables.HubFeature1[at]
      + variables.HubFeature2[at] + variables.HubFeature3[at] + variables.HubFeature4[at] : request.kind.kind ==
      ''MskCluster'' ? variables.MskCluster0[at] + variables.MskCluster1[at] + variables.MskCluster2[at] + variables.MskCluster3[at]
      : request.kind.kind == ''MskConfiguration'' ? variables.MskConfiguration0[at] : request.kind.kind == ''ProviderConfig''
      ? variables.ProviderConfig0[at] + variables.ProviderConfig1[at] : '''').split(''\n''))'
  - name: added
    expression: variables.paths[0].filter(path, !(path in variables.paths[1]))
  validations:
  - expression: size(variables.added) == 0
    messageExpression: '[0, 1, 2, 3, 4, 5, 6, 7].filter(at, at < size(variables.added)).map(at, variables.added[at]).map(path,
      size(path) > 300 ? path.substring(0, 300) : path).map(path, ''unknown field "'' + path + ''"'').join('', '')
      + (size(variables.added) > 8 ? '' and more'' : '''') + '': correct or remove it; `clusterwright validate`
      suggests what was meant'''
    message: 'unknown field: correct or remove it; `clusterwright validate` suggests what was meant'
    reason: Invalid
