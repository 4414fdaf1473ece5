"""Credentials, hosts and errors."""

import json
import subprocess
import sys

import pytest
import requests

from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.google.calls import hub, multicloud
from clusterwright.clouds.google.provider import connect
from clusterwright.clouds.provider_config import Gcp
from clusterwright.engine.cloud import Place
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright_sandbox.credentials import google_key, private_key

EMAIL = "sandbox@demo.iam.gserviceaccount.com"
FROM_SECRET = {"source": "Secret", "secretRef": {"namespace": "default", "name": "google", "key": "key"}}
GLOBAL = Place("global", "")
LIST = hub("ListFeatures", parent="projects/demo/locations/global")


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    monkeypatch.delenv("GOOGLE_ENDPOINT_URL", raising=False)
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "ambient.json"))
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "demo")


def provider(url=None, key=None, **config):
    config = (
        {"project": "demo", "credentials": FROM_SECRET} | config | ({"endpoint": {"url": url}} if url else {})
    )
    return connect(Gcp.model_validate(config), lambda *_: key or google_key(), Budgets())


def key_with(**changes):
    return json.dumps(json.loads(google_key()) | changes)


@pytest.mark.parametrize("key", [google_key, lambda: "\ufeff" + google_key().replace(", ", ",\r\n") + "\r\n"])
def test_a_key_signs_its_own_tokens(cloud, key):
    assert provider(cloud.url + "/", key()).identity() == {"principal": EMAIL, "project": "demo"}
    assert {(call.service, call.access_key) for call in cloud.calls()} == {
        ("gkehub", f"serviceAccount:{EMAIL}")
    }


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        (private_key, "not a service-account key"),
        (lambda: "[]", "not a service-account key"),
        (lambda: key_with(type="external_account"), "GOOGLE_APPLICATION_CREDENTIALS"),
        (lambda: key_with(type="authorized_user"), '"service_account"'),
        (lambda: key_with(token_uri="https://tokens.invalid/token"), "token_uri"),
        (lambda: key_with(universe_domain="cloud.invalid"), "universe_domain"),
        (lambda: key_with(client_email=None), "lacks client_email"),
        (lambda: key_with(private_key=private_key()[:200]), "PEM"),
    ],
)
def test_anything_but_a_plain_key_is_refused_without_quoting_it(cloud, key, reason):
    with pytest.raises(Refused, match=reason) as refusal:
        provider(cloud.url, key())
    assert private_key()[40:80] not in str(refusal.value)
    assert cloud.calls() == []


def test_a_revoked_key_fails_the_identity_check_but_a_missing_role_does_not(cloud):
    cloud.post("/google/principal", principal=f"serviceAccount:{EMAIL}", denied=["*"])
    assert provider(cloud.url).identity()["principal"] == EMAIL
    cloud.post("/google/principal", principal=f"serviceAccount:{EMAIL}", revoked=True)
    with pytest.raises(CloudError, match="UNAUTHENTICATED"):
        provider(cloud.url).identity()


def test_impersonation_goes_to_the_endpoint_and_its_token_is_reused(cloud):
    target = {"name": "fleet@demo.iam.gserviceaccount.com", "delegates": ["hop@demo.iam.gserviceaccount.com"]}
    google = provider(cloud.url, impersonateServiceAccount=target)
    assert google.identity()["principal"] == target["name"]
    google.cloud(GLOBAL).read(LIST)
    assert [call.access_key for call in cloud.calls(service="iamcredentials")] == [f"serviceAccount:{EMAIL}"]
    assert {call.access_key for call in cloud.calls(service="gkehub")} == {f"serviceAccount:{target['name']}"}

    cloud.post("/google/principal", principal=f"serviceAccount:{EMAIL}", denied=["iam.*"])
    with pytest.raises(CloudError, match="getAccessToken"):
        provider(cloud.url, impersonateServiceAccount=target).identity()


@pytest.mark.parametrize("federated", [False, True])
def test_ambient_credentials_reach_the_environments_endpoint_and_never_a_manifests(
    cloud, monkeypatch, tmp_path, federated
):
    monkeypatch.setenv("GOOGLE_ENDPOINT_URL", cloud.url)
    with pytest.raises(Refused, match="no Google credentials of its own"):
        provider(credentials={})

    (tmp_path / "token").write_text("a-subject-token")
    federation = {
        "type": "external_account",
        "audience": "//iam.googleapis.com/locations/global/workforcePools/pool/providers/oidc",
        "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
        "token_url": f"{cloud.url}/v1/token",
        "credential_source": {"file": str(tmp_path / "token")},
    }
    (tmp_path / "ambient.json").write_text(
        json.dumps(federation) if federated else google_key(f"{cloud.url}/token")
    )
    with pytest.raises(Refused, match="never gets the operator's own"):
        provider(cloud.url, credentials={})
    assert cloud.calls() == []

    provider(credentials={}).cloud(GLOBAL).read(LIST)
    assert cloud.calls(service="gkehub")[0].access_key.startswith(
        "principal:" if federated else "serviceAccount:"
    )


