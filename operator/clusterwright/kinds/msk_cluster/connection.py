"""The connection Secret. AWS names three brokers at random each time, and a change restarts consumers."""

import re
import time

from clusterwright.clouds.aws.calls import kafka
from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError
from clusterwright.engine.kind import Connection
from clusterwright.engine.observed import Health, Observed
from clusterwright.engine.steps import digest
from clusterwright.kinds.msk_cluster import settings as s
from clusterwright.kinds.msk_cluster.model import Chosen

# The Secret's keys are Crossplane's, so that consumers need no change.
ZOOKEEPER_KEYS = {
    "zookeeperEndpointPlain": "ZookeeperConnectString",
    "zookeeperEndpointTls": "ZookeeperConnectStringTls",
}
BROKER_KEYS = {
    "clusterEndpointPlain": "BootstrapBrokerString",
    "clusterEndpointTls": "BootstrapBrokerStringTls",
    "clusterEndpointIAM": "BootstrapBrokerStringSaslIam",
    "clusterEndpointScram": "BootstrapBrokerStringSaslScram",
    "clusterEndpointTlsPublic": "BootstrapBrokerStringPublicTls",
    "clusterEndpointIAMPublic": "BootstrapBrokerStringPublicSaslIam",
    "clusterEndpointScramPublic": "BootstrapBrokerStringPublicSaslScram",
}
LISTENERS = (s.COUNT, s.ANONYMOUS, s.CLIENT_BROKER, s.PUBLIC_ACCESS, *s.SCHEMES)
BROKER_ID = re.compile(r"(?<![^,])b-([0-9]+)")  # It begins each host's name.


def connection_details(live: Observed, scope: Scope) -> Connection | None:
    if live.health is not Health.USABLE:
        return None
    # Mid-update, the listeners may not yet be as described, so that answer holds only for that update.
    settled = _listeners(live)
    listeners = f"{settled} at {live.revision}" if live.busy else settled
    brokers = scope.chosen(Chosen).brokers or {}
    if brokers.get("listeners") not in (settled, listeners):
        try:
            brokers = {"listeners": listeners} | _brokers(live, scope)
        except CloudError as error:
            if not (live.busy and error.fault.needs_human):  # AWS does not promise an answer mid-update.
                raise
    if not brokers:
        return None
    zookeeper = {key: _sorted_hosts(live.raw.get(name, "")) for key, name in ZOOKEEPER_KEYS.items()}
    return Connection(zookeeper | {key: brokers.get(key, "") for key in BROKER_KEYS}, Chosen(brokers=brokers))


def _listeners(live: Observed) -> str:
    settings = {path: value for path, value in s.from_reply(live.raw).items() if s.within(path, *LISTENERS)}
    return digest([live.id, settings])


def _brokers(live: Observed, scope: Scope) -> dict[str, str]:
    """AWS's answer, except where the Secret names other live brokers of the same listener."""
    reply = scope.reader.fresh(time.monotonic()).get(kafka.get_bootstrap_brokers(ClusterArn=live.id))
    offered = {key: _sorted_hosts(reply[name]) for key, name in BROKER_KEYS.items() if reply.get(name)}
    if all(len(_ids(hosts)) == live.raw["NumberOfBrokerNodes"] for hosts in offered.values()):
        return offered  # There is no other answer.
    published = {
        key: _sorted_hosts(hosts)
        for key, hosts in scope.published().items()
        if key in offered and hosts != offered[key] and _shape(hosts) == _shape(offered[key])
    }
    alive = _live_ids(live, scope) if published else set()
    return offered | {key: hosts for key, hosts in published.items() if _ids(hosts) <= alive}


def _live_ids(live: Observed, scope: Scope) -> set[str]:
    """The ids have gaps once brokers have been removed, so the count cannot tell."""
    try:
        nodes = scope.reader.fresh(time.monotonic()).items(
            kafka.list_nodes(ClusterArn=live.id), "NodeInfoList"
        )
    except CloudError as error:
        if error.fault.needs_human:
            return set()  # A changed Secret is better than none.
        raise
    ids = (dig(node, "BrokerNodeInfo.BrokerId") for node in nodes)
    return {str(int(number)) for number in ids if number is not None}  # The API gives them as floats.


def _ids(hosts: str) -> set[str]:
    return set(BROKER_ID.findall(hosts))


def _shape(hosts: str) -> tuple[str, int]:
    """All that a list says, but for which brokers it names."""
    return BROKER_ID.sub("", hosts), len(_ids(hosts))


def _sorted_hosts(hosts: str) -> str:
    return ",".join(sorted(hosts.split(",")))
