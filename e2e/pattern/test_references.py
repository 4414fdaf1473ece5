"""References and selectors. These tests stand in for Crossplane's controllers by writing their results."""

import json

import pytest
import yaml

from clusterwright_sandbox.aws.keys import DEFAULT_ACCOUNT
from clusterwright_sandbox.sandbox import apply_and_establish
from e2e.pattern.world import EXTERNAL_NAME, NEVER_POLLED
from tests.support import condition, eventually, shared
from tests.support.msk import SUBNETS, cluster, configuration
from tests.support.objects import (
    API_VERSION,
    current,
    edited,
    holds,
    merged,
    patch,
    wait_for,
    wait_synced,
)

SERVICES = {"Subnet": "ec2", "SecurityGroup": "ec2", "Role": "iam", "User": "iam", "Configuration": "kafka"}
BROKERS = "brokerNodeGroupInfo"


def upbound_crd(kind):
    group, plural = f"{SERVICES[kind]}.aws.upbound.io", f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "scope": "Cluster",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1beta1", "served": True, "storage": True, "schema": schema}],
        },
    }


def installed(world, crds):
    kube = world.kube
    apply_and_establish(kube, yaml.safe_dump_all(crds))
    for crd in crds:
        kube.items(f"{crd['spec']['names']['kind']}.{crd['spec']['group']}")  # Waits for discovery.
    world.operator.restart()
    yield
    world.operator.kill()
    for crd in crds:
        kube.delete("CustomResourceDefinition", crd["metadata"]["name"])
    for crd in crds:
        eventually(lambda crd=crd: not kube.find("CustomResourceDefinition", crd["metadata"]["name"]))


@pytest.fixture(scope="module", autouse=True)
def upbound(world):
    yield from installed(world, [upbound_crd(kind) for kind in SERVICES])


@pytest.fixture(scope="module")
def community(world):
    files = sorted(shared("corpus/crossplane-msk/crds").iterdir())
    yield from installed(world, [yaml.safe_load(file.read_text()) for file in files])


def corpus(name):
    # MSK no longer offers the version that these manifests ask for.
    text = shared(f"corpus/crossplane-msk/{name}.yaml").read_text().replace("2.6.1", "3.6.0")
    return list(yaml.safe_load_all(text))


def as_ours(manifest, kind, **metadata):
    return merged(manifest, {"apiVersion": API_VERSION, "kind": kind, "metadata": metadata})


def target(world, kind, name, value=None, labels=None, **reported):
    """An Upbound object. Networks give their id as the external name, and the others their ARN in status."""
    annotations = {EXTERNAL_NAME: value if value and SERVICES[kind] == "ec2" else name}
    return world.kube.apply(
        {
            "apiVersion": f"{SERVICES[kind]}.aws.upbound.io/v1beta1",
            "kind": kind,
            "metadata": {"name": name, "labels": labels or {}, "annotations": annotations},
            "status": {"atProvider": reported | ({"arn": value} if value else {})},
        }
    )


def iam_arn(kind, name):
    return f"arn:aws:iam::{DEFAULT_ACCOUNT}:{kind.lower()}/{name}"


def statement(*principals, key="principal", effect="Allow"):
    what = {"effect": effect, "action": ["kafka:GetBootstrapBrokers"], "resource": ["*"]}
    return what | {key: {"awsPrincipals": list(principals)}}


def policy(*statements):
    return {"clusterPolicy": {"version": "2012-10-17", "statements": list(statements)}}


def live_principals(world, name):
    [live] = world.clusters(name)
    arn = live["ClusterArn"]
    statements = json.loads(world.cloud.aws("kafka").get_cluster_policy(ClusterArn=arn)["Policy"])[
        "Statement"
    ]
    named = [(each.get("Principal") or each["NotPrincipal"])["AWS"] for each in statements]
    return [sorted([each] if isinstance(each, str) else each) for each in named]


def software(world, name):
    info = world.msk.stored(name)["CurrentBrokerSoftwareInfo"]
    return info.get("ConfigurationArn"), info.get("ConfigurationRevision")


def make_configuration(world, name):
    return world.cloud.aws("kafka").create_configuration(Name=name, ServerProperties=b"num.partitions=2")[
        "Arn"
    ]


