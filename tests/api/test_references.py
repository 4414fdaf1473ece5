"""The rules of resolution, over objects held in memory."""

import pytest

from clusterwright.api.managed import Managed
from clusterwright.api.references import resolve_available
from clusterwright.engine.errors import Refused, Waiting
from clusterwright.names import EXTERNAL_NAME
from tests.support.msk import cluster

BROKERS = "brokerNodeGroupInfo"
COMMUNITY, UPBOUND, OURS = "ec2.aws.crossplane.io", "ec2.aws.upbound.io", "clusterwright.io"
ALWAYS, OPTIONAL = {"policy": {"resolve": "Always"}}, {"policy": {"resolution": "Optional"}}


class Objects:
    def __init__(self, *bodies):
        self.bodies = bodies

    def labelled(self, api, labels):
        of_kind = [body for body in self.bodies if (body["group"], body["kind"]) == (api.group, api.kind)]
        return [body for body in of_kind if labels.items() <= body["metadata"].get("labels", {}).items()]

    def named(self, ref):
        api, name = ref.api, ref.name
        return next((body for body in self.labelled(api, {}) if body["metadata"]["name"] == name), None)


def group(name, value=None, api=COMMUNITY, **metadata):
    metadata |= {"name": name, "annotations": {EXTERNAL_NAME: value or f"sg-{name}-id"}}
    return {"group": api, "kind": "SecurityGroup", "metadata": metadata}


def eks(name, **reported):
    status = {"atProvider": reported}
    return {"group": OURS, "kind": "EksClusterConfig", "metadata": {"name": name}, "status": status}


def controlled_by(uid, controller=True):
    return {"ownerReferences": [{"uid": uid, "controller": controller}]}


def managed(brokers, *, before=None, created=True, **metadata):
    body = cluster("orders", {BROKERS: brokers})
    body["metadata"] |= metadata
    if before is not None:
        references = resolve_available(Managed(body), Objects(*before)).references
        body["status"] = {"references": references} | ({"externalName": "arn"} if created else {})
    return Managed(body)


def groups(obj, *bodies):
    resolution = resolve_available(obj, Objects(*bodies))
    if resolution.failures:
        raise resolution.failures[0]
    return resolution.for_provider[BROKERS].get("securityGroups")


A, B = {"name": "a"}, {"name": "b"}
PRECEDENCE = {
    "a value beats a reference": ({"securityGroups": ["sg-own"], "securityGroupRefs": [A]}, ["sg-own"]),
    "unless that resolves always": (
        {"securityGroups": ["sg-own"], "securityGroupRefs": [A | ALWAYS]},
        ["sg-a-id"],
    ),
    "and has a target": (
        {"securityGroups": ["sg-own"], "securityGroupRefs": [{"name": "gone"} | ALWAYS]},
        ["sg-own"],
    ),
    "a reference beats a selector": ({"securityGroupRefs": [B], "securityGroupSelector": {}}, ["sg-b-id"]),
    "unless the selector resolves always": (
        {"securityGroupRefs": [B], "securityGroupSelector": ALWAYS},
        ["sg-a-id", "sg-b-id"],
    ),
    "references keep their order": ({"securityGroupRefs": [B, A, B]}, ["sg-b-id", "sg-a-id"]),
    "a missing optional target is left out": (
        {"securityGroupRefs": [{"name": "c"} | OPTIONAL, A]},
        ["sg-a-id"],
    ),
    "an optional selector may match nothing": (
        {"securityGroupSelector": {"matchLabels": {"no": "match"}} | OPTIONAL},
        None,
    ),
}


@pytest.mark.parametrize(("brokers", "expected"), PRECEDENCE.values(), ids=PRECEDENCE)
def test_precedence(brokers, expected):
    assert groups(managed(brokers), group("b"), group("a")) == expected


