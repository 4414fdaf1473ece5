"""Each broker's network interface in EC2, which keeps its subnet and security groups from being deleted."""

from aiohttp import web

from clusterwright_sandbox.aws.compute import compute_of
from clusterwright_sandbox.aws.compute.interfaces import add_interface, public_address, remove_interface
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.compute.vpcs import free_addresses
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.aws.moto_store import Forward
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Cluster, Msk
from clusterwright_sandbox.core import Call, Json
from clusterwright_sandbox.core.documents import at


def install(msk: Msk) -> None:
    """EC2 is slow to start in a region, so brokers get their interfaces only once something else uses it."""
    caught_up: set[tuple[str, str]] = set()

    def follow(cluster: Cluster) -> None:
        _, _, _, name, account, _ = cluster.arn.split(":", 5)
        if region := compute_of(msk.world).regions.get((account, name)):
            _place(region, cluster)

    async def catch_up(call: Call, forward: Forward) -> web.Response:
        if call.service == "ec2" and (call.account, call.region) not in caught_up:
            region = await compute_of(msk.world).region(call.account, call.region)
            caught_up.add((call.account, call.region))
            for cluster in msk.region(call).live():
                _place(region, cluster)
        return await forward(call)

    msk.listeners.append(follow)
    aws_of(msk.world).moto.layers.insert(0, catch_up)


def _place(region: Region, cluster: Cluster) -> None:
    brokers = range(1, cluster.info.get("NumberOfBrokerNodes", 0) + 1)
    for number in cluster.interfaces.keys() - brokers:
        remove_interface(region, cluster.interfaces.pop(number)["NetworkInterfaceId"])
    for number in brokers:
        if interface := cluster.interfaces.get(number) or _add(region, cluster, number):
            cluster.interfaces[number] = interface
            if not fields.is_public(cluster.info):
                interface.pop("Association", None)
            elif "Association" not in interface:
                interface["Association"] = {"PublicIp": public_address(region), "IpOwnerId": "amazon"}


def _add(region: Region, cluster: Cluster, number: int) -> Json | None:
    subnet = region.subnets.get(fields.broker_subnet(cluster.info, number))
    if subnet is None or not free_addresses(region, subnet):
        return None  # A placeholder, or a full subnet, which is in use already.
    known = region.security_groups
    named = at(cluster.info, "BrokerNodeGroupInfo.SecurityGroups")
    groups = [group for group in named if group in known and known[group].vpc_id == subnet.vpc_id]
    description = f"DO NOT DELETE - Amazon MSK network interface for cluster {cluster.arn}."
    return add_interface(region, subnet.id, groups, description, attached_to="amazon-msk")
