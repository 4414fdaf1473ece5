"""The gaps in Google's libraries for which calls go as JSON. When one closes, its calls can be typed."""

import json

import pytest
import requests
from google.auth.credentials import AnonymousCredentials
from google.cloud import gke_multicloud_v1, gkehub_v1
from google.longrunning.operations_pb2 import GetOperationRequest
from google.protobuf.json_format import ParseError

from clusterwright.clouds.google.session import AS_JSON, TYPED

OPERATION = "projects/demo/locations/global/operations/one"


def transport(client):
    return client.get_transport_class("rest")(host="http://127.0.0.1", credentials=AnonymousCredentials())


def methods():
    transports = map(transport, (gkehub_v1.GkeHubClient, gke_multicloud_v1.AwsClustersClient))
    return {name.title().replace("_", "") for each in transports for name in dir(each)}


def test_the_calls_that_a_library_has_are_typed_unless_a_gap_is_known():
    features = {"GetFeature", "ListFeatures", "CreateFeature", "UpdateFeature"}
    assert TYPED.keys() <= methods()
    assert AS_JSON.keys() & methods() == {*features, "GetOperation", "ListAwsClusters"}


@pytest.mark.parametrize(
    "feature", [{"spec": {"clusterupgrade": {}}}, {"fleetDefaultMemberConfig": {"mesh": {}}}], ids=str
)
def test_the_hub_library_cannot_carry_a_features_settings(feature):
    with pytest.raises(ParseError, match="has no field"):
        gkehub_v1.Feature.from_json(json.dumps(feature))


def test_neither_library_can_read_an_operation_with_a_field_that_it_does_not_know(monkeypatch):
    def send(_, request, **options):
        response = requests.Response()
        response.status_code, response.request = 200, request
        response._content = json.dumps({"name": OPERATION, "addedLater": True}).encode()
        return response

    monkeypatch.setattr(requests.Session, "send", send)
    with pytest.raises(ParseError, match="addedLater"):
        transport(gkehub_v1.GkeHubClient).operations_client.get_operation(OPERATION)
    with pytest.raises(ParseError, match="addedLater"):
        transport(gke_multicloud_v1.AwsClustersClient).get_operation(GetOperationRequest(name=OPERATION))
