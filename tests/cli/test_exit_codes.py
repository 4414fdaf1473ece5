"""Every command exits 2 when it cannot do its job, since 1 is an answer."""

import os
import subprocess

import pytest

from clusterwright_sandbox.sandbox import CLUSTERWRIGHT
from tests.cli.support import Cli, save
from tests.support.msk import configuration


@pytest.mark.parametrize(
    "command",
    [
        "run",
        "explain MskCluster orders",
        "plan good.yaml",
        "import MskCluster --provider-config default",
        "validate good.yaml missing.yaml",
        "convert missing.yaml",
        "plan missing.yaml",
    ],
)
def test_a_missing_file_or_kubeconfig(offline, tmp_path, command):
    save(tmp_path / "good.yaml", configuration())
    with Cli(offline.env | {"KUBECONFIG": str(tmp_path / "missing")}).environment():
        result = subprocess.run([*CLUSTERWRIGHT, *command.split()], capture_output=True, text=True)
    assert result.returncode == 2
    assert "missing" in result.stdout + result.stderr
    assert "Traceback" not in result.stderr


def test_output_that_nobody_reads(offline):
    reader, writer = os.pipe()
    os.close(reader)
    with offline.environment():
        result = subprocess.run([*CLUSTERWRIGHT, "crds"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, b"")
