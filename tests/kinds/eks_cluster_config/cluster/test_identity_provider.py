"""EKS cannot edit an identity provider, so it is replaced."""

import pytest

from tests.support.eks import cluster

STAFF = {"type": "oidc", "name": "staff", "issuerURL": "https://id.example", "clientID": "k8s"}
NAMED = {"clusterName": "shop", "identityProviderConfig": {"type": "oidc", "name": "staff"}}


def with_staff(**fields):
    return cluster(spec={"identityProviders": [STAFF | fields]})


@pytest.mark.parametrize("error", ["unavailable", "throttle"])
def test_claims_that_were_never_set_outlast_a_failed_call_and_a_restart(error, rig, cloud):
    obj = rig.create(with_staff(usernameClaim="email", groupsClaim="teams"))
    obj.edit(with_staff()).wipe_status().converge()
    with cloud.fault(operation="AssociateIdentityProviderConfig", error=error, times=1) as fault:
        obj.edit(with_staff(clientID="other")).until(lambda: fault.hits)
    obj.restart().converge()
    found = cloud.aws("eks").describe_identity_provider_config(**NAMED)["identityProviderConfig"]["oidc"]
    assert (found["clientId"], found["usernameClaim"], found["groupsClaim"]) == ("other", "email", "teams")
    assert "ExternalResourceVanished" not in [reason for reason, *_ in obj.events]
