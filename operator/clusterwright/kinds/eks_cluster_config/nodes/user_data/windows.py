"""User data for Windows: one PowerShell block."""

import re

from clusterwright.kinds.eks_cluster_config.nodes.user_data.boot import Boot

SCRIPT = r'[string]$EKSBootstrapScriptFile = "$env:ProgramFiles\Amazon\EKS\Start-EKSBootstrap.ps1"'
QUOTES = re.compile("['\u2018-\u201b]")  # PowerShell takes typographic quotes for plain ones.


def render(boot: Boot) -> str:
    for path, text in (
        ("preBootstrapCommands", boot.commands),
        ("overrideBootstrapCommand", [boot.override]),
    ):
        if any("</powershell>" in command.lower() for command in text):
            raise boot.group.refusal(path, "it runs inside a <powershell> block, so it cannot close one")
    lines = [SCRIPT, *boot.commands, *_join(boot)] if boot.group.joins_itself else boot.commands
    return "\n".join(["<powershell>", *lines, "</powershell>"]) if lines else ""


def _join(boot: Boot) -> list[str]:
    """Override commands that were written for eksctl use these variables."""
    variables = {
        "EKSClusterName": boot.group.cluster,
        "APIServerEndpoint": boot.endpoint,
        "Base64ClusterCA": boot.authority,
        "ServiceCIDR": boot.service_cidr,
        "DNSClusterIP": boot.dns,
        "KubeletExtraArgs": " ".join(boot.flags()),
    }
    if runtime := boot.group.as_self_managed.container_runtime:
        variables["ContainerRuntime"] = runtime
    options = "; ".join(f"{_quoted(name)} = {_quoted(v)}" for name, v in boot.kubelet_options.items() if v)
    arguments = " ".join(f'-{name} "${name}"' for name in variables)
    return [
        *(f"[string]${name} = {_quoted(value)}" for name, value in variables.items()),
        f"$KubeletExtraArgsMap = @{{{options}}}",
        boot.override or f"& $EKSBootstrapScriptFile {arguments} 3>&1 4>&1 5>&1 6>&1",
    ]


def _quoted(text: str) -> str:
    return "'" + QUOTES.sub(r"\g<0>\g<0>", text) + "'"
