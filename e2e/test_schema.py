"""What a real API server accepts and refuses, with no operator running."""

import copy
import itertools
import json
import re

import pytest
import yaml

from clusterwright.kinds.catalog import CATALOG
from clusterwright.names import FINALIZER
from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.sandbox import refuses_unknown_keys
from crds.generator.kinds import load_kinds
from tests.subjects import subjects_by_kind
from tests.support import ROOT, eventually, shared

pytest_plugins = ["tests.support.fixtures"]

NAME = "schema-check"
SECRET = {"namespace": "default", "name": "keys", "key": "file"}
SUBJECTS = subjects_by_kind()


@pytest.fixture(scope="module")
def api(control_plane):
    # Client-side apply, the form that limits a CRD's size.
    control_plane.kubectl("apply", "--filename", str(ROOT / "crds"))
    names = [f"crd/{kind.plural}.clusterwright.io" for kind in load_kinds()]
    control_plane.kubectl("wait", "--for=condition=Established", "--timeout=120s", *names)
    eventually(lambda: refuses_unknown_keys(control_plane.kube))
    return control_plane.kube


@pytest.fixture
def create(api):
    kinds = []

    def create(kind, spec):
        kinds.append(kind)
        return api.apply(manifest(kind, spec))

    yield create
    for kind in set(kinds):
        api.patch(kind, NAME, {"spec": {"deletionProtection": False}, "metadata": {"finalizers": None}})
        api.delete(kind, NAME)


def manifest(kind, spec):
    return {"apiVersion": "clusterwright.io/v1alpha1", "kind": kind, "metadata": {"name": NAME}, "spec": spec}


def with_values(base, values):
    """A copy of `base` with each dotted path set."""
    result = copy.deepcopy(base)
    for path, value in values.items():
        *parents, last = path.split(".")
        node = result
        for parent in parents:
            node[parent] = dict(node.get(parent, {}))
            node = node[parent]
        node[last] = value
    return result


def spec_of(kind, values=None, **envelope):
    return {"forProvider": with_values(SUBJECTS[kind].minimal, values or {}), **envelope}


def refusal(api, kind, spec):
    """The API server's objection, or "" when it has none. What it accepts must also fit the model."""
    try:
        stored = api.apply(manifest(kind, spec), dry_run=True)
    except KubeError as error:
        return str(error)
    if kind in CATALOG:
        parsed = CATALOG[kind].kind.model.model_validate(stored["spec"]["forProvider"])
        assert parsed.model_dump(by_alias=True, exclude_unset=True) == stored["spec"]["forProvider"]
    return ""


@pytest.mark.parametrize("kind", SUBJECTS)
def test_a_minimal_object_gets_safe_defaults_and_is_not_yet_current(api, create, kind):
    assert refusal(api, kind, spec_of(kind)) == ""
    create(kind, spec_of(kind))
    stored = api.get(kind, NAME)
    assert stored["status"] == {"observedGeneration": -1}
    defaults = {
        "deletionPolicy": "Delete",
        "deletionProtection": SUBJECTS[kind].protected,
        "managementPolicies": ["*"],
        "providerConfigRef": {"name": "default"},
    }
    assert stored["spec"] == spec_of(kind, **defaults)


def test_exactly_the_supported_policy_sets_are_accepted(api):
    words = {"O": "Observe", "C": "Create", "U": "Update", "D": "Delete", "L": "LateInitialize", "*": "*"}
    accepted = set()
    for letters in itertools.chain.from_iterable(itertools.combinations(words, n) for n in range(7)):
        policies = [words[letter] for letter in letters]
        spec = spec_of("MskConfiguration", managementPolicies=policies, deletionPolicy="Orphan")
        if objection := refusal(api, "MskConfiguration", spec):
            assert "spec.managementPolicies" in objection
        else:
            accepted.add("".join(letters))
    crossplane = "*,,O,OC,OU,OD,OL,OCU,OCD,OCL,OUL,OCUD,OCUL,OCDL,OCUDL"
    assert accepted == {*crossplane.split(","), "OUD", "OUDL"}


@pytest.mark.parametrize(
    ("publication", "named"),
    [
        ({"configRef": {"name": "vault"}}, "configRef.name"),
        ({"metadata": {"type": "kubernetes.io/service-account-token"}}, "metadata.type"),
        ({"metadata": {"labels": {"clusterwright-owner": "x"}}}, "metadata.labels"),
    ],
)
def test_unsafe_publication_is_refused(api, publication, named):
    spec = spec_of("MskCluster", publishConnectionDetailsTo={"name": "a", **publication})
    assert f"publishConnectionDetailsTo.{named}" in refusal(api, "MskCluster", spec)


