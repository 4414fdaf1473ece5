"""The upstream examples and every field of the spec reach Google."""

import random
from itertools import permutations

import pytest
import yaml

from clusterwright.engine.documents import dig
from clusterwright.engine.reader import Reader
from clusterwright.kinds.hub_feature.kind import HubFeature
from clusterwright.kinds.hub_feature.settings import nodes, to_wire
from tests.kinds.hub_feature.support import contains, member_default
from tests.support import shared
from tests.support.google import (
    HUB_CONFIG,
    MEMBERSHIP,
    assert_at_rest,
    feature,
    feature_name,
    policy_controller,
    put,
    stored,
)
from tests.support.leaves import leaves_set_by, spec_leaves
from tests.support.rig import Rig

POLICY_CONTROLLER = feature_name("policycontroller")
ACCOUNT = "sync@demo.iam.gserviceaccount.com"
SOURCE = {"policyDir": "fleet", "gcpServiceAccountEmail": ACCOUNT, "syncWaitSecs": "30"}
TOLERATIONS = [{"key": "a", "operator": "Equal", "value": "b", "effect": "NoSchedule"}, {"key": "c"}]


def controller(tolerations_as, number):
    resources = {"limits": {"cpu": "2", "memory": "2Gi"}, "requests": {"cpu": "1", "memory": "1Gi"}}
    audit = {"replicaCount": number(3), "podAffinity": "NO_AFFINITY", "containerResources": resources}
    config = {
        "installSpec": "INSTALL_SPEC_SUSPENDED",
        "auditIntervalSeconds": number(45),
        "constraintViolationLimit": number(7),
        "exemptableNamespaces": ["a", "b"],
        **dict.fromkeys(("logDeniesEnabled", "mutationEnabled", "referentialRulesEnabled"), True),
        "monitoring": {"backends": ["CLOUD_MONITORING"]},
        "deploymentConfigs": {"audit": audit | {tolerations_as: TOLERATIONS}},
        "policyContent": {
            "templateLibrary": {"installation": "NOT_INSTALLED"},
            "bundles": {"pci-dss-v3.2.1": {"exemptedNamespaces": ["c", "d"]}},
        },
    }
    return member_default("policycontroller", {"version": "1.20.0", "policyControllerHubConfig": config})


def oci(**extra):
    source = SOURCE | {"syncRepo": "registry.example.com/fleet", "secretType": "gcpserviceaccount"}
    return member_default("configmanagement", {"configSync": {"oci": source | extra}})


GIT = {
    "version": "1.21.0",
    "management": "MANAGEMENT_MANUAL",
    "configSync": {
        "enabled": True,
        "preventDrift": True,
        "sourceFormat": "unstructured",
        "metricsGcpServiceAccountEmail": ACCOUNT,
        "git": SOURCE
        | {"syncRepo": "https://git.example.com/fleet", "syncBranch": "main", "syncRev": "v1"}
        | {"secretType": "token", "httpsProxy": "https://proxy.example.com"},
    },
}
UPGRADE = {
    "upstreamFleets": ["123456789012"],
    "postConditions": {"soaking": "60s"},
    "gkeUpgradeOverrides": [
        {"upgrade": {"name": name, "version": "1.30.3-gke.100"}, "postConditions": {"soaking": "5s"}}
        for name in ("k8s_control_plane", "k8s_node")
    ],
}
LOGGING = {"loggingConfig": {"defaultConfig": {"mode": "COPY"}, "fleetScopeLogsConfig": {"mode": "MOVE"}}}
NUMBERED_MEMBERSHIP = MEMBERSHIP.replace("demo", "123456789012")
# The feature, its settings in the spec, and what Google must then hold if that is spelt differently.
CASES = {
    "git": ("configmanagement", member_default("configmanagement", GIT), None),
    "oci": ("configmanagement", oci(version="1.21.0"), oci()),
    "mesh": ("servicemesh", member_default("mesh", {"management": "MANAGEMENT_MANUAL"}), None),
    "policy": ("policycontroller", controller("podToleration", int), controller("podTolerations", str)),
    "upgrade": ("clusterupgrade", {"spec": {"clusterupgrade": UPGRADE}}, None),
    "logs": ("fleetobservability", {"spec": {"fleetobservability": LOGGING}, "labels": {"a": "b"}}, None),
    "ingress": (
        "multiclusteringress",
        {"spec": {"multiclusteringress": {"configMembership": NUMBERED_MEMBERSHIP}}},
        None,
    ),
}
TESTED_ELSEWHERE = (
    "iamPolicy.",  # test_hub_policy.py
    "forceDelete",  # test_reports.py
    "spec.multiclusteringress.configMembershipRef.",  # e2e/google/
    "spec.multiclusteringress.configMembershipSelector.",
)


