"""Starts a real control plane that trusts the front, and gives it what EKS gives a new cluster."""

import contextlib
import ssl
import subprocess
import tempfile
from collections.abc import Iterator
from ipaddress import ip_network
from pathlib import Path

from clusterwright_sandbox.aws.eks.kubernetes.auth import CLUSTER_ADMIN
from clusterwright_sandbox.core.tls import Authority
from clusterwright_sandbox.kubernetes.control_plane import ControlPlane

CONTROLLERS = [f"{kind}-controller" for kind in ("deployment", "replicaset", "statefulset", "daemonset")]
RBAC = "rbac.authorization.k8s.io"
READ = ["get", "list", "watch"]
BUILT_IN_ROLES = {
    CLUSTER_ADMIN: "cluster-admin",
    "AmazonEKSAdminPolicy": "admin",
    "AmazonEKSEditPolicy": "edit",
    "AmazonEKSViewPolicy": "view",
}
RULES = {
    "AmazonEKSAdminViewPolicy": {"apiGroups": ["*"], "resources": ["*"], "verbs": READ},
    "AmazonEKSSecretReaderPolicy": {"apiGroups": [""], "resources": ["secrets"], "verbs": READ},
}


def group_of(policy: str) -> str:
    """No access entry can name such a group, since EKS reserves the prefix."""
    return f"eks:policy:{policy}"


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """It goes even if this process is killed, as the sandbox's simulators are: the pipe then closes."""
    with tempfile.TemporaryDirectory(prefix="clusterwright-eks-") as folder:
        script = ["/bin/sh", "-c", 'read -r _ || { sleep 1; rm -rf -- "$0"; }', folder]
        with subprocess.Popen(script, stdin=subprocess.PIPE, start_new_session=True) as watchdog:
            try:
                yield Path(folder)
            finally:
                watchdog.communicate(b"\n")


class ControlPlaneLauncher:
    def __init__(self, folder: Path, service_cidr: str) -> None:
        self._authority, self._dns_address = Authority("kubernetes"), str(ip_network(service_cidr)[10])
        front = folder / "front.crt"
        front.write_text(self._authority.new_root())
        flags = [
            f"--service-cluster-ip-range={service_cidr}",
            f"--requestheader-client-ca-file={front}",
            "--requestheader-username-headers=X-Remote-User",
            "--requestheader-group-headers=X-Remote-Group",
            # No controller is there to lift the taint with which it marks a new node.
            "--disable-admission-plugins=TaintNodesByCondition",
            "--watch-cache=false",  # A watch is then never refused for a cache that is behind etcd.
        ]
        self.plane = ControlPlane(folder, flags=flags, controllers=CONTROLLERS)

    def start(self, stack: contextlib.ExitStack) -> ssl.SSLContext:
        """Blocks until it serves. Gives the context with which the front may speak for any user."""
        plane = stack.enter_context(self.plane)
        for policy, rule in RULES.items():
            role = {"metadata": {"name": group_of(policy)}, "rules": [rule]}
            plane.kube.request("POST", f"/apis/{RBAC}/v1/clusterroles", json=role)
        for policy in (*BUILT_IN_ROLES, *RULES):
            binding = {
                "metadata": {"name": group_of(policy)},
                "subjects": [{"kind": "Group", "name": group_of(policy)}],
                "roleRef": {"kind": "ClusterRole", "name": BUILT_IN_ROLES.get(policy, group_of(policy))},
            }
            plane.kube.request("POST", f"/apis/{RBAC}/v1/clusterrolebindings", json=binding)
        dns = {
            "clusterIP": self._dns_address,
            "selector": {"k8s-app": "kube-dns"},
            "ports": [{"port": 53, "protocol": "UDP"}],
        }
        service = {"metadata": {"name": "kube-dns"}, "spec": dns}
        plane.kube.request("POST", "/api/v1/namespaces/kube-system/services", json=service)
        plane.controller_manager.wait_until(self._has_roles)
        return self._authority.certify(ssl.create_default_context(cafile=plane.certificate), "front")

    def _has_roles(self) -> bool:
        """The controller manager gathers view's rules into edit, and edit's into admin."""
        rules = self.plane.kube.request("GET", f"/apis/{RBAC}/v1/clusterroles/admin").json()["rules"]
        return self.plane.abandoned.is_set() or any("namespaces" in rule["resources"] for rule in rules or ())
