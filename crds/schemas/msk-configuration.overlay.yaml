kind: MskConfiguration
doc: A set of Kafka broker properties that MSK clusters refer to. Each change makes a new revision.
model: operator/clusterwright/kinds/msk_configuration/model.py

forProvider:
  .region: {type: AwsRegion, required: true, immutable: true, doc: The AWS region.}
  .name:
    doc: The name in AWS. The default is the object's name.
    immutable: true
    maxLength: 253
    pattern: ^[0-9A-Za-z][0-9A-Za-z-]*$
  .description:
    doc: A note for people. AWS stores it together with the ownership marker, as configurations have no tags.
    maxLength: 1024
    rules:
      clusterwright-installation and clusterwright-owner are reserved for the ownership marker: >-
        !self.matches('clusterwright-(installation|owner)')
  .kafkaVersions:
    doc: The Kafka versions that may use it.
    type: string[]
    immutable: true
    set: true
    maxItems: 64
    each: {minLength: 1, maxLength: 128}
  .properties:
    doc: The lines of `server.properties`, each as `key=value`. An entry may also hold a whole file, comments included.
    type: string[]
    required: true
    minItems: 1
    maxItems: 1024
    each: {maxLength: 65536, pattern: '=|^\s*([#!]|$)'}

atProvider:
  .arn: The ARN of the configuration.
  .state: '`ACTIVE`, `DELETING` or `DELETE_FAILED`.'
  .creationTime: When it was created.
  .revision: {type: integer, doc: 'The revision with the properties of the spec, which clusters follow when they name none. Absent while there is none.'}
  .latestRevision:
    doc: The newest revision in AWS.
    .revision: {type: integer, doc: Its number.}
    .description: Its description.
    .creationTime: When it was made.
