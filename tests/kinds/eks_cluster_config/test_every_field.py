"""Every leaf of the spec outside the node groups reaches AWS, on create and on update.

Each story creates a cluster from one file, edits it into another, and holds AWS against both.
"""

import json
import re

import pytest
import yaml

from clusterwright.kinds.eks_cluster_config.model import Parameters
from tests.kinds.eks_cluster_config.audit import PROVIDER_TEXTS, WELL_KNOWN, Audit
from tests.support import ROOT
from tests.support.eks import (
    ACCOUNT,
    DOCUMENT,
    UsersVpc,
    assert_rests,
    assert_same,
    cluster,
    exported,
    nodes,
    policy,
    role,
    without_logs,
)
from tests.support.leaves import leaves_set_by, spec_leaves
from tests.support.objects import merged
from tests.support.rig import Rig

MANAGED = "arn:aws:iam::aws:policy/"
ACCESS = "arn:aws:eks::aws:cluster-access-policy/"
KEY = f"arn:aws:kms:us-east-1:{ACCOUNT}:key/00000000-0000-0000-0000-000000000000"
OTHER_DOCUMENT = DOCUMENT | {"Statement": [{"Effect": "Allow", "Action": "sqs:SendMessage", "Resource": "*"}]}
# The schema accepts only what would happen without them.
DEFAULT_ONLY = {
    "iam.vpcResourceControllerPolicy",
    "kubernetesNetworkConfig.ipFamily",
    "metadata.forceUpdateVersion",
    "vpc.manageSharedNodeSecurityGroupRules",
}


