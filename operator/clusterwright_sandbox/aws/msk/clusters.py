"""Creating, describing, listing and deleting clusters."""

import uuid
from collections.abc import Callable

from clusterwright_sandbox.aws import wire
from clusterwright_sandbox.aws.msk import catalogue, network, operations, rules, store, tags, views
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Cluster, Failure, Msk, bad_request
from clusterwright_sandbox.core import Call, Json
from clusterwright_sandbox.core.documents import at, merge, nest

_NOT_STORED = ("ClusterName", "Tags", "KafkaVersion", "ConfigurationInfo")


async def create_cluster(msk: Msk, call: Call) -> Json:
    return await _create_provisioned(msk, call, call.params)


async def create_cluster_v2(msk: Msk, call: Call) -> Json:
    if ("Provisioned" in call.params) == ("Serverless" in call.params):
        raise bad_request("Specify exactly one of provisioned and serverless.")
    if "Serverless" in call.params:
        reply = _launch(msk, call, _new_cluster(msk, call), {"Serverless": call.params["Serverless"]})
        return reply | {"ClusterType": "SERVERLESS"}
    return await _create_provisioned(msk, call, call.params["Provisioned"]) | {"ClusterType": "PROVISIONED"}


async def _create_provisioned(msk: Msk, call: Call, request: Json) -> Json:
    _check_request(request)
    brokers = request["BrokerNodeGroupInfo"]
    placement = await network.place(msk, call, brokers["ClientSubnets"], brokers.get("SecurityGroups", []))
    cluster = _new_cluster(msk, call)
    cluster.private_subnets = placement.private_subnets
    settings = merge(
        _defaults(call, request),
        {name: value for name, value in request.items() if name not in _NOT_STORED},
        {"BrokerNodeGroupInfo": {"SecurityGroups": placement.groups, "ZoneIds": placement.zones}},
        nest(fields.VERSION, request["KafkaVersion"]),
        fields.software(request.get("ConfigurationInfo")),
    )
    if key := at(request, "EncryptionInfo.EncryptionAtRest.DataVolumeKMSKeyId"):
        shown = _key_arn(call, key) if msk.switch("kms_key_becomes_arn") else key
        settings["EncryptionInfo"]["EncryptionAtRest"] = {"DataVolumeKMSKeyId": shown}
    if "ClientAuthentication" in settings:
        settings["ClientAuthentication"] = fields.requested_authentication(settings["ClientAuthentication"])
    rules.check(msk, cluster, settings)
    return _launch(msk, call, cluster, settings)


def _check_request(request: Json) -> None:
    rules.check_instance_type(at(request, fields.TYPE))
    if request["KafkaVersion"] not in catalogue.ACTIVE_VERSIONS:
        valid = ", ".join(catalogue.ACTIVE_VERSIONS)
        message = f"Unsupported KafkaVersion [{request['KafkaVersion']}]. Valid values: [{valid}]"
        raise bad_request(message, "kafkaVersion")
    if at(request, f"{fields.CONNECTIVITY}.PublicAccess.Type") not in (None, "DISABLED"):
        raise bad_request("When creating a cluster, public access can only be DISABLED.", "publicAccess")
    if fields.schemes_on(at(request, fields.MULTI_VPC)):
        message = "When creating a cluster, all vpcConnectivity auth schemes must be disabled."
        raise bad_request(message, "vpcConnectivity")


def _defaults(call: Call, request: Json) -> Json:
    defaults = fields.NO_MONITORING | {
        "BrokerNodeGroupInfo": {
            "BrokerAZDistribution": "DEFAULT",
            "ConnectivityInfo": {"PublicAccess": {"Type": "DISABLED"}, "NetworkType": "IPV4"},
        },
        "EncryptionInfo": {
            "EncryptionAtRest": {"DataVolumeKMSKeyId": _key_arn(call, "alias/aws/kafka")},
            "EncryptionInTransit": {"ClientBroker": "TLS", "InCluster": True},
        },
        "CustomerActionStatus": "NONE",
    }
    if catalogue.is_express(at(request, fields.TYPE)):
        return merge(defaults, nest("Rebalancing.Status", "ACTIVE"))
    if at(request, f"{fields.THROUGHPUT}.Enabled"):
        defaults = merge(defaults, nest(f"{fields.THROUGHPUT}.VolumeThroughput", catalogue.MIN_THROUGHPUT))
    return merge(defaults, nest(fields.VOLUME, 1000), {"StorageMode": "LOCAL"})


def _key_arn(call: Call, key: str) -> str:
    resource = key.split(":", 5)[-1]
    if resource.startswith("alias/"):
        key = str(uuid.uuid5(uuid.NAMESPACE_URL, wire.arn(call, "kms", resource)))
    return key if key.startswith("arn:") else wire.arn(call, "kms", f"key/{key}")


