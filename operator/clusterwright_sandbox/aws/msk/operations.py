"""Cluster operations: one at a time, accepted at once, and applied or failed later."""

from collections.abc import Callable

from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Cluster, Failure, Msk, bad_request, not_found
from clusterwright_sandbox.core import Call, Json
from clusterwright_sandbox.core.documents import at, difference

_SUMMARY = ("ClusterArn", "EndTime", "OperationArn", "OperationState", "OperationType")


def check_version(msk: Msk, call: Call, cluster: Cluster) -> None:
    if call.params["CurrentVersion"] != cluster.info["CurrentVersion"]:
        message = "The version of the cluster isn't current. Check the current version and try again."
        raise bad_request(message, "currentVersion", conflict=msk.switch("stale_version_is_conflict"))


def idle_cluster(msk: Msk, call: Call) -> Cluster:
    """The cluster that an update names, if it can take one now."""
    cluster = msk.provisioned(call)
    if (state := cluster.info["State"]) != "ACTIVE":
        message = f"This operation is valid only for a cluster in the ACTIVE state, not {state}."
        raise bad_request(message, conflict=msk.switch("busy_is_conflict"))
    if "CurrentVersion" in call.params:
        check_version(msk, call, cluster)
    return cluster


def record(msk: Msk, cluster: Cluster, kind: str, state: str) -> Json:
    operation = {
        "OperationArn": f"{cluster.arn.replace(':cluster/', ':cluster-operation/')}/{msk.world.uuid()}",
        "ClientRequestId": msk.world.uuid(),
        "ClusterArn": cluster.arn,
        "CreationTime": msk.world.now(),
        "OperationType": kind,
        "OperationState": state,
    }
    cluster.operations.append(operation)
    cluster.eks_region.operations[str(operation["OperationArn"])] = operation
    return operation


def close(msk: Msk, operation: Json, verb: str, failure: Failure | None) -> None:
    operation["EndTime"] = msk.world.now()
    operation["OperationState"] = f"{verb}_FAILED" if failure else f"{verb}_COMPLETE"
    if failure:
        operation["ErrorInfo"] = {"ErrorCode": failure.code, "ErrorString": failure.message}


def begin(
    msk: Msk,
    call: Call,
    cluster: Cluster,
    kind: str,
    wanted: Json,
    *,
    failure: Failure | None = None,
    then: Callable[[], None] = lambda: None,
) -> Json:
    """Accept an update. The cluster shows its old settings until the operation succeeds."""
    failure = failure or msk.take_failure(call, cluster)
    patch, source, target = difference(cluster.info, wanted), _mutable(cluster.info), _mutable(wanted)
    changed = [name for name in target if target[name] != source[name]]
    operation = record(msk, cluster, kind, "PENDING")
    operation["SourceClusterInfo"] = {name: source[name] for name in changed}
    operation["TargetClusterInfo"] = {name: target[name] for name in changed}
    state = "REBOOTING_BROKER" if kind == "REBOOT_NODE" else "UPDATING"
    msk.change(cluster, {"State": state, "ActiveOperationArn": operation["OperationArn"]})
    idle = {"State": "ACTIVE", "ActiveOperationArn": None}

    def finish() -> None:
        close(msk, operation, "UPDATE", failure)
        if not failure:
            msk.change(cluster, patch, idle)
            then()
        elif msk.switch("failed_update_heals"):
            msk.change(cluster, idle | {"State": "HEALING"})
            cluster.timer = msk.world.durations.after("msk.healing", lambda: msk.change(cluster, idle))
        else:
            msk.change(cluster, idle)

    cluster.timer = msk.world.durations.after("msk.update", finish)
    return {"ClusterArn": cluster.arn, "ClusterOperationArn": operation["OperationArn"]}


def _mutable(info: Json) -> Json:
    """Settings in the shape of an operation's source and target."""
    volume = {"VolumeSizeGB": at(info, fields.VOLUME), "ProvisionedThroughput": at(info, fields.THROUGHPUT)}
    same = (
        *("NumberOfBrokerNodes", "EnhancedMonitoring", "OpenMonitoring", "LoggingInfo"),
        *("ClientAuthentication", "EncryptionInfo", "StorageMode", "Rebalancing"),
    )
    return {name: info.get(name) for name in same} | {
        "BrokerEBSVolumeInfo": [{"KafkaBrokerNodeId": "All", **volume}],
        "ConfigurationInfo": fields.attached_configuration(info),
        "ConnectivityInfo": at(info, fields.CONNECTIVITY),
        "InstanceType": at(info, fields.TYPE),
        "KafkaVersion": at(info, fields.VERSION),
    }


def _current(msk: Msk, operation: Json) -> Json:
    started = msk.world.durations.over("msk.pending", operation["CreationTime"])
    if operation["OperationState"] == "PENDING" and started:
        operation["OperationState"] = "UPDATE_IN_PROGRESS"
    return operation


def _named(msk: Msk, call: Call) -> Json:
    msk.lookup(call, "ClusterOperationArn")
    if operation := msk.region(call).operations.get(call.params["ClusterOperationArn"]):
        return _current(msk, operation)
    raise not_found("The cluster operation doesn't exist.", "clusterOperationArn")


def _listed(msk: Msk, call: Call) -> list[Json]:
    operations = [_current(msk, operation) for operation in msk.provisioned(call).operations]
    return operations if msk.switch("oldest_operation_first") else operations[::-1]


def _summary(operation: Json) -> Json:
    summary = {name: operation.get(name) for name in _SUMMARY}
    return summary | {"ClusterType": "PROVISIONED", "StartTime": operation["CreationTime"]}


def describe(msk: Msk, call: Call) -> Json:
    return {"ClusterOperationInfo": _named(msk, call)}


def describe_v2(msk: Msk, call: Call) -> Json:
    operation = _named(msk, call)
    provisioned = {name: operation.get(name) for name in ("SourceClusterInfo", "TargetClusterInfo")}
    details = {"ErrorInfo": operation.get("ErrorInfo"), "Provisioned": provisioned}
    return {"ClusterOperationInfo": _summary(operation) | details}


def list_operations(msk: Msk, call: Call) -> Json:
    return msk.listing(call, "ClusterOperationInfoList", _listed(msk, call))


def list_operations_v2(msk: Msk, call: Call) -> Json:
    return msk.listing(call, "ClusterOperationInfoList", [_summary(each) for each in _listed(msk, call)])


HANDLERS = {
    "DescribeClusterOperation": describe,
    "DescribeClusterOperationV2": describe_v2,
    "ListClusterOperations": list_operations,
    "ListClusterOperationsV2": list_operations_v2,
}
