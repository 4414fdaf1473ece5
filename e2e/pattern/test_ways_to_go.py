"""Every kind, with default settings, and every way in which an object can go by mistake."""

import contextlib
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from clusterwright.api.managed import Managed
from clusterwright_sandbox.sandbox import install_crds
from e2e.pattern.world import INSTALLATION, TAKE_OVER_FROM, World, start_world
from tests.subjects import Subject, subjects
from tests.support import eventually
from tests.support.objects import annotate, current, edited, holds, merged, patch, wait_for, wait_gone


@dataclass
class Specimen:
    """One kind's object and its resource. All the cells of the kind use them in turn."""

    world: World
    subject: Subject
    manifest: dict
    folder: Path

    @property
    def name(self):
        return self.manifest["metadata"]["name"]

    def save(self, manifest, name="object.yaml"):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(yaml.safe_dump(manifest))
        return str(path)

    def kubectl(self, *arguments, manifest=None):
        path = self.save(manifest or self.manifest)
        return self.world.sandbox.control_plane.kubectl(*arguments, "--filename", path, check=False)

    def helm(self, *arguments, check=True):
        return self.world.sandbox.control_plane.helm(*arguments, check=check)

    def release(self):
        """A Helm release whose first revision lacks the object, and whose second has it."""
        name, chart = f"release-{time.time_ns()}", str(self.folder / "chart")
        self.save({"apiVersion": "v2", "name": "chart", "version": "1.0.0"}, "chart/Chart.yaml")
        other = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}}
        for manifest in (other, self.manifest):
            self.save(manifest, "chart/templates/object.yaml")
            self.helm("upgrade", "--install", "--take-ownership", name, chart)
        return name

    def renamed(self):
        manifest = merged(self.manifest, {"metadata": {"name": f"{self.name}-next"}})
        if self.subject.named_by_object:
            return edited(manifest, {"name": Managed(self.manifest).place.name})
        return manifest

    def take_back(self):
        """Puts the object back as it was, once the operator has done whatever it was going to do."""
        kube = self.world.kube

        def at_rest():
            found = current(kube, self.manifest)
            return not found or "deletionTimestamp" not in found["metadata"] or holds(found, "Stalled")

        eventually(at_rest)
        if "deletionTimestamp" in (current(kube, self.manifest) or {}).get("metadata", ()):
            patch(kube, self.manifest, {"spec": {"deletionPolicy": "Orphan"}})
            wait_gone(kube, self.manifest)
        self.world.reconcile(self.world.create(self.manifest))


# Each way gives the result of the command that deletes.


def delete(specimen):
    return specimen.kubectl("delete", "--wait=false")


def apply_force_with_a_bad_value(specimen):
    bad = merged(specimen.manifest, {"spec": {"managementPolicies": ["Create"]}})
    return specimen.kubectl("apply", "--force", manifest=bad)


def replace_force(specimen):
    return specimen.kubectl("replace", "--force")


def helm_rollback(specimen):
    return specimen.helm("rollback", specimen.release(), "1", check=False)


def helm_uninstall(specimen):
    return specimen.helm("uninstall", specimen.release(), check=False)


def prune_after_create_and_revert(specimen):
    world, successor = specimen.world, specimen.renamed()
    world.stalls(world.kube.apply(successor), "NotOwned")
    pruned = delete(specimen)
    if pruned.returncode == 0:
        world.says(specimen.manifest, "names the same resource")
    world.kube.apply(specimen.manifest)
    assert specimen.kubectl("delete", manifest=successor).returncode == 0
    return pruned


def prune_before_create_and_finish(specimen):
    world, successor = specimen.world, specimen.renamed()
    pruned = delete(specimen)
    world.stalls(world.kube.apply(successor), "NotOwned")
    annotate(
        world.kube, successor, {TAKE_OVER_FROM: str(Managed(specimen.manifest).claim(INSTALLATION).marker)}
    )
    wait_for(world.kube, successor, lambda found: holds(found, "Synced"))
    # A GitOps tool tries the prune again, and it passes without an edit to the old object.
    eventually(lambda: specimen.kubectl("delete", "--ignore-not-found").returncode == 0)
    specimen.manifest = successor
    return pruned


RENAMES = [prune_after_create_and_revert, prune_before_create_and_finish]
WAYS = [delete, apply_force_with_a_bad_value, replace_force, helm_rollback, helm_uninstall, *RENAMES]


@pytest.fixture(scope="module")
def specimens(control_plane, kube, tmp_path_factory):
    with start_world(control_plane, tmp_path_factory.mktemp("world")) as world:
        # No poll comes to the rescue, and the grace before a deletion is the default one.
        world.start("--poll=600", "--consistency-window=5")
        found = {}
        for name, subject in subjects().items():
            subject.prepare(world.cloud)
            world.kube.apply(subject.manifest)
            found[name] = Specimen(world, subject, subject.manifest, tmp_path_factory.mktemp(name))
        for specimen in found.values():
            specimen.take_back()
        yield found


@contextlib.contextmanager
def nothing_is_lost(specimen):
    cloud, kube = specimen.world.cloud, specimen.world.kube

    def secrets():
        found = kube.items("Secret", labelSelector="clusterwright.io/owner")
        return {each["metadata"]["uid"] for each in found}

    [root], mark, before = specimen.subject.roots(cloud), cloud.mark(), secrets()
    yield
    assert [call.operation for call in cloud.writes(mark) if call.operation.startswith("Delete")] == []
    assert (specimen.subject.roots(cloud), secrets()) == ([root], before)


@pytest.mark.parametrize("name", subjects())
@pytest.mark.parametrize("way", WAYS, ids=lambda way: way.__name__)
def test_no_slip_loses_a_resource_that_holds_data(specimens, way, name):
    specimen = specimens[name]
    protected = specimen.subject.protected
    with nothing_is_lost(specimen) if protected or way in RENAMES else contextlib.nullcontext():
        result = way(specimen)
        specimen.take_back()
    assert len(specimen.subject.roots(specimen.world.cloud)) == 1
    if way is helm_uninstall:
        assert bool(result.returncode) == protected
    elif way is not helm_rollback:  # Helm does not pass the API server's message on.
        refused = "set it to false" in result.stderr and "Orphan" in result.stderr
        assert refused == protected, result.stderr


def test_deleting_the_crds_ends_and_keeps_everything(specimens):
    [world] = {specimen.world for specimen in specimens.values()}
    crds = [f"{specimen.manifest['kind'].lower()}s.clusterwright.io" for specimen in specimens.values()]
    with contextlib.ExitStack() as checks:
        for specimen in specimens.values():
            checks.enter_context(nothing_is_lost(specimen))
        try:
            world.sandbox.control_plane.kubectl("delete", "crd", "--timeout=2m", *crds)
        finally:
            install_crds(world.kube)
        for specimen in specimens.values():
            specimen.take_back()
