"""The Update* calls, each with the preconditions that are its own. `rules` holds those that they share."""

from typing import Any

from clusterwright_sandbox.aws.msk import catalogue, express, nodes, operations, rules
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.operations import idle_cluster
from clusterwright_sandbox.aws.msk.store import Cluster, Failure, Msk, bad_request
from clusterwright_sandbox.core import Call, CloudError, Json
from clusterwright_sandbox.core.documents import at, merge, nest


def _accept(msk: Msk, call: Call, cluster: Cluster, kind: str, wanted: Json, **options: Any) -> Json:
    express.check_allowed(call, cluster)
    rules.check(msk, cluster, wanted)
    return operations.begin(msk, call, cluster, kind, wanted, **options)


def _refuse_no_op(msk: Msk, unchanged: bool, what: str) -> None:
    if unchanged and msk.switch("refuses_every_no_op"):
        raise bad_request(f"The request does not change the cluster's {what}.")


def _check_partitions(msk: Msk, cluster: Cluster, instance_type: str | None = None) -> None:
    limit = catalogue.partition_limit(instance_type or at(cluster.info, fields.TYPE))
    if cluster.partitions > limit * cluster.info["NumberOfBrokerNodes"]:
        message = (
            f"The number of partitions per broker is above the recommended limit of {limit}. "
            "Add more brokers and rearrange the partitions, then retry the request."
        )
        status = 429 if msk.switch("partition_limit_is_429") else 400
        raise CloudError(status, "HighPartitionCountException", message)


def update_broker_count(msk: Msk, call: Call) -> Json:
    cluster = idle_cluster(msk, call)
    info, target = cluster.info, call.params["TargetNumberOfBrokerNodes"]
    removed, wanted = info["NumberOfBrokerNodes"] - target, info | {"NumberOfBrokerNodes": target}
    _refuse_no_op(msk, removed == 0, "number of brokers")
    if removed <= 0:
        return _accept(msk, call, cluster, "INCREASE_BROKER_COUNT", wanted)
    parameter, failure = "targetNumberOfBrokerNodes", None
    if at(info, fields.TYPE) == catalogue.T3 or catalogue.release(at(info, fields.VERSION)) < (2, 8, 1):
        raise bad_request("Removing brokers needs M5 or M7g brokers and Kafka 2.8.1 or later.", parameter)
    if removed > len(at(info, fields.SUBNETS)):
        raise bad_request("One operation can remove only one broker per Availability Zone.", parameter)
    if cluster.partitions and not cluster.drained:
        failure = Failure(code="BrokersNotEmpty", message="The brokers to be removed still hold partitions.")
        if not msk.switch("full_broker_removal_fails_later"):
            raise bad_request(failure.message, parameter)
    return _accept(msk, call, cluster, "DECREASE_BROKER_COUNT", wanted, failure=failure)


def update_broker_type(msk: Msk, call: Call) -> Json:
    cluster = idle_cluster(msk, call)
    current, target = at(cluster.info, fields.TYPE), call.params["TargetInstanceType"]
    if catalogue.is_combined(current):
        return express.end(msk, call, cluster)
    if catalogue.is_combined(target):
        return express.begin(msk, call, cluster)
    rules.check_instance_type(target)
    _refuse_no_op(msk, current == target, "broker type")
    smaller = catalogue.size_rank(target) < catalogue.size_rank(current)
    if (
        catalogue.is_express(current) != catalogue.is_express(target)
        or (".m7g." in current and target == catalogue.T3)
        or (smaller and not msk.switch("allows_downsizing"))
    ):
        raise bad_request(f"Brokers cannot be updated from {current} to {target}.", "targetInstanceType")
    if smaller:
        _check_partitions(msk, cluster, target)
    return _accept(msk, call, cluster, "UPDATE_BROKER_TYPE", merge(cluster.info, nest(fields.TYPE, target)))


def update_broker_storage(msk: Msk, call: Call) -> Json:
    cluster = idle_cluster(msk, call)
    volumes = call.params["TargetBrokerEBSVolumeInfo"]
    if [volume["KafkaBrokerNodeId"].lower() for volume in volumes] != ["all"]:
        raise bad_request("Specify one volume, for the broker id All.", "kafkaBrokerNodeId")
    return _change_storage(msk, call, cluster, "UPDATE_BROKER_STORAGE", volumes[0])


def update_storage(msk: Msk, call: Call) -> Json:
    return _change_storage(msk, call, idle_cluster(msk, call), "UPDATE_STORAGE", call.params)


