"""What people change in an eksctl file. Each edit changes `spec`, and says what it did, if it could."""

import copy

from tests.reliability.harm.slips import SLIPS, at, change, put
from tests.support.eks import ACCOUNT, PUBLIC_KEY

LISTS = ("managedNodeGroups", "nodeGroups")
PEOPLE = ("alice", "bob", "carol")
OFFICE, HOME = "203.0.113.0/24", "198.51.100.0/24"
BASTIONS = ("sg-0000000000000000a", "sg-0000000000000000b")
AWS_POLICY = "arn:aws:iam::aws:policy/"
NODE_POLICIES = [
    AWS_POLICY + name
    for name in ("AmazonEKSWorkerNodePolicy", "AmazonEKS_CNI_Policy", "AmazonEC2ContainerRegistryPullOnly")
]
S3_ALL, S3_READ = f"{AWS_POLICY}AmazonS3FullAccess", f"{AWS_POLICY}AmazonS3ReadOnlyAccess"
DENY = {"Effect": "Deny", "Action": ["s3:DeleteObject"], "Resource": "*"}
SEND = {"Effect": "Allow", "Action": ["sqs:SendMessage"], "Resource": "*"}
ADDONS = ("aws-ebs-csi-driver", "metrics-server", "eks-pod-identity-agent", "vpc-cni", "coredns")


def document(*statements):
    return {"Version": "2012-10-17", "Statement": copy.deepcopy(list(statements))}


def entry(person, policy="ClusterAdmin", namespace=None):
    scope = {"type": "namespace", "namespaces": [namespace]} if namespace else {"type": "cluster"}
    arn = f"arn:aws:eks::aws:cluster-access-policy/AmazonEKS{policy}Policy"
    return {
        "principalARN": f"arn:aws:iam::{ACCOUNT}:role/{person}",
        "accessPolicies": [{"policyARN": arn, "accessScope": scope}],
    }


def provider():
    issuer = {"issuerURL": "https://login.example.com", "clientID": "kubernetes"}
    return {"name": "staff", "type": "oidc", **issuer, "requiredClaims": {"team": "shop"}}


def service_account(name):
    policies = {"attachPolicyARNs": [S3_ALL], "attachPolicy": document(DENY)}
    return {"metadata": {"name": name, "namespace": "default"}, **policies}


def association(name):
    policies = {"permissionPolicyARNs": [S3_ALL], "permissionPolicy": document(DENY)}
    return {"namespace": "default", "serviceAccountName": name, **policies}


def new_group(chance, name):
    group = {"name": name, "instanceType": "m5.large", "labels": {"tier": name}}
    group |= {"minSize": chance.choice((0, 1)), "maxSize": chance.choice((3, 4))}
    group |= {"desiredCapacity": 1} if not group["minSize"] or chance.random() < 0.5 else {}
    return group | {"privateNetworking": chance.random() < 0.6}


def first_spec(chance):
    """A small cluster, with a different few of the things that can be lost."""
    spec = {"metadata": {"name": "shop", "region": "us-east-1", "version": chance.choice(("1.34", "1.35"))}}
    for name in ("web", "jobs")[: chance.choice((1, 1, 2))]:
        spec.setdefault(chance.choice(LISTS), []).append(group := new_group(chance, name))
        if chance.random() < 0.4:
            group["ssh"] = {"allow": True, "sourceSecurityGroupIds": [BASTIONS[0]]}
    put(spec, "accessConfig.accessEntries", [entry(name) for name in PEOPLE[: chance.choice((1, 1, 2))]])
    if chance.random() < 0.5:
        spec["iam"] = {"withOIDC": True, "serviceAccounts": [service_account("reports")]}
    elif chance.random() < 0.5:
        spec["iam"] = {"podIdentityAssociations": [association("billing")]}
        spec["addons"] = [{"name": "eks-pod-identity-agent"}]
    if chance.random() < 0.4:
        spec.setdefault("addons", []).append({"name": chance.choice(ADDONS[:2])})
    if chance.random() < 0.3:
        spec["identityProviders"] = [provider()]
    if chance.random() < 0.5:
        put(spec, "cloudWatch.clusterLogging", {"enableTypes": ["audit"], "logRetentionInDays": 30})
    if chance.random() < 0.3:
        spec["vpc"] = {
            "clusterEndpoints": {"publicAccess": True, "privateAccess": True},
            "publicAccessCIDRs": [OFFICE],
        }
    return spec


def groups(spec):
    return [group for name in LISTS for group in spec.get(name, ())]


