"""User data, read back by the simulator's decoders and by each format's own parser."""

import base64
import email
import hashlib
import json
import re
import tomllib

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterwright.engine.errors import Refused
from clusterwright.kinds.eks_cluster_config.model import ManagedNodeGroup, NodeGroup
from clusterwright.kinds.eks_cluster_config.nodes import user_data
from clusterwright.kinds.eks_cluster_config.nodes.checks import check
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright_sandbox.aws.eks.boot import decode

CLUSTER = {
    "endpoint": "https://0123.gr7.us-east-1.eks.amazonaws.com",
    "certificateAuthority": {"data": "Y2VydGlmaWNhdGU="},
    "kubernetesNetworkConfig": {"serviceIpv4Cidr": "172.20.0.0/16"},
}
FAMILIES = {
    "AmazonLinux2023": "AmazonLinux2023",
    "AmazonLinux2": "AmazonLinux2",
    "Ubuntu2404": "Ubuntu",
    "Bottlerocket": "Bottlerocket",
    "WindowsServer2022CoreContainer": "Windows",
}
AL2023, AL2, UBUNTU, BOTTLEROCKET, WINDOWS = FAMILIES
NODE_CONFIG = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {kubelet: {flags: [--v=witness]}}\n"
SEEDED = settings(derandomize=True, database=None, max_examples=40, deadline=None)


def render(family, sort="self-managed", **fields):
    model = NodeGroup if sort == "self-managed" else ManagedNodeGroup
    image = {"ami": "ami-1"} if sort == "managed, own image" else {}
    group = Group(model.model_validate({"name": "web", "amiFamily": family, **image, **fields}), "shop")
    check(group)
    return user_data.render(group, CLUSTER).decode()


def boot(family, **fields):
    return decode(FAMILIES[family], base64.b64encode(render(family, **fields).encode()).decode())


def scripts(text):
    parts = email.message_from_string(text).get_payload()
    return [
        p.get_payload(decode=True).decode() for p in parts if p.get_content_type() == "text/x-shellscript"
    ]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_node_learns_its_cluster(family):
    node = boot(
        family, labels={"team": "a"}, taints={"gpu": "yes:NoSchedule", "spot": "NoExecute"}, maxPodsPerNode=17
    )
    assert (node.cluster, node.endpoint, node.certificate) == (
        "shop",
        CLUSTER["endpoint"],
        "Y2VydGlmaWNhdGU=",
    )
    assert node.cluster_dns == ["172.20.0.10"]
    assert node.labels.items() >= {"team": "a", "alpha.eksctl.io/nodegroup-name": "web"}.items()
    assert node.taints == [
        {"key": "gpu", "value": "yes", "effect": "NoSchedule"},
        {"key": "spot", "value": "", "effect": "NoExecute"},
    ]
    assert node.kubelet["maxPods"] == 17


# Each field's value, what must then be in the user data, and the families that refuse it for each sort.
SORTS = ("self-managed", "managed", "managed, own image")
NOT_BOTTLEROCKET = {AL2023, AL2, UBUNTU, WINDOWS}
TABLE = {
    "labels": ({"witness": "x"}, "witness", (set(), set(), set())),
    "taints": ([{"key": "witness", "effect": "NoSchedule"}], "witness", (set(), set(), set())),
    "maxPodsPerNode": (4321, "4321", (set(), {WINDOWS}, set())),
    "preBootstrapCommands": (["echo witness"], "echo witness", ({BOTTLEROCKET},) * 3),
    "overrideBootstrapCommand": (
        NODE_CONFIG,
        "witness",
        ({BOTTLEROCKET}, {BOTTLEROCKET, AL2, WINDOWS}, {BOTTLEROCKET}),
    ),
    "bottlerocket": ({"settings": {"motd": "witness"}}, "witness", (NOT_BOTTLEROCKET,) * 3),
    "clusterDNS": ("10.9.8.7", "10.9.8.7", (set(),)),
    "kubeletExtraConfig": ({"featureGates": {"witness": True}}, "witness", ({BOTTLEROCKET, WINDOWS},)),
}


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("field", TABLE)
def test_every_field_reaches_the_user_data_or_is_refused_by_name(field, family):
    value, witness, refusing = TABLE[field]
    for sort, refusers in zip(SORTS, refusing, strict=False):
        if (sort, family) == ("managed, own image", WINDOWS):
            with pytest.raises(Refused, match=r"managedNodeGroups\[web\]\.(ami|" + field + "):"):
                render(family, sort, **{field: value})
        elif family in refusers:
            with pytest.raises(Refused, match=rf"odeGroups\[web\]\.{field}:"):
                render(family, sort, **{field: value})
        elif sort == "managed" and field in ("labels", "taints") and family != UBUNTU:
            # EKS applies them, so that an edit replaces no node.
            assert render(family, sort, **{field: value}) == render(family, sort)
        else:
            assert witness in render(family, sort, **{field: value}), sort


