"""Settings of list entries whose removal would widen access. A misspelt key looks like a removal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

from clusterwright.engine.cloud import Json
from clusterwright.engine.documents import dig
from clusterwright.engine.steps import Change
from clusterwright.kinds.eks_cluster_config.cluster.identity_provider import OPEN_VALUES
from clusterwright.kinds.eks_cluster_config.model import Ssh
from clusterwright.kinds.eks_cluster_config.nodes.group import MANAGED, SELF_MANAGED, opens_ssh

SAFEGUARDS = "safeguards"  # Where status.chosen holds them.


@dataclass(frozen=True)
class Safeguard:
    path: str
    open_value: Any
    matters: Callable[[Json], object] = lambda entry: True


def _has_key(group: Json) -> object:
    return dig(group, "ssh.publicKey") or dig(group, "ssh.publicKeyName")


def _opens_ssh(group: Json) -> bool:
    return opens_ssh(Ssh(**group.get("ssh", {})))


# Whether one matters can depend on those before it.
OF_VOLUMES = (
    Safeguard("volumeEncrypted", False),
    Safeguard("volumeKmsKeyID", "", lambda volume: volume.get("volumeEncrypted")),
)
OF_GROUPS = (
    *OF_VOLUMES,
    Safeguard("disablePodIMDS", False),
    Safeguard("ssh.allow", True, _has_key),
    Safeguard("ssh.sourceSecurityGroupIds", [], _opens_ssh),
)
OF_SORT = {
    SELF_MANAGED: (*OF_GROUPS, Safeguard("privateNetworking", False)),
    # A managed group cannot move between subnets, but its SSH rule would open to everyone.
    MANAGED: (*OF_GROUPS, Safeguard("privateNetworking", False, _opens_ssh)),
}
OF_PROVIDERS = tuple(Safeguard(path, value) for path, value in OPEN_VALUES.items())


def restore_safeguards(spec: Json, chosen: Json) -> list[Change]:
    """Puts back into the spec what it had at the last pass and now omits. Gives each with its open value."""
    before, now, removals = chosen.pop(SAFEGUARDS, {}), {}, []
    for prefix, entry, safeguards in _entries(spec):
        for safeguard in (each for each in safeguards if each.matters(entry)):
            field, value = f"{prefix}.{safeguard.path}", dig(entry, safeguard.path)
            if value is None and field in before:
                *parents, name = safeguard.path.split(".")
                value = reduce(dict.__getitem__, parents, entry)[name] = before[field]
                removals.append(Change(field, value, safeguard.open_value))
            if value not in (None, safeguard.open_value):
                now[field] = value
    if now:
        chosen[SAFEGUARDS] = now
    return removals


def _entries(spec: Json) -> Iterator[tuple[str, Json, tuple[Safeguard, ...]]]:
    for sort, safeguards in OF_SORT.items():
        for group in spec.get(sort, ()):
            yield (prefix := f"{sort}[{group['name']}]"), group, safeguards
            for volume in group.get("additionalVolumes", ()):
                yield f"{prefix}.additionalVolumes[{volume.get('volumeName')}]", volume, OF_VOLUMES
    for provider in spec.get("identityProviders", ()):
        yield f"identityProviders[{provider['name']}]", provider, OF_PROVIDERS
    for each in dig(spec, "iam.podIdentityAssociations") or ():
        account = f"{each['namespace']}/{each['serviceAccountName']}"
        yield f"iam.podIdentityAssociations[{account}]", each, (Safeguard("policy", ""),)