@pytest.mark.parametrize("kind", SUBJECTS)
def test_protection_refuses_deletion_and_names_the_remedy(api, create, kind):
    default = create(kind, spec_of(kind))["spec"]["deletionProtection"]
    assert default == CATALOG[kind].protected == SUBJECTS[kind].protected
    api.patch(kind, NAME, {"metadata": {"finalizers": [FINALIZER]}, "spec": {"deletionProtection": True}})

    def objection():
        try:
            api.request("DELETE", api.path(kind, NAME), params={"dryRun": "All"})
        except KubeError as error:
            return str(error) if error.status == 403 else None

    # A new admission policy takes a moment to come into force.
    said = eventually(objection)
    assert "To destroy the cloud resource and its data, set it to false" in said
    assert "To keep the resource, set spec.deletionPolicy to Orphan" in said


def statement(**fields):
    return {"clusterPolicy.statements": [{"effect": "Allow", **fields}]}


def condition(**values):
    return statement(condition=[{"operatorKey": "Bool", "conditions": [{"key": "k", **values}]}])


def group(**fields):
    return [{"name": "a", **fields}]


BROKERS = "brokerNodeGroupInfo."
UPGRADE = "spec.clusterupgrade"
REFUSED = [
    ("MskCluster", {"brokers": 3}, "brokers"),
    ("MskCluster", {"numberOfBrokerNodes": "three"}, "numberOfBrokerNodes"),
    ("MskCluster", {"storageMode": "tiered"}, "storageMode"),
    ("MskCluster", {BROKERS + "clientSubnets": ["a", "b", "c"]}, "multiple of the number of clientSubnets"),
    ("MskCluster", {BROKERS + "clientSubnetRefs": [{"name": n} for n in "abc"]}, "of clientSubnetRefs"),
    ("MskCluster", {BROKERS + "clientSubnets": ["a", "a"]}, "only once"),
    (
        "MskCluster",
        {BROKERS + "instanceType": "express.m7g.large", BROKERS + "storageInfo": {}},
        "storageInfo",
    ),
    ("MskCluster", {"loggingInfo.brokerLogs.s3.enabled": True}, "bucket is needed"),
    ("MskCluster", {"configurationInfo.revision": 1}, "set arn"),
    ("MskCluster", {"tags": {"clusterwright-owner": "me"}}, "reserved"),
    ("MskCluster", {"tags": {"AWS:team": "me"}}, "reserved"),
    ("MskCluster", {"tags": {"k" * 129: "v"}}, "1 to 128"),
    ("MskCluster", {"tags": {f"k{n}": "v" for n in range(48)}}, "at most 47"),
    ("MskCluster", condition(), "exactly one of stringValue"),
    ("MskCluster", condition(stringValue="a", booleanValue=False), "exactly one of stringValue"),
    ("MskCluster", statement(principal={"awsPrincipals": [{}]}), "exactly one account"),
    ("MskConfiguration", {"properties": ["num.partitions"]}, "properties[0]"),
    ("AwsCluster", {"fleet.project": "demo"}, "fleet.project"),
    ("AwsCluster", {"location": "example.com/"}, "location"),
    ("AwsCluster", {"description": "é" * 128}, "255 bytes"),
    ("AwsCluster", {"controlPlane.rootVolume.volumeType": "gp3"}, "volumeType"),
    ("AwsCluster", {"annotations": {"clusterwright-installation": "x"}}, "reserved"),
    ("HubFeature", {"spec.multiclusteringress": {}}, "configMembership"),
    ("HubFeature", {UPGRADE: {"upstreamFleets": [], "postConditions": {"soaking": "7d"}}}, "soaking"),
    ("HubFeature", {UPGRADE: {"upstreamFleets": [], "postConditions": {"soaking": "2592001s"}}}, "30 days"),
    ("EksClusterConfig", {"metadata.version": 1.3}, "version"),
    ("EksClusterConfig", {"vpc.cidr": "10.0.0.0/8"}, "between /16 and /24"),
    ("EksClusterConfig", {"nodeGroups": group() * 2}, "nodeGroups"),
    ("EksClusterConfig", {"nodeGroups": group(), "managedNodeGroups": group()}, "only one of nodeGroups"),
    ("EksClusterConfig", {"managedNodeGroups": group(minSize=3, maxSize=2)}, "minSize cannot exceed"),
    ("EksClusterConfig", {"nodeGroups": group(volumeKmsKeyID="k")}, "needs volumeEncrypted"),
    ("EksClusterConfig", {"vpc": {"publicAccessCIDRs": ["010.0.0.0/8"]}}, "should match"),
    ("EksClusterConfig", {"remoteNetworkConfig": {"iam": {"provider": "IRA"}}}, "give roleARN"),
    ("EksClusterConfig", {"nodeGroups": group(efaEnabled=True)}, "efaEnabled"),
    ("EksClusterConfig", {"nodeGroups": group(ssh={"publicKeyPath": "~/k"})}, "key itself in publicKey"),
    ("EksClusterConfig", {"iam.serviceAccounts": [{"metadata": {"name": "a"}}]}, "needs withOIDC"),
]
ACCEPTED = [
    ("MskCluster", condition(booleanValue=False)),
    ("MskCluster", {BROKERS + "clientSubnetRefs": [{"name": "a", "kind": "EksClusterConfig"}]}),
    ("MskCluster", {"tags": {f"k{n}": "v" * 256 for n in range(47)}}),
    ("HubFeature", {"spec.multiclusteringress.configMembershipRef.name": "a"}),
    ("HubFeature", {"iamPolicy.bindings": [{"role": "roles/viewer", "members": ["user:ada@example.com"]}]}),
    ("EksClusterConfig", {"nodeGroups": group(taints={"gpu": "true:NoSchedule"}, efaEnabled=False)}),
    (
        "EksClusterConfig",
        {key: [{"name": f"{key}-{n}"} for n in range(200)] for key in ("nodeGroups", "managedNodeGroups")},
    ),
]