def test_without_an_override_clusters_go_to_their_regional_host(monkeypatch):
    """Nothing is sent: the adapter that would open a connection is replaced."""
    sent = []

    def answer(adapter, request, **options):
        sent.append((request.url.partition("/v1/")[0], adapter, options["timeout"]))
        response = requests.Response()
        response.status_code, response._content, response.request = 200, b"{}", request
        return response

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", answer)
    google = provider()
    for region in ("us-west1", "europe-west1"):
        here, parent = google.cloud(Place(region, "", "other")), f"projects/other/locations/{region}"
        here.read(multicloud("GetAwsCluster", name=f"{parent}/awsClusters/a"))
        here.read(multicloud("GetOperation", name=f"{parent}/operations/a"))
    google.cloud(GLOBAL).read(LIST)
    google.cloud(GLOBAL).write(hub("DeleteFeature", name=f"{LIST.params['parent']}/features/a"), lambda: None)

    hosts, adapters, timeouts = zip(*sent, strict=True)
    names = ("us-west1-gkemulticloud", "europe-west1-gkemulticloud", "gkehub")
    assert list(hosts) == [f"https://{name}.googleapis.com" for name in names for _ in range(2)]
    assert len(set(adapters)) == 1
    assert None not in timeouts


@pytest.mark.parametrize(
    ("place", "project", "reason"),
    [
        (GLOBAL, None, "project must be set"),
        (Place("us west", ""), "demo", "location"),
        (Place("global", "", "a/b"), "demo", "project"),
    ],
)
def test_a_place_that_makes_no_url_is_refused(cloud, place, project, reason):
    with pytest.raises(Refused, match=reason):
        provider(cloud.url, project=project).cloud(place)


@pytest.mark.parametrize(
    ("fault", "meaning"),
    [
        ({"error": "throttle"}, Fault.THROTTLED),
        ({"error": "denied"}, Fault.DENIED),
        ({"error": "internal"}, Fault.UNAVAILABLE),
        ({"effect": "drop"}, Fault.UNAVAILABLE),
        ({"status": 401, "code": "UNAUTHENTICATED"}, Fault.DENIED),
        ({"status": 409, "code": "ABORTED"}, Fault.CONFLICT),
        ({"status": 404, "code": "NOT_FOUND", "message": "Method not found."}, Fault.REJECTED),
    ],
)
def test_a_failed_write_is_sent_once_and_classified(cloud, fault, meaning):
    cloud.fault(**fault)
    name = "projects/demo/locations/us-west1/awsClusters/a"
    with pytest.raises(CloudError) as failure:
        provider(cloud.url).cloud(Place("us-west1", "")).write(
            multicloud("DeleteAwsCluster", name=name), lambda: None
        )
    assert failure.value.fault is meaning
    assert len(cloud.calls()) == 1


def test_only_a_google_object_imports_googles_libraries():
    script = """
import sys
import clusterwright.cli, clusterwright.controller.process
from clusterwright.kinds.catalog import CATALOG
def loaded():
    heavy = ("google.", "grpc", "clusterwright.clouds.google")
    return any(name.startswith(heavy) for name in sys.modules)
CATALOG["MskCluster"].kind
print(loaded())
CATALOG["HubFeature"].kind
print(loaded())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]


def test_a_validation_may_take_longer_than_other_calls(cloud, monkeypatch):
    monkeypatch.setattr("clusterwright.clouds.google.session.TIMEOUT", (4, 0.05))
    cloud.fault("delay", service="gkemulticloud", seconds=0.5)
    google, parent = provider(cloud.url).cloud(Place("us-west1", "")), "projects/demo/locations/us-west1"
    with pytest.raises(CloudError, match="INVALID_ARGUMENT"):
        google.write(multicloud("CreateAwsCluster", parent=parent, awsClusterId="a", awsCluster={}), list)


def test_a_token_service_that_hangs_is_given_up_on_as_soon_as_any_other(cloud, monkeypatch, tmp_path):
    timeouts = []

    def hang(adapter, request, **options):
        timeouts.append(options["timeout"])
        raise requests.Timeout

    user = {"type": "authorized_user", "client_id": "a", "client_secret": "b", "refresh_token": "c"}
    (tmp_path / "ambient.json").write_text(json.dumps(user))
    monkeypatch.setenv("GOOGLE_ENDPOINT_URL", cloud.url)
    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", hang)  # So nothing is sent.
    with pytest.raises(CloudError) as failure:
        provider(credentials={}).identity()
    assert (failure.value.fault, timeouts) == (Fault.UNAVAILABLE, [30])
