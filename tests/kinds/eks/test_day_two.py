"""Upgrades, the network's edits, drift and pruning."""

import json
from collections import Counter

from tests.support.eks import DOCUMENT, assert_rests, assert_same, cluster, described, nodes, operations
from tests.support.objects import edited

GROUPS = {
    "nodeGroups": [{"name": "batch", "desiredCapacity": 1}],
    "managedNodeGroups": [{"name": "web", "desiredCapacity": 1}],
}
LOGS = {"cloudWatch": {"clusterLogging": {"enableTypes": ["api"]}}}
# What AWS can tell only of one thing at a time. EKS has no list with details either.
UNLISTED = {"DescribeVpcAttribute", "GetInstanceProfile", "GetOpenIDConnectProvider", "ListTagsForResource"}
WORKLOADS = {
    "iam": {
        "withOIDC": True,
        "serviceAccounts": [{"metadata": {"name": "app", "namespace": "shop"}, "attachPolicy": DOCUMENT}],
        "podIdentityAssociations": [
            {"namespace": "shop", "serviceAccountName": "job", "permissionPolicy": DOCUMENT}
        ],
    },
    "addons": [{"name": "eks-pod-identity-agent"}, {"name": "aws-ebs-csi-driver"}],
    "fargateProfiles": [{"name": "jobs", "selectors": [{"namespace": "jobs"}]}],
    "accessConfig": {"accessEntries": [{"principalARN": "arn:aws:iam::210987654321:role/a,b"}]},
    "identityProviders": [
        {"type": "oidc", "name": "staff", "issuerURL": "https://id.example", "clientID": "k8s"}
    ],
    "vpc": {"extraCIDRs": ["10.9.0.0/16"], "nat": {"gateway": "HighlyAvailable"}},
}


def version(number):
    return {"metadata": {"version": number}}


def test_an_upgrade_walks_each_version_through_all_parts_and_survives_restarts(rig, cloud):
    obj = rig.create(cluster(spec=GROUPS | version("1.33")))
    mark = cloud.mark()
    obj.edit(edited(obj.body, version("1.36")))
    steps = [step.changes[0].wanted for key, step in obj.plan() if step.fields == "metadata.version"]
    assert steps == ["1.34", "1.35", "1.36"]
    obj.until(lambda: described(cloud)["version"] == "1.34").wipe_status()
    obj.until(lambda: obj.restart().holds("Synced"), timeout=300)

    assert obj.status["atProvider"]["version"] == "1.36"
    assert {node["kubelet_version"][:5].strip("v.") for node in nodes(cloud)} == {"1.36"}
    proxy = cloud.aws("eks").describe_addon(clusterName="shop", addonName="kube-proxy")["addon"]
    assert proxy["addonVersion"].startswith("v1.36.")
    letters = {"UpdateClusterVersion": "C", "UpdateAddon": "a", "UpdateNodegroupVersion": "n"}
    order = "".join(letters.get(call.operation, "") for call in cloud.writes(mark, status=200))
    assert order == "Caaan" * 3

    mark = cloud.mark()
    assert (
        "metadata.version: a cluster is never rolled back"
        in obj.edit(edited(obj.body, version("1.35"))).stall()
    )
    obj.edit(edited(obj.body, version(None))).converge()
    assert operations(cloud, mark) == []


def test_a_failed_update_is_reported_and_holds_up_nothing_else(rig, cloud):
    obj = rig.create(cluster(spec=version("1.35")))
    cloud.post("/eks/fail-next", cluster="shop", code="InsufficientFreeAddresses", message="No room.")
    assert "InsufficientFreeAddresses: No room." in obj.edit(cluster(spec=version("1.36"))).stall()
    assert obj.holds("Ready")

    fixed = {"vpc": {"cidr": "10.0.0.0/16"}, "zonalShiftConfig": {"enabled": True}}
    obj.edit(cluster(spec=version("1.36") | fixed)).until(
        lambda: described(cloud)["version"] == "1.36"
    ).settle()
    assert "vpc.cidr: it cannot be changed" in obj.message
    assert described(cloud)["zonalShiftConfig"]["enabled"]


def test_the_nat_mode_changes_without_cutting_off_private_nodes(rig, cloud):
    ec2 = cloud.aws("ec2")
    private = {"managedNodeGroups": [{"name": "web", "privateNetworking": True}]}
    obj = rig.create(cluster(spec=private))

    def switch(mode, spec):
        def done():
            assert all(node["ready"] for node in nodes(cloud))
            return obj.holds("Synced")

        obj.edit(cluster(spec=spec | {"vpc": {"nat": {"gateway": mode}}})).until(done)
        routes = [route for table in ec2.describe_route_tables()["RouteTables"] for route in table["Routes"]]
        gateways = {route["NatGatewayId"] for route in routes if "NatGatewayId" in route}
        assert len(gateways) == len(ec2.describe_addresses()["Addresses"])
        return len(gateways)

    assert switch("HighlyAvailable", private) == 2
    assert switch("Single", private) == 1
    obj.edit(cluster()).converge()
    assert switch("Disable", {}) == 0


def test_what_leaves_the_file_leaves_the_account_even_when_status_is_lost(rig, cloud):
    obj = rig.create(cluster())
    plain = cloud.inventory()
    obj.edit(cluster(spec=WORKLOADS)).converge()
    assert_rests(obj, cloud)
    obj.edit(cluster()).wipe_status().converge()
    assert_same(cloud.inventory(), plain)
    accounts = cloud.get("/eks/objects", cluster="shop", resource="serviceaccounts")
    assert "app" not in [account["metadata"]["name"] for account in accounts]


