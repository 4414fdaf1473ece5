"""The two promises that hold for every kind: a plan is what then happens, and an import is complete."""

import copy
import random
from pathlib import Path

import pytest
import yaml

from clusterwright.api.managed import Managed
from clusterwright.api.references import resolve_available
from clusterwright.cli.access import Access
from clusterwright.cli.manifests.validation import Manifests, check_object, load
from clusterwright.cli.planning.command import Removals, make_plan
from clusterwright.engine.observed import UNKNOWN
from clusterwright.kinds.catalog import CATALOG
from clusterwright.kinds.eks_cluster_config.nodes.drain import CORDONED
from clusterwright.names import APPROVE, FINALIZER
from tests.cli.support import save, with_cloud
from tests.subjects import subjects
from tests.support import ROOT, eks, start_cloud
from tests.support.objects import edited, merged
from tests.support.rig import Rig

# Each call of a sequence carries the version that the one before it produced, a fresh token or the time.
VOLATILE = {"CurrentVersion", "ClientToken", "clientRequestToken", "etag", "requestId", CORDONED}
ENCODED = {"UserData", "VersionDescription"}  # An unknown value hides in these as base64 or a digest.
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 20))]


class RigCluster:
    """Shows a rig's objects to `plan`, as an API server would."""

    host = "rig"

    def __init__(self):
        self.held = []

    def objects(self, api):
        return {body["metadata"]["name"]: body for body in self.select(api)}

    def select(self, api, labels=None):
        finalized = {"metadata": {"finalizers": [FINALIZER]}}
        return [merged(each.body, finalized) for each in self.held if each.body["kind"] == api.kind]

    def named(self, ref):
        api, name = ref.api, ref.name
        return self.objects(api).get(name) if api.group == "clusterwright.io" else None

    def provider_config(self, name):
        return {"metadata": {}, "spec": {"aws": {}, "gcp": {"project": "demo"}}}


def record_writes(rig, manifest):
    """A list that gains each call that the cloud accepts from the controller."""
    managed, accepted = Managed(manifest), []
    cloud = rig.connections.cache("default", managed.entry.cloud, managed.place).cloud
    write = cloud.write

    def recording(call, last_check):
        reply = write(call, last_check)
        accepted.append(call)
        return reply

    cloud.write = recording
    return accepted


def foretells(planned, sent):
    if isinstance(planned, dict) and isinstance(sent, dict):
        ignored = VOLATILE | ENCODED if UNKNOWN in str(planned) else VOLATILE
        return all(foretells(planned.get(name), sent.get(name)) for name in {*planned, *sent} - ignored)
    if isinstance(planned, list | tuple) and isinstance(sent, list | tuple):
        if planned == [UNKNOWN]:  # Several unknown ids make a set of one.
            return True
        return len(planned) == len(sent) and all(map(foretells, planned, sent))
    return planned == sent or UNKNOWN in str(planned)


def discrepancies(plan, sent):
    """Compares every call with its parameters, and each part's order. Parts may interleave."""
    remaining, last = dict(enumerate(sent)), {}
    for each in plan.steps:
        if not (each.allowed and (call := each.step.call)):
            continue
        namesakes = {at: other for at, other in remaining.items() if other.operation == call.operation}
        at = next((at for at, other in namesakes.items() if foretells(call.params, other.params)), None)
        if at is None:
            yield f"only planned: {call}"
            continue
        del remaining[at]
        if not each.step.waits_for:  # Such a step goes whenever its wait ends.
            if at < last.get(each.part, -1):
                yield f"out of order: {call}"
            last[each.part] = at
    yield from (f"only sent: {call}" for call in remaining.values())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("subject", subjects().values(), ids=subjects())
def test_a_plan_writes_nothing_and_its_calls_are_those_that_the_controller_then_makes(
    subject, seed, cli, rig, cloud, tmp_path
):
    subject.prepare(cloud)
    cloud.set_durations({"scale": 0.01})
    rng, cluster, manifest = random.Random(seed), RigCluster(), subject.manifest
    sent, edits = record_writes(rig, manifest), subject.edits

    found, rounds = [], []

    def check(wanted, act):
        given = load([str(save(tmp_path / "wanted.yaml", *wanted))])
        assert given.errors == []
        mark = cloud.mark()
        with cli.environment():
            access = Access(cluster, own_credentials=True, project=None)
            [plan] = make_plan(given, Manifests(), access, Removals(prune=True), "rig").objects
        assert cloud.writes(mark) == []
        assert plan.problems == []
        if plan.approval:
            cluster.held[0].annotations[APPROVE] = plan.approval
        sent.clear()
        act()
        found.extend(f"round {len(rounds)}: {line}" for line in discrepancies(plan, sent))
        rounds.append(plan)
        return len(sent)

    def stored():
        return check_object(manifest)[0]

    assert check([manifest], lambda: cluster.held.append(rig.create(stored())))
    [obj], calls, chosen = cluster.held, 0, []
    subject.drift(cloud)
    assert check([manifest], obj.converge)
    for _ in range(3):
        # An edit that is not drawn again is taken back, unless the cloud cannot undo it.
        chosen = [edit for edit in edits if (edit in chosen and edit.lasts) or rng.random() < 0.5]
        chosen = chosen or [rng.choice(edits)]
        manifest = subject.manifest
        for edit in chosen:
            manifest = edited(manifest, edit.patch)
        calls += check([manifest], lambda: obj.edit(stored()).converge())
    assert calls
    assert check([manifest], obj.converge) == 0
    manifest = merged(manifest, {"spec": {"deletionProtection": False}})
    check([manifest], lambda: obj.edit(stored()).converge())
    assert check([], obj.delete)
    assert not found, "\n".join(found)


