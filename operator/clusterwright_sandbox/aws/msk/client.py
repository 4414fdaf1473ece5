"""MSK's control routes, typed. A cluster is given by its name or its ARN."""

from typing import Any

from clusterwright_sandbox.aws.client import AwsControl
from clusterwright_sandbox.aws.default_vpc import SUBNET_IDS
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import merge
from clusterwright_sandbox.waiting import eventually

PLAIN_CLUSTER = {
    "KafkaVersion": "3.6.0",
    "NumberOfBrokerNodes": 3,
    "BrokerNodeGroupInfo": {"InstanceType": "kafka.m5.large", "ClientSubnets": SUBNET_IDS[:3]},
}


class MskControl:
    def __init__(self, cloud: AwsControl) -> None:
        self._cloud = cloud

    def create(self, name: str, region: str = "us-east-1", **settings: Any) -> str:
        """Create a cluster as an outsider, and give its ARN once it is ACTIVE.

        `settings` are CreateCluster's parameters, merged over `PLAIN_CLUSTER`.
        """
        request = merge(PLAIN_CLUSTER, settings, {"ClusterName": name})
        arn: str = self._cloud.aws("kafka", region).create_cluster(**request)["ClusterArn"]
        self.wait_for(arn)
        return arn

    def clusters(self) -> list[Json]:
        """Every cluster in every account and region, as it is stored, with its `Policy`."""
        return list(self._cloud.inventory().get("msk.clusters", {}).values())

    def stored(self, cluster: str) -> Json:
        """The truth about a cluster, in DescribeCluster's shape but with no lag and no reordering."""
        return dict(self._cloud.get("/msk/cluster", cluster=cluster))

    def wait_for(self, cluster: str, state: str = "ACTIVE") -> Json:
        return eventually(lambda: info if (info := self.stored(cluster))["State"] == state else None)

    def change(self, cluster: str, **patch: Any) -> None:
        """Merge fields into a cluster: `State="HEALING"`, or `Tags={"team": None}` to remove a tag."""
        self._cloud.post("/msk/cluster", cluster=cluster, patch=patch)

    def set_partitions(self, cluster: str, total: int, *, drained: bool = False) -> None:
        """`drained` says that the brokers next to be removed hold none of them."""
        self._cloud.post("/msk/cluster", cluster=cluster, partitions=total, drained=drained)

    def hide_from_lists(self, cluster: str, hidden: bool = True) -> None:
        self._cloud.post("/msk/cluster", cluster=cluster, unlisted=hidden)

    def vanish(self, cluster: str) -> None:
        self._cloud.delete("/msk/cluster", cluster=cluster)

    def fail_next(self, operation: str | None = None, **failure: Any) -> None:
        """Accept the next such call, then fail it. `failure` holds the fields of `store.Failure`."""
        self._cloud.post("/msk/failures", operation=operation, **failure)
