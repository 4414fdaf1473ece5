"""ProviderConfigs. The operator polls hourly here, so whatever happens is not a poll's doing."""

import json

import pytest

from clusterwright_sandbox.aws.keys import DEFAULT_ACCOUNT
from clusterwright_sandbox.credentials import aws_ini
from clusterwright_sandbox.kubernetes.api import KubeError
from clusterwright_sandbox.sandbox import NAMESPACE
from e2e.pattern.world import FINALIZER, OTHER_ACCOUNT, start_world
from tests.support import condition, eventually, start_cloud
from tests.support.msk import cluster
from tests.support.objects import (
    API_VERSION,
    annotate,
    current,
    delete,
    edited,
    holds,
    patch,
    wait_for,
    wait_gone,
    wait_synced,
)


@pytest.fixture(scope="module")
def world(control_plane, kube, tmp_path_factory):
    with start_world(control_plane, tmp_path_factory.mktemp("world")) as world:
        world.start("--poll=360000")
        yield world


def config(name, **aws):
    return {
        "apiVersion": API_VERSION,
        "kind": "ProviderConfig",
        "metadata": {"name": name},
        "spec": {"aws": aws},
    }


def from_secret(name):
    return {"source": "Secret", "secretRef": {"namespace": "default", "name": name, "key": "credentials"}}


def using(name, **envelope):
    return cluster(name, providerConfigRef={"name": name}, **envelope)


def identity(world, obj):
    return wait_for(world.kube, obj, lambda found: holds(found, "Ready"))["status"]["aws"]


def test_the_default_chain_is_the_operators_own_identity(world):
    shown = identity(world, world.kube.apply(config("ambient")))
    assert shown == {"accountID": DEFAULT_ACCOUNT, "arn": f"arn:aws:iam::{DEFAULT_ACCOUNT}:user/sandbox"}
    world.create(using("ambient"))


def test_web_identity_and_a_role_chain_lead_to_the_last_roles_account(world):
    first, last = (f"arn:aws:iam::{account}:role/hop" for account in (DEFAULT_ACCOUNT, OTHER_ACCOUNT))
    world.cloud.put_role(first, web_identity_token="a.jwt")
    world.cloud.put_role(last, external_id="shibboleth", trusted="assumed-role/hop")
    world.put_secret("token", {"credentials": "a.jwt\n"})
    web = {"roleARN": first, "tokenSecretRef": from_secret("token")["secretRef"]}
    chained = config(
        "chained",
        credentials={"source": "WebIdentity", "webIdentity": web},
        assumeRoleChain=[{"roleARN": last, "externalID": "shibboleth"}],
        expectedAccountID=OTHER_ACCOUNT,
    )
    assert identity(world, world.kube.apply(chained))["accountID"] == OTHER_ACCOUNT
    assert f":{OTHER_ACCOUNT}:" in world.create(using("chained"))["status"]["externalName"]


def test_an_unexpected_account_gets_no_call_beyond_the_identity_check(world):
    wrong = world.kube.apply(config("wrong", expectedAccountID=OTHER_ACCOUNT))
    obj = world.kube.apply(using("wrong"))
    for stalled in (wrong, obj):
        assert f"belong to account {DEFAULT_ACCOUNT}" in world.stalls(stalled, "Refused")
    assert not [call for call in world.cloud.calls(service="kafka") if "wrong" in str(call.params)]
    world.kube.apply(config("wrong", expectedAccountID=DEFAULT_ACCOUNT))
    wait_synced(world.kube, obj)


def test_an_object_waits_for_its_provider_config_and_that_for_its_secret(world):
    obj = world.kube.apply(using("tardy"))
    world.says(obj, "waiting for ProviderConfig tardy")
    world.kube.apply(config("tardy", credentials=from_secret("tardy")))
    world.says(obj, "waiting for Secret default/tardy")
    world.put_secret("tardy", {"misnamed": aws_ini()})
    world.says(obj, "has no key credentials")
    world.put_secret("tardy", {"credentials": "\ufeff" + aws_ini().replace("\n", "\r\n")})
    wait_synced(world.kube, obj)


def test_a_rotated_key_is_picked_up_as_soon_as_the_old_one_is_refused(world):
    old = world.add_account("rotated")
    obj = world.create(using("rotated"))
    new = world.add_account("rotated")
    world.cloud.revoke_key(old.id)
    world.kube.apply(edited(using("rotated"), {"tags": {"key": "new"}}))
    wait_synced(world.kube, obj)
    assert [call.access_key for call in world.cloud.writes(operation="TagResource")] == [new.id]


def test_a_refused_key_is_not_retried_until_the_secret_changes(world):
    world.put_secret("mistyped", {"credentials": aws_ini("AKIAMISTYPED")})
    mistyped = world.kube.apply(config("mistyped", credentials=from_secret("mistyped")))
    obj = world.kube.apply(using("mistyped"))
    assert "ProviderConfig mistyped" in world.stalls(obj, "AccessDenied")
    world.stalls(mistyped, "AccessDenied")
    world.put_secret("mistyped", {"credentials": aws_ini()})
    wait_synced(world.kube, obj)
    assert len(world.cloud.calls(access_key="AKIAMISTYPED")) == 1


