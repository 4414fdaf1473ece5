"""One owner: adoption, rival claims, renames, take-over and moves."""

import pytest

from clusterwright_sandbox.kubernetes.api import KubeError
from e2e.pattern.world import (
    EXTERNAL_NAME,
    FINALIZER,
    NEVER_POLLED,
    OTHER_ACCOUNT,
    TAKE_OVER_FROM,
    marker,
    secret_ref,
)
from tests.support import eventually
from tests.support.msk import cluster, configuration
from tests.support.objects import (
    annotate,
    current,
    delete,
    holds,
    merged,
    patch,
    wait_for,
    wait_gone,
    wait_synced,
)


def test_the_create_call_carries_the_marker_and_a_spec_cannot(world):
    world.create(cluster("marked"))
    assert world.writes("marked") == ["CreateCluster"]
    assert world.msk.stored("marked")["Tags"] == marker("marked").tags
    with pytest.raises(KubeError, match="reserved"):
        world.kube.apply(cluster("forged", {"tags": marker("marked").tags}))


@pytest.mark.parametrize("by", ["name", "arn"])
def test_an_unmarked_cluster_is_adopted_only_once_the_external_name_names_it(world, by):
    name = f"stray-{by}"
    arn = world.msk.create(name, Tags={"team": "shop"})
    obj = world.kube.apply(cluster(name))
    assert f"{EXTERNAL_NAME}: {arn}" in world.stalls(obj, "NotOwned")
    assert world.writes(name) == []
    annotate(world.kube, obj, {EXTERNAL_NAME: name if by == "name" else arn})
    assert wait_synced(world.kube, obj)["status"]["externalName"] == arn
    assert world.writes(name) == ["TagResource"]
    assert world.msk.stored(name)["Tags"] == marker(name).tags | {"team": "shop"}


def test_an_unmarked_configuration_is_adopted_with_a_marker_in_its_description(world):
    kafka = world.cloud.aws("kafka")
    arn = kafka.create_configuration(Name="handmade", ServerProperties=b"num.partitions=3")["Arn"]
    obj = world.kube.apply(configuration("handmade"))
    world.stalls(obj, "NotOwned")
    annotate(world.kube, obj, {EXTERNAL_NAME: arn})
    assert wait_synced(world.kube, obj)["status"]["atProvider"]["revision"] == 1
    assert "here" in kafka.describe_configuration(Arn=arn)["LatestRevision"]["Description"]


def test_an_external_name_that_matches_nothing_stalls_and_never_creates(world):
    obj = world.kube.apply(cluster("typo", annotations={EXTERNAL_NAME: "typo"}))
    assert "absent" in world.stalls(obj, "NotFound")
    world.remove(obj)
    assert world.writes("typo") == []


def test_an_external_name_for_another_cluster_touches_neither(world):
    world.msk.create("left")
    obj = world.kube.apply(cluster("left", annotations={EXTERNAL_NAME: world.msk.create("right")}))
    world.stalls(obj, "NotFound")
    world.remove(obj)
    assert world.writes("left") == world.writes("right") == []


def test_an_external_name_that_we_wrote_adopts_nothing(world):
    obj = world.create(cluster("usurped", annotations=NEVER_POLLED))
    assert obj["metadata"]["annotations"][EXTERNAL_NAME] == obj["status"]["externalName"]
    world.msk.vanish("usurped")
    world.msk.create("usurped")
    world.reconcile(obj)
    world.stalls(obj, "NotOwned")
    world.remove(obj)
    assert world.writes("usurped") == ["CreateCluster"]
    assert len(world.clusters("usurped")) == 1


def test_observing_needs_no_ownership_and_leaves_no_mark(world):
    world.msk.create("watched", Tags=marker("watched", "elsewhere").tags)
    obj = world.create(cluster("watched", managementPolicies=["Observe"]))
    assert "finalizers" not in obj["metadata"]
    world.remove(obj)
    assert world.writes("watched") == []


def test_a_second_claimant_stalls_and_neither_writes_nor_deletes(world):
    first = world.create(cluster("wanted", {"tags": {"team": "first"}}))
    claim = {"clusterName": "wanted", "tags": {"team": "second"}}
    second = world.kube.apply(cluster("wanted-too", claim, annotations={EXTERNAL_NAME: "wanted"}))
    objection = world.stalls(second, "NotOwned")
    assert "belongs to MskCluster wanted;" in objection
    assert f"{TAKE_OVER_FROM}: {marker('wanted')}" in objection
    world.remove(second)
    assert holds(world.reconcile(first), "Synced")
    assert world.writes("wanted") == ["CreateCluster"]