EXAMPLES = {
    f"{Path(document.file).stem}:{document.name}": document.body
    for document, _ in load([str(path) for path in sorted(ROOT.glob("examples/*.yaml"))]).valid
    if document.kind in CATALOG
}
NODE_POLICIES = [f"arn:aws:iam::aws:policy/AmazonEKS{name}Policy" for name in ("WorkerNode", "_CNI_")]
TUNED_GROUPS = {
    "managedNodeGroups": [
        {
            "name": "web",
            "desiredCapacity": 1,
            "amiFamily": "Bottlerocket",
            "availabilityZones": ["us-east-1b"],
            "volumeSize": 200,
            "volumeEncrypted": True,
            "disablePodIMDS": True,
            "iam": {"withAddonPolicies": {"cloudWatch": True, "externalDNS": True}},
        }
    ],
    "nodeGroups": [
        {
            "name": "batch",
            "desiredCapacity": 1,
            "amiFamily": "Ubuntu2404",
            "privateNetworking": True,
            "instancesDistribution": {"instanceTypes": ["m5.large", "m5.xlarge"], "maxPrice": 0.5},
            "volumeType": "io2",
            "volumeIOPS": 400,
            "additionalVolumes": [{"volumeName": "/dev/sdf", "volumeSize": 500}],
            "enableDetailedMonitoring": True,
            "iam": {"instanceRoleName": "batch", "attachPolicyARNs": [*NODE_POLICIES, eks.READ_ONLY]},
        }
    ],
    "fargateProfiles": [{"name": "jobs", "selectors": [{"namespace": "jobs"}]}],
}
EXAMPLES["tuned node groups"] = eks.cluster(
    spec={"availabilityZones": ["us-east-1a", "us-east-1b"]} | TUNED_GROUPS
)


def create_with_targets(rig, manifest):
    """Creates an example, after the examples that it refers to."""
    cluster, wanted = RigCluster(), Managed(check_object(manifest)[0])
    kinds = {target.api.kind for link in wanted.entry.links for target in link.targets}
    for other in EXAMPLES.values():
        if other["kind"] in kinds and f"'name': '{other['metadata']['name']}'" in str(
            wanted.spec["forProvider"]
        ):
            cluster.held.append(rig.create(check_object(other)[0]))
    resolved = merged(wanted.body, {"spec": {"forProvider": resolve_available(wanted, cluster).for_provider}})
    return [*cluster.held, rig.create(resolved)]


def assert_no_changes(cli, manifests, *arguments):
    result = cli("plan", "-", *arguments, stdin=manifests)
    assert result.code == 0, result.out + result.err


def imported(cli, obj):
    place = Managed(obj.body).place
    [manifest] = cli("import", obj.body["kind"], place.name, "--region", place.region).manifests
    return manifest


def example_cases():
    large = {subject.kind for subject in subjects().values() if subject.large}
    return [
        pytest.param(body, id=name, marks=pytest.mark.slow if body["kind"] in large else ())
        for name, body in EXAMPLES.items()
    ]


@pytest.mark.parametrize("example", example_cases())
def test_an_import_plans_no_change_and_reproduces_the_settings_in_an_empty_account(
    example, cli, rig, cloud, tmp_path
):
    originals = create_with_targets(rig, example)
    mark = cloud.mark()
    manifests = [imported(cli, obj) for obj in originals]
    assert {(*each["spec"]["managementPolicies"], each["spec"]["deletionPolicy"]) for each in manifests} == {
        ("Observe", "Orphan")
    }
    for arguments in ([], ["--installation=another"]):
        assert_no_changes(cli, manifests, *arguments)
    assert cloud.writes(mark) == []

    with start_cloud(seed=1) as empty:
        fresh, user, ids = Rig(empty), with_cloud(empty, tmp_path), {}
        for original, manifest in zip(originals, manifests, strict=True):
            wanted = copy.deepcopy(manifest)
            del wanted["metadata"]["annotations"], wanted["spec"]["managementPolicies"]
            wanted = renamed(wanted, ids)
            rebuilt = fresh.create(check_object(wanted)[0])
            assert imported(user, rebuilt)["spec"]["forProvider"] == wanted["spec"]["forProvider"]
            ids[original.status["externalName"]] = rebuilt.status["externalName"]
            # Comparing two imports would miss a setting that both leave out. The example itself does not.
            source = renamed({**original.body, "status": {}, "metadata": wanted["metadata"]}, ids)
            source["spec"]["managementPolicies"] = ["Observe"]
            assert_no_changes(user, [source])


@pytest.mark.slow
def test_an_import_names_what_it_could_not_write_out(cli, rig):
    group = {"name": "web", "desiredCapacity": 0, "amiFamily": "Ubuntu2404", "preBootstrapCommands": ["id"]}
    rig.create(eks.cluster(spec={"nodeGroups": [group]}))
    result = cli("import", "EksClusterConfig", "--region", eks.REGION)
    assert result.code == 1
    assert "name: web" in result.out
    assert "EksClusterConfig/shop: nodeGroups[web]: a live setting could not be written out" in result.err
    assert "EksClusterConfig/shop: nodeGroups[web]: its user data, which may hold preBootstrap" in result.err


def renamed(manifest, ids):
    """With the new account's ids for the resources that it refers to."""
    text = yaml.safe_dump(manifest, width=10_000)
    for old, new in ids.items():
        text = text.replace(old, new)
    return yaml.safe_load(text)
