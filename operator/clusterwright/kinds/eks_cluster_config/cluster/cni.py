"""The vpc-cni add-on, which gives pods their addresses with a role of its own or with the nodes'."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.steps import Step
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.cluster.addon import NetworkAddon
from clusterwright.kinds.eks_cluster_config.iam.policies import role_lacks
from clusterwright.kinds.eks_cluster_config.iam.role import find_role, role_name
from clusterwright.kinds.eks_cluster_config.parts.eks import found_in, managed_names, principals
from clusterwright.kinds.eks_cluster_config.parts.tags import tags_in

CNI_POLICY = "AmazonEKS_CNI_Policy"
CNI_ACTIONS = ("ec2:AssignPrivateIpAddresses", "ec2:CreateNetworkInterface")


@dataclass(frozen=True, eq=False, kw_only=True)
class Cni(NetworkAddon):
    nodes_get_policy: (
        bool  # The file gives CNI_POLICY to each node role that we make, unless this has a role.
    )

    def with_other_role(self, step: Step, context: Context) -> Step:
        step = super().with_other_role(step, context)
        if step.waits_for or not (of_nodes := list(_node_roles(context))):
            return step
        own = [context.live(role).raw for role in self.roles]
        # Another account's role shows no policies.
        for role in (role for role in own or of_nodes if "RoleName" in role):
            if not (lacking := role_lacks(context.reader, role, CNI_ACTIONS)):
                continue
            if self.nodes_get_policy and not own and context.part_key(tags_in(role)):
                step = replace(step, waits_for=f"the role {role['RoleName']} to get {CNI_POLICY}")
            else:
                why = f"the role {role['RoleName']} cannot call {', '.join(lacking)}; give it {CNI_POLICY}"
                return replace(
                    step, call=None, waits_for="", refusal=f"pods would get no addresses, as {why}"
                )
        return step


def _node_roles(context: Context) -> Iterator[Json]:
    arns = {
        dig(
            found_in(context, eks.describe_nodegroup(clusterName=context.name, nodegroupName=name)),
            "nodegroup.nodeRole",
        )
        for name in managed_names(context)
    }
    for arn in principals(context):
        entry = found_in(context, eks.describe_access_entry(clusterName=context.name, principalArn=arn))
        if dig(entry, "accessEntry.type") == "EC2_LINUX":
            arns.add(arn)
    return filter(
        None, (find_role(context.fresh().reader, role_name(arn)) for arn in sorted(filter(None, arns)))
    )