def _change_storage(msk: Msk, call: Call, cluster: Cluster, kind: str, request: Json) -> Json:
    info = cluster.info
    if catalogue.is_express(at(info, fields.TYPE)):
        raise bad_request("Storage cannot be updated for Express instance types.")
    size, mode = request.get("VolumeSizeGB", at(info, fields.VOLUME)), request.get("StorageMode")
    old_throughput = _throughput(at(info, fields.THROUGHPUT))
    throughput = _throughput(request.get("ProvisionedThroughput", old_throughput))
    grows, retuned = size != at(info, fields.VOLUME), throughput != old_throughput
    if not (grows or retuned or mode not in (None, info.get("StorageMode"))):
        raise bad_request("The request does not include any updates to the EBS volumes of the cluster.")
    if mode == "LOCAL" and info.get("StorageMode") == "TIERED":
        raise bad_request("Tiered storage cannot be turned off for a cluster.", "storageMode")
    if grows:
        _check_growth(msk, at(info, fields.VOLUME), size)
    cools = grows or (retuned and msk.switch("throughput_shares_cooldown"))
    if cools and not msk.world.durations.over("msk.storage_cooldown", cluster.storage_changed):
        message = "The cluster's storage is optimizing after a recent change. Try again in 6 hours or more."
        raise bad_request(message, conflict=msk.switch("cooldown_is_conflict"))

    def start_cooldown() -> None:
        if cools:
            cluster.storage_changed = msk.world.now()

    wanted = merge(
        info,
        nest(fields.VOLUME, size),
        nest(fields.THROUGHPUT, throughput),
        {"StorageMode": mode or info.get("StorageMode")},
    )
    return _accept(msk, call, cluster, kind, wanted, then=start_cooldown)


def _throughput(given: Json | None) -> Json | None:
    return {"VolumeThroughput": catalogue.MIN_THROUGHPUT} | given if given and given.get("Enabled") else None


def _check_growth(msk: Msk, current: int, size: int) -> None:
    if size < current + 10:
        raise bad_request("To update storage, you must increase it by at least 10 GiB.", "volumeSizeGB")
    smallest = 101 if msk.switch("growth_needs_100_gib") else 1
    if not smallest <= size <= 16384:
        raise bad_request(f"The target volume size must be from {smallest} to 16384 GiB.", "volumeSizeGB")


def update_cluster_configuration(msk: Msk, call: Call) -> Json:
    cluster = idle_cluster(msk, call)
    wanted = merge(cluster.info, fields.software(call.params["ConfigurationInfo"]))
    _refuse_no_op(msk, wanted == cluster.info, "configuration")
    _check_partitions(msk, cluster)
    return _accept(msk, call, cluster, "UPDATE_CLUSTER_CONFIGURATION", wanted)


def update_cluster_kafka_version(msk: Msk, call: Call) -> Json:
    cluster = idle_cluster(msk, call)
    info, target = cluster.info, call.params["TargetKafkaVersion"]
    if target not in (targets := nodes.target_versions(info)):
        message = f"The cluster cannot be updated to Kafka {target}. Valid values: [{', '.join(targets)}]"
        raise bad_request(message, "targetKafkaVersion")
    if catalogue.is_kraft(target) and not catalogue.is_kraft(at(info, fields.VERSION)):
        _check_kraft_migration(cluster)
    _check_partitions(msk, cluster)
    wanted = merge(info, nest(fields.VERSION, target), fields.software(call.params.get("ConfigurationInfo")))
    return _accept(msk, call, cluster, "UPDATE_CLUSTER_KAFKA_VERSION", wanted)


def _check_kraft_migration(cluster: Cluster) -> None:
    info = cluster.info
    monitored = info["OpenMonitoring"] != fields.NO_MONITORING["OpenMonitoring"]
    needs = {
        "three Availability Zones": len(at(info, fields.SUBNETS)) == 3,
        f"brokers larger than {catalogue.T3}": at(info, fields.TYPE) != catalogue.T3,
        "public access or open monitoring to be off": not (fields.is_public(info) and monitored),
        "ZooKeeper access to be disabled": catalogue.is_express(at(info, fields.TYPE))
        or not cluster.zookeeper_access,
    }
    for need, met in needs.items():
        if not met:
            raise bad_request(f"Migration to KRaft needs {need}.", "targetKafkaVersion")


