"""Other tools' files become manifests, or are refused by field name."""

import re

import pytest
import yaml

from tests.support import shared
from tests.support.msk import cluster
from tests.support.objects import merged

KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 ops@example.com"
EKSCTL = (
    "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata:\n  name: Shop_EU\n  region: eu-west-1\n"
)
ARN = "arn:aws:kafka:us-east-1:123456789012:{}/1-2"
EXTERNAL_NAME = "crossplane.io/external-name"


def theirs(api_version, kind, name, spec, **metadata):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **metadata}, "spec": spec}


def feature(spec, **metadata):
    spec = {"location": "global", "resourceID": "multiclusteringress", **spec}
    return theirs("gkehub.cnrm.cloud.google.com/v1beta1", "GKEHubFeature", "ingress", spec, **metadata)


def test_every_public_manifest_converts_and_validates_or_is_refused_by_field_name(offline, tmp_path):
    (tmp_path / ".ssh").mkdir()
    for name in ("id_rsa", "id_rsa_tests", "ec2_id_rsa"):
        (tmp_path / f".ssh/{name}.pub").write_text(KEY)
    patterns = (
        "eksctl/*",
        "crossplane-msk/c*.yaml",
        "google/aws-cluster/*.yaml",
        "google/config-connector/*",
    )
    files = [path for pattern in patterns for path in shared("corpus").glob(pattern)]
    refused = []
    for path in files:
        result = offline("convert", path, "--project=demo")
        if result.code == 0:
            assert offline("validate", "-", stdin=result.out).code == 0, path
            continue
        refused.append(path.name)
        assert (result.code, result.out) == (1, ""), result.err
        for line in result.err.splitlines()[:-1]:
            number, field = re.match(r".*?:(\d+): \S+: \S*?(\w+): ", line).groups()
            assert field in path.read_text().splitlines()[int(number) - 1], line
    assert len(files) == 57
    assert len(refused) <= 14, refused


def test_an_eksctl_file_carries_over_as_written(offline):
    rest = "  version: 1.30\n  annotations: {a: b}\n"
    rest += "managedNodeGroups:\n- {name: 007, labels: {gpu: true, v: 1.10}}"
    [converted] = offline("convert", "-", stdin=EKSCTL + rest).manifests
    assert converted["metadata"] == {"name": "shop-eu", "annotations": {"a": "b"}}
    assert converted["spec"] == {
        "forProvider": {
            "metadata": {"name": "Shop_EU", "region": "eu-west-1", "version": "1.30"},
            "managedNodeGroups": [{"name": "007", "labels": {"gpu": "true", "v": "1.10"}}],
        }
    }


def test_adopt_names_the_cluster_and_can_harm_nothing(offline):
    [converted] = offline("convert", "--adopt", "-", stdin=EKSCTL).manifests
    assert converted["metadata"]["annotations"] == {EXTERNAL_NAME: "Shop_EU"}
    assert converted["spec"]["managementPolicies"] == ["Observe"]
    assert converted["spec"]["deletionPolicy"] == "Orphan"


@pytest.mark.parametrize("ssh", ["{publicKeyPath: ~/.ssh/id_rsa.pub}", "{allow: true}"])
def test_a_public_key_is_inlined_and_a_private_one_never(offline, tmp_path, ssh):
    text = f"{EKSCTL}nodeGroups:\n- name: a\n  ssh: {ssh}\n"
    assert "cannot read the public key" in offline("convert", "-", stdin=text).err
    (tmp_path / ".ssh").mkdir()
    (tmp_path / ".ssh/id_rsa.pub").write_bytes(f"{KEY}\r\n".encode("utf-8-sig"))
    [converted] = offline("convert", "-", stdin=text).manifests
    assert converted["spec"]["forProvider"]["nodeGroups"][0]["ssh"] == {"allow": True, "publicKey": KEY}

    (tmp_path / ".ssh/id_rsa.pub").write_text("-----BEGIN OPENSSH PRIVATE KEY-----\nsecret\n")
    result = offline("convert", "-", stdin=text)
    assert result.code == 1
    assert "secret" not in result.out + result.err


def test_one_refusal_withholds_every_manifest(offline):
    result = offline("convert", "-", stdin=f"{EKSCTL}---\n{EKSCTL}karpenter: {{version: x}}\nnodegroups: []")
    assert (result.code, result.out) == (1, "")
    assert ":12: ClusterConfig/Shop_EU: karpenter: not supported" in result.err
    assert ":13: ClusterConfig/Shop_EU: nodegroups: unknown field; did you mean nodeGroups?" in result.err
    assert "would get the same name as the object at <stdin>:1" in result.err


def test_live_crossplane_objects_keep_their_names_and_lose_their_bookkeeping(offline):
    version, secret = "kafka.aws.crossplane.io/v1alpha1", {"namespace": "shop", "name": "kafka"}
    spec = cluster(changes={"configurationInfo": {"arnRef": {"name": "tuning"}}})["spec"]
    spec |= {"writeConnectionSecretToRef": secret, "deletionPolicy": "Orphan"}
    kept = {EXTERNAL_NAME: ARN.format("cluster/orders")}
    noted = {
        "crossplane.io/external-create-succeeded": "x",
        "kubectl.kubernetes.io/last-applied-configuration": "",
    }
    served = {"uid": "1", "finalizers": ["finalizer.managedresource.crossplane.io"], "ownerReferences": [{}]}
    given = [
        theirs(version, "Cluster", "orders", spec, annotations=kept | noted, **served) | {"status": {"a": 1}},
        theirs(
            version,
            "Configuration",
            "tuning",
            {"forProvider": {"region": "us-east-1", "properties": ["a=b"]}},
            annotations={EXTERNAL_NAME: ARN.format("configuration/Legacy")},
        ),
        theirs("ec2.aws.crossplane.io/v1beta1", "Subnet", "a", {}),
    ]
    result = offline("convert", "-", stdin=given)
    orders, tuning = result.manifests
    assert orders["metadata"] == {"name": "orders", "annotations": kept}
    reference = {"configurationInfo": {"arnRef": {"kind": "MskConfiguration"}}}
    assert orders["spec"] == merged(spec, {"forProvider": reference})
    assert tuning["spec"]["forProvider"]["name"] == "Legacy"
    assert "Skipped Subnet/a" in result.err