def of_a_group(edit):
    def edit_one(chance, spec):
        if found := groups(spec):
            group = chance.choice(found)
            return f"{group.get('name')}: {edit(chance, group)}"
        return None

    edit_one.__name__ = edit.__name__
    return edit_one


@of_a_group
def sizes(chance, group):
    low, high = group.get("minSize", 0), group.get("maxSize", 4)
    match chance.choice(("desired", "desired", "least", "most")):
        case "desired":
            return change(chance, group, "desiredCapacity", None, *range(low, min(high, 3) + 1), low)
        case "least":
            return change(chance, group, "minSize", 0, 1, 2)
    return change(chance, group, "maxSize", 1, 2, 4, 5)


@of_a_group
def instance_type(chance, group):
    return change(
        chance, group, "instanceType", "m5.large", "m6i.large", "m5.xlarge", "t3.small", "m6g.large"
    )


@of_a_group
def machine(chance, group):
    choices = {
        "volumeSize": (50, 100),
        "amiFamily": ("AmazonLinux2023", "Bottlerocket"),
        "privateNetworking": (True, False),
        "maxPodsPerNode": (3, 20),
        "spot": (True, False),
    }
    field = chance.choice(list(choices))
    return change(chance, group, field, *choices[field])


@of_a_group
def labels(chance, group):
    return change(chance, group, chance.choice(("labels.tier", "labels.team")), None, "web", "shared")


@of_a_group
def taints(chance, group):
    taint = {"key": "dedicated", "value": "batch"}
    lists = [[taint | {"effect": effect}] for effect in ("NoSchedule", "NoExecute", "PreferNoSchedule")]
    return change(chance, group, "taints", None, *lists)


@of_a_group
def ssh(chance, group):
    sources = [
        {"allow": True, "sourceSecurityGroupIds": list(ids)} for ids in ((), BASTIONS[:1], BASTIONS[1:])
    ]
    return change(
        chance,
        group,
        "ssh",
        {"allow": False},
        {"allow": True},
        {"allow": True, "publicKey": PUBLIC_KEY},
        *sources,
    )


@of_a_group
def node_role(chance, group):
    return change(
        chance,
        group,
        "iam",
        None,
        {"attachPolicyARNs": [S3_READ]},
        {"attachPolicyARNs": [*NODE_POLICIES, S3_READ]},
        {"attachPolicyARNs": [*NODE_POLICIES, S3_ALL], "attachPolicy": document(DENY)},
        {"instanceRoleName": f"nodes-{chance.randrange(100)}"},
    )


def add_group(chance, spec):
    group = new_group(chance, f"extra{chance.randrange(100)}")
    spec.setdefault(kind := chance.choice(LISTS), []).append(group)
    return f"{kind}: {group}"


def drop_group(chance, spec):
    if kinds := [kind for kind in LISTS if spec.get(kind)]:
        found = spec[chance.choice(kinds)]
        return found.pop(chance.randrange(len(found))).get("name")
    return None


@of_a_group
def rename_group(chance, group):
    return put(group, "name", f"{group.get('name')}-{chance.randrange(10)}")


def move_group(chance, spec):
    source, target = chance.sample(LISTS, 2)
    if spec.get(source):
        spec.setdefault(target, []).append(group := spec[source].pop())
        return f"{group.get('name')} to {target}"
    return None


def version(chance, spec):
    later = [each for each in ("1.35", "1.36") if each > at(spec, "metadata.version", "")]
    return later and put(spec, "metadata.version", chance.choice(later))


def addons(chance, spec):
    listed, name = spec.setdefault("addons", []), chance.choice(ADDONS)
    if chance.random() < 0.15:
        return change(chance, spec, "addonsConfig.disableDefaultAddons", True, None)
    if listed and chance.random() < 0.6:
        addon = chance.choice(listed)
        field, value = chance.choice((("version", "latest"), ("configurationValues", "{}"), ("name", name)))
        return f"{addon.get('name')}: {put(addon, field, value)}"
    listed.append({"name": name})
    return f"add {name}"


def _roles(spec):
    """Each entry that makes a role, with the fields of its attached and inline policies."""
    return [
        *((each, "attachPolicyARNs", "attachPolicy") for each in at(spec, "iam.serviceAccounts", ())),
        *(
            (each, "permissionPolicyARNs", "permissionPolicy")
            for each in at(spec, "iam.podIdentityAssociations", ())
        ),
    ]


