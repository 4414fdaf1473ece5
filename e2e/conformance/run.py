"""A private API server and operator, and the stages that they take the trials through."""

import contextlib
import json
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import yaml

from clusterwright.clouds.endpoints import Origin
from clusterwright.names import FINALIZER
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.credentials import clean_env
from clusterwright_sandbox.kubernetes.control_plane import ControlPlane
from clusterwright_sandbox.process import Process, SandboxError
from clusterwright_sandbox.sandbox import CLUSTERWRIGHT, NAMESPACE, install_crds
from e2e.conformance.trials import GROUP, Trial

PROVIDER_CONFIG = f"ProviderConfig.{GROUP}"


def say(text: str) -> None:
    """The terminal, or a `tee` that the same Ctrl-C ended, may be gone. That must not stop the clean-up."""
    with contextlib.suppress(OSError):
        print(text, flush=True)


def _conditions(obj: Json) -> dict[str, Json]:
    """Those that describe the current generation."""
    found, generation = obj.get("status", {}).get("conditions", ()), obj["metadata"]["generation"]
    return {each["type"]: each for each in found if each.get("observedGeneration") == generation}


def _holding(obj: Json) -> set[str]:
    return {name for name, each in _conditions(obj).items() if each["status"] == "True"}


def _message(obj: Json) -> str:
    conditions = _conditions(obj)
    return str((conditions.get("Synced") or conditions.get("Ready", {})).get("message", ""))


class Run:
    def __init__(
        self, name: str, control_plane: ControlPlane, patience: float, endpoint: str | None = None
    ) -> None:
        self.name, self.kube, self.patience = name, control_plane.kube, patience
        self.directory = control_plane.directory
        self.failures: dict[str, str] = {}  # By kind.
        # The children get no cloud variable, no home folder and no metadata server to find credentials in.
        self.env = clean_env() | {
            "KUBECONFIG": str(control_plane.kubeconfig),
            "HOME": str(self.directory),
            "TMPDIR": str(self.directory),
            "AWS_EC2_METADATA_DISABLED": "true",
            "NO_GCE_CHECK": "true",
        }
        self._allowed = [f"--allow-endpoint={Origin.of(endpoint)}"] if endpoint else []
        command = [*CLUSTERWRIGHT, "run", f"--installation={name}", "--poll=20", *self._allowed]
        self.operator = Process(command, self.directory / "operator.log", self.env)

    def connect(self, spec: Json, secrets: dict[str, str]) -> Json:
        """Gives the ProviderConfig's status, which says whose credentials they are."""
        install_crds(self.kube)
        secret = {"namespace": NAMESPACE, "name": "credentials"}
        self.kube.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}})
        self.kube.apply({"apiVersion": "v1", "kind": "Secret", "metadata": secret, "stringData": secrets})
        for cloud, block in spec.items():
            block.setdefault("credentials", {}).update(source="Secret", secretRef=secret | {"key": cloud})
        kind = {"apiVersion": f"{GROUP}/v1alpha1", "kind": "ProviderConfig"}
        self.kube.apply(kind | {"metadata": {"name": "default"}, "spec": spec})
        self.operator.wait_until(lambda: "Ready" in _conditions(self.kube.get(PROVIDER_CONFIG, "default")))
        config = self.kube.get(PROVIDER_CONFIG, "default")
        if "Ready" not in _holding(config):
            raise SandboxError(f"The credentials do not work: {_message(config)}")
        return dict(config["status"])

    def exercise(self, trials: Sequence[Trial]) -> None:
        """A kind that fails a stage sits out the rest, so that one run reports on every kind."""
        stages: dict[str, Callable[[Trial], object]] = {
            "create": lambda trial: self.kube.apply(trial.manifest()),
            "edit": lambda trial: self.kube.patch(*trial.address, {"spec": {"forProvider": trial.edit}}),
            "lose status": lambda trial: self.kube.patch(
                *trial.address, {"status": None}, subresource="status"
            ),
        }
        for stage, begin in stages.items():
            for trial in self._passing(trials):
                begin(trial)
            self._follow(stage, self._passing(trials), self._settled)
            if passing := self._passing(trials):
                self._check_plans(stage, passing)

    def recover(self, trials: Sequence[Trial]) -> None:
        """Finds an earlier run's resources by their markers, and creates none."""
        for trial in trials:
            manifest = trial.manifest(managementPolicies=["Observe", "Delete"])
            # Without a finalizer, the deletion could overtake the operator's first look.
            manifest["metadata"]["finalizers"] = [FINALIZER]
            self.kube.apply(manifest)

    def clean_up(self, trials: Sequence[Trial]) -> list[Trial]:
        """Gives those that remain. The operator releases an object only once the cloud has none of it."""
        for trial in trials:
            if self.kube.find(*trial.address):
                self.kube.delete(*trial.address)
        return self._follow("delete", trials, lambda trial, obj: obj is None)

    def _passing(self, trials: Sequence[Trial]) -> list[Trial]:
        return [trial for trial in trials if trial.kind not in self.failures]

    def _settled(self, trial: Trial, obj: Json | None) -> bool:
        holding = _holding(obj) if obj else set()
        if obj and "Stalled" in holding:
            self.failures[trial.kind] = _message(obj)
        return trial.kind in self.failures or holding >= {"Ready", "Synced"}

    def _follow(
        self, stage: str, trials: Sequence[Trial], arrived: Callable[[Trial, Json | None], bool]
    ) -> list[Trial]:
        """Prints each change of state. Gives the trials that did not arrive in time."""
        began, pending, said = time.monotonic(), list(trials), {}
        while pending and time.monotonic() - began < self.patience:
            if not self.operator.running:
                self.failures["The operator"] = f"it exited with code {self.operator.wait()}"
                self.operator.start()
            for trial in list(pending):
                obj = self.kube.find(*trial.address)
                state = _message(obj) if obj else ""
                if arrived(trial, obj):
                    pending.remove(trial)
                    state = "failed" if obj and trial.kind in self.failures else "done"
                if state and state != said.get(trial.kind):
                    said[trial.kind] = state
                    say(f"{time.monotonic() - began:5.0f} s  {stage}  {trial.kind}: {state}")
            time.sleep(0.5)
        for trial in pending:
            self.failures.setdefault(
                trial.kind, f"{stage} took too long: {said.get(trial.kind, 'no status')}"
            )
        return pending

    def _check_plans(self, stage: str, trials: Sequence[Trial]) -> None:
        """A fresh process, with no memory of our calls, must find the cloud equal to each spec."""
        manifests = [trial.manifest() | {"spec": self.kube.get(*trial.address)["spec"]} for trial in trials]
        command = [
            *CLUSTERWRIGHT,
            "plan",
            *self._allowed,
            "-",
            f"--installation={self.name}",
            "--output=json",
        ]
        result = subprocess.run(
            command, input=yaml.safe_dump_all(manifests), env=self.env, capture_output=True, text=True
        )
        plans = {each["kind"]: each for each in json.loads(result.stdout)["objects"]} if result.stdout else {}
        for trial in trials:
            if (plan := plans.get(trial.kind, {})).get("verdict") != "unchanged":
                found = yaml.safe_dump(plan) if plan else result.stderr
                self.failures[trial.kind] = f"after {stage}, the plan is not empty:\n{found}"


def read_aws_cluster(path: Path) -> Json:
    try:
        return dict(yaml.safe_load(path.read_bytes())["spec"]["forProvider"])
    except (yaml.YAMLError, TypeError, KeyError, ValueError):
        raise SandboxError(
            f"{path} is not one AwsCluster manifest, like examples/aws-cluster.yaml."
        ) from None