def test_all_three_shapes_of_upbounds_cluster_give_one_manifest(offline):
    text = shared("corpus/google/aws-cluster/crossplane-cluster-scoped.yaml").read_text()
    scoped = yaml.safe_load(text.replace("my-aws-region", "us-west-2").replace("my-project-number", "'12'"))
    scoped["metadata"]["annotations"] = {EXTERNAL_NAME: "edge"}
    scoped["spec"] |= {"initProvider": {}, "providerConfigRef": {"name": "gcp"}}
    scoped["spec"]["writeConnectionSecretToRef"] = {"name": "edge", "namespace": "shop"}
    [expected] = offline("convert", "-", stdin=[scoped]).manifests
    assert expected["spec"]["forProvider"] == scoped["spec"]["forProvider"] | {"name": "edge"}

    plane = merged(scoped["spec"]["forProvider"]["controlPlane"], {"rootVolume": {"volumeType": "gp3"}})
    plane["rootVolume"] = [plane["rootVolume"]]
    listed = {"spec": {"forProvider": {"controlPlane": [plane], "fleet": [{"project": 12}]}}}
    namespaced = {
        "apiVersion": "containeraws.gcp.m.upbound.io/v1beta1",
        "metadata": {"namespace": "shop"},
        "spec": {
            "providerConfigRef": {"kind": "ProviderConfig"},
            "writeConnectionSecretToRef": {"namespace": None},
        },
    }
    for shape in (listed, namespaced):
        assert offline("convert", "-", stdin=[merged(scoped, shape)]).manifests == [expected]
    initial = merged(scoped, {"spec": {"initProvider": {"description": "x"}}})
    assert "spec.initProvider: has no equivalent" in offline("convert", "-", stdin=[initial]).err


def test_config_connectors_references_are_resolved_from_the_input_and_never_guessed(offline):
    spec = {
        "projectRef": {"name": "p"},
        "spec": {"multiclusteringress": {"configMembershipRef": {"name": "m"}}},
    }
    abandon = {"cnrm.cloud.google.com/deletion-policy": "abandon"}
    given = feature(spec, labels={"team": "shop", "a.io/b": "c"}, annotations=abandon)
    given["status"] = {"createTime": "2026-01-01T00:00:00Z"}
    errors = offline("convert", "-", stdin=[given]).err
    assert "spec.projectRef.name: " in errors
    assert "configMembershipRef.name: " in errors

    targets = [
        theirs("resourcemanager.cnrm.cloud.google.com/v1beta1", "Project", "p", {"resourceID": "shop-1"}),
        theirs("gkehub.cnrm.cloud.google.com/v1beta1", "GKEHubMembership", "m", {"location": "us-west1"}),
    ]
    [converted] = offline("convert", "-", stdin=[given, *targets]).manifests
    assert converted["metadata"]["annotations"] == {EXTERNAL_NAME: "multiclusteringress"}
    assert converted["spec"] == {
        "deletionPolicy": "Orphan",
        "forProvider": {
            "name": "multiclusteringress",
            "project": "shop-1",
            "location": "global",
            "labels": {"team": "shop"},
            "spec": {
                "multiclusteringress": {
                    "configMembership": "projects/shop-1/locations/us-west1/memberships/m"
                }
            },
        },
    }


@pytest.mark.parametrize("junk", [None, 3, "x", [], [1], {"a": 1}])
def test_a_value_of_the_wrong_shape_is_an_error_and_no_crash(offline, junk):
    sources = [
        yaml.safe_load(EKSCTL + "nodeGroups: [{name: a}]"),
        theirs("kafka.aws.crossplane.io/v1alpha1", "Cluster", "a", cluster()["spec"]),
        theirs("containeraws.gcp.m.upbound.io/v1beta1", "Cluster", "a", {}),
        feature({}),
    ]
    patches = [{"metadata": junk}, {"spec": junk}, {"nodeGroups": junk}, {"nodeGroups": [{"ssh": junk}]}]
    patches += [{"metadata": {name: junk}} for name in ("name", "labels", "annotations")]
    patches += [{"spec": {name: junk}} for name in ("forProvider", "spec", "projectRef")]
    for patch in patches:
        result = offline("convert", "-", stdin=[merged(source, patch) for source in sources])
        assert result.code == 1, result.err


def test_a_membership_in_no_known_project_is_refused(offline):
    given = [
        feature({"spec": {"multiclusteringress": {"configMembershipRef": {"name": "m"}}}}),
        theirs("gkehub.cnrm.cloud.google.com/v1beta1", "GKEHubMembership", "m", {}),
    ]
    assert "configMembershipRef.name: the membership's project" in offline("convert", "-", stdin=given).err
    assert (
        "projects/p/locations/global/memberships/m" in offline("convert", "-", "--project=p", stdin=given).out
    )
