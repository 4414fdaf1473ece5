"""Pieces of files, and checks, that the tests of several modules share."""

from clusterwright.engine.reconcile import reconcile
from tests.support.eks import (
    DOCUMENT,
    cluster,
    operations,
)


def shop(spec=None, *, protected=False, **envelope):
    return cluster(spec=spec, deletionProtection=protected, **envelope)


def approve_pruning(obj):
    """For parts that left the file while their records were lost."""
    return obj.settle().approve().converge()


def assert_held(obj, cloud, *names):
    """By the plan and by the controller, with nothing touched."""
    mark = cloud.mark()
    obj.begin_deletion().run(poll=False)  # What the last poll read is out of date.
    planned = reconcile(obj.request(since=0))
    assert obj.holds("Stalled"), obj.message
    assert obj.holds("Ready")
    for name in names:
        assert name in obj.message
        assert name in " ".join(problem.text for problem in planned.problems)
    assert (operations(cloud, mark), planned.steps, obj.outcome.released) == ([], [], False)


ONE_OF_EACH_GROUP = {
    "nodeGroups": [{"name": "batch", "desiredCapacity": 1}],
    "managedNodeGroups": [{"name": "web", "desiredCapacity": 1}],
}
WORKLOADS = {
    "iam": {
        "withOIDC": True,
        "serviceAccounts": [{"metadata": {"name": "app", "namespace": "shop"}, "attachPolicy": DOCUMENT}],
        "podIdentityAssociations": [
            {"namespace": "shop", "serviceAccountName": "job", "permissionPolicy": DOCUMENT}
        ],
    },
    "addons": [{"name": "eks-pod-identity-agent"}, {"name": "aws-ebs-csi-driver"}],
    "fargateProfiles": [{"name": "jobs", "selectors": [{"namespace": "jobs"}]}],
    "accessConfig": {"accessEntries": [{"principalARN": "arn:aws:iam::210987654321:role/a,b"}]},
    "identityProviders": [
        {"type": "oidc", "name": "staff", "issuerURL": "https://id.example", "clientID": "k8s"}
    ],
    "vpc": {"extraCIDRs": ["10.9.0.0/16"], "nat": {"gateway": "HighlyAvailable"}},
}


def version(number):
    return {"metadata": {"version": number}}


PRIVATE_GROUPS = {
    "nodeGroups": [{"name": "batch", "desiredCapacity": 1, "privateNetworking": True}],
    "managedNodeGroups": [{"name": "web", "desiredCapacity": 1, "privateNetworking": True}],
}