def test_a_value_in_use_is_pinned_unless_it_resolves_always():
    before, after = [group("a", "sg-old")], group("a", "sg-new")
    assert groups(managed({"securityGroupRefs": [A]}, before=before), after) == ["sg-old"]
    assert groups(managed({"securityGroupRefs": [A]}, before=before, created=False), after) == ["sg-new"]
    assert groups(managed({"securityGroupRefs": [A | ALWAYS]}, before=before), after) == ["sg-new"]


@pytest.mark.parametrize("policy", [{}, ALWAYS, OPTIONAL, {"policy": ALWAYS["policy"] | OPTIONAL["policy"]}])
def test_the_last_good_value_outlives_its_target(policy):
    assert groups(managed({"securityGroupRefs": [A | policy]}, before=[group("a")])) == ["sg-a-id"]


def test_an_external_name_that_is_only_the_objects_name_is_no_value():
    with pytest.raises(Waiting, match="to get a value from SecurityGroup sg-web"):
        groups(managed({"securityGroupRefs": [{"name": "sg-web"}]}), group("sg-web", "sg-web"))


def test_match_controller_ref_needs_one_controller_on_both():
    selector = {"securityGroupSelector": {"matchControllerRef": True}}
    others = group("b", **controlled_by("theirs")), group("c"), group("d", **controlled_by("ours", False))
    sibling = group("a", **controlled_by("ours"))
    assert groups(managed(selector, **controlled_by("ours")), sibling, *others) == ["sg-a-id"]
    with pytest.raises(Waiting, match="securityGroupSelector to find"):
        groups(managed(selector), sibling, *others)


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({"kind": "EksClusterConfig"}, "sg-eks"),
        ({"apiVersion": f"{UPBOUND}/v1beta1"}, "sg-upbound"),
        ({"apiVersion": f"{COMMUNITY}/v1beta1", "kind": "SecurityGroup"}, "sg-community"),
    ],
)
def test_kind_and_api_version_pick_among_kinds_that_would_be_refused_together(choice, expected):
    bodies = (
        group("a", "sg-community"),
        group("a", "sg-upbound", UPBOUND),
        eks("a", clusterSecurityGroupID="sg-eks"),
    )
    for link in (
        lambda extra: {"securityGroupRefs": [A | extra]},
        lambda extra: {"securityGroupSelector": extra},
    ):
        assert groups(managed(link(choice)), *bodies) == [expected]
        with pytest.raises(Refused, match="set kind and apiVersion"):
            groups(managed(link({})), *bodies)


def test_a_kind_that_cannot_give_the_value_is_refused_with_those_that_can():
    with pytest.raises(Refused, match=f"can only name a SecurityGroup.{COMMUNITY}"):
        groups(managed({"securityGroupRefs": [A | {"kind": "Bucket"}]}))


def test_an_eks_cluster_gives_up_to_three_of_its_private_subnets():
    subnets = [f"subnet-{letter}" for letter in "abcd"]
    obj = managed({"clientSubnets": None, "clientSubnetRefs": [A]})
    resolution = resolve_available(
        obj, Objects(eks("a", privateSubnetIDs=subnets, publicSubnetIDs=["subnet-p"]))
    )
    assert resolution.for_provider[BROKERS]["clientSubnets"] == subnets[:3]


def test_a_policy_with_a_missing_principal_is_withheld_whole():
    principals = [{"awsAccountId": "123456789012"}, {"iamRoleArnRef": A}]
    policy = {"statements": [{"effect": "Deny", "principal": {"awsPrincipals": principals}}]}
    body = cluster("orders", {"clusterPolicy": policy, BROKERS: {"securityGroupRefs": [A]}})
    resolution = resolve_available(Managed(body), Objects(group("a")))
    assert "clusterPolicy" not in resolution.for_provider
    assert resolution.for_provider[BROKERS]["securityGroups"] == ["sg-a-id"]
    [failure] = resolution.failures
    assert "clusterPolicy.statements[0].principal.awsPrincipals[1].iamRoleArnRef" in str(failure)
