kind: MskCluster
doc: A provisioned Amazon MSK (Apache Kafka) cluster.
model: operator/clusterwright/kinds/msk_cluster/model.py

definitions:
  Switch:
    .enabled: {type: boolean, doc: Whether it is on.}
  Sasl:
    doc: SASL mechanisms.
    .iam: {type: Switch, doc: Authentication with IAM identities.}
    .scram: {type: Switch, doc: Authentication with user names and passwords.}
  Exporter:
    .enabledInBroker: Whether the brokers run it.
  Principal:
    .allowAnon: Everyone, written `*` in a policy document.
    .federated: A web identity or SAML provider.
    .service: AWS services, such as `firehose.amazonaws.com`.
    .awsPrincipals:
      doc: Accounts, roles and users.
      maxItems: 256
      each:
        rules:
          name exactly one account, role or user: >-
            (has(self.awsAccountId) ? 1 : 0)
            + (has(self.iamRoleArn) || has(self.iamRoleArnRef) || has(self.iamRoleArnSelector) ? 1 : 0)
            + (has(self.iamUserArn) || has(self.iamUserArnRef) || has(self.iamUserArnSelector) ? 1 : 0) == 1
      .awsAccountId: An account, by its number.
      .iamRoleArn: A role, by its ARN.
      .iamRoleArnRef: {type: Reference, doc: The object that supplies `iamRoleArn`.}
      .iamRoleArnSelector: {type: Selector, doc: Selects the object that supplies `iamRoleArn`.}
      .iamUserArn: A user, by its ARN.
      .iamUserArnRef: {type: Reference, doc: The object that supplies `iamUserArn`.}
      .iamUserArnSelector: {type: Selector, doc: Selects the object that supplies `iamUserArn`.}