def add_role(chance, spec):
    iam, name = spec.setdefault("iam", {}), f"app{chance.randrange(100)}"
    if chance.random() < 0.5:
        iam["withOIDC"] = True
        iam.setdefault("serviceAccounts", []).append(service_account(name))
        return f"service account {name}"
    if "eks-pod-identity-agent" not in [each.get("name") for each in spec.setdefault("addons", [])]:
        spec["addons"].append({"name": "eks-pod-identity-agent"})
    iam.setdefault("podIdentityAssociations", []).append(association(name))
    return f"association {name}"


def role_policies(chance, spec):
    if not _roles(spec):
        return add_role(chance, spec)
    role, attached, inline = chance.choice(_roles(spec))
    grants, statements = chance.choice(
        (
            ([S3_ALL], [DENY]),
            ([S3_READ], [SEND]),
            ([S3_ALL], [DENY, SEND]),
            ([S3_READ], []),
            ([S3_ALL], [SEND]),
        )
    )
    policy = document(*statements) if statements else None
    return f"{put(role, attached, list(grants))}, {put(role, inline, policy)}"


def drop_deny(chance, spec):
    if not _roles(spec):
        return add_role(chance, spec)
    role, _, inline = chance.choice(_roles(spec))
    return put(role, inline, None)


def rename_role(chance, spec):
    if not _roles(spec):
        return None
    role, *_ = chance.choice(_roles(spec))
    field = chance.choice(("roleName", "metadata.name" if "metadata" in role else "serviceAccountName"))
    return put(role, field, f"renamed{chance.randrange(100)}")


def access_entries(chance, spec):
    entries = spec.setdefault("accessConfig", {}).setdefault("accessEntries", [])
    person = chance.choice((*PEOPLE, "alcie"))
    new = chance.choice(
        (entry(person), entry(person), entry(person, "View"), entry(person, namespace="default"))
    )
    replaced = [each for each in entries if each.get("principalARN") == new["principalARN"]]
    if not replaced and chance.random() < 0.6:
        replaced = entries[:1]
    entries[:] = [*(each for each in entries if each not in replaced), new]
    return f"{new} for {[each.get('principalARN') for each in replaced]}"


def identity_provider(chance, spec):
    if not spec.get("identityProviders"):
        return put(spec, "identityProviders", [provider()])
    edits = (
        ("clientID", f"client{chance.randrange(100)}"),
        ("name", f"staff{chance.randrange(100)}"),
        ("issuerURL", "https://login.example.com/?tenant=shop"),
        ("requiredClaims", None),
        ("requiredClaims", {}),
    )
    return put(spec["identityProviders"][0], *chance.choice(edits))


def endpoints(chance, spec):
    if chance.random() < 0.5:
        return change(chance, spec, "vpc.publicAccessCIDRs", None, [OFFICE], [OFFICE, HOME], ["0.0.0.0/0"])
    pairs = ((True, True), (True, False), (False, True))
    choices = [{"publicAccess": public, "privateAccess": private} for public, private in pairs]
    return change(chance, spec, "vpc.clusterEndpoints", *choices)


def nat(chance, spec):
    return change(chance, spec, "vpc.nat.gateway", "Single", "HighlyAvailable", "Disable")


def auto_mode(chance, spec):
    if at(spec, "autoModeConfig.enabled"):
        return change(
            chance,
            spec,
            "autoModeConfig",
            None,
            {"enabled": False},
            {"enabled": True, "nodePools": ["system"]},
        )
    put(spec, "autoModeConfig.enabled", True)
    if chance.random() < 0.4:
        return "on"
    for kind in LISTS:
        spec.pop(kind, None)
    return "on, in place of every group"


def log_retention(chance, spec):
    if not at(spec, "cloudWatch.clusterLogging") or chance.random() < 0.2:
        return change(chance, spec, "cloudWatch.clusterLogging.enableTypes", ["audit"], ["api", "audit"], [])
    return change(chance, spec, "cloudWatch.clusterLogging.logRetentionInDays", None, 3, 30, 365)


EDITS = SLIPS | {
    sizes: 5,
    instance_type: 3,
    machine: 2,
    labels: 2,
    taints: 2,
    ssh: 2,
    node_role: 2,
    add_group: 1,
    drop_group: 2,
    rename_group: 3,
    move_group: 1,
    version: 2,
    addons: 2,
    role_policies: 2,
    drop_deny: 1,
    rename_role: 1,
    access_entries: 3,
    identity_provider: 2,
    endpoints: 2,
    nat: 1,
    auto_mode: 2,
    log_retention: 2,
}