def own_network(cloud):
    boundaries = policy(cloud, "first"), policy(cloud, "second")

    def file(later):
        def pick(first, second):
            return second if later else first

        boundary, document, tags = boundaries[later], pick(DOCUMENT, OTHER_DOCUMENT), {"step": pick("1", "2")}
        arns = [MANAGED + pick("AmazonS3ReadOnlyAccess", "AmazonSQSReadOnlyAccess")]
        known = {name: index % 2 == later for index, name in enumerate(WELL_KNOWN)}
        web = {"attachPolicy": document, "attachPolicyARNs": arns, "permissionsBoundary": boundary}
        web |= {"wellKnownPolicies": known, "tags": tags}
        pod = {"permissionPolicy": document, "permissionPolicyARNs": arns, "permissionsBoundaryARN": boundary}
        pod |= {"permissionPolicyName": pick("one", "two"), "wellKnownPolicies": known, "tags": tags}
        scope = pick({"type": "cluster"}, {"type": "namespace", "namespaces": ["dev-*"]})
        return {
            "metadata": {"version": pick("1.35", "1.36"), "tags": {pick("old", "new"): "x"}},
            "availabilityZones": ["us-east-1c", "us-east-1a"],
            "vpc": {
                "cidr": "10.8.0.0/20",
                "nat": {"gateway": pick("HighlyAvailable", "Single")},
                "autoAllocateIPv6": later,
                "hostnameType": pick("resource-name", "ip-name"),
                "clusterEndpoints": {"publicAccess": True, "privateAccess": True},
                "publicAccessCIDRs": [pick("203.0.113.0/24", "198.51.100.0/24")],
                "extraCIDRs": [pick("10.1.0.0/16", "10.2.0.0/16")],
                "controlPlaneOnPrivateSubnets": not later,
            },
            "kubernetesNetworkConfig": {"serviceIPv4CIDR": "172.16.0.0/20"},
            "cloudWatch": {
                "clusterLogging": {"enableTypes": [pick("api", "audit")], "logRetentionInDays": pick(7, 30)}
            },
            "remoteNetworkConfig": {
                "remoteNodeNetworks": [{"cidrs": ["10.80.0.0/24", pick("10.79.0.0/24", "10.81.0.0/24")]}],
                "remotePodNetworks": pick([{"cidrs": ["10.90.0.0/16"]}], None),
                "iam": {"provider": "SSM"},
            },
            "secretsEncryption": pick(None, {"keyARN": KEY}),
            "upgradePolicy": {"supportType": pick("STANDARD", "EXTENDED")},
            "zonalShiftConfig": {"enabled": not later},
            "controlPlaneScalingConfig": {"tier": pick("tier-xl", "standard")},
            "autoModeConfig": {
                "enabled": True,
                "nodePools": pick(["system"], ["general-purpose", "system"]),
                "permissionsBoundaryARN": boundary,
            },
            "accessConfig": {
                "authenticationMode": pick("API_AND_CONFIG_MAP", "API"),
                "bootstrapClusterCreatorAdminPermissions": True,
                "accessEntries": [
                    {
                        "principalARN": "arn:aws:iam::210987654321:role/auditor",
                        "kubernetesGroups": [pick("a", "b")],
                        "kubernetesUsername": pick("ann", "bob"),
                        "accessPolicies": [
                            {
                                "policyARN": ACCESS + pick("AmazonEKSAdminPolicy", "AmazonEKSViewPolicy"),
                                "accessScope": scope,
                            }
                        ],
                    },
                ],
            },
            "identityProviders": [
                {"type": "oidc", "name": "staff", "issuerURL": pick("https://a.example", "https://b.example")}
                | {name: pick("x", "y") + name for name in PROVIDER_TEXTS}
                | {"requiredClaims": tags, "tags": tags}
            ],
            "iam": {
                "serviceRolePermissionsBoundary": boundary,
                "fargatePodExecutionRolePermissionsBoundary": boundary,
                "withOIDC": True,
                "serviceAccounts": [
                    web
                    | {
                        "metadata": {"name": "app", "namespace": "shop", "labels": tags, "annotations": tags},
                        "roleName": pick("app-1", "app-2"),
                    },
                    {"metadata": {"name": "bare"}, "attachPolicy": document, "roleOnly": later},
                ],
                "podIdentityAssociations": [
                    pod
                    | {
                        "namespace": "jobs",
                        "serviceAccountName": "job",
                        "createServiceAccount": not later,
                        "roleName": pick("job-1", "job-2"),
                        "targetRoleARN": f"arn:aws:iam::210987654321:role/{pick('a', 'b')}",
                        "disableSessionTags": True,
                        "policy": json.dumps(document),
                    }
                ],
            },
            "addons": [
                web
                | {
                    "name": "aws-efs-csi-driver",
                    "version": pick("v1.15.0", "v1.16.3-eksbuild.2"),
                    "configurationValues": pick('{"replicas": 1}', "replicas: 2"),
                    "resolveConflicts": pick("overwrite", "preserve"),
                },
                {
                    "name": "aws-ebs-csi-driver",
                    "podIdentityAssociations": [
                        pod
                        | {
                            "namespace": "kube-system",
                            "serviceAccountName": "ebs-csi-controller-sa",
                            "roleName": pick("ebs-1", "ebs-2"),
                        }
                    ],
                },
            ],
            "fargateProfiles": [
                {"name": "kept", "selectors": [{"namespace": "kube-system"}], "tags": tags},
                {"name": pick("a", "b"), "selectors": [{"namespace": pick("a", "b"), "labels": tags}]},
            ],
        }

    return file(False), file(True)


