"""What a node has learnt from its user data by the time that its kubelet starts."""

from dataclasses import dataclass, field
from typing import Any

EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")


class BootFailure(Exception):
    """The user data would not start a kubelet on this image."""


@dataclass
class Boot:
    cluster: str | None = None
    endpoint: str | None = None
    certificate: str | None = None
    service_cidr: str | None = None
    cluster_dns: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    taints: list[dict[str, str]] = field(default_factory=list)
    kubelet: dict[str, Any] = field(default_factory=dict)
    flags: dict[str, str] = field(default_factory=dict)
    commands: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)

    def add_taint(self, key: str, value: str, effect: str) -> None:
        if effect not in EFFECTS:
            raise BootFailure(f"taint {key} has the invalid effect {effect!r}")
        self.taints.append({"key": key, "value": value, "effect": effect})

    def read_kubelet(self, arguments: list[str]) -> None:
        """Settles labels, taints and DNS as the kubelet does: flags win over its configuration file."""
        for taint in self.kubelet.get("registerWithTaints", []):
            self.add_taint(taint.get("key", ""), taint.get("value", ""), taint.get("effect", ""))
        self.cluster_dns = self.kubelet.get("clusterDNS", self.cluster_dns)
        if not isinstance(self.cluster_dns, list):
            raise BootFailure("the kubelet's clusterDNS must be a list")
        for name, value in _flags(arguments):
            self._read_flag(name, value)

    def _read_flag(self, name: str, value: str) -> None:
        entries = [entry for entry in value.split(",") if entry]
        if name == "node-labels":
            for entry in entries:
                key, equals, label = entry.partition("=")
                if not equals:
                    raise BootFailure(f"--node-labels has the malformed pair {entry!r}")
                self.labels[key] = label
        elif name == "register-with-taints":
            for entry in entries:
                pair, _, effect = entry.rpartition(":")
                key, _, taint = pair.partition("=")
                self.add_taint(key, taint, effect)
        elif name == "max-pods":
            self.kubelet["maxPods"] = int(value)
        elif name == "cluster-dns":
            self.cluster_dns = entries
        else:
            self.flags[name] = value


def _flags(words: list[str]) -> list[tuple[str, str]]:
    """Reads `--name=value`, `--name value` and a bare `--name`."""
    pairs: list[tuple[str, str]] = []
    for position, word in enumerate(words):
        if word.startswith("--"):
            name, equals, value = word.removeprefix("--").partition("=")
            following = words[position + 1 : position + 2]
            if not equals:
                value = following[0] if following and not following[0].startswith("--") else "true"
            pairs.append((name, value))
    return pairs


def merged(base: dict[str, Any], overlay: dict[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in overlay.items():
        both_maps = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = merged(result[key], value) if both_maps else value
    return result
