"""The rules for a cluster's settings, which creation and updates share."""

import re
from ipaddress import ip_network

from clusterwright_sandbox.aws.compute.policies import find_role, trusts
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.compute.vpcs import free_addresses, ipv4_blocks
from clusterwright_sandbox.aws.eks.model import assumable_role, invalid, subnets_in
from clusterwright_sandbox.core import CloudError, Json

LOG_TYPES = ("api", "audit", "authenticator", "controllerManager", "scheduler")
UNSUPPORTED_ZONES = ("use1-az3", "usw1-az2", "cac1-az3")
PRIVATE_RANGES = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")
FREE_ADDRESSES_NEEDED = 6
MAX_PUBLIC_CIDRS = 40
MAX_GROUPS = 5


def check_placement(region: Region, network: Json, vpc_id: str | None = None) -> str:
    """Returns the VPC's id."""
    subnets = subnets_in(region, network.get("subnetIds", []), vpc_id)
    if len({subnet.availability_zone for subnet in subnets}) < 2:
        raise invalid("Subnets specified must be in at least two different AZs")
    for subnet in subnets:
        if subnet.availability_zone_id in UNSUPPORTED_ZONES:
            valid = [
                zone.name
                for zone in region.ec2.describe_availability_zones()
                if zone.zone_id not in UNSUPPORTED_ZONES
            ]
            message = (
                "Cannot create cluster because EKS does not support creating control plane instances in "
                f"{subnet.availability_zone}, the targeted availability zone. Retry cluster creation using "
                "control plane subnets that span at least two of these availability zones: "
                f"{', '.join(valid)}."
            )
            raise CloudError(400, "UnsupportedAvailabilityZoneException", message, validZones=valid)
        if free_addresses(region, subnet) < FREE_ADDRESSES_NEEDED:
            raise invalid(f"Subnet {subnet.id} needs at least {FREE_ADDRESSES_NEEDED} free addresses")
    groups = network.get("securityGroupIds", [])
    if len(groups) > MAX_GROUPS:
        raise invalid(f"At most {MAX_GROUPS} security groups can be specified")
    for group_id in set(groups) - set(region.ec2.groups[subnets[0].vpc_id]):
        raise invalid(f"The security group '{group_id}' does not exist in the subnets' VPC")
    return str(subnets[0].vpc_id)


def _is_private(block: str) -> bool:
    network = ip_network(block, strict=False)
    return network.version == 4 and any(network.subnet_of(ip_network(outer)) for outer in PRIVATE_RANGES)  # type: ignore[arg-type]


def endpoint_access(current: Json, asked: Json) -> Json:
    access = {key: asked.get(key, current[key]) for key in ("endpointPublicAccess", "endpointPrivateAccess")}
    if not any(access.values()):
        raise invalid("Private and public endpoint access cannot both be false")
    blocks = asked.get("publicAccessCidrs") or current["publicAccessCidrs"]
    if len(blocks) > MAX_PUBLIC_CIDRS:
        raise invalid(f"publicAccessCidrs can hold at most {MAX_PUBLIC_CIDRS} blocks")
    if refused := [block for block in blocks if "/" not in block or _is_private(block)]:
        raise invalid(f"The following CIDRs are not allowed in publicAccessCidrs: [{', '.join(refused)}]")
    return access | {"publicAccessCidrs": sorted(set(blocks), reverse=True)}


def service_range(region: Region, vpc_id: str, asked: Json) -> str:
    taken = [ip_network(block) for block in ipv4_blocks(region.ec2.vpcs[vpc_id])]
    if asked.get("ipFamily", "ipv4") != "ipv4":
        raise invalid("The sandbox has no IPv6 clusters")
    if (block := asked.get("serviceIpv4Cidr")) is None:
        return (
            "172.20.0.0/16"
            if any(one.overlaps(ip_network("10.0.0.0/8")) for one in taken)
            else "10.100.0.0/16"
        )
    if not _is_private(block) or not 12 <= ip_network(block).prefixlen <= 24:
        raise invalid("serviceIpv4Cidr must be a private range between /12 and /24")
    if any(one.overlaps(ip_network(block)) for one in taken):
        raise invalid("serviceIpv4Cidr overlaps with the VPC's CIDR block")
    return str(block)


