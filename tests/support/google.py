"""Small Google manifests that work in a fresh sandbox, and the simulators' view of them."""

import yaml

from tests.support import ROOT
from tests.support.objects import edited, manifest

HUB_CONFIG = "fleetDefaultMemberConfig.policycontroller.policyControllerHubConfig"
MEMBERSHIP = "projects/demo/locations/global/memberships/ingress-host"


def example(name):
    return yaml.safe_load((ROOT / "examples" / f"{name}.yaml").read_bytes())


def feature(name, for_provider=None, **envelope):
    return manifest("HubFeature", name, {"location": "global", **(for_provider or {})}, **envelope)


def cluster(changes=None, name="storefront", **envelope):
    """`changes` is a merge patch for the example's forProvider."""
    for_provider = edited(example("aws-cluster"), changes or {})["spec"]["forProvider"]
    return manifest("AwsCluster", name, for_provider, **envelope)


def policy_controller(**settings):
    config = {"policyControllerHubConfig": {"installSpec": "INSTALL_SPEC_ENABLED", **settings}}
    return feature("policycontroller", {"fleetDefaultMemberConfig": {"policycontroller": config}})


def feature_name(name, project="demo"):
    return f"projects/{project}/locations/global/features/{name}"


def cluster_name(name="storefront"):
    return f"projects/demo/locations/us-west1/awsClusters/{name}"


def stored(cloud, name):
    return cloud.get("/google/resource", name=name)


def put(cloud, name, **fields):
    """Creates a resource as an outsider, or applies a merge patch to it."""
    return cloud.post("/google/resource", name=name, fields=fields)


def existing(cloud, collection):
    return cloud.inventory().get("google", {}).get(collection, [])


def fail_next_update(cloud):
    cloud.post("/google/failures", verb="update")


def masks(cloud, mark=0):
    """The update mask of each write since the mark."""
    return [call.params.get("updateMask") for call in cloud.writes(mark)]


def assert_at_rest(cloud, obj):
    mark = cloud.mark()
    for _ in range(2):
        obj.restart().run()
        assert obj.holds("Synced"), obj.message
    assert cloud.writes(mark) == []
