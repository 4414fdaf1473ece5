"""Capabilities, such as a managed Argo CD. They run nothing here, but hold their cluster's deletion."""

from clusterwright_sandbox.aws.eks.model import EksRegion, assumable_role, in_use, not_found, operation
from clusterwright_sandbox.core import Json


@operation
def create_capability(eks_region: EksRegion, request: Json) -> Json:
    cluster, name = eks_region.cluster(request), request["capabilityName"]
    assumable_role(eks_region.region, request["roleArn"], "capabilities.eks.amazonaws.com")
    if name in cluster.capabilities:
        raise in_use(f"Capability already exists with name: {name}")
    cluster.capabilities[name] = {
        "capabilityName": name,
        "arn": eks_region.region.arn("eks", f"capability/{cluster.name}/{request['type'].lower()}/{name}"),
        "type": request["type"],
        "status": "ACTIVE",
    }
    return {"capability": cluster.capabilities[name]}


@operation
def list_capabilities(eks_region: EksRegion, request: Json) -> Json:
    return {"capabilities": list(eks_region.cluster(request).capabilities.values())}


@operation
def delete_capability(eks_region: EksRegion, request: Json) -> Json:
    name = request["capabilityName"]
    if (capability := eks_region.cluster(request).capabilities.pop(name, None)) is None:
        raise not_found(f"No capability found for name: {name}.")
    return {"capability": capability | {"status": "DELETING"}}
