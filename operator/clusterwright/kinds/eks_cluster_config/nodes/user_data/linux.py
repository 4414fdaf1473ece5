"""User data for cloud-init: Amazon Linux and Ubuntu."""

import base64
import json
from collections.abc import Sequence
from shlex import quote

import yaml

from clusterwright.engine.documents import without_none
from clusterwright.engine.steps import digest
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import System
from clusterwright.kinds.eks_cluster_config.nodes.user_data.boot import Boot

NODE_CONFIG = {"apiVersion": "node.eks.aws/v1alpha1", "kind": "NodeConfig"}
# Override commands that were written for eksctl source this file, and use the variables that it sets.
HELPER = "/var/lib/cloud/scripts/eksctl/bootstrap.helper.sh"
EXTRA_CONFIG = "/etc/eksctl/kubelet-extra.json"

HELPER_END = """\
METADATA=http://169.254.169.254/latest
TOKEN=$(curl -sf --retry 5 -X PUT -H 'X-aws-ec2-metadata-token-ttl-seconds: 300' "$METADATA/api/token")
get_metadata() { curl -sf --retry 5 -H "X-aws-ec2-metadata-token: $TOKEN" "$METADATA/meta-data/$1"; }
INSTANCE_ID=$(get_metadata instance-id)
INSTANCE_LIFECYCLE=$(get_metadata instance-life-cycle)
NODE_LABELS="$NODE_LABELS,alpha.eksctl.io/instance-id=$INSTANCE_ID,node-lifecycle=$INSTANCE_LIFECYCLE"
KUBELET_EXTRA_ARGS="--node-labels=$NODE_LABELS $OTHER_KUBELET_ARGS"
"""
JOIN = f"""\
set -e
source {HELPER}
/etc/eks/bootstrap.sh "$CLUSTER_NAME" --apiserver-endpoint "$API_SERVER_URL" \\
  --b64-cluster-ca "$B64_CLUSTER_CA" --dns-cluster-ip "$CLUSTER_DNS" \\
  --kubelet-extra-args "$KUBELET_EXTRA_ARGS"
"""
# bootstrap.sh overwrites some settings, such as kubeReserved, so the user's are merged after it.
MERGE = f"""\
set -e
source {HELPER}
jq -s '.[0] * .[1]' "$KUBELET_CONFIG" "$KUBELET_EXTRA_CONFIG" > "$TMP_KUBE_CONF"
mv "$TMP_KUBE_CONF" "$KUBELET_CONFIG"
"""
RESTART = {System.AL2: "systemctl restart kubelet\n", System.UBUNTU: "snap restart kubelet-eks\n"}


def with_nodeadm(boot: Boot) -> str:
    """nodeadm merges the NodeConfig parts in order, and starts the kubelet after the scripts."""
    parts = [_script(command) for command in boot.commands]
    if spec := _node_spec(boot):
        parts.append(_node_config(_json(NODE_CONFIG | {"spec": spec})))
    if boot.override:
        parts.append(_node_config(_override_document(boot)))
    return _multipart(parts)


def with_bootstrap_script(boot: Boot) -> str:
    if not boot.group.joins_itself:
        # EKS passes its own --max-pods, and the last one counts.
        limit = f"""/^KUBELET_EXTRA_ARGS=/a KUBELET_EXTRA_ARGS+=" --max-pods={boot.max_pods}\""""
        scripts = list(boot.commands)
        if boot.max_pods:
            scripts.append(f"sed -i {quote(limit)} /etc/eks/bootstrap.sh")
    else:
        scripts = [_files(boot), *boot.commands, boot.override or JOIN]
        if boot.group.as_self_managed.kubelet_extra_config:
            scripts.append(MERGE + RESTART[boot.group.system])
    return _multipart([_script(script) for script in scripts])


def _node_spec(boot: Boot) -> Json:
    limit = without_none({"maxPods": boot.max_pods})
    if not boot.group.joins_itself:
        return {"kubelet": {"config": limit}} if limit else {}
    config = {"clusterDNS": [boot.dns]} | (boot.group.as_self_managed.kubelet_extra_config or {}) | limit
    return {
        "cluster": {
            "name": boot.group.cluster,
            "apiServerEndpoint": boot.endpoint,
            "certificateAuthority": boot.authority,
            "cidr": boot.service_cidr,
        },
        "kubelet": {"config": config, "flags": boot.flags("node-labels", "register-with-taints")},
    }


def _override_document(boot: Boot) -> str:
    try:
        document = yaml.safe_load(boot.override)
    except (yaml.YAMLError, ValueError, RecursionError):
        document = None
    if not (isinstance(document, dict) and all(document.get(k) == v for k, v in NODE_CONFIG.items())):
        raise boot.group.refusal(
            "overrideBootstrapCommand",
            "AmazonLinux2023 has no bootstrap.sh, so this must be one YAML document with apiVersion "
            f"{NODE_CONFIG['apiVersion']} and kind NodeConfig; shell goes in preBootstrapCommands",
        )
    return boot.override


def _files(boot: Boot) -> str:
    options = boot.kubelet_options
    variables = {
        "CLUSTER_NAME": boot.group.cluster,
        "API_SERVER_URL": boot.endpoint,
        "B64_CLUSTER_CA": boot.authority,
        "CLUSTER_DNS": boot.dns,
        "NODE_LABELS": options["node-labels"],
        "NODE_TAINTS": options["register-with-taints"],
        "MAX_PODS": options["max-pods"],
        "OTHER_KUBELET_ARGS": " ".join(boot.flags("register-with-taints", "max-pods")),
        "CONTAINER_RUNTIME": "containerd",
        "KUBELET_CONFIG": "/etc/kubernetes/kubelet/kubelet-config.json",
        "KUBELET_EXTRA_CONFIG": EXTRA_CONFIG,
        "TMP_KUBE_CONF": "/etc/eksctl/kubelet-merged.json",
    }
    helper = "".join(f"{name}={quote(value)}\n" for name, value in variables.items()) + HELPER_END
    files = {HELPER: helper, EXTRA_CONFIG: _json(boot.group.as_self_managed.kubelet_extra_config or {})}
    # No line of either file can be the delimiter: values are checked, and JSON escapes line breaks.
    return "".join(
        f"mkdir -p {path.rpartition('/')[0]}\ncat > {path} <<'END_OF_FILE'\n{text}END_OF_FILE\n"
        for path, text in files.items()
    )


def _json(document: Json) -> str:
    """JSON is YAML too, and has no bare word that two parsers could read differently."""
    return json.dumps(document, indent=1, sort_keys=True) + "\n"


def _node_config(text: str) -> str:
    return f"Content-Type: application/node.eks.aws\n\n{text}"


def _script(command: str) -> str:
    script, header = f"#!/bin/bash\n{command}", 'Content-Type: text/x-shellscript; charset="utf-8"'
    if script.isascii() and "\r" not in script:
        return f"{header}\n\n{script}"
    # cloud-init's MIME parser would mangle these bytes.
    return f"{header}\nContent-Transfer-Encoding: base64\n\n{base64.encodebytes(script.encode()).decode()}"


def _multipart(parts: Sequence[str]) -> str:
    if not parts:
        return ""
    boundary = f"part-{digest(parts)}"  # No part can hold its own digest.
    body = "".join(f"--{boundary}\n{part}\n" for part in parts)
    return (
        f'MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="{boundary}"\n\n{body}--{boundary}--\n'
    )
