"""A key that we do not know is refused by name: at admission, and by the operator where that is absent."""

import copy
import random
import re

import pytest
import yaml

from clusterwright.api.managed import KubeObject
from clusterwright.api.schemas import KINDS, manifest_schema
from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.sandbox import refuses_unknown_keys
from crds.generator.emitters.unknown_keys import POLICY
from e2e.pattern.world import World, secret_ref
from e2e.test_empty_blocks import KINDS as FIELDS
from e2e.test_empty_blocks import blocks_of, filling, least
from e2e.test_schema import NAME, manifest, spec_of
from tests.support import ROOT, eventually, objects
from tests.support.msk import cluster
from tests.support.objects import merged

LENIENT = {"fieldValidation": "Ignore"}


def objection(kube, body, *, dry_run=True):
    """Creates the object as Helm 3 would. Gives the API server's objection, or "" when it has none."""
    query = LENIENT | ({"dryRun": "All"} if dry_run else {})
    try:
        kube.request("POST", kube.path(f"{body['kind']}.clusterwright.io"), json=body, params=query)
    except KubeError as error:
        return str(error)
    return ""


def keys_in(value, schema, path=()):
    """The path of each key that the schema names, with the keys that it knows there."""
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from keys_in(item, schema.get("items", {}), (*path, at))
    elif isinstance(value, dict):
        known = schema.get("properties", {})
        for name, item in value.items():
            if name in known:
                yield (*path, name), known
            yield from keys_in(item, known.get(name, schema.get("additionalProperties", {})), (*path, name))


def misspelt(rng, word, known):
    while True:
        at = rng.randrange(len(word))
        slip = rng.choice(["", word[at] * 2, word[at].swapcase()])
        if (wrong := word[:at] + slip + word[at + 1 :]) not in known:
            return wrong


def misspellings():
    """Each example with one key misspelt and a name of its own, then the right key and the wrong one."""
    rng, found = random.Random(0), []
    texts = (path.read_bytes() for path in sorted(ROOT.glob("examples/*.yaml")))
    for example in (body for text in texts for body in yaml.safe_load_all(text) if body):
        if example["kind"] not in KINDS:
            continue
        for (*steps, right), known in keys_in({"spec": example["spec"]}, manifest_schema(example["kind"])):
            block = body = merged(example, {"metadata": {"name": f"slip-{len(found)}"}})
            for step in steps:
                block = block[step]
            block[wrong := misspelt(rng, right, known)] = block.pop(right)
            found.append((body, right, wrong))
    assert {body["kind"] for body, _, _ in found} == set(KINDS)
    return found


def is_missed(right, text):
    """The schema is checked first, so a key that must be there is refused by its right name."""
    return " is invalid: " in text and right in text.partition(" is invalid: ")[2]


@pytest.fixture
def world(sandbox):
    return World(sandbox)


@pytest.fixture
def without_policy(kube):
    """Takes the policy away. Calling the fixture's value brings it back early."""
    binding = yaml.safe_load((ROOT / "crds/unknown-keys-binding.yaml").read_text())

    def restore():
        kube.apply(binding)
        eventually(lambda: refuses_unknown_keys(kube))

    kube.delete("ValidatingAdmissionPolicyBinding", POLICY)
    eventually(lambda: not refuses_unknown_keys(kube))
    yield restore
    restore()


def test_each_misspelt_key_of_each_example_is_refused_at_admission(world):
    for body, right, wrong in misspellings():
        text = objection(world.kube, body, dry_run=False)
        assert f'{wrong}": correct or remove' in text or is_missed(right, text), (wrong, text)
    stored = [each["metadata"]["name"] for kind in KINDS for each in world.kube.items(kind)]
    assert stored == ["default"], "the operator is given nothing to act on"


def test_each_misspelt_key_of_each_example_stalls_without_the_policy(world, without_policy):
    world.start()
    stored = []
    for body, right, wrong in misspellings():
        if text := objection(world.kube, body, dry_run=False):
            assert is_missed(right, text), (wrong, text)
        else:
            stored.append((body, wrong))
    assert {body["kind"] for body, _ in stored} == set(KINDS)
    for body, wrong in stored:
        assert f".{wrong}: unknown field" in world.stalls(body, "Refused")
    assert world.cloud.writes() == []


@pytest.mark.parametrize("kind", KINDS)
def test_every_block_refuses_an_unknown_key(kube, kind):
    for path, field, content, put in blocks_of(kind):
        if field.children:
            body = put(filling(path, field, content, put) | {"stray": None})
            assert re.search(r'request: unknown field "[^"]+\.stray": ', objection(kube, body)), path
            assert ".stray: unknown field" in KubeObject(body).key_refusal, path


def test_the_policy_gives_the_whole_path(kube):
    values = {
        "managedNodeGroups": [{"name": "workers", "ssh": {"alow": True}}],
        "vpc.subnets.private": {"one": {"iD": "subnet-1"}},
        "iam": {"withOIDC": True, "serviceAccounts": [{"metadata": {"name": "a"}, "rolename": "a"}]},
    }
    spec = spec_of("EksClusterConfig", values, deletionProtecton=True)
    text = objection(kube, manifest("EksClusterConfig", spec) | {"deletionPolicy": "Orphan"})
    assert set(text.split('"')[3::2]) == {
        "deletionPolicy",
        "spec.deletionProtecton",
        "spec.forProvider.managedNodeGroups[workers].ssh.alow",
        "spec.forProvider.vpc.subnets.private[one].iD",
        "spec.forProvider.iam.serviceAccounts[].rolename",
    }


