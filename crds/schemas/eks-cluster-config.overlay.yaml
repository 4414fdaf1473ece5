kind: EksClusterConfig
doc: An Amazon EKS cluster with its network, roles and nodes. `forProvider` is an eksctl file without `apiVersion` and `kind`.
model: operator/clusterwright/kinds/eks_cluster_config/model.py

definitions:
  AwsId: {minLength: 1, maxLength: 128}
  PartName: {maxLength: 63, pattern: '^[0-9A-Za-z][-\w]*$'}
  RoleName: {pattern: '^[\w+=,.@-]{1,64}$'}
  Count: {type: integer, minimum: 0}
  Positive: {type: integer, minimum: 1}
  Percentage: {type: integer, minimum: 1, maximum: 100}
  Flag: {type: boolean}
  Document: {type: object}
  KubernetesLabels: {type: Unmarked, maxProperties: 256}
  # `eksctl --dry-run` spells out every default, so the default of an unsupported switch is accepted.
  OnlyFalse:
    type: boolean
    doc: Accepted only with eksctl's default.
    rules:
      "not supported: only false is accepted": '!self'
  OnlyTrue:
    type: boolean
    doc: Accepted only with eksctl's default.
    rules:
      "not supported: only true is accepted": self
  ControlPlaneTuning: {type: object, refused: control plane components keep the settings of EKS}
  RemoteNetwork:
    .cidrs: {type: 'Cidr[]', required: true, minItems: 1, maxItems: 64, doc: Private IPv4 ranges outside the VPC's and the services'.}

  Subnet:
    .id: {type: AwsId, doc: The subnet's id.}
    .cidr: {type: Cidr, doc: Its address range.}
    .az: Its zone, when the key is an alias.
  WellKnownPolicies:
    doc: Ready-made permissions for common controllers.
    .autoScaler: {type: Flag, doc: For Cluster Autoscaler.}
    .awsLoadBalancerController: {type: Flag, doc: For the AWS Load Balancer Controller.}
    .certManager: {type: Flag, doc: For cert-manager's Route 53 challenges.}
    .ebsCSIController: {type: Flag, doc: For the EBS CSI driver.}
    .efsCSIController: {type: Flag, doc: For the EFS CSI driver.}
    .externalDNS: {type: Flag, doc: For ExternalDNS with Route 53.}
    .imageBuilder: {type: Flag, doc: For pushing images to ECR.}
  RolePolicies:
    .attachPolicyARNs: {type: 'Arn[]', doc: Managed policies for the role that is created.}
    .attachPolicy: {type: Document, doc: An inline policy document for that role.}
    .wellKnownPolicies: {type: WellKnownPolicies}
    .permissionsBoundary: {type: Arn, doc: The permissions boundary of that role.}
  PodIdentityAssociation:
    rules:
      roleARN names an existing role, so it excludes roleName, permission policies and wellKnownPolicies: >-
        !has(self.roleARN) || !(has(self.roleName) || has(self.permissionPolicy) || has(self.permissionPolicyARNs)
        || has(self.wellKnownPolicies))
    .namespace: {type: Namespace, doc: The service account's namespace.}
    .serviceAccountName: {type: SecretName, required: true, doc: The service account's name.}
    .createServiceAccount: {type: Flag, doc: Whether to create the ServiceAccount in the cluster.}
    .roleARN: {type: Arn, doc: 'An existing role. Without one, a role is created.'}
    .roleName: {type: RoleName, doc: The name of the role that is created.}
    .permissionPolicyARNs: {type: 'Arn[]', doc: Managed policies for that role.}
    .permissionPolicy: {type: Document, doc: An inline policy document for that role.}
    .permissionPolicyName: The name of the inline policy.
    .wellKnownPolicies: {type: WellKnownPolicies}
    .permissionsBoundaryARN: {type: Arn, doc: The permissions boundary of that role.}
    .targetRoleARN: {type: Arn, doc: 'A second role, often in another account, that the pods end up in.'}
    .disableSessionTags: {type: Flag, doc: Leaves out the tags that EKS puts on each session.}
    .policy: A session policy in JSON that narrows what the role allows.
    .tags: {type: AwsTags, doc: Tags on the association and on the role that is created.}
  Volume:
    rules:
      volumeKmsKeyID needs volumeEncrypted to be true: '!has(self.volumeKmsKeyID) || isTrue(self.volumeEncrypted)'
      volumeIOPS needs the volumeType gp3, io1 or io2: >-
        !has(self.volumeIOPS) || !has(self.volumeType) || self.volumeType in ['gp3', 'io1', 'io2']
      volumeThroughput needs the volumeType gp3: >-
        !has(self.volumeThroughput) || !has(self.volumeType) || self.volumeType == 'gp3'
    .volumeSize: {type: Count, doc: The disk's size in GiB.}
    .volumeType: {enum: [gp2, gp3, io1, io2, sc1, st1], doc: The EBS volume type.}
    .volumeIOPS: {type: Positive, doc: I/O operations per second.}
    .volumeThroughput: {type: Positive, doc: MiB per second.}
    .volumeName: The device name, such as `/dev/xvda`.
    .volumeEncrypted: {type: Flag, doc: Whether the disk is encrypted.}
    .volumeKmsKeyID: The KMS key. Its policy must admit the Auto Scaling service-linked role.

  # What self-managed and managed groups have in common.
  Group:
    type: Volume
    rules:
      minSize cannot exceed maxSize: '!has(self.minSize) || !has(self.maxSize) || self.minSize <= self.maxSize'
      desiredCapacity must lie between minSize and maxSize: >-
        !has(self.desiredCapacity) || ((!has(self.minSize) || self.minSize <= self.desiredCapacity)
        && (!has(self.maxSize) || self.desiredCapacity <= self.maxSize))
      an ami given by id needs amiFamily: "!has(self.ami) || !self.ami.startsWith('ami-') || has(self.amiFamily)"
    atMostOne: [[availabilityZones, subnets]]
    .name: {type: PartName, required: true, doc: The group's name. Renaming it makes a new group and drains the old one.}
    .minSize: {type: Count, doc: 'The fewest nodes. The default is `desiredCapacity`, or else 2.'}
    .maxSize: {type: Count, doc: 'The most nodes. The default is `desiredCapacity`, or else `minSize`.'}
    .desiredCapacity: {type: Count, doc: 'The number of nodes. It is sent only when it changes, so an autoscaler keeps control.'}
    .instanceType: {maxLength: 128, doc: The EC2 instance type. The default is `m5.large`.}
    .instanceSelector:
      doc: Picks the instance types by their resources.
      .vCPUs: {type: Count, doc: The number of virtual CPUs.}
      .memory: Memory as a string, such as `"4"` or `4GiB`. The unit is GiB unless given.
      .gpus: {type: Count, doc: The number of GPUs. Zero excludes GPU types.}
      .neuron_devices: {type: Count, doc: The number of Neuron accelerators. Zero excludes such types.}
      .cpuArchitecture: {enum: [x86_64, amd64, arm64], doc: The processor family.}
      .allow: {maxLength: 256, doc: A regular expression that the type's name must match.}
      .deny: {maxLength: 256, doc: A regular expression that the type's name must not match.}
    .amiFamily:
      doc: The operating system. The default is `AmazonLinux2023`.
      enum: [
        AmazonLinux2023, AmazonLinux2, Bottlerocket, BottlerocketFips,
        Ubuntu2604, UbuntuPro2604, Ubuntu2404, UbuntuPro2404, Ubuntu2204, UbuntuPro2204, Ubuntu2004, UbuntuPro2004,
        WindowsServer2019CoreContainer, WindowsServer2019FullContainer,
        WindowsServer2022CoreContainer, WindowsServer2022FullContainer,
        WindowsServer2025CoreContainer, WindowsServer2025FullContainer]
    .ami: {maxLength: 128, pattern: '^(ami-\w+|auto|auto-ssm)$', doc: 'An image id. Without one, the family''s image is looked up and pinned.'}
    .privateNetworking: {type: Flag, doc: Puts the nodes in the private subnets instead of the public ones.}
    .availabilityZones: {type: 'string[]', doc: Limits the nodes to these of the cluster's zones.}
    .subnets: {type: 'string[]', doc: 'Limits the nodes to these subnets, by id or by their key in `vpc.subnets`.'}
    .labels: {type: KubernetesLabels, doc: Kubernetes labels for the nodes.}
    .tags: {type: AwsTags, doc: 'Tags for the group''s resources, over those of the cluster.'}
    .propagateASGTags: {type: Flag, doc: 'Copies labels and taints to Auto Scaling tags, so that Cluster Autoscaler can scale up from zero.'}
    .instanceName: The `Name` tag of the instances.
    .instancePrefix: What the `Name` tag of the instances starts with.
    .maxPodsPerNode: {type: Count, doc: The kubelet's limit on pods.}
    .preBootstrapCommands: {type: 'string[]', doc: Commands to run before the kubelet starts.}
    .overrideBootstrapCommand: Replaces the command that joins the cluster. On Amazon Linux 2023 it is a NodeConfig document.
    .ebsOptimized: {type: Flag, doc: Whether the instances get dedicated EBS bandwidth.}
    .enableDetailedMonitoring: {type: Flag, doc: Whether EC2 reports metrics every minute.}
    .disableIMDSv1: {type: Flag, doc: Whether the metadata service demands a token. It does unless this is false.}
    .disablePodIMDS: {type: Flag, doc: Keeps pods that do not use the host's network away from the metadata service.}
    .additionalVolumes:
      doc: More disks for each node.
      type: Volume[]
      class: AdditionalVolume
      maxItems: 32
      .volumeName: {required: true}
      .snapshotID: The snapshot to fill it from.
    .placement:
      doc: An EC2 placement group for the nodes.
      .groupName: The name of an existing placement group.
      .spreadLevel: {refused: it applies only to Outposts}
    .bottlerocket:
      doc: Settings for the Bottlerocket families.
      .enableAdminContainer: {type: Flag, doc: 'Whether the admin container runs. By default it does when SSH is allowed.'}
      .settings: {type: Document, doc: 'Bottlerocket''s own settings, as they would stand under `settings` in its TOML.'}
    .securityGroups:
      doc: The nodes' security groups.
      .attachIDs: {type: 'AwsId[]', doc: Existing groups to attach.}
      .withLocal: {type: Flag, doc: Whether a self-managed group gets a security group of its own. It does unless this is false.}
      .withShared: {type: Flag, doc: Whether a self-managed group joins the one that all nodes share. It does unless this is false.}
    .ssh:
      doc: SSH access to the nodes.
      atMostOne: [[publicKey, publicKeyName]]
      .allow: {type: Flag, doc: Opens port 22. Giving a key implies it unless this is false.}
      .publicKey: A public key in OpenSSH form, to import as a key pair.
      .publicKeyName: An existing EC2 key pair, by name.
      .publicKeyPath: {refused: 'the operator reads no files, so put the key itself in publicKey'}
      .sourceSecurityGroupIds: {type: 'AwsId[]', doc: Opens the port only to these security groups.}
      .enableSsm: {type: OnlyTrue, doc: Session Manager is always on.}
    .iam:
      doc: The nodes' role.
      class: NodeIam
      rules:
        an existing role or profile is not changed, so it excludes instanceRoleName, a boundary and attached policies: >-
          !(has(self.instanceRoleARN) || has(self.instanceProfileARN)) || !(has(self.instanceRoleName)
          || has(self.instanceRolePermissionsBoundary) || has(self.attachPolicy) || has(self.attachPolicyARNs))
      .instanceRoleARN: {type: Arn, doc: 'An existing role. Without one, a role is created.'}
      .instanceProfileARN: {type: Arn, doc: 'An existing instance profile, for a self-managed group.'}
      .instanceRoleName: {type: RoleName, doc: The name of the role that is created.}
      .instanceRolePermissionsBoundary: {type: Arn, doc: The permissions boundary of that role.}
      .attachPolicyARNs: {type: 'Arn[]', doc: 'Managed policies that replace the default ones, so list those too.'}
      .attachPolicy: {type: Document, doc: An inline policy document for that role.}
      .withAddonPolicies:
        doc: Ready-made permissions for software that runs with the nodes' role.
        class: AddonPolicies
        rules:
          albIngress is the old name of awsLoadBalancerController, so set only one: >-
            !(isTrue(self.albIngress) && isTrue(self.awsLoadBalancerController))
        .albIngress: {type: Flag, doc: The old name of `awsLoadBalancerController`.}
        .appMesh: {type: Flag, doc: For App Mesh.}
        .appMeshPreview: {type: OnlyFalse}
        .autoScaler: {type: Flag, doc: For Cluster Autoscaler. It also tags the group for discovery.}
        .awsLoadBalancerController: {type: Flag, doc: For the AWS Load Balancer Controller.}
        .certManager: {type: Flag, doc: For cert-manager's Route 53 challenges.}
        .cloudWatch: {type: Flag, doc: For the CloudWatch agent.}
        .ebs: {type: Flag, doc: For the EBS CSI driver.}
        .efs: {type: Flag, doc: For the EFS CSI driver.}
        .externalDNS: {type: Flag, doc: For ExternalDNS with Route 53.}
        .fsx: {type: Flag, doc: For the FSx for Lustre CSI driver.}
        .imageBuilder: {type: Flag, doc: For pushing images to ECR.}
        .xRay: {type: Flag, doc: For sending traces to X-Ray.}
    .efaEnabled: {type: OnlyFalse}
    .asgSuspendProcesses: {type: 'string[]', refused: Auto Scaling processes are not suspended}
    .capacityReservation: {type: object, refused: capacity reservations cannot be targeted}
    .instanceMarketOptions: {type: object, refused: Capacity Blocks cannot be used}
    .outpostARN: {refused: nodes cannot run on Outposts}

forProvider:
  rules:
    a name may be used in only one of nodeGroups and managedNodeGroups: >-
      !has(self.nodeGroups) || !has(self.managedNodeGroups)
      || self.nodeGroups.all(a, self.managedNodeGroups.all(b, a.name != b.name))
  .apiVersion: {refused: leave out the eksctl file's apiVersion and kind}
  .kind: {refused: leave out the eksctl file's apiVersion and kind}
  .capabilities: {type: 'object[]', refused: EKS Capabilities are not managed}
  .gitops: {type: object, refused: install Flux in the new cluster with its connection Secret}
  .iamIdentityMappings: {type: 'object[]', refused: 'aws-auth is not edited, so use accessConfig.accessEntries'}
  .karpenter: {type: object, refused: install Karpenter with its own Helm chart}
  .kubeAPIServerConfig: {type: ControlPlaneTuning}
  .kubeControllerManagerConfig: {type: ControlPlaneTuning}
  .kubeSchedulerConfig: {type: ControlPlaneTuning}
  .localZones: {type: 'string[]', refused: subnets are not created in Local Zones}
  .outpost: {type: object, refused: clusters cannot run on Outposts}

  .metadata:
    doc: The cluster's identity.
    class: ClusterMetadata
    .name: {immutable: true, maxLength: 100, pattern: '^[0-9A-Za-z][-\w]*$', doc: 'The name in AWS, unique in its account and region.'}
    .region: {type: AwsRegion, immutable: true, doc: The AWS region.}
    .version:
      doc: >-
        The Kubernetes version in quotes, such as `"1.35"`. Raising it upgrades one minor version at a time.
        Without one, or with `auto` or `latest`, a new cluster gets EKS's default or newest version and keeps it.
      maxLength: 16
      pattern: ^(1\.[0-9]+|auto|latest)$
    .tags: {type: AwsTags, doc: Tags for every resource of the cluster. Tags that others added are kept.}
    .annotations: {type: object, refused: put annotations on the object itself}
    .forceUpdateVersion: {type: OnlyFalse}
    .rollbackConfig: {type: object, refused: a cluster is never rolled back}
  .availabilityZones:
    doc: The zones of a new VPC, whose order decides the subnets' ranges. Without any, zones are chosen once.
    immutable: true
    minItems: 2
    maxItems: 8
    each: {minLength: 1, maxLength: 64}
    rules:
      a zone may be listed only once: self.all(a, self.exists_one(b, a == b))

  .vpc:
    doc: The network. A new VPC is built unless `id`, `subnets` or `controlPlaneSubnetIDs` name an existing one, which is never deleted.
    rules:
      the cidr of a new VPC must be between /16 and /24: >-
        !has(self.cidr) || has(self.id) || has(self.subnets) || self.cidr.matches('/(1[6-9]|2[0-4])$')
    .id: {type: AwsId, immutable: true, doc: An existing VPC.}
    .cidr: {type: Cidr, immutable: true, doc: The address range. A new VPC gets `192.168.0.0/16` by default.}
    .subnets:
      doc: Existing subnets, keyed by zone or by an alias.
      .private: {type: 'Subnet{}', doc: Subnets without a route to an internet gateway.}
      .public: {type: 'Subnet{}', doc: Subnets with a route to an internet gateway.}
    .nat:
      doc: How the private subnets of a new VPC reach the internet.
      .gateway: {enum: [HighlyAvailable, Single, Disable], doc: 'A NAT gateway per zone, one in all (the default), or none.'}
    .autoAllocateIPv6: Gives a new VPC and its subnets IPv6 ranges, which cannot be taken away. The cluster itself stays IPv4.
    .hostnameType: {enum: [ip-name, resource-name], doc: Whether instances in new subnets are named after their address or their id.}
    .clusterEndpoints:
      doc: From where the API server can be reached.
      rules:
        publicAccess and privateAccess cannot both be false: >-
          !has(self.publicAccess) || !has(self.privateAccess) || self.publicAccess || self.privateAccess
      .publicAccess: From the internet. A new cluster allows it unless this is false.
      .privateAccess: From inside the VPC.
    .publicAccessCIDRs: {type: 'Cidr[]', doc: The only ranges that may reach the public endpoint.}
    .extraCIDRs: {type: 'Cidr[]', doc: More ranges that may reach the private endpoint on port 443.}
    .securityGroup: {type: AwsId, doc: 'An existing security group for the control plane, instead of a new one.'}
    .controlPlaneSecurityGroupIDs: {type: 'AwsId[]', maxItems: 5, doc: Several existing security groups for the control plane.}
    .sharedNodeSecurityGroup: {type: AwsId, doc: 'An existing security group for all self-managed nodes, instead of a new one.'}
    .manageSharedNodeSecurityGroupRules: {type: OnlyTrue}
    .controlPlaneSubnetIDs: {type: 'AwsId[]', doc: The subnets for the control plane's interfaces. The default is all of the cluster's.}
    .controlPlaneOnPrivateSubnets: {type: Flag, doc: Keeps the control plane's interfaces out of the public subnets.}
    .controlPlaneEgressMode: {refused: the control plane's egress stays with EKS}
    .extraIPv6CIDRs: {type: 'string[]', refused: clusters are IPv4 only}
    .ipv6Cidr: {refused: clusters are IPv4 only}
    .ipv6Pool: {refused: clusters are IPv4 only}
  .kubernetesNetworkConfig:
    doc: Addresses inside the cluster.
    .serviceIPv4CIDR: {type: Cidr, immutable: true, doc: 'The address range of Services. Without one, EKS picks.'}
    .serviceIPv6CIDR: {refused: clusters are IPv4 only}
    .ipFamily:
      doc: The address family of pods and Services.
      maxLength: 16
      rules:
        "not supported: clusters are IPv4 only": self.matches('^[iI][pP][vV]4$')
  .privateCluster:
    doc: A cluster without a route to the internet, which reaches AWS through VPC endpoints.
    .enabled: {type: Flag, doc: Whether the cluster is private. A VPC that was built one way cannot change to the other.}
    .additionalEndpointServices:
      doc: Services that need an endpoint beside those that nodes always use.
      type: string[]
      each: {enum: [autoscaling, cloudformation, logs]}
    .skipEndpointCreation: {type: Flag, doc: For an existing VPC that already has the endpoints.}

  .cloudWatch:
    doc: Delivery to CloudWatch.
    .clusterLogging:
      doc: The control plane's logs.
      .enableTypes:
        doc: The logs to deliver. `all` and `*` mean every one. A log group that we made is deleted with the cluster.
        each: {enum: [api, audit, authenticator, controllerManager, scheduler, all, '*']}
      .logRetentionInDays:
        doc: How long they are kept.
        type: integer
        enum: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653]
  .secretsEncryption:
    doc: Encryption of Kubernetes data with a key of your own. It can be added later, but never changed or removed.
    .keyARN: {type: Arn, required: true, doc: A symmetric KMS key.}
  .upgradePolicy:
    doc: What happens when standard support for the version ends.
    .supportType: {enum: [STANDARD, EXTENDED], doc: '`STANDARD` lets EKS upgrade the cluster, and `EXTENDED` keeps it at a higher price.'}
  .zonalShiftConfig:
    doc: Moving traffic away from an impaired zone with Application Recovery Controller.
    .enabled: {type: Flag, doc: Whether the cluster takes part.}
  .controlPlaneScalingConfig:
    doc: Capacity that is set aside for the control plane.
    .tier: '`standard`, or a provisioned tier such as `tier-xl`.'
  .autoModeConfig:
    doc: EKS Auto Mode, in which AWS runs the nodes, load balancing and block storage.
    .enabled: {type: Flag, doc: Whether it is on.}
    .nodePools: {type: 'string[]', each: {enum: [general-purpose, system]}, doc: The built-in pools. The default is both.}
    .nodeRoleARN: {type: Arn, doc: 'An existing role for the nodes. Without one, a role is created.'}
    .permissionsBoundaryARN: {type: Arn, doc: The permissions boundary of the role that is created.}

  .accessConfig:
    doc: Which IAM identities may use the cluster.
    .authenticationMode:
      doc: Whether access entries, the `aws-auth` ConfigMap or both grant access. It can only move towards `API`.
      enum: [CONFIG_MAP, API_AND_CONFIG_MAP, API]
    .bootstrapClusterCreatorAdminPermissions:
      type: Flag
      doc: >-
        Whether the identity that creates the cluster, which is the operator's, becomes its administrator. It cannot
        change later. With false, list that identity in `accessEntries`, or it cannot drain nodes or write service accounts.
    .accessEntries:
      doc: One entry for each identity.
      type: object[]
      keys: [principalARN]
      maxItems: 3000
      .principalARN: {type: Arn, required: true, doc: A role or user.}
      .type: '`STANDARD` (the default), or a node type such as `EC2_LINUX`.'
      .kubernetesGroups: {type: 'string[]', doc: Groups that RBAC bindings can name.}
      .kubernetesUsername: The user name that Kubernetes sees.
      .accessPolicies:
        doc: EKS access policies to associate.
        type: object[]
        maxItems: 64
        .policyARN: {type: Arn, required: true, doc: The policy.}
        .accessScope:
          doc: Where it applies.
          required: true
          rules:
            type namespace needs namespaces, and type cluster takes none: >-
              (self.type == 'namespace') == (has(self.namespaces) && size(self.namespaces) > 0)
          .type: {required: true, enum: [cluster, namespace], doc: The whole cluster or some namespaces.}
          .namespaces: {type: 'string[]', doc: The namespaces. A name may end in `*`.}
  .remoteNetworkConfig:
    doc: Lets machines outside AWS join as hybrid nodes. You route their networks to the VPC.
    rules:
      remotePodNetworks and iam need remoteNodeNetworks: >-
        has(self.remoteNodeNetworks) || !(has(self.remotePodNetworks) || has(self.iam))
    .remoteNodeNetworks: {type: 'RemoteNetwork[]', maxItems: 1, doc: Where the nodes are.}
    .remotePodNetworks: {type: 'RemoteNetwork[]', maxItems: 1, doc: 'Where their pods are, so that the control plane reaches webhooks.'}
    .vpcGatewayID: {refused: attach the gateway and add its routes yourself}
    .iam:
      doc: The nodes' role.
      class: HybridIam
      .provider:
        doc: What gives the nodes their credentials. Only `SSM`, the default.
        maxLength: 16
        rules:
          "not supported: for IAM Roles Anywhere, leave this out and give roleARN": self in ['SSM', 'ssm']
      .roleARN: {type: Arn, doc: 'An existing role, in place of the one that is created.'}
      .caBundleCert: {refused: 'for IAM Roles Anywhere, make the trust anchor yourself and give roleARN'}
  .identityProviders:
    doc: An OIDC provider whose users may sign in to the cluster.
    type: object[]
    keys: [name]
    maxItems: 16
    .type: {required: true, enum: [oidc], doc: The protocol.}
    .name: {required: true, minLength: 1, doc: A name for this provider.}
    .issuerURL: {required: true, pattern: '^https://', doc: Where its discovery document is published.}
    .clientID: {required: true, doc: The audience that tokens must carry.}
    .usernameClaim: The claim that holds the user name.
    .usernamePrefix: What is put before each user name.
    .groupsClaim: The claim that holds the groups.
    .groupsPrefix: What is put before each group.
    .requiredClaims: {type: 'string{}', doc: 'Claims that tokens must carry, with their values.'}
    .tags: {type: AwsTags, doc: Tags on the provider's configuration.}
  .iam:
    doc: The roles of the cluster and of its workloads.
    class: ClusterIam
    rules:
      serviceAccounts needs withOIDC to be true: >-
        !has(self.serviceAccounts) || size(self.serviceAccounts) == 0 || isTrue(self.withOIDC)
    .serviceRoleARN: {type: Arn, immutable: true, doc: 'An existing role for the control plane. Without one, a role is created.'}
    .serviceRolePermissionsBoundary: {type: Arn, doc: The permissions boundary of the control plane role that is created.}
    .vpcResourceControllerPolicy: {type: OnlyTrue}
    .fargatePodExecutionRoleARN: {type: Arn, doc: 'An existing role for Fargate profiles. Without one, a role is created.'}
    .fargatePodExecutionRolePermissionsBoundary: {type: Arn, doc: The permissions boundary of the Fargate role that is created.}
    .withOIDC: Registers the cluster's issuer with IAM, so that service accounts can assume roles.
    .podIdentityAssociations:
      doc: Roles for service accounts through EKS Pod Identity, which needs the add-on `eks-pod-identity-agent`.
      type: PodIdentityAssociation[]
      keys: [namespace, serviceAccountName]
      maxItems: 500
      .namespace: {required: true}
    .serviceAccounts:
      doc: Roles for service accounts through OIDC, each with its annotated ServiceAccount in the cluster.
      type: RolePolicies[]
      class: ServiceAccount
      maxItems: 500
      each:
        rules:
          attachRoleARN names an existing role, so it excludes roleName, attached policies and wellKnownPolicies: >-
            !has(self.attachRoleARN) || !(has(self.roleName) || has(self.attachPolicy) || has(self.attachPolicyARNs)
            || has(self.wellKnownPolicies))
      .metadata:
        doc: The ServiceAccount.
        class: ServiceAccountMetadata
        required: true
        .name: {type: SecretName, required: true, doc: Its name.}
        .namespace: {type: Namespace, doc: 'Its namespace, which is created if missing. The default is `default`.'}
        .labels: {type: KubernetesLabels, doc: Its labels.}
        .annotations: {type: KubernetesLabels, doc: Its annotations.}
      .attachRoleARN: {type: Arn, doc: 'An existing role. Without one, a role is created.'}
      .roleName: {type: RoleName, doc: The name of the role that is created.}
      .roleOnly: {type: Flag, doc: Creates the role but no ServiceAccount.}
      .tags: {type: AwsTags, doc: Tags on that role.}
      .status: {type: object, refused: role ARNs are reported in status.atProvider.serviceAccounts}
      .subjectPattern: {refused: a role trusts exactly one service account}

  .addonsConfig:
    doc: Settings for all add-ons.
    .disableDefaultAddons: {type: Flag, doc: 'Leaves out `vpc-cni`, `kube-proxy` and `coredns` unless `addons` lists them.'}
    .autoApplyPodIdentityAssociations: {type: Flag, doc: Gives each add-on the Pod Identity role that EKS recommends for it.}
  .addons:
    doc: EKS add-ons.
    type: RolePolicies[]
    class: Addon
    keys: [name]
    maxItems: 100
    .name: {required: true, minLength: 1, maxLength: 100, doc: 'The add-on, such as `vpc-cni`.'}
    .version: A version, its beginning, or `latest`. Without one, the default for the cluster's version is used.
    .configurationValues: The add-on's own settings, as JSON or YAML text.
    .resolveConflicts:
      doc: >-
        What happens to settings that were changed inside the cluster. The default is `overwrite` when the add-on
        is created, and `preserve` when it is updated.
      enum: [overwrite, preserve, none, OVERWRITE, PRESERVE, NONE]
    .serviceAccountRoleARN: {type: Arn, doc: An existing role for the add-on's service account.}
    .podIdentityAssociations:
      doc: Roles for the add-on's service accounts through Pod Identity.
      type: PodIdentityAssociation[]
      class: AddonPodIdentity
      maxItems: 16
      .namespace: {doc: The add-on's own namespace. No other is accepted.}
      .tags: {doc: Tags on the role that is created.}
      .createServiceAccount: {refused: the add-on creates its own service accounts}
      .disableSessionTags: {refused: EKS takes only a role for an add-on's service account}
      .policy: {refused: EKS takes only a role for an add-on's service account}
      .targetRoleARN: {refused: EKS takes only a role for an add-on's service account}
    .useDefaultPodIdentityAssociations: {type: Flag, doc: Gives the add-on the Pod Identity role that EKS recommends for it.}
    .tags: {type: AwsTags, doc: Tags on the add-on.}
    .namespaceConfig: {type: object, refused: add-ons run in their default namespace}
    .owners: {type: 'string[]', refused: an add-on is chosen by its name alone}
    .publishers: {type: 'string[]', refused: an add-on is chosen by its name alone}
    .types: {type: 'string[]', refused: an add-on is chosen by its name alone}

  .nodeGroups:
    doc: Self-managed nodes, each group an Auto Scaling group. A change to the instances replaces them gradually.
    type: Group[]
    class: NodeGroup
    keys: [name]
    maxItems: 200
    each:
      rules:
        with instancesDistribution, instanceType must be unset or mixed: >-
          !has(self.instancesDistribution) || !has(self.instanceType) || self.instanceType == 'mixed'
    # A structural schema cannot say "map or list".
    .taints: {type: any, doc: 'Taints for the nodes: a list of `{key, value, effect}`, or a map from key to `value:Effect`.'}
    .clusterDNS: The DNS server that pods use, such as a node-local cache.
    .kubeletExtraConfig: Settings to merge into the kubelet's configuration.
    .containerRuntime: {enum: [containerd], doc: The container runtime. Today's images have only one.}
    .targetGroupARNs: {type: 'Arn[]', doc: Target groups in which the nodes are registered.}
    .classicLoadBalancerNames: Classic Load Balancers in which the nodes are registered.
    .asgMetricsCollection:
      doc: Auto Scaling metrics to send to CloudWatch.
      type: object[]
      .granularity: {required: true, enum: [1Minute], doc: How often.}
      .metrics: {type: 'string[]', doc: 'Which ones, such as `GroupMinSize`. The default is all.'}
    .instancesDistribution:
      doc: A mix of instance types, and of on-demand and spot capacity.
      .instanceTypes: {minItems: 1, maxItems: 20, doc: The types to draw from.}
      .maxPrice: {minimum: 0, doc: The highest spot price in dollars per hour. The default is the on-demand price.}
      .onDemandBaseCapacity: {type: Count, doc: How many nodes are always on-demand.}
      .onDemandPercentageAboveBaseCapacity: {minimum: 0, maximum: 100, doc: The on-demand share of the other nodes.}
      .spotAllocationStrategy:
        doc: How spot pools are picked.
        enum: [lowest-price, capacity-optimized, capacity-optimized-prioritized, price-capacity-optimized]
      .spotInstancePools: {minimum: 1, maximum: 20, doc: Over how many pools `lowest-price` spreads.}
      .capacityRebalance: {type: Flag, doc: Replaces spot nodes that are likely to be interrupted soon.}
    .enclaveEnabled: {type: OnlyFalse}
    .cpuCredits: {refused: burstable instances keep the account's credit setting}
    .localZones: {type: 'string[]', refused: nodes cannot run in Local Zones}
    .maxInstanceLifetime: {type: integer, refused: nodes are replaced only when their settings change}
    .updateConfig: {type: object, refused: it applies only to managedNodeGroups}

  .managedNodeGroups:
    doc: Nodes that EKS manages. An edit to a group's instance types, image family, subnets, role or `spot` replaces the group.
    type: Group[]
    class: ManagedNodeGroup
    keys: [name]
    maxItems: 200
    each:
      atMostOne: [[availabilityZones, subnets], [instanceType, instanceTypes]]
      rules:
        a managed group takes iam.instanceRoleARN, not iam.instanceProfileARN: '!has(self.iam.instanceProfileARN)'
        securityGroups.withLocal and withShared apply only to nodeGroups: >-
          !isTrue(self.securityGroups.withLocal) && !isTrue(self.securityGroups.withShared)
        releaseVersion selects an EKS image, so it excludes an ami given by id: >-
          !has(self.releaseVersion) || size(self.releaseVersion) == 0 || !has(self.ami) || !self.ami.startsWith('ami-')
    .instanceTypes: {type: 'string[]', maxItems: 20, doc: 'Several instance types to draw from, as spot groups should have.'}
    .spot: {type: Flag, doc: Uses spot capacity.}
    .releaseVersion: {maxLength: 128, doc: 'The release of the EKS image to run, such as `1.35.0-20261201`.'}
    .taints:
      doc: Taints for the nodes.
      type: object[]
      maxItems: 50
      .key: {required: true, minLength: 1, doc: The taint's key.}
      .value: The taint's value.
      .effect: {required: true, enum: [NoSchedule, PreferNoSchedule, NoExecute], doc: What happens to pods that do not tolerate it.}
    .launchTemplate:
      doc: An existing launch template, instead of a generated one.
      .id: {type: AwsId, required: true, doc: Its id.}
      .version: Its version number, as a string. Without one, its default version is used.
    .updateConfig:
      doc: How many nodes EKS replaces at once.
      atMostOne: [[maxUnavailable, maxUnavailablePercentage]]
      .maxUnavailable: {type: Positive, maximum: 100, doc: As a number.}
      .maxUnavailablePercentage: {type: Percentage, doc: As a share of the group.}
    .nodeRepairConfig:
      doc: Automatic repair of unhealthy nodes.
      atMostOne:
        - [maxParallelNodesRepairedCount, maxParallelNodesRepairedPercentage]
        - [maxUnhealthyNodeThresholdCount, maxUnhealthyNodeThresholdPercentage]
      .enabled: {type: Flag, doc: Whether it is on.}
      .maxParallelNodesRepairedCount: {type: Positive, doc: How many nodes are repaired at once.}
      .maxParallelNodesRepairedPercentage: {type: Percentage, doc: What share of the unhealthy nodes is repaired at once.}
      .maxUnhealthyNodeThresholdCount: {type: Positive, doc: Repairs stop above this many unhealthy nodes.}
      .maxUnhealthyNodeThresholdPercentage: {type: Percentage, doc: Repairs stop above this share of unhealthy nodes.}
      .nodeRepairConfigOverrides:
        doc: Other actions for particular faults.
        type: object[]
        .nodeMonitoringCondition: The node condition that reports the fault.
        .nodeUnhealthyReason: The reason that it gives.
        .minRepairWaitTimeMins: {type: Positive, doc: Minutes to wait before acting.}
        .repairAction: What to do. EKS knows `Replace`, `Reboot` and `NoAction`.

  .fargateProfiles:
    doc: Which pods run on Fargate. EKS cannot edit a profile, except for its tags.
    keys: [name]
    maxItems: 100
    .name:
      doc: The profile's name.
      type: PartName
      rules:
        names that start with eks- are reserved: "!self.startsWith('eks-')"
    .selectors:
      doc: A pod runs on Fargate when any of these matches.
      class: FargateSelector
      minItems: 1
      maxItems: 5
      .namespace: {minLength: 1, doc: The pod's namespace.}
      .labels: {maxProperties: 5, doc: Labels that the pod must carry.}
    .subnets: {type: 'AwsId[]', doc: Private subnets for the pods. The default is all of the cluster's.}
    .podExecutionRoleARN: {type: Arn, doc: An existing role for this profile. The default is the cluster's Fargate role.}
    .tags: {type: AwsTags, doc: Tags on the profile.}
    .status: {refused: it is an output of eksctl}

atProvider:
  .state: EKS's state of the cluster, such as `CREATING`, `ACTIVE` or `UPDATING`.
  .arn: The ARN of the cluster.
  .endpoint: The API server's URL.
  .certificateAuthorityData: The cluster's certificate authority, as base64 of PEM.
  .stackName: The CloudFormation stack that made the cluster, if it was adopted from one.
  .version: The Kubernetes version of the control plane.
  .oidcIssuer: The issuer of service-account tokens.
  .clusterSecurityGroupID: The security group that EKS made for the cluster.
  .sharedNodeSecurityGroupID: The security group that self-managed nodes share.
  .publicSubnetIDs: {type: 'string[]', doc: The public subnets.}
  .privateSubnetIDs: {type: 'string[]', doc: The private subnets.}
  .serviceAccounts:
    doc: The service accounts that have a role.
    type: object[]
    .namespace: Its namespace.
    .name: Its name.
    .roleARN: The role that it assumes.
  .nodeGroups:
    doc: Self-managed and managed groups.
    type: object[]
    .name: The group's name.
    .state: Its state.
    .desired: {type: integer, doc: How many nodes it should have.}
    .ready: {type: integer, doc: How many are ready.}
    .version: The Kubernetes version of its nodes.

chosen:
  .built: {type: number, doc: 'The creation time of the cluster that the operator built, which tells it from an adopted one.'}
  .vpc: The id of the cluster's VPC. A deletion needs it after the cluster has gone.
  .zones: {type: 'string[]', doc: The availability zones of the VPC that the operator builds.}
  .safeguards: {type: object, doc: 'Version 0.1.0 wrote this in place of `status.guarded`.'}

notes:
  .basis: What the version of an adopted add-on follows from.
  .inherited: {type: 'string[]', doc: The policies that the file implied for eksctl's role when it was adopted.}
  .unmanaged: {type: object, doc: 'An identity provider''s settings that the file never set, which a replacement keeps.'}
  .previous: {type: object, doc: The identity provider that is put back if EKS refuses its successor.}
  .refused: {type: 'string{}', doc: 'Why EKS refused an identity provider, by a digest of its settings.'}
  .denials: {type: 'integer{}', doc: How many Deny statements the file has put in each of a role's inline policies.}
  .adoptedAt: The control plane's version when the group was adopted.
  .adoptedWith: {type: 'string{}', doc: Digests of the fields that an adopted group cannot change.}
  .clusterwright-desired-capacity: The `desiredCapacity` that was last applied to a group, or the size that it is being drained to.
  .draining: {type: boolean, doc: The operator has cordoned nodes of Auto Mode.}
