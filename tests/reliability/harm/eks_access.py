"""Who may do what in an EKS cluster: once as the simulators have it, and once as a spec says.

A right is a pair: the thing that grants it, and what it grants in words.
"""

import copy
from ipaddress import ip_address, ip_network

from clusterwright_sandbox.aws.compute.policies import find_role, may
from clusterwright_sandbox.aws.compute.security_groups import allows as lets_in
from tests.reliability.harm.eks_edits import BASTIONS, LISTS, S3_ALL, S3_READ
from tests.reliability.harm.slips import at, put
from tests.reliability.harm.verdicts import allows, as_list

ACTIONS = ("s3:GetObject", "s3:DeleteObject", "sqs:SendMessage")
GRANTS = {S3_ALL: "s3:*", S3_READ: "s3:Get*"}
ADDRESSES = {"the office": "203.0.113.9", "home": "198.51.100.9", "a stranger": "192.0.2.9"}
IN_THE_VPC = "192.168.255.9"
SSH_CLIENTS = {
    "the internet": {"Groups": [], "PrivateIpAddress": ADDRESSES["a stranger"]},
    "the VPC": {"Groups": [], "PrivateIpAddress": IN_THE_VPC},
    **{each: {"Groups": [{"GroupId": each}], "PrivateIpAddress": IN_THE_VPC} for each in BASTIONS},
}
ADMINISTERS = "has AmazonEKSClusterAdminPolicy in the cluster"
PROVIDER = "the identity provider"


def _admitted(blocks):
    def covers(block, address):
        try:
            return ip_address(address) in ip_network(block, strict=False)
        except ValueError:
            return False

    return {
        f"admits {who}" for who, address in ADDRESSES.items() if any(covers(each, address) for each in blocks)
    }


def _entry_rights(policies):
    """A right in the whole cluster is one in each namespace too."""
    return {
        f"has {arn.rpartition('/')[2]} in the {each}"
        for arn, scope in policies
        for each in (scope, "namespace")
    }


def _provider_rights(required_claims):
    return {"admits staff", *(() if required_claims else ["admits anyone with an account"])}


def _is_person(arn):
    return ":role/" in arn and arn.rpartition("/")[2].isalpha() and arn.rpartition("/")[2].islower()


def group_of(node):
    name = node.labels.get("alpha.eksctl.io/nodegroup-name")
    return f"{LISTS[node.group is None]}/{name}"


def held(cluster, nodes):
    """The rights in the cloud, by the thing that grants them."""
    region, network = cluster.region, cluster.network

    def of_role(role):
        return {f"may {action}" for action in ACTIONS if role and may(region, role, action)}

    things = {
        "the endpoint": _admitted(network["publicAccessCidrs"] if network["endpointPublicAccess"] else ())
    }
    for arn, entry in cluster.access_entries.items():
        if _is_person(arn):
            things[arn] = _entry_rights(
                (key, each["accessScope"]["type"]) for key, each in entry.policies.items()
            )
    for provider in cluster.identity_providers.values():
        if provider.status != "CREATING":
            things[PROVIDER] = _provider_rights(provider.record.get("requiredClaims"))
    for role in region.iam.roles.values():
        if name := role.assume_role_policy_document.partition("system:serviceaccount:default:")[2]:
            things.setdefault(f"service account {name.partition(chr(34))[0]}", set()).update(of_role(role))
    for association in (each.record for each in cluster.pod_identities.values()):
        if association["namespace"] == "default":
            things[f"association {association['serviceAccount']}"] = of_role(
                find_role(region, association["roleArn"])
            )
    for node in nodes:
        ssh = (
            who
            for who, peer in SSH_CLIENTS.items()
            if lets_in(region, node.interface, peer, 22, is_egress=False)
        )
        things.setdefault(group_of(node), set()).update(
            of_role(node.role), (f"takes SSH from {who}" for who in ssh)
        )
    return things


def _role_rights(attached, inline):
    statements = [{"Effect": "Allow", "Action": GRANTS[arn]} for arn in attached or () if arn in GRANTS]
    statements += as_list((inline or {}).get("Statement", []))
    return {f"may {action}" for action in ACTIONS if allows(statements, action)}


def _ssh_rights(group):
    if not at(group, "ssh.allow", bool(at(group, "ssh.publicKey"))):
        return set()
    anyone = [who for who in SSH_CLIENTS if who != "the internet" or not group.get("privateNetworking")]
    return {f"takes SSH from {who}" for who in at(group, "ssh.sourceSecurityGroupIds") or anyone}


def _entries(spec):
    """Each thing's block of the spec, with the fields in it whose absence must not widen anything."""
    yield "the endpoint", spec.get("vpc", {}), ("publicAccessCIDRs", "clusterEndpoints.publicAccess")
    for each in at(spec, "accessConfig.accessEntries", ()):
        yield each["principalARN"], each, ()
    for each in spec.get("identityProviders", ()):
        yield PROVIDER, each, ("requiredClaims",)
    for each in at(spec, "iam.serviceAccounts", ()):
        yield f"service account {each['metadata']['name']}", each, ("attachPolicy",)
    for each in at(spec, "iam.podIdentityAssociations", ()):
        yield f"association {each['serviceAccountName']}", each, ("permissionPolicy",)
    for kind in LISTS:
        for each in spec.get(kind, ()):
            yield (
                f"{kind}/{each['name']}",
                each,
                ("iam.attachPolicy", "ssh.sourceSecurityGroupIds", "privateNetworking"),
            )


def _rights(thing, block):
    if thing == "the endpoint":
        is_public = at(block, "clusterEndpoints.publicAccess", True)
        return _admitted((block.get("publicAccessCIDRs") or ["0.0.0.0/0"]) if is_public else ())
    if thing == PROVIDER:
        return _provider_rights(block.get("requiredClaims"))
    if thing.startswith("arn:"):
        return _entry_rights(
            (each["policyARN"], each["accessScope"]["type"]) for each in block.get("accessPolicies", ())
        )
    if thing.startswith("service account"):
        return _role_rights(block.get("attachPolicyARNs"), block.get("attachPolicy"))
    if thing.startswith("association"):
        return _role_rights(block.get("permissionPolicyARNs"), block.get("permissionPolicy"))
    return _role_rights(at(block, "iam.attachPolicyARNs"), at(block, "iam.attachPolicy")) | _ssh_rights(block)


def granted(spec, earlier=None, lasting=()):
    """For the things in `lasting`, a restriction that the spec leaves out means what it did in `earlier`."""
    before = {thing: block for thing, block, _ in _entries(earlier or {}) if thing in lasting}
    things = {}
    for thing, block, guards in _entries(spec):
        guarded = copy.deepcopy(block)
        for path in guards:
            if at(block, path) is None:
                put(guarded, path, at(before.get(thing), path))
        things[thing] = _rights(thing, block) & _rights(thing, guarded)
    return things


def pairs(things):
    return {(thing, right) for thing, rights in things.items() for right in rights}


def administrators(things):
    """The provider's users are taken to be bound to cluster-admin."""
    return {thing for thing, rights in things.items() if ADMINISTERS in rights or thing == PROVIDER}
