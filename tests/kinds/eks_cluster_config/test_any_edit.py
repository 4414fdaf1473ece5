"""Editing one random file into another gives what creating the second would have, or a refusal by name."""

import random
import re
from functools import cache, reduce

import pytest

from clusterwright.engine.steps import as_text
from tests.support import start_cloud
from tests.support.eks import DOCUMENT, PUBLIC_KEY, assert_same, cluster, nodes
from tests.support.objects import merged
from tests.support.rig import Rig

pytestmark = pytest.mark.slow

SEEDS = range(40)
READ_ONLY = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
VIEW = {
    "policyARN": "arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy",
    "accessScope": {"type": "cluster"},
}
AUDITOR = {"principalARN": "arn:aws:iam::210987654321:role/auditor"}
STAFF = {"type": "oidc", "name": "staff", "issuerURL": "https://id.example", "clientID": "k8s"}
AGENT = {"name": "eks-pod-identity-agent"}
JOB = {"namespace": "jobs", "serviceAccountName": "job"}


def each(path, *values):
    """Patches that give one field each of some values."""
    patches = list(values)
    for name in reversed(path.split(".")):
        patches = [{name: patch} for patch in patches]
    return patches


def accounts(*entries):
    return {
        "iam": {
            "withOIDC": True,
            "serviceAccounts": [{"metadata": {"name": "app"}} | entry for entry in entries],
        }
    }


# A file takes one patch, or none, from each line.
CHOICES = [
    each("metadata.tags", {"team": "a"}, {"team": "b", "cost": "1"}),
    each("cloudWatch.clusterLogging.enableTypes", ["api"], ["*"]),
    each("vpc.nat.gateway", "Single", "HighlyAvailable"),
    each("vpc.extraCIDRs", ["10.1.0.0/16"], ["10.2.0.0/16", "10.1.0.0/16"]),
    each("vpc.hostnameType", "resource-name"),
    each("vpc.controlPlaneOnPrivateSubnets", True),
    each("vpc", {"clusterEndpoints": {"privateAccess": True}, "publicAccessCIDRs": ["0.0.0.0/0"]}),
    each("upgradePolicy.supportType", "STANDARD"),
    each("zonalShiftConfig.enabled", True),
    each("controlPlaneScalingConfig.tier", "tier-xl"),
    each(
        "accessConfig.accessEntries",
        [AUDITOR | {"kubernetesGroups": ["a"]}],
        [AUDITOR | {"accessPolicies": [VIEW]}],
    ),
    each("identityProviders", [STAFF], [STAFF | {"groupsClaim": "teams"}]),
    [
        accounts({"attachPolicyARNs": [READ_ONLY]}),
        accounts({"attachPolicy": DOCUMENT, "roleName": "app"}),
        accounts(
            {"wellKnownPolicies": {"externalDNS": True}},
            {"metadata": {"name": "b"}, "attachPolicy": DOCUMENT},
        ),
    ],
    [
        {"addons": [{"name": "coredns", "version": "latest"}, {"name": "aws-ebs-csi-driver"}]},
        {"addons": [AGENT], "iam": {"podIdentityAssociations": [JOB | {"permissionPolicy": DOCUMENT}]}},
        {"addons": [AGENT, {"name": "aws-ebs-csi-driver", "useDefaultPodIdentityAssociations": True}]},
    ],
    each("fargateProfiles", *([{"name": name, "selectors": [{"namespace": name}]}] for name in "ab")),
    each("autoModeConfig.enabled", True),
    each(
        "remoteNetworkConfig",
        {
            "remoteNodeNetworks": [{"cidrs": ["10.1.0.0/16"]}],
            "remotePodNetworks": [{"cidrs": ["10.80.0.0/16"]}],
        },
    ),
]
GROUP_CHOICES = [
    each("maxSize", 3),
    each("labels", {"tier": "a"}, {"tier": "b", "disk": "fast"}),
    each(
        "taints", [{"key": "a", "effect": "NoSchedule"}], [{"key": "a", "value": "1", "effect": "NoExecute"}]
    ),
    each("tags", {"team": "nodes"}, {"shift": "night"}),
    each("propagateASGTags", True),
    each("volumeSize", 40, 50),
    each("ssh", {"allow": True}, {"publicKey": PUBLIC_KEY}),
    each("iam", {"withAddonPolicies": {"autoScaler": True, "ebs": True}}, {"attachPolicy": DOCUMENT}),
]
# A managed group takes these only under another name.
HARDWARE = [
    each("privateNetworking", True),
    each("amiFamily", "Bottlerocket", "Ubuntu2404"),
    each("iam.instanceRoleName", "named"),
]
SORTS = {
    "nodeGroups": [
        *HARDWARE,
        each("instanceType", "m6g.large")
        + each("instancesDistribution.instanceTypes", ["m5.large", "c5.large"]),
        each("securityGroups.withLocal", False),
        each("asgMetricsCollection", [{"granularity": "1Minute", "metrics": ["GroupMinSize"]}]),
    ],
    "managedNodeGroups": [
        each("updateConfig", {"maxUnavailable": 2}, {"maxUnavailablePercentage": 50}),
        each("nodeRepairConfig.enabled", True),
    ],
}
# Some edits of these must be refused. They are rarer, as they are in real files.
RARELY = 0.02
RARE_CHOICES = [
    each("metadata.version", "1.36"),
    each("vpc.autoAllocateIPv6", True),
    each("accessConfig.authenticationMode", "API"),
    each(
        "secretsEncryption.keyARN",
        "arn:aws:kms:us-east-1:123456789012:key/00000000-0000-0000-0000-000000000000",
    ),
]
FIELD = re.compile(
    r"(metadata|vpc|accessConfig|secretsEncryption|iam|addons|\w*[nN]odeGroups|fargateProfiles)[.\[]\S+: "
)


