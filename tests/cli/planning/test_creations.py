"""What a plan says of something new."""

import json

import pytest

from clusterwright.engine.documents import dig
from clusterwright.kinds.eks_cluster_config import settings as eks_settings
from clusterwright.kinds.msk_cluster import settings as msk_settings
from clusterwright.kinds.msk_cluster.cluster import flattened
from tests.cli.support import operations
from tests.subjects import subjects
from tests.support import eks
from tests.support.msk import cluster

IAM_ONLY = {"clientAuthentication": {"sasl": {"iam": {"enabled": True}}}}
WEB = {"name": "web", "instanceType": "m6i.xlarge", "minSize": 1, "maxSize": 6}


def settings(plan, part, *choosers):
    [step] = [step for step in plan["steps"] if (step["part"], step["action"]) == (part, "create")]
    return {each["field"]: each["value"] for each in step["settings"] if each["chosenBy"] in choosers}


def lines(result):
    return [line.strip() for line in result.out.splitlines()]


@pytest.mark.parametrize("subject", subjects().values(), ids=subjects())
def test_every_kind_shows_values_in_every_format(subject, cli, cloud):
    subject.prepare(cloud)
    [plan] = cli.plan([subject.manifest])[1].values()
    shown = [each for step in plan["steps"] for each in step["settings"]]
    assert shown
    for output in ("text", "markdown"):
        printed = cli("plan", "-", "-o", output, stdin=[subject.manifest]).out
        assert [each for each in shown if f"{each['field']}:" not in printed] == []


def test_a_new_kafka_cluster_shows_its_size_and_the_defaults_that_it_then_gets(cli, rig, cloud):
    manifest = cluster(changes=IAM_ONLY)
    assert {
        "numberOfBrokerNodes: 3",
        "brokerNodeGroupInfo.instanceType: kafka.m5.large",
        f"{msk_settings.VOLUME_SIZE}: 1000 (the cloud's default)",
        "clientAuthentication.sasl.iam.enabled: true",
        "clientAuthentication.unauthenticated.enabled: false (our default)",
        f"{msk_settings.PUBLIC_ACCESS}: DISABLED (the cloud's default)",
    } <= set(lines(cli("plan", "-", stdin=[manifest])))
    foretold = settings(cli.plan([manifest])[1]["orders"], "cluster", "spec", "operator", "cloud")
    arn = rig.create(manifest).status["externalName"]
    live = msk_settings.from_reply(
        flattened(cloud.aws("kafka").describe_cluster_v2(ClusterArn=arn)["ClusterInfo"])
    )
    in_words = {msk_settings.SECURITY_GROUPS, msk_settings.KMS_KEY, msk_settings.CONFIGURATION_ARN}
    assert {path for path, value in foretold.items() if live.get(path) != value} == in_words


def test_express_brokers_are_given_no_volume(cli):
    manifest = cluster(changes={"brokerNodeGroupInfo": {"instanceType": "express.m7g.large"}})
    printed = cli("plan", "-", stdin=[manifest]).out
    assert "express.m7g.large" in printed
    assert "volumeSize" not in printed


def test_a_new_eks_cluster_shows_what_it_then_gets_and_counts_its_plumbing(cli, rig, cloud):
    manifest = eks.cluster(spec={"managedNodeGroups": [WEB]})
    result = cli("plan", "-", stdin=[manifest])
    assert {
        'vpc.publicAccessCIDRs: ["0.0.0.0/0"] (the cloud\'s default)',
        "instanceType: m6i.xlarge",
        "maxSize: 6",
        "volumeSize: 80 (our default)",
        "privateNetworking: false (our default)",
    } <= set(lines(result))
    assert len(lines(result)) < 45
    for noise in ("known after creation", "(unset)", "disruptive", "CreateSubnet", "AttachRolePolicy"):
        assert noise not in result.out
    plan = cli.plan([manifest])[1]["shop"]
    assert f"{operations(plan).count('CreateSubnet')} subnets" in result.out
    assert "1 NAT gateway" in result.out

    zones = rig.create(manifest).status["atProvider"]["availabilityZones"]
    described, foretold = eks.described(cloud), settings(plan, "cluster", "operator", "cloud")
    live = eks_settings.from_reply(described) | {"metadata.version": described["version"]}
    assert {path for path in foretold.keys() & live.keys() if live[path] != foretold[path]} == {
        eks_settings.KEY
    }
    assert foretold["availabilityZones"] == zones
    group = cloud.aws("eks").describe_nodegroup(clusterName="shop", nodegroupName="web")["nodegroup"]
    first_size = settings(plan, "managedNodeGroups/web", "operator")["desiredCapacity"]
    assert dig(group, "scalingConfig.desiredSize") == first_size


def test_what_a_spec_grants_is_never_folded_and_boot_commands_are_never_shown(cli):
    admin = "arn:aws:iam::aws:policy/AdministratorAccess"
    group = WEB | {
        "ssh": {"publicKey": eks.PUBLIC_KEY},
        "iam": {"attachPolicy": eks.DOCUMENT},
        "preBootstrapCommands": ["echo hunter2"],
    }
    account = {"metadata": {"name": "app"}, "attachPolicyARNs": [admin]}
    spec = {"managedNodeGroups": [group], "iam": {"withOIDC": True, "serviceAccounts": [account]}}
    manifest = eks.cluster(spec=spec)
    printed = cli("plan", "-", stdin=[manifest]).out
    for grant in (admin, "- s3:GetObject", "allows tcp 22 from 0.0.0.0/0"):
        assert grant in printed
    assert "hunter2" not in printed + json.dumps(cli.plan([manifest])[1])