@pytest.mark.parametrize(("kind", "values", "named"), REFUSED, ids=[case[2] for case in REFUSED])
def test_a_mistake_is_refused_by_name(api, kind, values, named):
    assert named in refusal(api, kind, spec_of(kind, values))


@pytest.mark.parametrize(("kind", "values"), ACCEPTED)
def test_valid_edge_cases_are_accepted(api, kind, values):
    assert refusal(api, kind, spec_of(kind, values)) == ""


def test_a_refused_key_is_not_pruned_for_a_lenient_client(api):
    body = manifest("EksClusterConfig", spec_of("EksClusterConfig", {"karpenter.version": "1"}))
    query = {"dryRun": "All", "fieldValidation": "Ignore"}
    with pytest.raises(KubeError, match=r"karpenter.*not supported"):
        api.request("POST", api.path("EksClusterConfig"), json=body, params=query)


ENDPOINT = {"endpoint": {"url": "http://127.0.0.1:4566"}}
FROM_SECRET = {"credentials": {"source": "Secret", "secretRef": SECRET}}


def web_identity(**fields):
    return {
        "credentials": {
            "source": "WebIdentity",
            "webIdentity": {"roleARN": "arn:aws:iam::1:role/a", **fields},
        }
    }


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ({"aws": {}, "gcp": {}}, ""),
        ({"aws": FROM_SECRET | ENDPOINT, "gcp": FROM_SECRET | ENDPOINT}, ""),
        ({"aws": web_identity(tokenSecretRef=SECRET) | ENDPOINT}, ""),
        ({}, "set aws, gcp or both"),
        ({"aws": ENDPOINT}, "an endpoint never gets"),
        ({"gcp": ENDPOINT}, "an endpoint never gets"),
        ({"aws": web_identity() | ENDPOINT}, "an endpoint never gets"),
        ({"aws": {"credentials": {"secretRef": SECRET}} | ENDPOINT}, "secretRef needs source Secret"),
        ({"gcp": {"credentials": {"source": "Secret"}}}, "source Secret needs secretRef"),
        ({"aws": {"credentials": {"source": "WebIdentity"}}}, "needs webIdentity"),
    ],
)
def test_provider_config(api, spec, named):
    objection = refusal(api, "ProviderConfig", spec)
    assert named in objection
    assert bool(objection) == bool(named)


def three_values(leaf):
    """Different valid values for an immutable field. Types with only two repeat the second."""
    if leaf.type == "array":
        size = leaf.keywords.get("minItems", 1)
        return [[value, *(["other"] * (size - 1))] for value in three_values(leaf.element)]
    if "enum" in leaf.keywords:
        return leaf.keywords["enum"][:3]
    if leaf.type != "string":
        return {"boolean": [True, False, False], "integer": [1, 2, 3]}[leaf.type]
    shapes = ("a{}", "us-east-{}", "10.{}.0.0/16", "arn:{}", "{}")
    shape = next(s for s in shapes if re.search(leaf.keywords.get("pattern", ""), s.format(1)))
    return [shape.format(n) for n in (1, 2, 3)]


