"""Changes that someone makes in AWS."""

import json

from tests.kinds.eks_cluster_config.support import WORKLOADS
from tests.support.eks import DOCUMENT, assert_same, cluster

LOGS = {"cloudWatch": {"clusterLogging": {"enableTypes": ["api"]}}}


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
