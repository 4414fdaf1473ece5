"""The chart's RBAC rules for the targets of references that are other operators' kinds."""

from collections import defaultdict

from crds.generator.emitters.manifests import Manifest
from crds.generator.kinds import GROUP, Kind


def reference_rules(kinds: list[Kind]) -> list[Manifest]:
    links = [link for kind in kinds if kind.entry for link in kind.entry.links]
    plurals = defaultdict(set)
    for api in {target.api for link in links for target in link.targets if target.api.group != GROUP}:
        plurals[api.group].add(api.plural)
    groups = defaultdict(list)  # Groups that have the same resources share a rule.
    for group in sorted(plurals):
        groups[tuple(sorted(plurals[group]))].append(group)
    return [
        {"apiGroups": names, "resources": list(resources), "verbs": ["list", "watch"]}
        for resources, names in groups.items()
    ]
