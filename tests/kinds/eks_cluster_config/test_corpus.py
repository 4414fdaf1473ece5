"""eksctl's own examples become working clusters, rest, and are removed without a trace."""

import re

import pytest

from tests.kinds.eks_cluster_config.corpus import Example
from tests.support import ROOT, shared
from tests.support.eks import assert_rests, assert_same, nodes, without_logs

# Those that eksctl 0.16's schema describes. The other accepted files use newer fields.
CLASSIC = ["01", "04", "06", "08", "09", "10", "14", "16", "17", "18", "19", "20", "31"]
NEWER = [
    *("02", "03", "05", "07", "11", "13", "15", "22", "23", "24", "25", "26", "27"),
    *("28", "32", "34", "38", "39", "40", "41", "42", "43", "44", "45", "46", "49"),
]


@pytest.mark.parametrize("name", [*CLASSIC, *(pytest.param(name, marks=pytest.mark.soak) for name in NEWER)])
def test_an_example_becomes_ready_rests_and_leaves_nothing(name, rig, cloud):
    example = Example(name, cloud)
    before, metadata = cloud.inventory(), example.manifest["spec"]["forProvider"]["metadata"]
    obj = rig.add(example.manifest).converge(400)

    running = nodes(cloud, metadata["name"], metadata["region"])
    assert [(node["failed_row"], node["reason"]) for node in running if not node["ready"]] == []
    assert len(running) == sum(group["desired"] for group in obj.status["atProvider"].get("nodeGroups", ()))
    assert_rests(obj, cloud)
    obj.delete(400)
    assert_same(without_logs(cloud.inventory()), without_logs(before))


def test_the_kinds_page_lists_every_example_with_its_fate():
    page = (ROOT / "docs/kinds/eks-cluster-config.md").read_text()
    rows = dict(re.findall(r"^\| `(\d\d-[\w-]+)` \| (Ready|Refused)", page, re.MULTILINE))
    assert rows.keys() == {path.stem for path in shared("corpus/eksctl").glob("*.yaml")}
    assert sorted(name[:2] for name, fate in rows.items() if fate == "Ready") == sorted(CLASSIC + NEWER)
