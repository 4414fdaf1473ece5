"""What the commands make of a Kafka manifest that does not say who gets in."""

import pytest

from clusterwright.engine.documents import dig
from tests.support.msk import cluster
from tests.support.objects import edited

IAM = {"sasl": {"iam": {"enabled": True}}}
PLAINTEXT = {"encryptionInfo": {"encryptionInTransit": {"clientBroker": "TLS_PLAINTEXT"}}}
SILENT = edited(cluster(), {"clientAuthentication": None})
CONVERSIONS = {
    "no block": (SILENT, True),
    "a scheme that is off": (cluster(changes={"clientAuthentication": {"tls": {"enabled": False}}}), True),
    "a scheme beside plaintext": (cluster(changes={"clientAuthentication": IAM} | PLAINTEXT), True),
    "a scheme": (cluster(changes={"clientAuthentication": IAM}), None),
    "a ban": (cluster(changes={"clientAuthentication": {"unauthenticated": {"enabled": False}}}), False),
    "a cluster that exists": (
        SILENT | {"metadata": {"name": "orders", "annotations": {"crossplane.io/external-name": "orders"}}},
        None,
    ),
}


def test_plan_refuses_to_create_an_open_cluster_unasked(cli):
    result = cli("plan", "-", stdin=[SILENT])
    assert result.code > 1
    assert "clientAuthentication.unauthenticated.enabled" in result.out


@pytest.mark.parametrize(("given", "anonymous"), CONVERSIONS.values(), ids=CONVERSIONS)
def test_convert_keeps_the_access_that_crossplane_gives(given, anonymous, offline):
    source = given | {"apiVersion": "kafka.aws.crossplane.io/v1alpha1", "kind": "Cluster"}
    result = offline("convert", "-", stdin=[source])
    [converted] = result.manifests
    assert dig(converted, "spec.forProvider.clientAuthentication.unauthenticated.enabled") is anonymous
    assert ("anonymous" in result.err) is bool(anonymous)


def test_convert_leaves_the_access_of_a_cluster_that_it_adopts(offline):
    source = SILENT | {"apiVersion": "kafka.aws.crossplane.io/v1alpha1", "kind": "Cluster"}
    [converted] = offline("convert", "--adopt", "-", stdin=[source]).manifests
    assert "clientAuthentication" not in converted["spec"]["forProvider"]
