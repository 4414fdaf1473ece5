"""What an instance is told at its first boot.

New user data replaces every node of a group, so a group keeps the user data that it has for as long as the
inputs and `RENDERER_VERSION` stay the same. A change to a renderer therefore reaches a group only with its
next edit. The launch template's description holds the fingerprint by which this is judged.
"""

import re

from clusterwright.engine.steps import digest
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, GroupPaths, System
from clusterwright.kinds.eks_cluster_config.nodes.user_data import bottlerocket, linux, windows
from clusterwright.kinds.eks_cluster_config.nodes.user_data.boot import Boot

LIMIT = 16 * 1024  # EC2's, before base64.
# Raising this replaces the nodes of every group whose user data would now differ.
RENDERER_VERSION = 1
MIME_BOUNDARY = re.compile(rb"part-[0-9a-f]{12}")
LONG_FIELDS: GroupPaths = (
    *("preBootstrapCommands", "overrideBootstrapCommand", "kubeletExtraConfig"),
    *("bottlerocket", "labels", "taints"),
)

RENDERERS = {
    System.AL2023: linux.with_nodeadm,
    System.AL2: linux.with_bootstrap_script,
    System.UBUNTU: linux.with_bootstrap_script,
    System.BOTTLEROCKET: bottlerocket.render,
    System.WINDOWS: windows.render,
}


def render(group: Group, cluster: Json) -> bytes:
    """`cluster` is as DescribeCluster gives it. Empty where EKS has nothing of ours to merge."""
    data = RENDERERS[group.system](Boot(group, cluster)).encode()
    if len(data) > LIMIT:
        longest = max(LONG_FIELDS, key=lambda path: len(str(group.get(path))))
        raise group.refusal(longest, f"the user data would take {len(data)} bytes, and EC2 allows {LIMIT}")
    return data


def fingerprint(group: Group, cluster: Json, data: bytes) -> str:
    """It covers the data too, since a template version that was copied by hand keeps its description."""
    return digest([RENDERER_VERSION, Boot(group, cluster).inputs, data.hex()])


def keep_or_render(group: Group, cluster: Json, running: bytes, recorded: str) -> bytes:
    """`recorded` is the fingerprint of `running`. Version 0.1.0 recorded none, so its lines are compared."""
    rendered = render(group, cluster)
    if recorded:
        unchanged = recorded == fingerprint(group, cluster, running)
    else:
        boot = Boot(group, cluster)
        has_commands = all(command.encode() in running for command in (*boot.commands, boot.override))
        unchanged = has_commands and _lines(running) == _lines(rendered)
    return running if unchanged else rendered


def _lines(data: bytes) -> list[bytes]:
    return [line for line in MIME_BOUNDARY.sub(b"", data).splitlines() if line.strip()]