def test_a_reconcile_request_makes_a_provider_config_try_again(world):
    role = f"arn:aws:iam::{DEFAULT_ACCOUNT}:role/later"
    hopeful = world.kube.apply(config("hopeful", assumeRoleChain=[{"roleARN": role}]))
    assert role in world.stalls(hopeful, "AccessDenied")
    world.cloud.put_role(role)
    annotate(world.kube, hopeful, {"crossplane.io/reconcile-requested-at": "now"})
    assert "assumed-role/later" in identity(world, hopeful)["arn"]


def test_a_passing_outage_of_sts_is_ridden_out(world):
    with world.cloud.fault(service="sts", region="eu-north-1"):
        world.kube.apply(config("patient", region="eu-north-1"))
        obj = world.kube.apply(using("patient"))
        assert holds(world.says(obj, "get_caller_identity failed"), "Reconciling")
    wait_synced(world.kube, obj)


def test_a_provider_config_outlives_its_users(world):
    held = world.sandbox.add_provider_config("held")
    obj = world.create(using("held"))
    wait_for(world.kube, held, lambda found: FINALIZER in found["metadata"].get("finalizers", ()))
    delete(world.kube, held)
    world.says(held, "MskCluster held still uses it", "Terminating")
    world.remove(obj)
    wait_gone(world.kube, held)
    assert world.clusters("held") == []


def test_pruning_the_credentials_first_names_the_secret_and_loses_nothing(world):
    pruned = world.add_account("pruned") and world.kube.get("ProviderConfig", "pruned")
    doomed = world.create(using("pruned"))
    kept = world.create(cluster("kept", providerConfigRef={"name": "pruned"}))
    world.kube.delete("Secret", "pruned-credentials", NAMESPACE)
    delete(world.kube, pruned)
    world.says(pruned, "pruned-credentials", "Ready")
    delete(world.kube, doomed)
    world.says(doomed, f"waiting for Secret {NAMESPACE}/pruned-credentials")

    patch(world.kube, kept, {"spec": {"deletionPolicy": "Orphan"}})
    world.remove(kept)
    assert len(world.clusters("kept")) == len(world.clusters("pruned")) == 1
    world.add_account("pruned")
    wait_gone(world.kube, doomed)
    wait_gone(world.kube, pruned)
    assert world.clusters("pruned") == []


def test_an_endpoint_never_gets_the_operators_own_credentials(world):
    own_token = {"source": "WebIdentity", "webIdentity": {"roleARN": "arn:aws:iam::1:role/x"}}
    for credentials in ({"source": "Default"}, own_token):
        with pytest.raises(KubeError, match="never gets the operator's own"):
            world.kube.apply(config("greedy", endpoint={"url": world.cloud.url}, credentials=credentials))


def test_a_secret_goes_only_to_a_host_that_was_allowed(world):
    world.put_secret("password", {"credentials": "not for them"})
    web = {
        "roleARN": "arn:aws:iam::123456789012:role/x",
        "tokenSecretRef": from_secret("password")["secretRef"],
    }
    with start_cloud() as other:
        credentials = {"source": "WebIdentity", "webIdentity": web}
        nosy = world.kube.apply(config("nosy", endpoint={"url": other.url}, credentials=credentials))
        obj = world.kube.apply(using("nosy"))
        for stalled in (nosy, obj):
            refusal = world.stalls(stalled, "Refused")
            assert f"--allow-endpoint={other.url} " in refusal
            assert "allowedEndpoints" in refusal

        plan, export = ("plan", "-"), ("import", "MskCluster", "--region=us-east-1", "--provider-config=nosy")
        for command in (plan, export):
            result = world.sandbox.clusterwright(*command, stdin=json.dumps(using("nosy")))
            assert "--allow-endpoint" in result.stdout + result.stderr
        assert other.calls() == []
        world.sandbox.clusterwright(*export, f"--allow-endpoint={other.url}")
        assert {call.operation for call in other.calls()} == {"AssumeRoleWithWebIdentity"}


def test_no_credential_reaches_status_events_or_logs(world):
    key = world.cloud.issue_key(lifetime=3600)
    files = {
        "working": aws_ini(key.id, key.secret, key.token),
        "missigned": aws_ini(key.id, key.secret + "x", key.token),
        "garbled": f"{key.secret}\n{key.token}",
        "pasted": f"[default]\n{key.secret}=\n",
    }
    for name, text in files.items():
        world.put_secret(name, {"credentials": text})
        world.kube.apply(config(name, credentials=from_secret(name)))
        world.kube.apply(using(name))
    for name in files:
        wait_for(world.kube, using(name), lambda found: holds(found, "Stalled") or holds(found, "Synced"))
    eventually(lambda: world.warnings(using("missigned")))
    assert condition(current(world.kube, using("missigned")), "Stalled")["reason"] == "AccessDenied"
    shown = json.dumps([world.kube.items(kind) for kind in ("MskCluster", "ProviderConfig", "Event")])
    for secret in (key.secret, key.token):
        assert secret not in shown + world.operator.logs()
