"""A slip in an AWS call or in the name of a spec's field fails mypy."""

import re
import subprocess
import sys

import pytest

from crds.generator.emitters.aws_stubs import operations_in
from crds.generator.kinds import ROOT

PREAMBLE = """\
from clusterwright.clouds.aws.calls import autoscaling, ec2, kafka
from clusterwright.kinds.aws_cluster.model import FieldPath
from clusterwright.kinds.eks_cluster_config.nodes.group import Group
from clusterwright.kinds.msk_cluster.settings import Settings
group: Group
settings: Settings
path: FieldPath
"""
# A correct line, a piece of it, and the slip that takes that piece's place.
SLIPS = {
    "service": ("from clusterwright.clouds.aws.calls import iam", "iam", "aim"),
    "operation": ('kafka.delete_cluster(ClusterArn="a")', "delete_cluster", "delete_clustr"),
    "parameter": ('kafka.delete_cluster(ClusterArn="a", CurrentVersion=None)', "Current", "Curent"),
    "missing parameter": ('ec2.delete_vpc(VpcId="a")', 'VpcId="a"', ""),
    "type of a value": ("kafka.list_clusters_v2(MaxResults=1)", "1)", '"1")'),
    "nested key": ('ec2.describe_images(Filters=[{"Name": "a", "Values": ["b"]}])', "Values", "Value"),
    "key of a shape": ('tag: autoscaling.Tag = {"PropagateAtLaunch": True}', "Propagate", "Propogate"),
    "attribute": ("group.as_managed.release_version", "release_version", "relase_version"),
    "field of the other type of group": ("group.as_self_managed.cluster_dns", "as_self_", "as_"),
    "path in a group": ('group.get("ssh.publicKeyName")', "KeyName", "Keyname"),
    "path of a setting": ('settings["loggingInfo.brokerLogs.s3.bucket"]', "brokerLogs", "brokerLog"),
    "path in a table": ('path = "controlPlane.rootVolume.sizeGib"', "sizeGib", "sizeGiB"),
}


@pytest.fixture(scope="module")
def rejected(tmp_path_factory):
    """The lines that mypy rejects, of the correct ones and of those with a slip."""
    folder = tmp_path_factory.mktemp("snippets")
    lines = {
        "correct.py": [line for line, _, _ in SLIPS.values()],
        "slipped.py": [line.replace(piece, slip) for line, piece, slip in SLIPS.values()],
    }
    for name, each in lines.items():
        lines[name] = [*PREAMBLE.splitlines(), *each]
        (folder / name).write_text("\n".join(lines[name]))
    command = [sys.executable, "-m", "mypy", *(folder / name for name in lines)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 1, result.stdout + result.stderr
    errors = re.findall(r"(correct\.py|slipped\.py):(\d+): error", result.stdout)
    return {lines[name][int(number) - 1] for name, number in errors}


@pytest.mark.parametrize(("line", "piece", "slip"), SLIPS.values(), ids=list(SLIPS))
def test_mypy_accepts_the_line_and_rejects_the_slip(rejected, line, piece, slip):
    assert line not in rejected
    assert line.replace(piece, slip) in rejected


def test_a_new_service_needs_only_to_be_imported(tmp_path):
    source = (
        "from clusterwright.clouds.aws.calls import resource_groups as groups, sqs\n"
        "calls = groups.list_groups(MaxResults=1, NextToken=None), sqs.list_queues(), sqs.list_qeues()\n"
    )
    (module := tmp_path / "module.py").write_text(source)
    assert operations_in([module]) == {"resource-groups": {"list_groups"}, "sqs": {"list_queues"}}
    exec(source, names := {})
    call = names["calls"][0]
    assert (call.service, call.operation, call.params) == (
        "resource-groups",
        "list_groups",
        {"MaxResults": 1},
    )
