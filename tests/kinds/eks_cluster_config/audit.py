"""Holds AWS against a file, with reads of its own."""

import json
import re

from clusterwright.engine.documents import dig
from tests.support.eks import described

# Something that only this ready-made policy gives.
WELL_KNOWN = {
    "autoScaler": "autoscaling:SetDesiredCapacity",
    "awsLoadBalancerController": "elasticloadbalancing:CreateLoadBalancer",
    "certManager": "route53:GetChange",
    "ebsCSIController": "AmazonEBSCSIDriverPolicy",
    "efsCSIController": "(elasticfilesystem:|AmazonEFSCSIDriverPolicy)",
    "externalDNS": "route53:ListTagsForResource",
    "imageBuilder": "AmazonEC2ContainerRegistryPowerUser",
}
PROVIDER_TEXTS = ("clientID", "usernameClaim", "usernamePrefix", "groupsClaim", "groupsPrefix")
CLUSTER_FIELDS = {
    "metadata.version": "version",
    "vpc.id": "resourcesVpcConfig.vpcId",
    "vpc.clusterEndpoints.publicAccess": "resourcesVpcConfig.endpointPublicAccess",
    "vpc.clusterEndpoints.privateAccess": "resourcesVpcConfig.endpointPrivateAccess",
    "vpc.publicAccessCIDRs": "resourcesVpcConfig.publicAccessCidrs",
    "vpc.controlPlaneSubnetIDs": "resourcesVpcConfig.subnetIds",
    "kubernetesNetworkConfig.serviceIPv4CIDR": "kubernetesNetworkConfig.serviceIpv4Cidr",
    "iam.serviceRoleARN": "roleArn",
    "autoModeConfig.enabled": "computeConfig.enabled",
    "autoModeConfig.nodePools": "computeConfig.nodePools",
    "autoModeConfig.nodeRoleARN": "computeConfig.nodeRoleArn",
} | {
    path: path
    for path in (
        "upgradePolicy.supportType",
        "zonalShiftConfig.enabled",
        "controlPlaneScalingConfig.tier",
        "accessConfig.authenticationMode",
    )
}