@pytest.mark.parametrize("family", [AL2, UBUNTU])
def test_an_override_written_for_eksctl_finds_its_variables(family):
    override = (
        "source /var/lib/cloud/scripts/eksctl/bootstrap.helper.sh\n"
        '/etc/eks/bootstrap.sh $CLUSTER_NAME --kubelet-extra-args "--node-labels=${NODE_LABELS} '
        '--register-with-taints=${NODE_TAINTS}"'
    )
    extra = {"kubeReserved": {"cpu": "1"}}
    node = boot(
        family,
        overrideBootstrapCommand=override,
        labels={"a": "b"},
        taints={"c": "NoSchedule"},
        kubeletExtraConfig=extra,
    )
    assert (node.cluster, node.labels["a"], node.taints[0]["key"]) == ("shop", "b", "c")
    assert node.kubelet["kubeReserved"] == {"cpu": "1"}


def test_the_bytes_never_change_since_that_would_replace_every_node():
    fields = {"labels": {"b": "1", "a": "2"}, "taints": {"z": "NoSchedule", "y": "1:NoExecute"}}
    reordered = {name: dict(reversed(value.items())) for name, value in fields.items()}
    texts = [render(family, **fields) for family in FAMILIES]
    assert texts == [render(family, **reordered) for family in FAMILIES]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "a4d4f2c9e39b0b7f"


PIECES = [
    "'",
    '"',
    "`",
    "$(reboot)",
    "\n",
    "\r",
    "\\",
    ",",
    "=",
    ":",
    " ",
    "#",
    ";",
    "\u2019",
    "é",
    "😀",
    "]",
    "\nEND_OF_FILE\n",
]
PIECES += ["\n--part\n", "</powershell>", "a", "1e3", "no", ".", "-", "/"]
odd_text = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
nearly_valid = st.lists(st.sampled_from(["a", "1e3", "no", ".", "-", "_", "0"]), min_size=1, max_size=4).map(
    "".join
)


@SEEDED
@pytest.mark.parametrize("family", FAMILIES)
@given(key=nearly_valid | odd_text, value=nearly_valid | odd_text)
def test_a_label_or_taint_arrives_unchanged_or_is_refused(family, key, value):
    taint = {"key": key, "value": value, "effect": "NoSchedule"}
    valid = all(
        re.fullmatch(
            r"([a-z0-9]+([.]|-+))*[a-z0-9]+/[a-z0-9]([-\w.]*[a-z0-9])?"
            if "/" in text
            else r"[a-z0-9]([-\w.]*[a-z0-9])?",
            text,
            re.ASCII,
        )
        for text in (key, value)
    )
    if not valid or "/" in value:
        for field, written in (("labels", {key: value}), ("taints", [taint])):
            with pytest.raises(Refused, match=field):
                render(family, **{field: written})
        return
    node = boot(family, labels={key: value}, taints=[taint])
    assert (node.labels[key], node.taints) == (value, [taint])


@SEEDED
@pytest.mark.parametrize("family", [AL2023, AL2, UBUNTU])
@given(text=odd_text)
def test_odd_text_stays_data_for_cloud_init(family, text):
    fields = {"kubeletExtraConfig": {"odd": {text: text}}, "preBootstrapCommands": [f"#{text}", "true"]}
    rendered = render(family, **fields)
    assert f"#!/bin/bash\n#{text}" in scripts(rendered)
    if family == AL2023:
        document = email.message_from_string(rendered).get_payload()[-1].get_payload()
        assert yaml.safe_load(document)["kind"] == "NodeConfig"
        assert json.loads(document)["spec"]["kubelet"]["config"]["odd"] == {text: text}
    else:
        document = scripts(rendered)[0].rpartition("<<'END_OF_FILE'\n")[2].partition("\nEND_OF_FILE\n")[0]
        assert json.loads(document) == {"odd": {text: text}}