forProvider:
  rules:
    numberOfBrokerNodes must be a multiple of the number of clientSubnets: >-
      !has(self.brokerNodeGroupInfo.clientSubnets) || size(self.brokerNodeGroupInfo.clientSubnets) == 0
      || self.numberOfBrokerNodes % size(self.brokerNodeGroupInfo.clientSubnets) == 0
    numberOfBrokerNodes must be a multiple of the number of clientSubnetRefs: >-
      has(self.brokerNodeGroupInfo.clientSubnets) || !has(self.brokerNodeGroupInfo.clientSubnetRefs)
      || size(self.brokerNodeGroupInfo.clientSubnetRefs) == 0
      || self.numberOfBrokerNodes % size(self.brokerNodeGroupInfo.clientSubnetRefs) == 0
    publicAccess cannot be combined with clientAuthentication.unauthenticated: >-
      !isTrue(self.clientAuthentication.unauthenticated.enabled)
      || !has(self.brokerNodeGroupInfo.connectivityInfo.publicAccess.type)
      || self.brokerNodeGroupInfo.connectivityInfo.publicAccess.type == 'DISABLED'
    clientAuthentication by sasl or tls needs encryption, so clientBroker cannot be PLAINTEXT: >-
      !has(self.encryptionInfo.encryptionInTransit.clientBroker)
      || self.encryptionInfo.encryptionInTransit.clientBroker != 'PLAINTEXT'
      || !(isTrue(self.clientAuthentication.sasl.iam.enabled) || isTrue(self.clientAuthentication.sasl.scram.enabled)
      || isTrue(self.clientAuthentication.tls.enabled))
  .region: {type: AwsRegion, immutable: true, doc: The AWS region.}
  .clusterName: {immutable: true, minLength: 1, maxLength: 64, doc: 'The name in AWS, unique in its account and region.'}
  .kafkaVersion: {minLength: 1, maxLength: 128, doc: 'The version as MSK spells it, such as `3.9.x` or `3.9.x.kraft`. It can only rise.'}
  .numberOfBrokerNodes: {minimum: 1, doc: The number of brokers over all zones.}
  .storageMode: {enum: [LOCAL, TIERED], doc: '`TIERED` moves old log segments to cheaper storage, and cannot be undone.'}
  .tags: {type: AwsTags, doc: Tags on the cluster. Tags that others added are kept.}
  .brokerNodeGroupInfo:
    doc: The size and network of the brokers. Needed to create a cluster.
    rules:
      Express brokers manage their own storage, so remove storageInfo: >-
        !has(self.storageInfo) || !has(self.instanceType) || !self.instanceType.startsWith('express.')
      Express brokers need three clientSubnets: >-
        !has(self.clientSubnets) || !has(self.instanceType) || !self.instanceType.startsWith('express.')
        || size(self.clientSubnets) == 3
    .instanceType: {minLength: 1, maxLength: 128, doc: 'The broker size, such as `kafka.m7g.large` or `express.m7g.large`. A change restarts the brokers in turn.'}
    .clientSubnets:
      doc: The ids of the brokers' subnets, each in a zone of its own.
      immutable: true
      set: true
      minItems: 2
      maxItems: 3
      each: {minLength: 1, maxLength: 128}
      rules:
        a subnet may be listed only once: self.all(a, self.exists_one(b, a == b))
    .clientSubnetRefs: {type: 'Reference[]', maxItems: 3, doc: The objects that supply `clientSubnets`.}
    .clientSubnetSelector: {type: Selector, doc: Selects the objects that supply `clientSubnets`.}
    .securityGroups:
      doc: The ids of the brokers' security groups. Without any, AWS uses the VPC's default group.
      immutable: true
      set: true
      maxItems: 16
      each: {minLength: 1, maxLength: 128}
    .securityGroupRefs: {type: 'Reference[]', maxItems: 16, doc: The objects that supply `securityGroups`.}
    .securityGroupSelector: {type: Selector, doc: Selects the objects that supply `securityGroups`.}
    .connectivityInfo:
      doc: Access from outside the VPC. It is switched on after the cluster is created.
      .publicAccess:
        doc: Access from the internet.
        .type: {enum: [DISABLED, SERVICE_PROVIDED_EIPS], doc: Whether the brokers get public addresses.}
      .vpcConnectivity:
        doc: Private access from other VPCs.
        .clientAuthentication:
          doc: How clients in other VPCs authenticate.
          class: VpcClientAuthentication
          .sasl: {type: Sasl}
          .tls: {type: Switch, doc: Authentication with client certificates.}
    .storageInfo:
      doc: The storage of Standard brokers.
      atomic: false  # LateInitialize writes the volume size.
      .ebsStorageInfo:
        doc: The EBS volume of each broker.
        .volumeSize:
          doc: The least size in GiB. A volume that autoscaling has grown is left alone. AWS grows volumes by 10 GiB or more.
          minimum: 1
          maximum: 16384
        .provisionedThroughput:
          doc: Extra volume throughput, for the larger broker sizes.
          .enabled: Whether it is on.
          .volumeThroughput: {minimum: 0, doc: 'MiB per second, from 250 up to a limit that depends on the broker size.'}
  .clientAuthentication:
    doc: How clients authenticate. A new cluster needs a scheme, or `unauthenticated.enabled` set to true.
    .sasl: {type: Sasl}
    .tls:
      doc: Authentication with client certificates.
      .enabled: Whether it is on.
      .certificateAuthorityARNList: The private certificate authorities whose certificates are trusted.
    .unauthenticated: {type: Switch, doc: Access without any authentication. A spec that has a scheme and leaves this out means that it is off.}
  .configurationInfo:
    doc: The broker properties. AWS can swap a configuration, but cannot detach one.
    rules:
      set arn, arnRef or arnSelector: has(self.arn) || has(self.arnRef) || has(self.arnSelector)
    .arn: The ARN of an MSK configuration.
    .arnRef: {type: Reference, doc: 'The object that supplies `arn`, such as an MskConfiguration.'}
    .arnSelector: {type: Selector, doc: Selects the object that supplies `arn`.}
    .revision: {minimum: 1, doc: 'The revision to run. Without one, the cluster follows the configuration, but never to a revision that someone added by hand to an MskConfiguration.'}
  .encryptionInfo:
    doc: Encryption of stored data and of traffic.
    .encryptionAtRest:
      doc: Encryption of the volumes.
      .dataVolumeKMSKeyID: {immutable: true, maxLength: 2048, doc: 'The KMS key. Without one, AWS uses a key that it manages.'}
    .encryptionInTransit:
      doc: Encryption of traffic.
      .clientBroker: {enum: [TLS, TLS_PLAINTEXT, PLAINTEXT], doc: The listeners that clients may use.}
      .inCluster: {immutable: true, doc: Whether traffic between brokers is encrypted. AWS turns it on unless told otherwise.}
  .enhancedMonitoring:
    doc: How fine the CloudWatch metrics are.
    enum: [DEFAULT, PER_BROKER, PER_TOPIC_PER_BROKER, PER_TOPIC_PER_PARTITION]
  .openMonitoring:
    doc: Metrics for your own monitoring system.
    .prometheus:
      doc: Exporters that Prometheus can scrape.
      .jmxExporter: {type: Exporter, doc: Kafka's own metrics.}
      .nodeExporter: {type: Exporter, doc: CPU and disk metrics.}
  .loggingInfo:
    doc: Log delivery.
    .brokerLogs:
      doc: Where the brokers' logs go.
      .cloudWatchLogs:
        doc: Delivery to CloudWatch Logs.
        rules:
          logGroup is needed when enabled is true: '!isTrue(self.enabled) || has(self.logGroup)'
        .enabled: Whether it is on.
        .logGroup: The name of an existing log group.
      .firehose:
        doc: Delivery to Data Firehose.
        rules:
          deliveryStream is needed when enabled is true: '!isTrue(self.enabled) || has(self.deliveryStream)'
        .enabled: Whether it is on.
        .deliveryStream: The name of an existing stream.
      .s3:
        doc: Delivery to S3.
        rules:
          bucket is needed when enabled is true: '!isTrue(self.enabled) || has(self.bucket)'
        .enabled: Whether it is on.
        .bucket: The name of an existing bucket.
        .prefix: What the objects' keys start with.
  .clusterPolicy:
    doc: The cluster's resource policy. It is compared by meaning, not by spelling.
    .id: An identifier for the document.
    .version: The version of the policy language.
    .statements:
      doc: The grants and denials.
      maxItems: 100
      each:
        atMostOne: [[action, notAction], [principal, notPrincipal], [resource, notResource]]
      .sid: An identifier for the statement.
      .effect: Whether the statement grants or denies.
      .action: The actions that it covers.
      .notAction: It covers every action but these.
      .resource: The ARNs that it covers.
      .notResource: It covers every ARN but these.
      .principal: {type: Principal, doc: Whom it covers.}
      .notPrincipal: {type: Principal, doc: It covers everyone but these.}
      .condition:
        doc: Tests that a request must pass for the statement to apply.
        maxItems: 32
        .operatorKey: The comparison, such as `StringEquals`.
        .conditions:
          doc: The keys to compare, each with its value.
          class: ConditionPair
          maxItems: 32
          each:
            exactlyOne: [[stringValue, listValue, numericValue, booleanValue, dateValue]]
          .key: A condition key, such as `aws:SourceVpc`.
          .stringValue: A text to compare with.
          .listValue: Several texts to compare with.
          .numericValue: A number to compare with.
          .booleanValue: A truth value to compare with.
          .dateValue: A time to compare with, in RFC 3339 form.

atProvider:
  .clusterARN: The ARN of the cluster.
  .clusterPolicyVersion: AWS's version token of the cluster policy.
  .state: MSK's state, such as `CREATING`, `ACTIVE` or `FAILED`.
  .stateReason: AWS's explanation of the state, when it gives one.
  .kafkaVersion: The version that the brokers run.
  .numberOfBrokerNodes: {type: integer, doc: The number of brokers.}
  .brokerNodeGroupInfo:
    .instanceType: The size of the brokers.

chosen:
  .brokers: {type: 'string{}', doc: 'The brokers in the connection Secret, and a digest of the listeners that they were chosen for.'}
  .kmsAlias: Version 0.1.0 wrote this here in place of the cluster's notes.

notes:
  .kmsAlias: An alias that is known to have named the cluster's key.
  .closing: {type: 'string[]', doc: 'Fields that left the spec at an open value, and are being closed.'}
  .seenClosed: {type: boolean, doc: The cluster admitted no anonymous clients while its spec implied that.}
