import subprocess
import sys

import psutil

from clusterwright_sandbox.credentials import clean_env
from clusterwright_sandbox.process import Process

UP = (sys.executable, "-m", "clusterwright_sandbox", "up", "--dir")

USE = """
set -e
. "$0/env"
kubectl get providerconfig default -o jsonpath='{.spec.gcp.project} '
kubectl get crd mskclusters.clusterwright.io -o jsonpath='{.spec.scope} '
helm version >/dev/null
"$1" -c '
import boto3, os, requests
boto3.client("kafka").list_clusters()
call = requests.get(os.environ["SANDBOX_URL"] + "/calls").json()[-1]
print(call["service"], call["operation"], call["write"], call["status"])
print(requests.get(os.environ["SANDBOX_URL"] + "/eks/endpoints").json())'
"""


def run(*command):
    return subprocess.run(command, env=clean_env(), capture_output=True, text=True)


def test_up_serves_until_sigterm_and_leaves_nothing_running(tmp_path):
    directory = tmp_path / "my rehearsal"
    with Process([*UP, directory, "--no-operator"], tmp_path / "up.log") as up:
        up.wait_until((directory / "env").exists, timeout=300)
        used = run("sh", "-c", USE, directory, sys.executable)
        assert used.stdout == "demo Cluster kafka ListClusters False 200\n{'real': True}\n", used.stderr

        second = run(*UP, directory)
        assert (second.returncode, "already running" in second.stderr) == (1, True)

        children = psutil.Process(up.pid).children(recursive=True)
        assert up.terminate() == 0
    assert [child for child in children if child.is_running()] == []
    assert not (directory / "env").exists()


def test_up_never_overwrites_a_users_kubeconfig(tmp_path):
    (tmp_path / "kubeconfig").write_text("mine")
    refused = run(*UP, tmp_path)
    assert (refused.returncode, "Choose another --dir" in refused.stderr) == (1, True)
    assert (tmp_path / "kubeconfig").read_text() == "mine"
