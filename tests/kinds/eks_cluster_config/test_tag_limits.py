"""Tags that some part could not take are refused before anything is built."""

import re

from tests.support.eks import DOCUMENT, cluster
from tests.support.objects import edited


def tags(count, prefix="k"):
    return {f"{prefix}{number}": "v" for number in range(count)}


def of_cluster(values):
    return {"metadata": {"tags": values}}


def group(**fields):
    return [{"name": "web", "desiredCapacity": 0, **fields}]


ACCOUNT = {"metadata": {"name": "app"}, "attachPolicy": DOCUMENT, "tags": {"to": "a,b"}}
FAULTS = [
    (r"metadata.tags: .* 51 tags.*remove 1", of_cluster(tags(46))),
    (r"metadata.tags: nodeGroups/web would get 51", of_cluster(tags(43)) | {"nodeGroups": group()}),
    (
        r"managedNodeGroups\[web\].tags: managedNodeGroups/web would get 51",
        of_cluster(tags(22)) | {"managedNodeGroups": group(tags=tags(22, "own"))},
    ),
    (
        r"managedNodeGroups\[web\].propagateASGTags: .* 51 tags",
        {"managedNodeGroups": group(labels=tags(44), propagateASGTags=True)},
    ),
    (r"addons\[coredns\].tags: .* 51 tags", {"addons": [{"name": "coredns", "tags": tags(46)}]}),
    (
        r"iam.serviceAccounts\[default/app\].tags: IAM .* 'to'",
        {"iam": {"withOIDC": True, "serviceAccounts": [ACCOUNT]}},
    ),
    (r"metadata.tags: IAM .* differ only in case", of_cluster({"Team": "a", "team": "b"})),
    (r"nodeGroups\[web\].instanceName: .* 256", {"nodeGroups": group(instanceName="n" * 257)}),
    (
        r"nodeGroups\[web\].propagateASGTags: .* 128",
        {"nodeGroups": group(labels={f"{'a' * 60}.io/{'b' * 60}": "c"}, propagateASGTags=True)},
    ),
]


def test_tags_that_a_part_cannot_take_are_refused_by_name_before_any_write(rig, cloud):
    for refusal, spec in FAULTS:
        assert re.search(refusal, rig.add(cluster(spec=spec)).stall())
        assert cloud.writes() == []


def test_every_part_can_be_filled_to_the_limit(rig, cloud):
    spec = of_cluster(tags(42)) | {
        "nodeGroups": group(),
        "managedNodeGroups": group(name="api", tags=tags(43)),
        "addons": [{"name": "coredns", "tags": tags(45)}],
    }
    obj = rig.create(cluster(spec=spec))
    eks = cloud.aws("eks")
    scaling_groups = cloud.aws("autoscaling").describe_auto_scaling_groups()["AutoScalingGroups"]
    assert max(len(each["Tags"]) for each in scaling_groups) == 50
    assert len(eks.describe_nodegroup(clusterName="shop", nodegroupName="api")["nodegroup"]["tags"]) == 50
    assert len(eks.describe_addon(clusterName="shop", addonName="coredns")["addon"]["tags"]) == 50
    assert (
        "metadata.tags: nodeGroups/web would get 51"
        in obj.edit(edited(obj.body, of_cluster(tags(43)))).stall()
    )
