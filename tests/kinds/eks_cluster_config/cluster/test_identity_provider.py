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
        obj.edit(with_staff(clientID="other")).settle().approve().until(lambda: fault.hits)
    obj.restart().converge()
    found = cloud.aws("eks").describe_identity_provider_config(**NAMED)["identityProviderConfig"]["oidc"]
    assert (found["clientId"], found["usernameClaim"], found["groupsClaim"]) == ("other", "email", "teams")
    assert "ExternalResourceVanished" not in [reason for reason, *_ in obj.events]


def providers(cloud):
    eks = cloud.aws("eks")
    listed = eks.list_identity_provider_configs(clusterName="shop")["identityProviderConfigs"]
    described = (
        eks.describe_identity_provider_config(clusterName="shop", identityProviderConfig=each)
        for each in listed
    )
    found = [each["identityProviderConfig"]["oidc"] for each in described]
    return [(each["identityProviderConfigName"], each["clientId"], each["status"]) for each in found]


def test_a_provider_stays_when_its_successor_cannot_work_or_would_admit_more(rig, cloud):
    claims = {"requiredClaims": {"team": "a"}}
    obj = rig.create(with_staff(**claims))
    for edit, cause in (
        (with_staff(issuerURL="https://id.example/?tenant=1", **claims), "without a query"),
        (with_staff(name="people", groupsPrefix="system:", **claims), "must not contain system:"),
        (with_staff(name="people"), "requiredClaims: removing it would widen access"),
        (with_staff(clientID="other", **claims), "locked out until its successor works"),
        (cluster(), "can no longer sign in"),
    ):
        assert cause in obj.edit(edit).stall()
        obj.run()
    assert not cloud.writes(operation="DisassociateIdentityProviderConfig")
    obj.approve().converge()
    assert providers(cloud) == []


@pytest.mark.parametrize(("name", "fails"), [("staff", "later"), ("people", "at once")])
def test_a_provider_is_put_back_when_eks_refuses_its_successor(name, fails, rig, cloud):
    obj = rig.create(with_staff())
    obj.edit(with_staff(name=name, clientID="other")).stall()
    obj.approve().until(lambda: cloud.writes(operation="DisassociateIdentityProviderConfig"))
    failure = {"code": "InvalidParameterException", "message": "No discovery document."}
    if fails == "later":
        cloud.post("/eks/fail-next", cluster="shop", **failure)
    else:
        cloud.fault(operation="AssociateIdentityProviderConfig", status=400, times=1, **failure)
    obj.until(lambda: providers(cloud) == [("staff", "k8s", "ACTIVE")], 30)
    assert "No discovery document." in obj.restart().settle().stall()
    assert len(cloud.writes(operation="DisassociateIdentityProviderConfig")) == 1

    obj.edit(with_staff(name=name, clientID="third")).stall()
    obj.approve().converge()
    assert providers(cloud) == [(name, "third", "ACTIVE")]