@pytest.mark.parametrize(
    "flag", ["--validate=false", "--validate=warn", "--validate=strict", "--server-side"]
)
def test_kubectl_cannot_turn_a_slip_into_a_removal(world, control_plane, tmp_path, flag):
    def apply(key):
        body = manifest("EksClusterConfig", spec_of("EksClusterConfig", {key: [{"name": "workers"}]}))
        (path := tmp_path / "cluster.yaml").write_text(yaml.safe_dump(body))
        return control_plane.kubectl("apply", flag, "--filename", str(path), check=False)

    assert apply("managedNodeGroups").returncode == 0
    assert 'unknown field "spec.forProvider.managedNodegroups"' in apply("managedNodegroups").stderr
    assert "managedNodeGroups" in world.kube.get("EksClusterConfig", NAME)["spec"]["forProvider"]


def test_kubectl_still_explains_the_fields(kube, control_plane):
    def explained():
        field = "eksclusterconfig.spec.forProvider.managedNodeGroups.ssh"
        return control_plane.kubectl("explain", field, check=False).stdout

    assert "publicKeyName\t<string>" in eventually(explained)


def test_many_long_keys_still_give_a_message_that_names_some(kube):
    spec = spec_of("MskCluster", {f"k{n}{'x' * 2000}": 1 for n in range(50)})
    assert 'xxx" and more: ' in objection(kube, manifest("MskCluster", spec))


def test_the_largest_lists_are_within_the_cost_limits(kube):
    def groups(name):
        fields = FIELDS["EksClusterConfig"].parameters.children[name].element.accepted
        plain = ("labels", "tags", "placement", "updateConfig", "securityGroups", "ssh", "additionalVolumes")
        group = {key: least(fields[key]) for key in (*plain, "minSize", "maxSize", "taints") if key in fields}
        policies = fields["iam"].children["withAddonPolicies"].accepted
        group["iam"] = {"withAddonPolicies": dict.fromkeys(policies, False)}
        return [copy.deepcopy(group) | {"name": f"{name}-{n}"} for n in range(200)]

    access = [{"policyARN": "arn:aws:eks::aws:cluster-access-policy/a", "accessScope": {"type": "cluster"}}]
    entries = [{"principalARN": f"arn:aws:iam::1:role/{n}", "accessPolicies": access} for n in range(3000)]
    values = {name: groups(name) for name in ("nodeGroups", "managedNodeGroups")}
    body = manifest(
        "EksClusterConfig", spec_of("EksClusterConfig", values | {"accessConfig.accessEntries": entries})
    )
    body["spec"]["deletionProtection"] = False
    assert objection(kube, body, dry_run=False) == ""
    try:
        # An update costs most, as it looks at the stored object too.
        values["managedNodeGroups"][-1]["minsize"] = 1
        with pytest.raises(KubeError, match=r"managedNodeGroups\[managedNodeGroups-199\]\.minsize"):
            objects.patch(kube, body, {"spec": {"forProvider": values}})
    finally:
        objects.delete(kube, body)


def test_a_stored_unknown_key_stops_every_write_until_it_is_corrected(world, without_policy):
    world.start("--poll=0.5")
    obj = world.create(
        cluster("kept", {"tags": {"team": "a"}}, deletionProtection=False, **secret_ref("kept"))
    )
    mark = world.cloud.mark()
    slips = {
        "forProvider": {"tags": None, "tgas": {"team": "a"}},
        "writeConnectionSecretToRef": None,
        "writeConnectionSecretRef": obj["spec"]["writeConnectionSecretToRef"],
        "deletionPolcy": "Orphan",
    }
    objects.patch(world.kube, obj, {"spec": slips})
    assert "spec.forProvider.tgas: unknown field; did you mean tags?" in world.stalls(obj, "Refused")
    assert world.secret("kept")

    without_policy()
    objects.annotate(world.kube, obj, {"a": "b"})
    with pytest.raises(KubeError, match=r'request: unknown field "spec.another":'):
        objects.patch(world.kube, obj, {"spec": {"another": 1}})
    objects.patch(
        world.kube, obj, {"spec": {"forProvider": {"tgas": None}, "writeConnectionSecretRef": None}}
    )
    objects.delete(world.kube, obj)
    assert "spec.deletionPolcy: unknown field; did you mean deletionPolicy?" in objects.wait_stalled(
        world.kube, obj, "deletion waits"
    )

    objects.patch(world.kube, obj, {"spec": {"deletionPolcy": None, "deletionPolicy": "Orphan"}})
    objects.wait_gone(world.kube, obj)
    assert world.cloud.writes(mark) == []
    assert len(world.clusters("kept")) == 1


@pytest.mark.parametrize(
    ("slip", "named"),
    [
        ({"spec": {"aws": {"expectedAccountId": "1"}}}, "spec.aws.expectedAccountId: unknown field; did you"),
        ({"gcp": {}}, "gcp: unknown field; does it belong under spec?"),
    ],
)
def test_a_provider_config_with_an_unknown_key_is_not_used(world, without_policy, slip, named):
    world.start()
    config = world.kube.get("ProviderConfig", "default")
    obj = world.create(cluster("user"))
    mark = world.cloud.mark()
    objects.patch(world.kube, config, slip)
    assert named in world.stalls(config, "Refused")
    assert f"ProviderConfig default: nothing is done until every key is known: {named}" in world.stalls(
        obj, "Refused"
    )
    objects.patch(world.kube, obj, {"spec": {"forProvider": {"tags": {"team": "b"}}}})
    world.stalls(obj, "Refused")
    planned = world.sandbox.clusterwright("plan", "-", stdin=yaml.safe_dump(cluster("user")))
    assert named in " ".join((planned.stdout + planned.stderr).split())
    assert world.cloud.writes(mark) == []

    objects.patch(world.kube, config, {"gcp": None, "spec": {"aws": {"expectedAccountId": None}}})
    objects.wait_synced(world.kube, obj)