@SEEDED
@given(text=odd_text)
def test_odd_text_stays_data_in_toml(text):
    settings = tomllib.loads(render(BOTTLEROCKET, bottlerocket={"settings": {"odd": {text: text}}}))[
        "settings"
    ]
    assert settings["odd"] == {text: text}
    assert settings["kubernetes"]["cluster-name"] == "shop"


@SEEDED
@given(text=odd_text)
def test_a_command_cannot_end_the_powershell_block(text):
    if "</powershell>" in text:
        with pytest.raises(Refused, match="preBootstrapCommands"):
            render(WINDOWS, preBootstrapCommands=[text])
    else:
        assert f"\n{text}\n" in render(WINDOWS, preBootstrapCommands=[text])


REFUSED = [
    ("labels", {"labels": {"node-role.kubernetes.io/worker": ""}}),
    ("taints", {"taints": "gpu"}),
    ("taints", {"taints": {"gpu": "true"}}),
    ("taints", {"taints": {"gpu": True}}),
    ("taints", {"taints": [{"key": "gpu", "value": True, "effect": "NoSchedule"}]}),
    ("taints", {"taints": [{"key": "gpu", "efect": "NoSchedule"}]}),
    ("taints", {"taints": [{"key": "a", "value": value, "effect": "NoSchedule"} for value in "12"]}),
    ("maxSize", {"maxSize": 1}),
    ("clusterDNS", {"clusterDNS": "10.0.0.1; reboot"}),
    ("kubeletExtraConfig.authorization", {"kubeletExtraConfig": {"authorization": {}}}),
    ("overrideBootstrapCommand", {"overrideBootstrapCommand": "/etc/eks/bootstrap.sh shop"}),
    ("preBootstrapCommands", {"preBootstrapCommands": ["#" * 17_000]}),
    ("instanceType", {"instanceType": "m5.large", "instanceSelector": {"vCPUs": 2}}),
    ("instancesDistribution.instanceTypes", {"instancesDistribution": {}}),
    ("securityGroups.attachIDs", {"securityGroups": {"withLocal": False, "withShared": False}}),
    ("ssh.sourceSecurityGroupIds", {"ssh": {"sourceSecurityGroupIds": ["sg-1"]}}),
    ("iam.withAddonPolicies.ebs", {"iam": {"instanceRoleARN": "arn:x", "withAddonPolicies": {"ebs": True}}}),
    ("volumeSize", {"sort": "managed", "launchTemplate": {"id": "lt-1"}, "volumeSize": 20}),
    ("releaseVersion", {"sort": "managed", "amiFamily": UBUNTU, "releaseVersion": "1"}),
    (
        "nodeRepairConfig.nodeRepairConfigOverrides[].repairAction",
        {"sort": "managed", "nodeRepairConfig": {"nodeRepairConfigOverrides": [{"repairAction": "Pray"}]}},
    ),
    (
        "bottlerocket.settings.kubernetes.node-labels",
        {"amiFamily": BOTTLEROCKET, "bottlerocket": {"settings": {"kubernetes": {"node-labels": {}}}}},
    ),
    (
        "bottlerocket.settings.kubernetes",
        {"amiFamily": BOTTLEROCKET, "bottlerocket": {"settings": {"kubernetes": 1}}},
    ),
    ("bottlerocket.settings", {"amiFamily": BOTTLEROCKET, "bottlerocket": {"settings": {"a": [None]}}}),
]


@pytest.mark.parametrize(("field", "fields"), REFUSED, ids=[field for field, _ in REFUSED])
def test_bad_input_is_refused_by_name(field, fields):
    with pytest.raises(Refused, match=re.escape(f"odeGroups[web].{field}: ")):
        render(AL2023, **fields)