def users_network(cloud):
    vpc = UsersVpc(cloud)
    groups = [vpc.group(name) for name in "abcde"]
    pods = [role(cloud, f"pods-{name}", "pods.eks") for name in "ab"]
    fargate = [role(cloud, f"fargate-{name}", "eks-fargate-pods") for name in "ab"]
    auto = [
        "AmazonEKS" + name + "Policy"
        for name in ("Cluster", "Compute", "BlockStorage", "LoadBalancing", "Networking")
    ]
    service, auto_nodes, node = role(cloud, "service", "eks", auto), role(cloud, "auto"), role(cloud, "node")
    hybrid = role(cloud, "hybrid", "ssm")

    def file(later):
        def pick(first, second):
            return second if later else first

        subnets = {
            "public": {
                "us-east-1a": {"id": vpc.public[0]},
                "b": {"az": "us-east-1b", "cidr": "192.168.96.0/19"},
            },
            "private": {"a": {"id": vpc.private[0], "az": "us-east-1a"}, "b": {"cidr": "192.168.64.0/19"}},
        }
        efs = {"serviceAccountName": "efs-csi-controller-sa", "roleARN": pods[later]}
        return {
            "vpc": {
                "id": vpc.id,
                "subnets": subnets,
                "controlPlaneSubnetIDs": pick(vpc.private[:2], vpc.public[:2]),
                "securityGroup": groups[later],
                "controlPlaneSecurityGroupIDs": groups[2 : 3 - later],
                "sharedNodeSecurityGroup": groups[3 + later],
                "clusterEndpoints": {"publicAccess": True},
            },
            "privateCluster": {
                "enabled": True,
                "skipEndpointCreation": later,
                "additionalEndpointServices": pick(["logs"], None),
            },
            "remoteNetworkConfig": pick(
                {"remoteNodeNetworks": [{"cidrs": ["10.80.0.0/24"]}], "iam": {"roleARN": hybrid}}, None
            ),
            "autoModeConfig": pick(None, {"enabled": True, "nodeRoleARN": auto_nodes}),
            "accessConfig": {
                "accessEntries": [{"principalARN": node, "type": pick("EC2_LINUX", "STANDARD")}]
            },
            "iam": {
                "serviceRoleARN": service,
                "fargatePodExecutionRoleARN": fargate[0],
                "withOIDC": True,
                "serviceAccounts": [{"metadata": {"name": "app"}, "attachRoleARN": pods[later]}],
                "podIdentityAssociations": [
                    {"namespace": "default", "serviceAccountName": "job", "roleARN": pods[later]}
                ],
            },
            "addonsConfig": {"disableDefaultAddons": not later, "autoApplyPodIdentityAssociations": later},
            "addons": [
                {"name": "eks-pod-identity-agent"},
                {"name": "aws-ebs-csi-driver", "useDefaultPodIdentityAssociations": not later},
                {"name": "aws-efs-csi-driver", "podIdentityAssociations": [efs]},
                {"name": "adot", "serviceAccountRoleARN": pods[later]},
            ],
            "fargateProfiles": [
                {"name": "plain", "selectors": [{"namespace": "a"}]},
                {
                    "name": pick("a", "b"),
                    "selectors": [{"namespace": "b"}],
                    "subnets": [vpc.private[later]],
                    "podExecutionRoleARN": fargate[1],
                },
            ],
        }

    return file(False), file(True)


STORIES = [own_network, users_network]


@pytest.mark.parametrize("story", STORIES)
def test_each_value_reaches_aws_on_create_and_on_update(story, rig, cloud):
    first, second = (cluster(spec=spec) for spec in story(cloud))
    before = cloud.inventory()
    obj = rig.create(first)
    Audit(cloud, first["spec"]["forProvider"]).run()
    assert Rig(cloud).add(exported(rig, "shop")).plan() == []
    if obj.edit(second).run().approval:
        obj.approve()
    obj.converge(300)
    Audit(cloud, second["spec"]["forProvider"]).run()
    assert_rests(obj, cloud)
    obj.delete()
    assert_same(without_logs(cloud.inventory()), without_logs(before))


def test_the_stories_set_every_leaf_that_is_not_refused(cloud):
    schema = Parameters.model_json_schema()

    def accepted(leaf):
        node = schema
        for name in leaf.split("."):
            if (field := node["properties"].get(name.rstrip("[]{}"))) is None:
                return False
            named = re.search(r'"#/\$defs/(\w+)"', json.dumps(field))
            node = schema["$defs"][named[1]] if named else None
        return True

    leaves = {
        leaf for leaf in spec_leaves("eksclusterconfigs") if "odeGroups[]" not in leaf and accepted(leaf)
    }
    files = [merged(cluster(), {"spec": {"forProvider": spec}}) for story in STORIES for spec in story(cloud)]
    covered = {leaf for file in files for leaf in leaves_set_by(file["spec"]["forProvider"], leaves)}
    assert leaves - covered == DEFAULT_ONLY


@pytest.mark.parametrize("name", ["eks-cluster-config", "eks-cluster-config-private"])
def test_our_examples_work(name, rig, cloud):
    wanted = yaml.safe_load((ROOT / "examples" / f"{name}.yaml").read_text())
    before, metadata = cloud.inventory(), wanted["spec"]["forProvider"]["metadata"]
    obj = rig.create(wanted)
    assert [node["ready"] for node in nodes(cloud, metadata["name"], metadata["region"])] == [True, True]
    obj.delete()
    assert_same(without_logs(cloud.inventory()), without_logs(before))