@pytest.mark.parametrize("holder", ["Configuration", "MskConfiguration"])
def test_the_crossplane_manifests_reach_ready_with_their_references_intact(world, community, holder):
    kube, name = world.kube, holder.lower()
    world.sandbox.add_provider_config("example")
    [manifest], [settings] = corpus("cluster"), corpus("configuration")
    changes = {"clusterName": name, "clientAuthentication": {"unauthenticated": {"enabled": True}}}
    manifest = edited(as_ours(manifest, "MskCluster", name=name), changes)
    obj = kube.apply(merged(manifest, {"metadata": {"annotations": NEVER_POLLED}}))
    world.says(obj, "configurationInfo.arnRef to find")

    ids = {"sample-subnet1": SUBNETS[1], "sample-subnet2": SUBNETS[2], "sample-cluster-sg": "sg-00000001"}
    for network in corpus("subnet") + corpus("securitygroup"):
        annotations = {EXTERNAL_NAME: ids.get(network["metadata"]["name"], "sg-00000002")}
        kube.apply(merged(network, {"metadata": {"annotations": annotations}}))
    if holder == "Configuration":
        kind, arn = "Configuration.kafka.aws.crossplane.io", make_configuration(world, "by-crossplane")
        kube.apply(settings)
        kube.patch(
            kind, "example-configuration", {"status": {"atProvider": {"arn": arn}}}, subresource="status"
        )
    else:
        kind, arn = holder, world.create(as_ours(settings, holder))["status"]["externalName"]

    assert wait_synced(kube, obj)["spec"] == obj["spec"]
    brokers = world.msk.stored(name)["BrokerNodeGroupInfo"]
    assert (sorted(brokers["ClientSubnets"]), brokers["SecurityGroups"]) == (SUBNETS[1:], ["sg-00000001"])
    assert software(world, name) == (arn, 1)
    kube.delete(kind, "example-configuration")


@pytest.mark.parametrize("how", ["Ref", "Selector"])
def test_every_link_resolves_by_name_and_by_label(world, how):
    name, labels = f"by-{how.lower()}", {"for": how}
    source = {"name": name} if how == "Ref" else {"matchLabels": labels}
    arn = make_configuration(world, name)
    for number, subnet in enumerate(SUBNETS):
        target(world, "Subnet", f"{name}-{number}", subnet, labels)
    target(world, "Subnet", f"{name}-unrelated", "subnet-0000000d", {"for": "others"})
    target(world, "SecurityGroup", name, "sg-0123", labels)
    target(world, "Configuration", name, arn, labels, latestRevision=1)
    arns = [iam_arn(kind, name) for kind in ("Role", "User")]
    target(world, "Role", name, arns[0], labels)
    target(world, "User", name, arns[1], labels)

    network = {"clientSubnetSelector": source, "securityGroupSelector": source}
    if how == "Ref":
        subnets = [{"name": f"{name}-{number}"} for number in range(3)]
        network = {"clientSubnetRefs": subnets, "securityGroupRefs": [source]}
    principals = {f"iamRoleArn{how}": source}, {f"iamUserArn{how}": source}
    changes = {BROKERS: network | {"clientSubnets": None}, "configurationInfo": {f"arn{how}": source}}
    changes |= policy(statement(*principals), statement(*principals, key="notPrincipal", effect="Deny"))
    manifest = cluster(name, changes)
    settled = world.create(manifest)

    assert settled["spec"]["forProvider"] == manifest["spec"]["forProvider"]
    assert settled["status"]["references"][f"{BROKERS}.clientSubnets"]["value"] == SUBNETS
    brokers = world.msk.stored(name)["BrokerNodeGroupInfo"]
    assert (sorted(brokers["ClientSubnets"]), brokers["SecurityGroups"]) == (SUBNETS, ["sg-0123"])
    assert software(world, name) == (arn, 1)
    assert live_principals(world, name) == [arns, arns]


def test_community_roles_and_users_resolve_and_api_version_settles_a_tie(world, community):
    for kind in ("Role", "User"):
        for_provider = {"assumeRolePolicyDocument": "{}"} if kind == "Role" else {}
        body = {"metadata": {"name": "twin"}, "spec": {"forProvider": for_provider}}
        world.kube.apply({"apiVersion": "iam.aws.crossplane.io/v1beta1", "kind": kind} | body)
        status = {"status": {"atProvider": {"arn": iam_arn(kind, "community"), "roleID": "x"}}}
        world.kube.patch(f"{kind}.iam.aws.crossplane.io", "twin", status, subresource="status")
    target(world, "Role", "twin", iam_arn("Role", "upbound"))

    def manifest(**choice):
        principals = {"iamRoleArnRef": {"name": "twin", **choice}}, {"iamUserArnRef": {"name": "twin"}}
        return cluster("twin", policy(statement(*principals)))

    world.reconcile(world.create(cluster("twin")))
    assert "set kind and apiVersion" in world.stalls(world.kube.apply(manifest()), "Refused")
    world.create(manifest(apiVersion="iam.aws.crossplane.io/v1beta1"))
    assert live_principals(world, "twin") == [[iam_arn("Role", "community"), iam_arn("User", "community")]]


def test_a_target_that_gets_its_value_wakes_its_dependant_at_once(world):
    network = {BROKERS: {"securityGroupRefs": [{"name": "slow"}]}}
    obj = world.kube.apply(cluster("sleeper", network, annotations=NEVER_POLLED))
    assert holds(world.says(obj, "to find a SecurityGroup or EksClusterConfig named slow"), "Reconciling")
    target(world, "SecurityGroup", "slow")
    world.says(obj, "to get a value from SecurityGroup slow")
    assert world.writes("sleeper") == []
    target(world, "SecurityGroup", "slow", "sg-0456")
    wait_synced(world.kube, obj)
    assert world.warnings(obj) == []