def test_of_two_claimants_that_arrive_together_exactly_one_wins(world):
    both = [world.kube.apply(cluster(name, {"clusterName": "race"})) for name in ("race-a", "race-b")]

    def verdicts():
        found = [current(world.kube, obj) for obj in both]
        return sorted((holds(obj, "Synced"), holds(obj, "Stalled")) for obj in found)

    eventually(lambda: verdicts() == [(False, True), (True, False)], explain=verdicts)
    assert len(world.clusters("race")) == 1


def test_a_rename_in_git_keeps_the_cluster_and_its_secret(world):
    old = world.create(cluster("old-name", **secret_ref("renamed")))
    secret = world.kube.get("Secret", "renamed")
    new = world.kube.apply(cluster("new-name", {"clusterName": "old-name"}, **secret_ref("renamed")))
    delete(world.kube, old)
    remedy = f"annotate new-name with {TAKE_OVER_FROM}: {marker('old-name')}"
    world.says(old, remedy, "Stalled")
    # So that the old object goes after the cluster has changed hands, but before the Secret has.
    world.cloud.fault("delay", operation="GetBootstrapBrokers", seconds=3, times=1)
    annotate(world.kube, new, {TAKE_OVER_FROM: str(marker("old-name"))})
    wait_gone(world.kube, old)
    assert wait_synced(world.kube, new)["status"]["externalName"] == old["status"]["externalName"]
    assert world.writes("old-name") == ["CreateCluster", "TagResource"]
    kept = world.kube.get("Secret", "renamed")
    assert (kept["metadata"]["uid"], kept["data"]) == (secret["metadata"]["uid"], secret["data"])


def test_the_annotation_takes_over_only_from_the_installation_that_it_names(world):
    world.msk.create("inherited", Tags=marker("inherited", "there").tags)
    obj = world.kube.apply(cluster("inherited", annotations={TAKE_OVER_FROM: "elsewhere"}))
    world.stalls(obj, "NotOwned")
    annotate(world.kube, obj, {TAKE_OVER_FROM: "there"})
    wait_synced(world.kube, obj)
    assert world.msk.stored("inherited")["Tags"] == marker("inherited").tags


def test_an_owner_that_was_taken_over_stands_down_and_deletes_nothing(world):
    obj = world.create(cluster("ceded", {"enhancedMonitoring": "PER_BROKER"}))
    world.msk.change("ceded", Tags=marker("ceded", "there").tags, EnhancedMonitoring="DEFAULT")
    world.stalls(obj, "NotOwned")
    world.remove(obj)
    assert world.writes("ceded") == ["CreateCluster"]


def test_reverts_are_damped_and_reported_when_another_writer_keeps_undoing_them(world):
    obj = world.create(cluster("contested", {"tags": {"team": "ours"}}))

    def undo():
        world.msk.change("contested", Tags={"team": "theirs"})
        return holds(current(world.kube, obj), "Stalled")

    eventually(undo)
    assert "stop that writer" in world.stalls(obj, "Contested")
    assert world.writes("contested").count("TagResource") <= 5


def test_kubectl_replace_loses_neither_the_finalizer_nor_the_cluster(world):
    manifest = cluster("replaced", annotations=NEVER_POLLED)
    before = world.create(manifest)
    assert "finalizers" not in world.replace(manifest)["metadata"]
    after = wait_for(world.kube, before, lambda found: FINALIZER in found["metadata"].get("finalizers", ()))
    assert after["metadata"]["annotations"] == before["metadata"]["annotations"]
    world.remove(after)
    assert world.writes("replaced") == ["CreateCluster", "DeleteCluster"]


@pytest.mark.parametrize("how", ["reference", "replace", "secret"])
def test_pointing_at_another_account_neither_creates_a_cluster_nor_forgets_the_first(world, how):
    name = f"moved-{how}"
    world.sandbox.add_provider_config(name)
    world.add_account("abroad")
    manifest = cluster(name, providerConfigRef={"name": name})
    before = world.create(manifest)
    abroad = {"spec": {"providerConfigRef": {"name": "abroad"}}}
    if how == "secret":
        world.add_account(name)
    else:
        world.replace(merged(manifest, abroad)) if how == "replace" else patch(world.kube, before, abroad)
    assert OTHER_ACCOUNT in world.stalls(before, "Moved")
    moved = current(world.kube, before)
    for field in ("location", "externalName"):
        assert moved["status"][field] == before["status"][field]

    delete(world.kube, before)
    world.stalls(before, "Moved")
    assert world.writes(name) == ["CreateCluster"]
    patch(world.kube, before, {"spec": {"providerConfigRef": {"name": "default"}}})
    wait_gone(world.kube, before)
    assert world.clusters(name) == []
