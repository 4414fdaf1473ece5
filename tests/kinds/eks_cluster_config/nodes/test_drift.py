"""Changes that someone makes to a group's parts in AWS."""

from tests.kinds.eks_cluster_config.nodes.support import (
    CLUSTER_TAG,
    NAME,
    PUBLIC_KEY,
    cluster,
    tags_of,
)


def test_drift_in_each_part_is_repaired(rig, cloud, account):
    metrics = [{"granularity": "1Minute", "metrics": ["GroupMinSize"]}]
    own = {"name": "own", "ssh": {"publicKey": PUBLIC_KEY}, "asgMetricsCollection": metrics}
    obj = rig.create(cluster([own], [{"name": "eks", "labels": {"a": "1"}}]))
    before, nodes = cloud.inventory(), account.instance_ids()
    group, role, template = account.scaling_group("own"), account.role("own"), account.template("own")
    named = {"AutoScalingGroupName": group["AutoScalingGroupName"]}
    template_id = group["LaunchTemplate"]["LaunchTemplateId"]

    account.ec2.create_launch_template_version(
        LaunchTemplateId=template_id, SourceVersion="1", LaunchTemplateData={"InstanceType": "t3.nano"}
    )
    account.autoscaling.update_auto_scaling_group(
        **named,
        MaxSize=9,
        LaunchTemplate={"LaunchTemplateId": template_id, "Version": "2"},
        VPCZoneIdentifier=account.nodes("own")[0]["subnet"],
    )
    account.autoscaling.disable_metrics_collection(**named)
    tag = {"ResourceId": group["AutoScalingGroupName"], "ResourceType": "auto-scaling-group"}
    account.autoscaling.create_or_update_tags(
        Tags=[tag | {"Key": CLUSTER_TAG, "Value": "owned", "PropagateAtLaunch": False}]
    )
    account.ec2.delete_key_pair(KeyName=template["KeyName"])
    local = next(each for each in account.security_groups("own") if CLUSTER_TAG in tags_of(each))
    account.ec2.revoke_security_group_ingress(GroupId=local["GroupId"], IpPermissions=local["IpPermissions"])
    account.ec2.delete_tags(Resources=[local["GroupId"]], Tags=[{"Key": CLUSTER_TAG}])
    account.iam.detach_role_policy(
        RoleName=role["RoleName"], PolicyArn="arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy"
    )
    profile = template["IamInstanceProfile"]["Arn"].rpartition("/")[2]
    account.iam.remove_role_from_instance_profile(InstanceProfileName=profile, RoleName=role["RoleName"])
    account.eks.delete_access_entry(clusterName=NAME, principalArn=role["Arn"])
    account.eks.update_nodegroup_config(
        clusterName=NAME, nodegroupName="eks", labels={"removeLabels": ["a"]}, scalingConfig={"maxSize": 9}
    )
    obj.until(
        lambda: (
            obj.holds("Synced")
            and account.managed("eks")["status"] == "ACTIVE"
            and any(call.operation == "UpdateNodegroupConfig" for call in cloud.writes())
        )
    ).converge()
    account.ec2.delete_launch_template_versions(LaunchTemplateId=template_id, Versions=["2"])
    assert cloud.inventory() == before
    assert account.instance_ids() == nodes

    account.autoscaling.delete_auto_scaling_group(**named, ForceDelete=True)
    account.ec2.delete_launch_template(LaunchTemplateId=template_id)
    account.eks.delete_nodegroup(clusterName=NAME, nodegroupName="eks")
    obj.until(lambda: obj.holds("Synced") and len(account.instance_ids() - nodes) == 2)
    assert [node["ready"] for node in account.nodes()] == [True, True]