def test_a_selector_is_not_pinned_to_the_first_of_its_targets_to_arrive(world):
    labels = {"for": "gathering"}
    network = {"clientSubnets": None, "clientSubnetSelector": {"matchLabels": labels}}
    target(world, "Subnet", "gathering-0", SUBNETS[0], labels)
    obj = world.kube.apply(cluster("gathering", {BROKERS: network}))
    wait_for(world.kube, obj, lambda found: holds(found, "Stalled"))
    target(world, "Subnet", "gathering-1", SUBNETS[1], labels)
    target(world, "Subnet", "gathering-2", SUBNETS[2], labels)
    wait_synced(world.kube, obj)
    # From here on it is pinned, as a cluster's subnets cannot change.
    target(world, "Subnet", "gathering-3", "subnet-0000000d", labels)
    assert holds(world.reconcile(obj), "Synced")


def test_a_changed_reference_resolves_again_and_a_lost_target_leaves_its_last_value(world):
    def manifest(role):
        ref = {"name": role, "policy": {"resolve": "Always"}}
        return cluster("fickle", policy(statement({"iamRoleArnRef": ref})), annotations=NEVER_POLLED)

    for role in ("first", "second"):
        target(world, "Role", role, iam_arn("Role", role))
        obj = world.create(manifest(role))
        assert live_principals(world, "fickle") == [[iam_arn("Role", role)]]
    target(world, "Role", "second", iam_arn("Role", "third"))
    eventually(lambda: live_principals(world, "fickle") == [[iam_arn("Role", "third")]])
    wait_synced(world.kube, obj)

    mark = world.cloud.mark()
    world.kube.delete("Role.iam.aws.upbound.io", "second")
    assert holds(world.reconcile(obj), "Synced")
    assert world.writes("fickle", mark) == []
    world.remove(obj)


def test_an_unresolved_reference_holds_up_only_its_own_block(world):
    target(world, "Role", "reader", iam_arn("Role", "reader"))
    arn = world.create(configuration("steady"))["status"]["externalName"]
    reader = {"iamRoleArnRef": {"name": "reader"}}
    tuned = {"configurationInfo": {"arnRef": {"name": "steady"}}, "enhancedMonitoring": "PER_BROKER"}
    manifest = cluster("partial", tuned | policy(statement(reader)))
    obj, mark = world.create(manifest), world.cloud.mark()

    missing = policy(statement(reader, {"iamRoleArnRef": {"name": "writer"}}))
    missing["configurationInfo"] = {"arnRef": {"name": "unborn"}}
    world.kube.apply(edited(manifest, missing | {"tags": {"edit": "applied"}}))
    waiting = world.says(obj, "named writer")
    assert "named unborn" in condition(waiting, "Reconciling")["message"]
    assert holds(waiting, "Ready")
    world.msk.change("partial", EnhancedMonitoring="DEFAULT")
    eventually(lambda: world.msk.stored("partial")["EnhancedMonitoring"] == "PER_BROKER")
    world.msk.wait_for("partial")
    world.msk.change("partial", State="FAILED")
    wait_for(world.kube, obj, lambda found: not holds(found, "Ready"))
    world.msk.change("partial", State="ACTIVE")
    assert sorted(world.writes("partial", mark)) == ["TagResource", "UpdateMonitoring"]
    assert software(world, "partial") == (arn, 1)

    # The operator still knows that the policy is its own, and so removes it once it is dropped.
    world.create(edited(manifest, {"clusterPolicy": None}))
    assert "DeleteClusterPolicy" in world.writes("partial", mark)


def test_a_cluster_whose_targets_and_status_are_lost_stays_ready_and_can_be_deleted(world):
    target(world, "SecurityGroup", "fleeting", "sg-0789")
    obj = world.create(cluster("bereft", {BROKERS: {"securityGroupRefs": [{"name": "fleeting"}]}}))
    world.kube.delete("SecurityGroup.ec2.aws.upbound.io", "fleeting")
    world.reconcile(obj)
    patch(world.kube, obj, {"status": None}, "status")
    assert holds(world.says(obj, "named fleeting"), "Ready")
    world.remove(obj)
    assert world.writes("bereft") == ["CreateCluster", "DeleteCluster"]


def test_a_cluster_follows_its_configuration_unless_it_names_a_revision(world):
    arn = world.create(configuration("evolving", ["num.partitions=3"]))["status"]["externalName"]
    ref = {"arnRef": {"name": "evolving"}}
    follower = world.create(cluster("follower", {"configurationInfo": ref}, annotations=NEVER_POLLED))
    pinned = world.create(cluster("pinned", {"configurationInfo": ref | {"revision": 1}}))

    cosmetic = world.create(configuration("evolving", ["num.partitions = 3"]))
    assert cosmetic["status"]["atProvider"]["latestRevision"]["revision"] == 1
    world.create(configuration("evolving", ["num.partitions=6"]))
    eventually(lambda: software(world, "follower") == (arn, 2))
    wait_synced(world.kube, follower)
    world.reconcile(pinned)
    assert software(world, "pinned") == (arn, 1)
    assert world.warnings(current(world.kube, follower)) == []
