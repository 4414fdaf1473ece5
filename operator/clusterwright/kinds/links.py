"""The fields that can take their value from other objects, and the objects that can give it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.names import EXTERNAL_NAME, own_kind
from clusterwright.refs import ApiKind

# What a reference gives while the configuration lacks its spec's properties. Real revisions start at 1.
NO_REVISION = 0


@dataclass(frozen=True)
class Target:
    """A kind of object that a reference can name."""

    api: ApiKind
    value: Callable[[Json], str | Sequence[str] | None]
    # Sibling fields that follow the target on every pass, unless the user sets them.
    follows: Callable[[Json], Json] | None = None


@dataclass(frozen=True)
class Link:
    """A field whose value can come from other objects, by name or by label."""

    parent: str  # A dotted path under forProvider. `[]` after a name means each item of that list.
    value: str
    ref: str
    selector: str
    targets: Sequence[Target]
    holds_up: str  # The field or block that is left as it is while the value is not known.
    many: bool = False


def _reported(path: str) -> Callable[[Json], str | Sequence[str] | None]:
    return partial(dig, path=f"status.atProvider.{path}")


def _cloud_id(prefix: str) -> Callable[[Json], str | None]:
    def read(target: Json) -> str | None:
        name: str = (dig(target, "metadata.annotations") or {}).get(EXTERNAL_NAME, "")
        # Until the resource exists, the annotation can hold the object's own name.
        return name if name.startswith(prefix) and name != target["metadata"]["name"] else None

    return read


def _crossplane(
    service: str,
    kind: str,
    value: Callable[[Json], str | Sequence[str] | None],
    follows: Callable[[Json], Json] | None = None,
) -> list[Target]:
    community = ApiKind(f"{service}.aws.crossplane.io", "v1alpha1" if service == "kafka" else "v1beta1", kind)
    upbound = ApiKind(f"{service}.aws.upbound.io", "v1beta1", kind)
    return [Target(api, value, follows) for api in (community, upbound)]


def _eks(value: Callable[[Json], str | Sequence[str] | None]) -> Target:
    return Target(own_kind("EksClusterConfig"), value)


def _eks_subnets(cluster: Json) -> Sequence[str] | None:
    """MSK takes at most three, and brokers belong in private subnets where there are any."""
    subnets = _reported("privateSubnetIDs")(cluster) or _reported("publicSubnetIDs")(cluster)
    return subnets[:3] if subnets else None


def _latest_revision(configuration: Json) -> Json:
    reported = dig(configuration, "status.atProvider") or {}
    latest = reported.get("revision") or reported.get("latestRevision")
    return {"revision": latest.get("revision") if isinstance(latest, dict) else latest}


def _specified_revision(configuration: Json) -> Json:
    revision = dig(configuration, "status.atProvider.revision") or NO_REVISION
    if NO_REVISION < revision < (dig(configuration, "status.atProvider.latestRevision.revision") or 0):
        return {}  # A cluster may be running one of the later ones, so it compares them itself.
    return {"revision": revision}


SUBNETS = [*_crossplane("ec2", "Subnet", _cloud_id("subnet-")), _eks(_eks_subnets)]
SECURITY_GROUPS = [
    *_crossplane("ec2", "SecurityGroup", _cloud_id("sg-")),
    _eks(_reported("clusterSecurityGroupID")),
]
CONFIGURATIONS = [
    Target(own_kind("MskConfiguration"), _reported("arn"), _specified_revision),
    *_crossplane("kafka", "Configuration", _reported("arn"), _latest_revision),
]

MSK_CLUSTER_LINKS = [
    *(
        Link(
            "brokerNodeGroupInfo",
            f"{name}s",
            f"{name}Refs",
            f"{name}Selector",
            targets,
            holds_up=f"brokerNodeGroupInfo.{name}s",
            many=True,
        )
        for name, targets in (("clientSubnet", SUBNETS), ("securityGroup", SECURITY_GROUPS))
    ),
    Link("configurationInfo", "arn", "arnRef", "arnSelector", CONFIGURATIONS, holds_up="configurationInfo"),
    *(
        Link(
            f"clusterPolicy.statements[].{principal}.awsPrincipals[]",
            f"iam{kind}Arn",
            f"iam{kind}ArnRef",
            f"iam{kind}ArnSelector",
            _crossplane("iam", kind, _reported("arn")),
            holds_up="clusterPolicy",  # Without one of its principals, a policy can let more in.
        )
        for principal in ("principal", "notPrincipal")
        for kind in ("Role", "User")
    ),
]

HUB_FEATURE_LINKS = [
    Link(
        "spec.multiclusteringress",
        "configMembership",
        "configMembershipRef",
        "configMembershipSelector",
        [Target(own_kind("AwsCluster"), _reported("fleet.membership"))],
        holds_up="spec.multiclusteringress",
    )
]