def test_auto_mode_and_hybrid_nodes_take_their_roles_and_entries_with_them(rig, cloud):
    def access():
        entries = cloud.aws("eks").list_access_entries(clusterName="shop")["accessEntries"]
        return {*entries, *(role["Arn"] for role in cloud.aws("iam").list_roles()["Roles"])}

    obj, plain = rig.create(cluster()), access()
    remote = {"remoteNodeNetworks": [{"cidrs": ["10.80.0.0/24"]}]}
    obj.edit(cluster(spec={"autoModeConfig": {"enabled": True}, "remoteNetworkConfig": remote})).converge()
    assert len(access() - plain) == 2
    obj.edit(cluster()).converge()
    assert access() == plain


def test_drift_in_any_part_is_repaired_and_other_peoples_additions_stay(rig, cloud):
    obj = rig.create(cluster(spec=WORKLOADS | LOGS | {"metadata": {"tags": {"team": "shop"}}}))
    ec2, iam, eks, logs = map(cloud.aws, ("ec2", "iam", "eks", "logs"))
    status = obj.status["atProvider"]
    shared, [account] = status["sharedNodeSecurityGroupID"], status["serviceAccounts"]
    theirs = {"IpProtocol": "tcp", "FromPort": 80, "ToPort": 80, "IpRanges": [{"CidrIp": "10.1.0.0/16"}]}
    ec2.authorize_security_group_ingress(GroupId=shared, IpPermissions=[theirs])
    ec2.create_tags(Resources=[status["vpc"]["id"]], Tags=[{"Key": "cost", "Value": "42"}])
    before = cloud.inventory()

    ec2.modify_subnet_attribute(SubnetId=status["publicSubnetIDs"][0], MapPublicIpOnLaunch={"Value": False})
    ec2.delete_tags(Resources=status["privateSubnetIDs"], Tags=[{"Key": "kubernetes.io/role/internal-elb"}])
    own = {"IpProtocol": "-1", "UserIdGroupPairs": [{"GroupId": shared}]}
    ec2.revoke_security_group_ingress(GroupId=shared, IpPermissions=[own])
    filters = [
        {"Name": "association.subnet-id", "Values": status["privateSubnetIDs"] + status["publicSubnetIDs"]}
    ]
    for table in ec2.describe_route_tables(Filters=filters)["RouteTables"]:
        ec2.delete_route(RouteTableId=table["RouteTableId"], DestinationCidrBlock="0.0.0.0/0")
        ec2.disassociate_route_table(AssociationId=table["Associations"][0]["RouteTableAssociationId"])
    name = account["roleARN"].split("/")[1]
    iam.delete_role_policy(RoleName=name, PolicyName="attachPolicy")
    anyone = {"Effect": "Allow", "Principal": {"AWS": "*"}, "Action": "sts:AssumeRole"}
    iam.update_assume_role_policy(
        RoleName=name, PolicyDocument=json.dumps(DOCUMENT | {"Statement": [anyone]})
    )
    [provider] = iam.list_open_id_connect_providers()["OpenIDConnectProviderList"]
    iam.delete_open_id_connect_provider(OpenIDConnectProviderArn=provider["Arn"])
    eks.delete_addon(clusterName="shop", addonName="coredns")
    eks.delete_access_entry(clusterName="shop", principalArn="arn:aws:iam::210987654321:role/a,b")
    eks.delete_fargate_profile(clusterName="shop", fargateProfileName="jobs")
    eks.untag_resource(resourceArn=status["arn"], tagKeys=["clusterwright-built"])
    ec2.modify_vpc_attribute(VpcId=status["vpc"]["id"], EnableDnsHostnames={"Value": False})
    logs.untag_resource(resourceArn=obj.status["parts"]["logGroup"]["id"], tagKeys=["team"])
    mark = cloud.mark()
    obj.restart().run()  # A call of the last two seconds would be given time to show.
    repaired = {(call.service, call.operation) for call in cloud.writes(mark)}
    assert {("ec2", "ModifyVpcAttribute"), ("logs", "TagResource")} <= repaired, "No list shows these"
    obj.converge()
    assert_same(cloud.inventory(), before)


def test_a_plan_of_a_new_cluster_lists_every_part_and_writes_nothing(rig, cloud):
    obj = rig.add(cluster(spec=WORKLOADS | GROUPS))
    planned = {key for key, step in obj.plan() if step.action == "create"}
    assert cloud.writes() == []
    obj.converge()
    made = {
        message.split(": ")[0] for reason, message, _ in obj.events if reason == "CreatedExternalResource"
    }
    assert planned == made | {"securityGroups/cluster"}  # EKS makes that one.


def test_a_poll_reads_nothing_twice_and_shares_every_list_with_other_clusters(rig, cloud):
    first = rig.create(cluster("one"))
    second = rig.create(cluster("two", WORKLOADS | GROUPS | LOGS))
    first.edit(cluster("one", LOGS | {"iam": {"withOIDC": True}})).converge()
    second.run()

    def reads(since):
        return [(call.service, call.operation, str(call.params)) for call in cloud.calls(since)]

    began = cloud.mark()
    first.run()
    mark, second._polled_at = cloud.mark(), first._polled_at
    second.run(poll=False)
    assert [read for read, times in Counter(reads(began)).items() if times > 1] == []
    assert {name for service, name, _ in reads(mark) if service not in ("eks", "kubernetes")} == UNLISTED