def update_monitoring(msk: Msk, call: Call) -> Json:
    def meaning(info: Json) -> Json:
        return info | {"LoggingInfo": fields.spelled_logging(info.get("LoggingInfo"))}

    cluster = idle_cluster(msk, call)
    given = {
        name: call.params[name] for name in (*fields.NO_MONITORING, "LoggingInfo") if name in call.params
    }
    reset = fields.NO_MONITORING | {"LoggingInfo": None} if msk.switch("monitoring_resets_omitted") else {}
    # A log target that is given replaces the old one whole.
    replaced = [
        nest(f"LoggingInfo.BrokerLogs.{each}", None) for each in at(given, "LoggingInfo.BrokerLogs") or ()
    ]
    wanted = merge(cluster.info, reset, *replaced, given)
    _refuse_no_op(msk, meaning(wanted) == meaning(cluster.info), "monitoring")
    return _accept(msk, call, cluster, "UPDATE_MONITORING", wanted)


def update_security(msk: Msk, call: Call) -> Json:
    cluster = idle_cluster(msk, call)
    info, request = cluster.info, call.params
    if at(request, "EncryptionInfo.EncryptionAtRest") or at(request, fields.IN_CLUSTER) is not None:
        message = "Encryption at rest and encryption within the cluster cannot be updated."
        raise bad_request(message, "encryptionInfo")
    wanted = merge(info, {"EncryptionInfo": request.get("EncryptionInfo", {})})
    if "ClientAuthentication" in request:
        kept = {} if msk.switch("security_resets_omitted") else fields.spelled_authentication(info)
        given = fields.requested_authentication(request["ClientAuthentication"])
        wanted["ClientAuthentication"] = merge(kept, given)
    same_schemes = fields.spelled_authentication(wanted) == fields.spelled_authentication(info)
    if same_schemes and wanted["EncryptionInfo"] == info["EncryptionInfo"]:
        raise bad_request("The request does not include any updates to the security setting of the cluster.")
    _check_partitions(msk, cluster)
    return _accept(msk, call, cluster, "UPDATE_SECURITY", wanted)


def update_connectivity(msk: Msk, call: Call) -> Json:
    def meaning(info: Json) -> Json:
        return merge(info, nest(fields.MULTI_VPC, fields.spelled_schemes(at(info, fields.MULTI_VPC))))

    cluster = idle_cluster(msk, call)
    given = call.params.get("ConnectivityInfo", {})
    if len(given) + ("ZookeeperAccess" in call.params) != 1:
        message = "Specify exactly one of publicAccess, vpcConnectivity, networkType and zookeeperAccess."
        raise bad_request(message, "connectivityInfo")
    if at(given, "PublicAccess.Type") not in (None, "DISABLED", "SERVICE_PROVIDED_EIPS"):
        raise bad_request("Public access must be DISABLED or SERVICE_PROVIDED_EIPS.", "publicAccess")
    wanted = merge(cluster.info, nest(fields.CONNECTIVITY, given))
    zookeeper = call.params.get("ZookeeperAccess", {}).get("Enabled", cluster.zookeeper_access)
    if meaning(wanted) == meaning(cluster.info) and zookeeper == cluster.zookeeper_access:
        raise bad_request("The specified connectivity is identical to the cluster's current value.")

    def set_zookeeper_access() -> None:
        cluster.zookeeper_access = zookeeper

    return _accept(msk, call, cluster, "UPDATE_CONNECTIVITY", wanted, then=set_zookeeper_access)


def update_rebalancing(msk: Msk, call: Call) -> Json:
    cluster = idle_cluster(msk, call)
    wanted = merge(cluster.info, {"Rebalancing": call.params["Rebalancing"]})
    _refuse_no_op(msk, wanted == cluster.info, "rebalancing")
    return _accept(msk, call, cluster, "UPDATE_REBALANCING", wanted)


def reboot_broker(msk: Msk, call: Call) -> Json:
    cluster = idle_cluster(msk, call)
    if call.params["BrokerIds"] not in [[str(each)] for each in nodes.broker_ids(cluster.info)]:
        raise bad_request("Specify one existing broker.", "brokerIds")
    return _accept(msk, call, cluster, "REBOOT_NODE", cluster.info)


HANDLERS = {
    "RebootBroker": reboot_broker,
    "UpdateBrokerCount": update_broker_count,
    "UpdateBrokerStorage": update_broker_storage,
    "UpdateBrokerType": update_broker_type,
    "UpdateClusterConfiguration": update_cluster_configuration,
    "UpdateClusterKafkaVersion": update_cluster_kafka_version,
    "UpdateConnectivity": update_connectivity,
    "UpdateMonitoring": update_monitoring,
    "UpdateRebalancing": update_rebalancing,
    "UpdateSecurity": update_security,
    "UpdateStorage": update_storage,
}