@pytest.mark.parametrize("kind", [kind for kind in load_kinds() if kind.parameters], ids=lambda k: k.name)
# Not every volume type takes the other two.
@pytest.mark.parametrize("apart", [(".volumeType",), (".iops", ".throughput")], ids=["speeds", "types"])
def test_an_immutable_field_takes_only_its_old_or_its_live_value(api, create, kind, apart):
    leaves = {path: leaf for path, leaf in kind.parameters.immutable_leaves() if not path.endswith(apart)}
    old, other, live = ({path: three_values(leaf)[n] for path, leaf in leaves.items()} for n in range(3))
    create(kind.name, spec_of(kind.name, old))
    assert refusal(api, kind.name, spec_of(kind.name, other)) == "", "nothing exists yet"

    api.patch(kind.name, NAME, {"status": {"externalName": "id"}}, subresource="status")
    for path in leaves:
        objection = refusal(api, kind.name, spec_of(kind.name, old | {path: other[path]}))
        assert re.findall(r"(\S+) cannot change", objection) == [path]

    # The spec now disagrees with the cloud, which must block neither the operator nor the correction.
    api.patch(kind.name, NAME, {"status": {"atProvider": with_values({}, live)}}, subresource="status")
    api.patch(kind.name, NAME, {"metadata": {"annotations": {"a": "b"}}})
    assert refusal(api, kind.name, spec_of(kind.name, live)) == ""


def test_an_immutable_set_may_be_reordered_or_unset_but_not_cut(api, create):
    def groups(*ids):
        return spec_of("MskCluster", {BROKERS + "securityGroups": ids})

    create("MskCluster", groups("a", "b"))
    api.patch("MskCluster", NAME, {"status": {"externalName": "id"}}, subresource="status")
    assert refusal(api, "MskCluster", groups("b", "a")) == ""
    assert refusal(api, "MskCluster", spec_of("MskCluster")) == ""
    assert "securityGroups cannot change" in refusal(api, "MskCluster", groups("a"))


def test_status_takes_states_that_no_source_lists(api, create):
    create("HubFeature", spec_of("HubFeature"))
    live = {"resourceState": {"state": "NEW"}, "state": {"state": {"code": "NEW"}}}
    status = {"atProvider": live, "parts": {"feature": {"state": "NEW"}}}
    assert (
        status.items()
        <= api.patch("HubFeature", NAME, {"status": status}, subresource="status")["status"].items()
    )


@pytest.mark.parametrize(("file", "kind"), [("cluster", "MskCluster"), ("configuration", "MskConfiguration")])
def test_crossplane_manifests_are_accepted(api, file, kind):
    original = yaml.safe_load(shared(f"corpus/crossplane-msk/{file}.yaml").read_text())
    assert refusal(api, kind, original["spec"]) == ""


def test_the_hub_feature_examples_are_accepted(api):
    examples = yaml.safe_load(shared("corpus/google/hub-feature-examples.yaml").read_text())
    assert [refusal(api, "HubFeature", {"forProvider": each}) for each in examples.values()] == [""] * 12


@pytest.mark.parametrize("sample", ["minimal", "basic", "update"])
def test_the_dcl_samples_are_accepted(api, sample):
    text = shared(f"corpus/google/aws-cluster/dcl-{sample}.cluster.json").read_text()
    known = {"aws_region": "us-west-2", "project_number": "123"}
    filled = re.sub(r"\{\{(\w+)\}\}", lambda match: known.get(match[1], "demo"), text)
    assert refusal(api, "AwsCluster", {"forProvider": json.loads(filled)}) == ""


EKSCTL_REFUSALS = {
    "07-ssh-keys": "publicKeyPath",
    "12-gitops-toolkit": "gitops",
    "15-managed-nodes": "publicKeyPath",
    "29-cluster-with-karpenter": "karpenter",
    "30-vpc-with-ip-family": "ipFamily",
    "33-local-zones": "localZones",
    "35-iamidentitymappings": "iamIdentityMappings",
    "35-outposts": "outpost",
    "36-outposts-vpc": "outpost",
    "37-outposts-fully-private": "outpost",
    "47-auto-mode-with-ack-kro-capabilities": "capabilities",
    "48-auto-mode-with-argocd-capabilities": "capabilities",
}


def test_each_eksctl_example_is_accepted_or_refused_by_name(api):
    def objection(text):
        config = {
            key: value for key, value in yaml.safe_load(text).items() if key not in ("apiVersion", "kind")
        }
        return refusal(api, "EksClusterConfig", {"forProvider": config})

    texts = {path.stem: path.read_text() for path in shared("corpus/eksctl").glob("*.yaml")}
    refused = {name: found for name, text in texts.items() if (found := objection(text))}
    assert len(texts) == 49
    assert refused.keys() == EKSCTL_REFUSALS.keys(), refused
    for name, field in EKSCTL_REFUSALS.items():
        assert re.search(rf"\.{field}: Invalid value: .*not supported", refused[name])
        if field == "publicKeyPath":
            assert objection(texts[name].replace("publicKeyPath:", "publicKey:")) == ""