def _new_cluster(msk: Msk, call: Call) -> Cluster:
    name, region = call.params["ClusterName"], msk.region(call)
    if "/" in name or (msk.switch("strict_cluster_names") and not store.NAME.fullmatch(name)):
        raise bad_request("A cluster name may hold only letters, digits and hyphens.", "clusterName")
    tags.check(call.params.get("Tags", {}))
    free = (None,) if msk.switch("dying_cluster_holds_name") else (None, "FAILED", "DELETING")
    namesakes = region.starting(wire.arn(call, "kafka", f"cluster/{name}/"))
    if any(cluster.info.get("State") not in free for cluster in namesakes):
        raise bad_request("A resource with this name already exists.", "clusterName", conflict=True)
    return Cluster(msk.new_arn(call, "cluster", name), name, region, history=[(0, {})])


def _launch(msk: Msk, call: Call, cluster: Cluster, settings: Json) -> Json:
    reply = {"ClusterArn": cluster.arn, "ClusterName": cluster.name, "State": "CREATING"}
    born = {"CreationTime": msk.world.now(), "Tags": call.params.get("Tags", {})}
    msk.change(cluster, settings, reply, born)
    cluster.eks_region.add(cluster)
    failure = msk.take_failure(call, cluster)
    record = operations.record(msk, cluster, "CREATE", "CREATE_IN_PROGRESS")

    def finish() -> None:
        operations.close(msk, record, "CREATE", failure)
        msk.change(cluster, _failed(msk, failure) if failure else {"State": "ACTIVE"})

    cluster.timer = msk.world.durations.after("msk.create", finish)
    return reply


def _failed(msk: Msk, failure: Failure) -> Json:
    reason = {"Code": failure.code, "Message": failure.message}
    return {"State": "FAILED", "StateInfo": reason if msk.switch("failure_has_reason") else None}


def delete_cluster(msk: Msk, call: Call) -> Json:
    cluster = msk.cluster(call)
    state = cluster.info["State"]
    if state not in ("ACTIVE", "FAILED"):
        raise bad_request(f"You can't delete a cluster in the {state} state.")
    if "CurrentVersion" in call.params:
        operations.check_version(msk, call, cluster)
    if cluster.timer:
        cluster.timer.cancel()
    if "EndTime" not in (last := cluster.operations[-1]):
        verb = "CREATE" if last["OperationType"] == "CREATE" else "UPDATE"
        operations.close(msk, last, verb, Failure(code="Cancelled", message="The cluster was deleted."))
    failure = msk.take_failure(call, cluster)
    msk.change(cluster, {"State": "DELETING", "StateInfo": None, "ActiveOperationArn": None})
    cluster.timer = msk.world.durations.after(
        "msk.delete", lambda: msk.change(cluster, _failed(msk, failure)) if failure else msk.remove(cluster)
    )
    return {"ClusterArn": cluster.arn, "State": "DELETING"}


def _described(msk: Msk, call: Call) -> Json:
    if (cluster := msk.lookup(call)) is None:
        raise store.no_such_cluster()
    changed, info = cluster.history[-1]
    lagging = (
        msk.switch("describe_lags")
        and "ActiveOperationArn" in info
        and not msk.world.durations.over("msk.lag", changed)
    )
    if not (info := cluster.previous if call.stale or lagging else info):
        raise store.no_such_cluster()
    return info


def describe_cluster(msk: Msk, call: Call) -> Json:
    info = _described(msk, call)
    store.require_provisioned(info)
    return {"ClusterInfo": views.v1(msk, info)}


def describe_cluster_v2(msk: Msk, call: Call) -> Json:
    return {"ClusterInfo": views.v2(msk, _described(msk, call))}


def _list(msk: Msk, call: Call, kind: str, view: Callable[[Msk, Json], Json]) -> Json:
    def listed(cluster: Cluster) -> Json:
        if call.stale:
            return cluster.previous
        if msk.switch("lists_lag"):
            return cluster.as_of(msk.world.now() - msk.world.durations.seconds("msk.lag"))
        return cluster.info

    prefix = wire.arn(call, "kafka", f"cluster/{call.params.get('ClusterNameFilter', '')}")
    matches = (
        (cluster.arn, info)
        for cluster in msk.region(call).starting(prefix, store.page_start(call))
        if not cluster.unlisted
        and (info := listed(cluster))
        and kind in ("ALL", "SERVERLESS" if "Serverless" in info else "PROVISIONED")
    )
    page, token = msk.page(call, matches)
    return {"ClusterInfoList": [view(msk, info) for info in page], "NextToken": token}


def list_clusters(msk: Msk, call: Call) -> Json:
    return _list(msk, call, "PROVISIONED", views.v1)


def list_clusters_v2(msk: Msk, call: Call) -> Json:
    kind = call.params.get("ClusterTypeFilter", "ALL").upper()
    if kind not in ("ALL", "PROVISIONED", "SERVERLESS"):
        raise bad_request("The cluster type must be PROVISIONED or SERVERLESS.", "clusterTypeFilter")
    return _list(msk, call, kind, views.v2)


HANDLERS = {
    "CreateCluster": create_cluster,
    "CreateClusterV2": create_cluster_v2,
    "DeleteCluster": delete_cluster,
    "DescribeCluster": describe_cluster,
    "DescribeClusterV2": describe_cluster_v2,
    "ListClusters": list_clusters,
    "ListClustersV2": list_clusters_v2,
}
