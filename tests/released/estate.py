"""The manifests that a release is recorded with: every kind, and every image family."""

import yaml

from tests.support import ROOT
from tests.support.eks import DOCUMENT, PUBLIC_KEY, cluster
from tests.support.msk import SUBNETS
from tests.support.msk import cluster as kafka
from tests.support.objects import edited

EXAMPLES = [
    "msk-configuration",
    "msk-cluster",
    "aws-cluster",
    "hub-feature",
    "hub-feature-ingress",
    "hub-feature-policy-controller",
]
FAMILIES = {
    "al2023": "AmazonLinux2023",
    "al2": "AmazonLinux2",
    "rocket": "Bottlerocket",
    "ubuntu": "Ubuntu2204",
    "windows": "WindowsServer2022CoreContainer",
}
ZONES = ["us-east-1a", "us-east-1b"]
HAND_MADE = "inherited"


def group(name, family, *, managed):
    boot = {"maxPodsPerNode": 50, "preBootstrapCommands": ["echo one\n\necho two"]}
    if family == "Bottlerocket":
        boot = {"maxPodsPerNode": 50, "bottlerocket": {"settings": {"motd": "hello"}}}
    elif family.startswith("Windows") and managed:
        del boot["maxPodsPerNode"]
    elif not (managed or family.startswith("Windows")):
        boot["kubeletExtraConfig"] = {"kubeReserved": {"cpu": "300m"}}
    return {
        "name": f"managed-{name}" if managed else name,
        "amiFamily": family,
        "desiredCapacity": 1,
        "labels": {"family": name},
        "taints": [{"key": "family", "value": name, "effect": "PreferNoSchedule"}],
        **boot,
    }


def nodes_cluster():
    own, managed = (
        [group(name, family, managed=managed) for name, family in FAMILIES.items()]
        for managed in (False, True)
    )
    own[0] |= {"ssh": {"publicKey": PUBLIC_KEY}, "privateNetworking": True}
    managed[0] |= {"propagateASGTags": True, "iam": {"withAddonPolicies": {"autoScaler": True}}}
    spec = {
        "metadata": {"version": "1.32", "tags": {"team": "shop"}},
        "availabilityZones": ZONES,
        "nodeGroups": own,
        "managedNodeGroups": managed,
        "iam": {
            "withOIDC": True,
            "serviceAccounts": [{"metadata": {"name": "app", "namespace": "shop"}, "attachPolicy": DOCUMENT}],
            "podIdentityAssociations": [
                {"namespace": "shop", "serviceAccountName": "worker", "permissionPolicy": DOCUMENT}
            ],
        },
        "addons": [{"name": "eks-pod-identity-agent"}, {"name": "aws-ebs-csi-driver"}],
        "accessConfig": {"accessEntries": [{"principalARN": "arn:aws:iam::123456789012:user/outsider"}]},
        "identityProviders": [
            {"name": "staff", "type": "oidc", "issuerURL": "https://id.example.com", "clientID": "kubectl"}
        ],
        "cloudWatch": {"clusterLogging": {"enableTypes": ["audit"], "logRetentionInDays": 30}},
        "vpc": {"extraCIDRs": ["10.9.0.0/16"]},
    }
    return cluster("shop", spec, writeConnectionSecretToRef={"namespace": "default", "name": "shop"})


def private_cluster():
    spec = {
        "availabilityZones": ZONES,
        "privateCluster": {"enabled": True},
        "vpc": {"clusterEndpoints": {"publicAccess": True}, "publicAccessCIDRs": ["203.0.113.0/24"]},
        "autoModeConfig": {"enabled": True},
        "fargateProfiles": [{"name": "jobs", "selectors": [{"namespace": "jobs"}]}],
    }
    return cluster("ledger", spec)


def adopted_cluster():
    spec = {"metadata": {"tags": {"team": "old"}}, "iam": {"withOIDC": True}}
    spec["iam"]["serviceAccounts"] = [{"metadata": {"name": "reports"}, "attachPolicy": DOCUMENT}]
    return cluster(HAND_MADE, spec, annotations={"crossplane.io/external-name": HAND_MADE})


def manifests():
    examples = [yaml.safe_load((ROOT / "examples" / f"{name}.yaml").read_bytes()) for name in EXAMPLES]
    grant = {
        "effect": "Allow",
        "action": ["kafka:GetBootstrapBrokers"],
        "resource": ["*"],
        "principal": {"awsPrincipals": [{"awsAccountId": "111122223333"}]},
    }
    unauthenticated = edited(
        kafka("events", {"brokerNodeGroupInfo": {"clientSubnets": SUBNETS}}),
        {"clientAuthentication": None, "clusterPolicy": {"version": "2012-10-17", "statements": [grant]}},
    )
    return [*examples, unauthenticated, nodes_cluster(), private_cluster(), adopted_cluster()]