@pytest.fixture
def examples():
    return yaml.safe_load(shared("corpus/google/hub-feature-examples.yaml").read_bytes())


def test_the_twelve_examples_become_ready_and_then_cause_no_writes(rig, cloud, examples, either_way):
    assert len(examples) == 12
    put(cloud, MEMBERSHIP)
    objects = [
        rig.add(feature(name, spec | {"project": name[-30:].strip("-")})) for name, spec in examples.items()
    ]
    for obj in objects:
        obj.run()
    for obj in objects:
        assert_at_rest(cloud, obj.converge())
    assert len(cloud.writes(operation="CreateFeature")) == 12
    # Only a server that does not echo empty blocks needs them sent once more.
    assert len(cloud.writes(operation="UpdateFeature")) <= either_way


def test_any_policy_controller_example_can_be_edited_into_any_other(rig, cloud, examples, either_way):
    specs = [spec for spec in examples.values() if spec["name"] == "policycontroller"]
    assert len(specs) == 3
    for index, (first, second) in enumerate(permutations(specs, 2)):
        edited_in, created_in = f"edited-{index}", f"created-{index}"
        reference = rig.add(feature("b", second | {"project": created_in}))
        reference.run()
        obj = rig.create(feature("a", first | {"project": edited_in}))
        assert_at_rest(cloud, obj.edit(feature("a", second | {"project": edited_in})).converge())

        got, fresh = (
            dig(stored(cloud, feature_name("policycontroller", project)), HUB_CONFIG)
            for project in (edited_in, created_in)
        )
        if "monitoring" not in dig(first, HUB_CONFIG):
            # What the server filled in for the first example was never ours to remove.
            got.pop("monitoring", None), fresh.pop("monitoring", None)
        assert got == fresh


def test_every_leaf_has_a_case():
    leaves = {leaf for leaf in spec_leaves("hubfeatures") if not leaf.startswith(TESTED_ELSEWHERE)}
    covered = {leaf for _, spec, _ in CASES.values() for leaf in leaves_set_by(spec, leaves)}
    assert leaves - covered == {"name", "project", "location"}


@pytest.mark.parametrize(("name", "spec", "on_the_wire"), CASES.values(), ids=CASES)
def test_every_leaf_is_created_exported_removed_and_set_again(
    rig, cloud, either_way, name, spec, on_the_wire
):
    put(cloud, MEMBERSHIP)
    full, full_name = feature(name, spec), feature_name(name)
    obj = rig.create(full)
    assert contains(stored(cloud, full_name), on_the_wire or spec)
    assert_at_rest(cloud, obj.wipe_status())

    kind = HubFeature()
    reader = Reader(rig.connections.cache("default", "gcp", kind.place(full["spec"]["forProvider"], name)), 0)
    [export] = kind.export(reader, name)
    assert contains(export.for_provider, oci() if name == "configmanagement" and on_the_wire else spec)
    annotations = {"crossplane.io/external-name": export.external_name}
    assert Rig(cloud).add(feature(name, export.for_provider, annotations=annotations)).plan() == []

    if name == "multiclusteringress" and not either_way:
        assert "config_membership" in obj.edit(feature(name)).stall()
        return
    assert_at_rest(cloud, obj.edit(feature(name)).converge())
    left = stored(cloud, full_name)
    assert (left["spec"], left.get("fleetDefaultMemberConfig"), len(left["labels"])) == ({}, None, 2)

    assert_at_rest(cloud, obj.edit(full).converge())
    assert contains(stored(cloud, full_name), on_the_wire or spec)


def some_of(block, rng):
    """A random part of a block, with some values turned into false, 0 or []."""
    return {
        key: some_of(value, rng) if isinstance(value, dict) else rng.choice([value, value, type(value)()])
        for key, value in block.items()
        if rng.random() < 0.7
    }


def test_a_random_walk_of_edits_converges_and_rests_after_each_one(rig, cloud, either_way):
    rng, full = random.Random(1), dig(controller("podToleration", int), HUB_CONFIG)
    del (
        full["installSpec"],
        full["policyContent"]["templateLibrary"],
        full["deploymentConfigs"]["audit"]["podAffinity"],
    )
    obj = rig.create(policy_controller())
    for _ in range(12):
        manifest, mark = policy_controller(**some_of(full, rng)), cloud.mark()
        assert_at_rest(cloud, obj.edit(manifest).converge())
        assert len(cloud.writes(mark)) <= 1
        found = dict(nodes(stored(cloud, POLICY_CONTROLLER)))
        for path, value in nodes(to_wire(manifest["spec"]["forProvider"])):
            assert isinstance(value, dict) or contains(found.get(path, value and None), value), path
        bundles = dig(manifest["spec"]["forProvider"], f"{HUB_CONFIG}.policyContent.bundles") or {}
        assert {path[-1] for path in found if path[-2:-1] == ("bundles",)} == bundles.keys()
