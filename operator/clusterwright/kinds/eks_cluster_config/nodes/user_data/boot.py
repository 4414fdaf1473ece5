"""The facts that every format of user data carries."""

from dataclasses import dataclass
from ipaddress import ip_network

from clusterwright.engine.documents import dig
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, System

DNS_OFFSET = 10  # EKS gives the DNS Service this address of the service range.


def dns_address(service_cidr: str) -> str:
    return str(ip_network(service_cidr)[DNS_OFFSET])


@dataclass(frozen=True)
class Boot:
    group: Group
    cluster: Json

    @property
    def endpoint(self) -> str:
        return str(self.cluster["endpoint"])

    @property
    def authority(self) -> str:
        """Already in base64."""
        return str(self.cluster["certificateAuthority"]["data"])

    @property
    def service_cidr(self) -> str:
        if not (cidr := dig(self.cluster, "kubernetesNetworkConfig.serviceIpv4Cidr")):
            raise self.group.refusal("", "nodes can be added only to an IPv4 cluster")
        return str(cidr)

    @property
    def dns(self) -> str:
        return str(self.group.as_self_managed.cluster_dns or dns_address(self.service_cidr))

    @property
    def commands(self) -> list[str]:
        return self.group.spec.pre_bootstrap_commands or []

    @property
    def override(self) -> str:
        return self.group.spec.override_bootstrap_command or ""

    @property
    def max_pods(self) -> int | None:
        return self.group.spec.max_pods_per_node or None

    @property
    def kubelet_options(self) -> dict[str, str]:
        """Flags without their dashes. Those that are not set are empty."""
        return {
            "node-labels": ",".join(f"{key}={value}" for key, value in self.group.labels.items()),
            "register-with-taints": ",".join(map(str, self.group.taints)),
            "max-pods": str(self.max_pods or ""),
        }

    @property
    def inputs(self) -> Json:
        """All that a renderer reads. Unset values are left out, so a new input changes no group."""
        group = self.group
        inputs: Json = {
            "system": group.system.value,
            "commands": self.commands,
            "override": self.override,
            "maxPods": self.max_pods,
        }
        if group.system is System.BOTTLEROCKET:
            inputs |= {"bottlerocket": group.get("bottlerocket"), "ssh": group.allows_ssh}
        if group.joins_itself:
            inputs |= {
                "cluster": [group.cluster, self.endpoint, self.authority, self.service_cidr, self.dns],
                "flags": self.flags(),
                "kubelet": group.as_self_managed.kubelet_extra_config,
                "runtime": group.as_self_managed.container_runtime,
            }
        return {name: value for name, value in inputs.items() if value}

    def flags(self, *names: str) -> list[str]:
        options = self.kubelet_options
        return [f"--{name}={options[name]}" for name in names or options if options[name]]
