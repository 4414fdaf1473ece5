"""Settings of list entries whose removal would widen access."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from clusterwright.engine.context import Scope
from clusterwright.engine.documents import dig
from clusterwright.engine.guards import GuardedField, Safeguards
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config import model
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import OPEN_VALUES, provider_key
from clusterwright.kinds.eks_cluster_config.cluster.pod_identity import identity_key
from clusterwright.kinds.eks_cluster_config.nodes.group import MANAGED, SELF_MANAGED, GroupPath, opens_ssh
from clusterwright.kinds.eks_cluster_config.read_back import live_safeguards

# The engine puts values back into the spec as JSON, so entries are read by path.
Path = model.FieldPath | GroupPath | model.IdentityProviderPath | model.PodIdentityAssociationPath
_read: Callable[[Json, Path], Any] = dig


@dataclass(frozen=True)
class Safeguard:
    path: Path
    open_value: Any
    matters: Callable[[Json], object] = lambda entry: True


def _has_key(group: Json) -> object:
    return _read(group, "ssh.publicKey") or _read(group, "ssh.publicKeyName")


def _opens_ssh(group: Json) -> bool:
    return opens_ssh(model.Ssh(**_read(group, "ssh") or {}))


# Whether one matters can depend on those before it.
OF_VOLUMES = (
    Safeguard("volumeEncrypted", False),
    Safeguard("volumeKmsKeyID", "", lambda volume: _read(volume, "volumeEncrypted")),
)
OF_GROUPS = (
    *OF_VOLUMES,
    Safeguard("disablePodIMDS", False),
    Safeguard("ssh.allow", True, _has_key),
    Safeguard("ssh.sourceSecurityGroupIds", [], _opens_ssh),
)
OF_GROUP_TYPE = {
    SELF_MANAGED: (*OF_GROUPS, Safeguard("privateNetworking", False)),
    # A managed group refuses a move to public subnets by itself, but its SSH rule would open to everyone.
    MANAGED: (*OF_GROUPS, Safeguard("privateNetworking", False, _opens_ssh)),
}
OF_PROVIDERS = tuple(Safeguard(path, value) for path, value in OPEN_VALUES.items())


class EksSafeguards(Safeguards[model.Parameters]):
    def fields(self, spec: Json) -> Iterator[GuardedField]:
        for prefix, entry, safeguards in _entries(spec):
            for each in (each for each in safeguards if each.matters(entry)):
                yield GuardedField(f"{prefix}.{each.path}", entry, each.path, each.open_value)

    def read_back(self, spec: model.Parameters, scope: Scope) -> Json:
        return live_safeguards(spec, scope)

    def part_of(self, field: str) -> str:
        block, _, rest = field.partition("[")
        name = rest.partition("]")[0]
        if block in OF_GROUP_TYPE:
            return f"{block}/{name}"
        return provider_key(name) if block == "identityProviders" else identity_key(*name.split("/", 1))


def _entries(spec: Json) -> Iterator[tuple[str, Json, tuple[Safeguard, ...]]]:
    for group_type, safeguards in OF_GROUP_TYPE.items():
        for group in _read(spec, group_type) or ():
            yield (prefix := f"{group_type}[{group['name']}]"), group, safeguards
            for volume in _read(group, "additionalVolumes") or ():
                yield f"{prefix}.additionalVolumes[{volume['volumeName']}]", volume, OF_VOLUMES
    for provider in _read(spec, "identityProviders") or ():
        yield f"identityProviders[{provider['name']}]", provider, OF_PROVIDERS
    for each in _read(spec, "iam.podIdentityAssociations") or ():
        account = f"{each['namespace']}/{each['serviceAccountName']}"
        yield f"iam.podIdentityAssociations[{account}]", each, (Safeguard("policy", ""),)