def enabled_logs(logging: Json) -> set[str]:
    return {name for setup in logging["clusterLogging"] if setup["enabled"] for name in setup["types"]}


def logging_after(enabled: set[str], asked: Json) -> Json:
    """Types that the request does not name keep their state."""
    named: dict[str, bool] = {}
    for setup in asked.get("clusterLogging", []):
        for name in setup.get("types", []):
            if named.setdefault(name, setup.get("enabled", False)) != setup.get("enabled", False):
                raise invalid(f"The log type {name} is both enabled and disabled")
    setups = [
        {"types": [name for name in LOG_TYPES if named.get(name, name in enabled) == state], "enabled": state}
        for state in (True, False)
    ]
    return {"clusterLogging": [setup for setup in setups if setup["types"]]}


def check_encryption(region: Region, configs: list[Json]) -> list[Json]:
    for config in configs:
        key = config.get("provider", {}).get("keyArn", "")
        if not re.fullmatch(rf"arn:{region.partition}:kms:{region.name}:\d{{12}}:(key|alias)/.+", key):
            raise invalid(f"The keyArn '{key}' for encryptionConfig is not a KMS key in {region.name}")
        if config.get("resources", ["secrets"]) != ["secrets"]:
            raise invalid("Invalid k8s resource for encryptionConfig: only secrets is supported")
    return [{"resources": ["secrets"]} | config for config in configs]


def auto_mode(region: Region, record: Json, request: Json) -> Json:
    """The record's members after a request that may turn Auto Mode on or off."""
    compute = request.get("computeConfig", {})
    flags = {
        compute.get("enabled", False),
        request.get("storageConfig", {}).get("blockStorage", {}).get("enabled", False),
        request.get("kubernetesNetworkConfig", {}).get("elasticLoadBalancing", {}).get("enabled", False),
    }
    if len(flags) > 1:
        raise invalid(
            "For EKS Auto Mode, please ensure that all required configs, including computeConfig, "
            "kubernetesNetworkConfig, and blockStorage are all either fully enabled or fully disabled."
        )
    is_on, pools = flags.pop(), compute.get("nodePools", [])
    if is_on:
        _check_auto_mode(region, record, compute)
    return {
        "computeConfig": {
            "enabled": is_on,
            "nodePools": sorted(pools),
            "nodeRoleArn": compute.get("nodeRoleArn"),
        },
        "storageConfig": {"blockStorage": {"enabled": is_on}},
        "kubernetesNetworkConfig": record["kubernetesNetworkConfig"]
        | {"elasticLoadBalancing": {"enabled": is_on}},
    }


def _check_auto_mode(region: Region, record: Json, compute: Json) -> None:
    pools, node_role = compute.get("nodePools", []), compute.get("nodeRoleArn")
    if record["accessConfig"]["authenticationMode"] == "CONFIG_MAP":
        raise invalid("EKS Auto Mode needs the API or API_AND_CONFIG_MAP authentication mode")
    if not set(pools) <= {"general-purpose", "system"}:
        raise invalid("The built-in node pools are general-purpose and system")
    if bool(pools) != bool(node_role):
        raise invalid("nodePools and nodeRoleArn must be given together")
    if node_role:
        assumable_role(region, node_role, "ec2.amazonaws.com")
        if record.get("computeConfig", {}).get("nodeRoleArn") not in (None, node_role):
            raise invalid("The nodeRoleArn cannot be changed after Auto Mode is enabled")
    role = find_role(region, record["roleArn"])
    if role is None or not trusts(role, "eks.amazonaws.com", "sts:TagSession"):
        raise invalid("For EKS Auto Mode, the cluster role's trust policy must include sts:TagSession")