def any_patch(chance, choices, likelihood):
    return reduce(merged, (chance.choice(patches) for patches in choices if chance.random() < likelihood), {})


def any_groups(chance, sort):
    names = [name for name, likelihood in (("usual", 0.7), ("other", 0.2)) if chance.random() < likelihood]
    groups = []
    for name in names:
        group = {"name": f"{sort[0]}-{name}", "minSize": 1, "maxSize": 2, "desiredCapacity": 1}
        group["privateNetworking"] = False  # Left out, a true would stay in force.
        group = merged(group, any_patch(chance, GROUP_CHOICES + SORTS[sort], 0.3))
        if sort == "managedNodeGroups":
            group = merged(group, any_patch(chance, HARDWARE, RARELY))
        if "instanceRoleName" in group.get("iam", {}):
            group["iam"] = group["iam"] | {"instanceRoleName": group["name"]}
        groups.append(group)
    return groups


def any_file(chance):
    spec = {"metadata": {"version": "1.35"}, "availabilityZones": ["us-east-1a", "us-east-1b"]}
    spec |= {sort: any_groups(chance, sort) for sort in SORTS}
    patches = any_patch(chance, CHOICES, 0.5), any_patch(chance, RARE_CHOICES, RARELY)
    return cluster(spec=reduce(merged, patches, spec))


# Logs outlive their setting, a role's id is random, and a tag edit leaves a managed group's template version.
INCIDENTAL = ("LogGroups", "clusterwright-role-id", "launchTemplate")
# EKS leaves these out until they have been set once.
DEFAULTS = [
    ("zonalShiftConfig", {"enabled": False}),
    ("controlPlaneScalingConfig", {"tier": "standard"}),
    ("nodeRepairConfig", {"enabled": False}),
    ("remoteNetworkConfig", {"remoteNodeNetworks": [], "remotePodNetworks": []}),
    ("computeConfig", {"enabled": False}),
    ("storageConfig", {"blockStorage": {"enabled": False}}),
]


def comparable(value):
    if isinstance(value, dict):
        if "Latest" in value and "eks:nodegroup-name" in str(value["Tags"]):
            value["Latest"].pop("TagSpecifications")  # EKS's own copy of a template changes only in a roll.
        return {
            key: comparable(item)
            for key, item in value.items()
            if key not in INCIDENTAL and (key, item) not in DEFAULTS
        }
    return sorted(map(comparable, value), key=as_text) if isinstance(value, list) else value


@cache
def converges(seed):
    chance = random.Random(seed)
    first, second = any_file(chance), any_file(chance)
    with start_cloud(scale=0.02) as cloud:
        obj = Rig(cloud).add(first).converge(400).edit(second)
        obj.run()
        if obj.outcome.approval:
            obj.approve()
        obj.settle(400)
        assert all(node["ready"] for node in nodes(cloud))
        if not obj.holds("Synced"):
            assert FIELD.search(obj.message), obj.message
            print(f"Seed {seed} is refused: {obj.message}")
            return False
        edited = comparable(cloud.inventory())
    with start_cloud(scale=0.02) as cloud:
        Rig(cloud).add(second).converge(400)
        assert_same(edited, comparable(cloud.inventory()))
    return True


def test_an_edit_ends_where_a_fresh_creation_does():
    assert converges(SEEDS[0])


@pytest.mark.soak
@pytest.mark.parametrize("seed", SEEDS[1:])
def test_an_edit_converges_or_is_refused_by_name(seed):
    converges(seed)


@pytest.mark.soak
def test_four_edits_in_five_converge():
    assert sum(map(converges, SEEDS)) >= 0.8 * len(SEEDS)