class Audit:
    def __init__(self, cloud, spec):
        self.cloud, self.spec, self.live = cloud, spec, described(cloud)
        self.eks, self.ec2, self.iam = map(cloud.aws, ("eks", "ec2", "iam"))
        self.in_vpc = [{"Name": "vpc-id", "Values": [self.live["resourcesVpcConfig"]["vpcId"]]}]

    def run(self):
        self.control_plane()
        self.users_network() if dig(self.spec, "vpc.id") else self.own_network()
        self.access()
        self.hybrid_nodes()
        self.workloads()
        self.addons()
        self.fargate()

    def control_plane(self):
        spec, live = self.spec, self.live
        for path, api in CLUSTER_FIELDS.items():
            if (wanted := dig(spec, path)) is not None:
                found = dig(live, api)
                assert sorted(found) == sorted(wanted) if isinstance(wanted, list) else found == wanted, path
        assert {key: value for key, value in live["tags"].items() if "clusterwright" not in key} == spec[
            "metadata"
        ].get("tags", {})
        assert [each["provider"]["keyArn"] for each in live.get("encryptionConfig", ())] == [
            *spec.get("secretsEncryption", {}).values()
        ]
        if logging := dig(spec, "cloudWatch.clusterLogging"):
            assert {"types": logging["enableTypes"], "enabled": True} in live["logging"]["clusterLogging"]
            [group] = self.cloud.aws("logs").describe_log_groups()["logGroups"]
            assert group["retentionInDays"] == logging["logRetentionInDays"]
        assert self.boundary(live["roleArn"]) == spec["iam"].get("serviceRolePermissionsBoundary")
        if "autoModeConfig" in spec:
            assert self.boundary(live["computeConfig"]["nodeRoleArn"]) == spec["autoModeConfig"].get(
                "permissionsBoundaryARN"
            )

    def own_network(self):
        wanted, config = self.spec["vpc"], self.live["resourcesVpcConfig"]
        subnets = sorted(
            self.ec2.describe_subnets(Filters=self.in_vpc)["Subnets"], key=lambda each: each["CidrBlock"]
        )
        assert [each["CidrBlock"] for each in subnets] == [f"10.8.{third}.0/23" for third in (0, 2, 4, 6)]
        assert [each["AvailabilityZone"] for each in subnets] == self.spec["availabilityZones"] * 2
        assert {bool(each.get("Ipv6CidrBlockAssociationSet")) for each in subnets} == {
            wanted["autoAllocateIPv6"]
        }
        assert {each["PrivateDnsNameOptionsOnLaunch"]["HostnameType"] for each in subnets} == {
            wanted["hostnameType"]
        }
        used = subnets[2:] if wanted["controlPlaneOnPrivateSubnets"] else subnets
        assert set(config["subnetIds"]) == {each["SubnetId"] for each in used}
        assert len(self.ec2.describe_addresses()["Addresses"]) == 1 + (wanted["nat"]["gateway"] != "Single")
        [rule] = self.rules(*config["securityGroupIds"])
        remote = [self.remote(self.spec, name) for name in ("Node", "Pod")]
        admitted = {each["CidrIp"] for each in rule["IpRanges"]}
        assert (rule["ToPort"], admitted) == (443, set(wanted["extraCIDRs"]).union(*remote))

    def users_network(self):
        wanted, config, private = (
            self.spec["vpc"],
            self.live["resourcesVpcConfig"],
            self.spec["privateCluster"],
        )
        assert set(config["securityGroupIds"]) == {
            wanted["securityGroup"],
            *wanted["controlPlaneSecurityGroupIDs"],
        }
        peers = {
            pair["GroupId"]
            for rule in self.rules(config["clusterSecurityGroupId"])
            for pair in rule["UserIdGroupPairs"]
        }
        assert peers == {config["clusterSecurityGroupId"], wanted["sharedNodeSecurityGroup"]}
        assert config["endpointPrivateAccess"]
        endpoints = self.ec2.describe_vpc_endpoints(Filters=self.in_vpc)["VpcEndpoints"]
        served = {
            each["ServiceName"].split(".", 3)[3] for each in endpoints if each["State"].lower() == "available"
        }
        usual = {
            "ec2",
            "ecr.api",
            "ecr.dkr",
            "s3",
            "sts",
            "eks-auth",
            *private.get("additionalEndpointServices", ()),
        }
        assert served == (set() if private["skipEndpointCreation"] else usual)

    def access(self):
        for wanted in self.spec["accessConfig"]["accessEntries"]:
            names = {"clusterName": "shop", "principalArn": wanted["principalARN"]}
            entry = self.eks.describe_access_entry(**names)["accessEntry"]
            assert entry["type"] == wanted.get("type", "STANDARD")
            if "kubernetesGroups" in wanted:
                assert (entry["kubernetesGroups"], entry["username"]) == (
                    wanted["kubernetesGroups"],
                    wanted["kubernetesUsername"],
                )
                [found], [given] = (
                    self.eks.list_associated_access_policies(**names)["associatedAccessPolicies"],
                    wanted["accessPolicies"],
                )
                assert found["policyArn"] == given["policyARN"]
                assert given["accessScope"].items() <= found["accessScope"].items()
        for wanted in self.spec.get("identityProviders", ()):
            named = {"type": "oidc", "name": wanted["name"]}
            reply = self.eks.describe_identity_provider_config(
                clusterName="shop", identityProviderConfig=named
            )
            found = {key.lower(): value for key, value in reply["identityProviderConfig"]["oidc"].items()}
            for name in (*PROVIDER_TEXTS, "issuerURL", "requiredClaims"):
                assert found[name.lower()] == wanted[name]
            assert wanted["tags"].items() <= found["tags"].items()

    def hybrid_nodes(self):
        for name in ("Node", "Pod"):
            assert self.remote(self.live, name) == self.remote(self.spec, name)
        entries = [
            self.eks.describe_access_entry(clusterName="shop", principalArn=arn)["accessEntry"]
            for arn in self.eks.list_access_entries(clusterName="shop")["accessEntries"]
        ]
        roles = [each["principalArn"] for each in entries if each["type"] == "HYBRID_LINUX"]
        assert len(roles) == ("remoteNetworkConfig" in self.spec)
        for arn in roles:
            given = dig(self.spec, "remoteNetworkConfig.iam.roleARN")
            assert arn == given if given else "ssm:DeregisterManagedInstance" in self.rights(arn)

    def remote(self, holder, name):
        networks = dig(holder, f"remoteNetworkConfig.remote{name}Networks") or ()
        return {cidr for each in networks for cidr in each["cidrs"]}

    def workloads(self):
        listed = self.cloud.get("/eks/objects", cluster="shop", resource="serviceaccounts")
        accounts = {
            (each["metadata"]["namespace"], each["metadata"]["name"]): each["metadata"] for each in listed
        }
        for wanted in self.spec["iam"]["serviceAccounts"]:
            metadata = wanted["metadata"]
            found = accounts.get(key := (metadata.get("namespace", "default"), metadata["name"]))
            assert (found is None) == wanted.get("roleOnly", False)
            if found:
                for kind in ("labels", "annotations"):
                    assert metadata.get(kind, {}).items() <= found[kind].items()
                arn = found["annotations"]["eks.amazonaws.com/role-arn"]
                self.role(arn, wanted, trusts="system:serviceaccount:" + ":".join(key))
        for wanted in self.spec["iam"]["podIdentityAssociations"]:
            found = self.association(wanted["serviceAccountName"])
            assert found["namespace"] == wanted["namespace"]
            self.role(found["roleArn"], wanted, trusts="pods.eks.amazonaws.com")
            assert (found.get("targetRoleArn"), found.get("policy")) == (
                wanted.get("targetRoleARN"),
                wanted.get("policy"),
            )
            assert found["disableSessionTags"] == wanted.get("disableSessionTags", False)
            assert ((wanted["namespace"], "job") in accounts) == wanted.get("createServiceAccount", False)

    def addons(self):
        config, listed = self.spec.get("addonsConfig", {}), {each["name"] for each in self.spec["addons"]}
        defaults = set() if config.get("disableDefaultAddons") else {"vpc-cni", "kube-proxy", "coredns"}
        assert set(self.eks.list_addons(clusterName="shop")["addons"]) == listed | defaults
        if config.get("autoApplyPodIdentityAssociations"):
            assert "AmazonEKS_CNI_Policy" in self.rights(self.association("aws-node")["roleArn"])
        for wanted in self.spec["addons"]:
            found = self.eks.describe_addon(clusterName="shop", addonName=wanted["name"])["addon"]
            assert found["addonVersion"].startswith(wanted.get("version", ""))
            assert found.get("configurationValues") == wanted.get("configurationValues")
            assert wanted.get("tags", {}).items() <= found["tags"].items()
            if "attachPolicy" in wanted or "serviceAccountRoleARN" in wanted:
                self.role(
                    found["serviceAccountRoleArn"], wanted | {"tags": {}}, trusts="efs-csi-controller-sa"
                )
            for identity in wanted.get("podIdentityAssociations", ()):
                self.role(
                    self.association(identity["serviceAccountName"])["roleArn"], identity, trusts="pods.eks"
                )
            if wanted.get("useDefaultPodIdentityAssociations"):
                assert "EBSCSIDriver" in self.rights(self.association("ebs-csi-controller-sa")["roleArn"])

    def fargate(self):
        iam, profiles = self.spec["iam"], self.spec["fargateProfiles"]
        assert set(self.eks.list_fargate_profiles(clusterName="shop")["fargateProfileNames"]) == {
            each["name"] for each in profiles
        }
        for wanted in profiles:
            found = self.eks.describe_fargate_profile(clusterName="shop", fargateProfileName=wanted["name"])[
                "fargateProfile"
            ]
            assert wanted["selectors"][0].items() <= found["selectors"][0].items()
            assert wanted.get("tags", {}).items() <= found["tags"].items()
            assert len(found["subnets"]) == 2 or found["subnets"] == wanted["subnets"]
            assert found["subnets"] == wanted.get("subnets", found["subnets"])
            arn = found["podExecutionRoleArn"]
            assert arn == wanted.get("podExecutionRoleARN", iam.get("fargatePodExecutionRoleARN", arn))
            assert self.boundary(arn) == iam.get("fargatePodExecutionRolePermissionsBoundary")

    def role(self, arn, wanted, trusts):
        if (
            given := wanted.get("attachRoleARN")
            or wanted.get("roleARN")
            or wanted.get("serviceAccountRoleARN")
        ):
            assert arn == given
            return
        found, rights = self.iam.get_role(RoleName=arn.split("/")[1])["Role"], self.rights(arn)
        assert found["RoleName"] == wanted.get("roleName", found["RoleName"])
        assert trusts in json.dumps(found["AssumeRolePolicyDocument"])
        assert self.boundary(arn) == (
            wanted.get("permissionsBoundary") or wanted.get("permissionsBoundaryARN")
        )
        assert wanted.get("tags", {}).items() <= {tag["Key"]: tag["Value"] for tag in found["Tags"]}.items()
        asked = json.dumps(wanted)
        for text in ("s3:GetObject", "sqs:SendMessage", "AmazonS3ReadOnlyAccess", "AmazonSQSReadOnlyAccess"):
            assert (text in rights) == (text in asked), text
        assert f'"{wanted.get("permissionPolicyName", "Version")}"' in rights
        assert wanted.get("targetRoleARN", "") in rights
        for name, text in WELL_KNOWN.items():
            assert bool(re.search(text, rights)) == wanted.get("wellKnownPolicies", {}).get(name, False), name

    def rights(self, arn):
        name = arn.split("/")[1]
        inline = {
            each: self.iam.get_role_policy(RoleName=name, PolicyName=each)["PolicyDocument"]
            for each in self.iam.list_role_policies(RoleName=name)["PolicyNames"]
        }
        return json.dumps([inline, self.iam.list_attached_role_policies(RoleName=name)["AttachedPolicies"]])

    def boundary(self, arn):
        return dig(
            self.iam.get_role(RoleName=arn.split("/")[1]), "Role.PermissionsBoundary.PermissionsBoundaryArn"
        )

    def rules(self, group):
        return self.ec2.describe_security_groups(GroupIds=[group])["SecurityGroups"][0]["IpPermissions"]

    def association(self, account):
        listed = self.eks.list_pod_identity_associations(clusterName="shop")["associations"]
        [name] = [each["associationId"] for each in listed if each["serviceAccount"] == account]
        return self.eks.describe_pod_identity_association(clusterName="shop", associationId=name)[
            "association"
        ]
