"""MSK's durations and quotas, and a switch for each behaviour that no source settles."""

DURATIONS = {
    "create": (1.5, "A cluster is CREATING."),
    "update": (1.0, "A cluster is UPDATING."),
    "pending": (0.3, "An operation is PENDING, at the start of an update."),
    "delete": (1.0, "A cluster is DELETING."),
    "healing": (1.0, "A cluster is HEALING after a failed update."),
    "storage_cooldown": (6.0, "Storage cannot grow again. In AWS: from six hours to over a day."),
    "configuration_delete": (0.5, "A configuration is DELETING."),
    "lag": (0.5, "How far a lagging read is behind."),
}

QUOTAS = {
    "brokers_per_cluster": "In AWS: 30 with ZooKeeper, 60 with KRaft.",
    "brokers_per_account": "In one region. In AWS: 90.",
    "configurations": "Per account and region.",
}

SWITCHES = {
    # What must exist elsewhere. AWS always checks; these are off so that placeholder ids work.
    "requires_known_network": (False, "Subnets and security groups must exist in EC2."),
    "requires_known_principals": (False, "A policy's roles and users of the same account must exist in IAM."),
    # Refusals.
    "strict_cluster_names": (True, "A cluster's name holds only letters, digits and hyphens."),
    "dying_cluster_holds_name": (True, "A FAILED or DELETING cluster keeps its name taken."),
    "busy_is_conflict": (False, "An update to a busy cluster gets 409, not 400."),
    "stale_version_is_conflict": (False, "A stale CurrentVersion gets 409, not 400."),
    "cooldown_is_conflict": (False, "Growth during the storage cooldown gets 409, not 400."),
    "partition_limit_is_429": (True, "HighPartitionCountException has status 429, not 400."),
    "refuses_every_no_op": (True, "Any update that changes nothing is refused, as three kinds surely are."),
    "growth_needs_100_gib": (False, "Storage can grow only to a size above 100 GiB."),
    "throughput_shares_cooldown": (False, "Throughput changes obey and start the storage cooldown."),
    "allows_downsizing": (True, "Brokers can move to a smaller size."),
    "full_broker_removal_fails_later": (False, "Removing brokers with partitions is accepted, then fails."),
    "sasl_allows_tls_plaintext": (True, "Authentication works with TLS_PLAINTEXT if anonymous access is on."),
    "vpc_scheme_needs_client_scheme": (True, "A multi-VPC scheme must be on in ClientAuthentication too."),
    "creating_refuses_brokers": (True, "GetBootstrapBrokers gets 400 while CREATING, not an empty reply."),
    "policy_needs_active": (True, "PutClusterPolicy needs an ACTIVE cluster."),
    "policy_needs_multi_vpc": (False, "PutClusterPolicy needs multi-VPC connectivity."),
    "configuration_must_list_version": (False, "A configuration's KafkaVersions must include the cluster's."),
    "refuses_unlisted_properties": (True, "A configuration holds only the properties that MSK documents."),
    # What an update does.
    "security_resets_omitted": (False, "UpdateSecurity turns off the schemes that it omits."),
    "monitoring_resets_omitted": (False, "UpdateMonitoring resets the parts that it omits."),
    "failed_update_heals": (False, "After a failed update a cluster is HEALING before it is ACTIVE."),
    "revision_rewrites_description": (False, "A new revision's description replaces the configuration's."),
    # What a read shows.
    "describe_lags": (False, "Just after an update is accepted, Describe still shows the idle cluster."),
    "mixed_mode_counts_both": (True, "During an upgrade to Express, both types of broker are counted."),
    "lists_lag": (False, "Cluster lists are a little behind."),
    "default_page_is_100": (False, "Without MaxResults a page holds 100 items, not 10."),
    "short_pages": (False, "A page holds at most half of the items asked for."),
    "oldest_operation_first": (False, "Operations are listed oldest first."),
    "failure_has_reason": (True, "A FAILED cluster has StateInfo."),
    "kms_key_becomes_arn": (True, "A KMS key given by id or alias is shown as the key's ARN."),
    "spells_out_authentication": (True, "Schemes that are off are shown as false, not left out."),
    "spells_out_logging": (True, "Log targets that were not given are shown as disabled."),
    "spells_out_throughput": (False, "Throughput that is off is shown as false, not left out."),
    "shows_newer_fields": (True, "Replies have ZoneIds, NetworkType, an idle VpcConnectivity and LOCAL."),
    "policy_rewrites_accounts": (True, "An account id in a policy comes back as the account's root ARN."),
}
