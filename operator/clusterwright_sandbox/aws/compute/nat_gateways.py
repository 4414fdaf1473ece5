"""NAT gateways: slow to come and go, and still listed once deleted."""

from clusterwright_sandbox.aws.compute.interfaces import ADDRESSES, add_interface, associate, remove_interface
from clusterwright_sandbox.aws.compute.listing import Kind
from clusterwright_sandbox.aws.compute.model import now
from clusterwright_sandbox.aws.compute.region import EC2, Region
from clusterwright_sandbox.aws.compute.vpcs import (
    SUBNETS,
    gateway_of,
)
from clusterwright_sandbox.core import Json

NAT_GATEWAYS = Kind(
    "nat",
    "natgateway",
    "NatGateways",
    "NatGatewayId",
    "NatGatewayNotFound",
    lambda region: region.nat_gateways,
)


@EC2.answer
def create_nat_gateway(region: Region, request: Json) -> Json:
    tags, gateway_id = NAT_GATEWAYS.requested_tags(request), NAT_GATEWAYS.new_id()
    subnet = SUBNETS.get(region, request.get("SubnetId", ""))
    connectivity = request.get("ConnectivityType", "public")
    address = ADDRESSES.get(region, request.get("AllocationId", "")) if connectivity == "public" else None
    live = [one for one in region.nat_gateways.values() if one["State"] not in ("deleted", "failed")]
    region.check_quota("nat_gateways", len(live), "NatGatewayLimitExceeded")
    interface = add_interface(
        region, subnet.id, [], f"Interface for NAT Gateway {gateway_id}", attached_to="amazon-aws"
    )
    interface["InterfaceType"] = "nat_gateway"
    # EC2 accepts both of these mistakes, and reports them later through the gateway's state.
    failure = None
    if address and "AssociationId" in address:
        failure = (
            "Resource.AlreadyAssociated",
            f"Elastic IP address [{address['AllocationId']}] is already associated",
        )
    elif address and not gateway_of(region, subnet.vpc_id):
        failure = "Gateway.NotAttached", f"Network {subnet.vpc_id} has no Internet gateway attached"
    elif address:
        associate(address, interface)
    held = {
        "NetworkInterfaceId": interface["NetworkInterfaceId"],
        "PrivateIp": interface["PrivateIpAddress"],
        "AllocationId": request.get("AllocationId"),
        "IsPrimary": True,
        "Status": "succeeded",
    }
    gateway = region.nat_gateways[gateway_id] = {
        "NatGatewayId": gateway_id,
        "SubnetId": subnet.id,
        "VpcId": subnet.vpc_id,
        "State": "pending",
        "CreateTime": now(),
        "ConnectivityType": connectivity,
        "NatGatewayAddresses": [held | interface.get("Association", {})],
    }
    region.after("ec2.nat_create", lambda: _finish_nat_gateway(region, gateway, failure))
    return {
        "NatGateway": NAT_GATEWAYS.created(region, gateway_id, tags),
        "ClientToken": request.get("ClientToken"),
    }


def _finish_nat_gateway(region: Region, gateway: Json, failure: tuple[str, str] | None) -> None:
    if gateway["State"] == "pending":
        gateway["State"] = "available"
        if failure:
            _retire_nat_gateway(
                region, gateway, {"State": "failed", "FailureCode": failure[0], "FailureMessage": failure[1]}
            )


def _retire_nat_gateway(region: Region, gateway: Json, outcome: Json) -> None:
    remove_interface(region, gateway["NatGatewayAddresses"][0]["NetworkInterfaceId"])
    gateway.update(outcome, DeleteTime=now())
    region.expire_later(region.nat_gateways, gateway["NatGatewayId"])


@EC2.answer
def delete_nat_gateway(region: Region, request: Json) -> Json:
    gateway = NAT_GATEWAYS.get(region, request["NatGatewayId"])
    if gateway["State"] in ("pending", "available"):
        gateway["State"] = "deleting"
        region.after("ec2.nat_delete", lambda: _retire_nat_gateway(region, gateway, {"State": "deleted"}))
    return {"NatGatewayId": gateway["NatGatewayId"]}
