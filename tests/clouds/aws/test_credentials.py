"""Each source of AWS credentials, against the simulated STS."""

import json
import os
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterwright.clouds.aws.calls import sts
from clusterwright.clouds.aws.credentials import LONGEST_FILE, from_ini, open_session
from clusterwright.clouds.aws.provider import connect
from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.provider_config import Aws
from clusterwright.engine.errors import CloudError, Fault, Refused
from clusterwright_sandbox.credentials import aws_ini

KEY, SECRET = "AKIAEXAMPLE", "wJal/rXUt+nFEMI"
PLAIN = aws_ini(KEY, SECRET)
BARE = PLAIN.removeprefix("[default]\n")
ROLE, OTHER_ROLE = "arn:aws:iam::111111111111:role/first", "arn:aws:iam::222222222222:role/second"
REF = {"namespace": "default", "name": "aws", "key": "credentials"}
FROM_SECRET = {"credentials": {"source": "Secret", "secretRef": REF}}

AS_SAVED = {
    "plain": PLAIN,
    "windows": PLAIN.replace("\n", "\r\n"),
    "indented": "[default]\n" + "".join(f"{'  ' * n}{line}\n" for n, line in enumerate(BARE.splitlines())),
    "comments": "# Rotated in May\n" + PLAIN.replace(KEY, f"{KEY} ; the id"),
    "quoted": PLAIN.replace(SECRET, f'"{SECRET}"'),
    "upper-case names": PLAIN.replace("aws_access_key_id", "AWS_ACCESS_KEY_ID").replace("default", "DEFAULT"),
    "no heading": BARE,
    "config style": PLAIN.replace("[default]", "[profile  default]") + "region = eu-west-1\noutput = json",
    "single sign-on": PLAIN + "x_security_token_expires = 2030-01-01T00:00:00Z\n",
    "other profiles": f"[sso]\ncredential_process = x\n{PLAIN}[other]\naws_access_key_id = other\n",
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(text):
    credentials = from_ini(text, "default")
    assert (credentials.access_key, credentials.secret_key, credentials.token) == (KEY, SECRET, None)


def test_a_named_profile_inherits_nothing_from_the_default():
    text = aws_ini("other", "other", "token").replace("default", "DEFAULT") + PLAIN.replace("default", "Prod")
    credentials = from_ini(text, "prod")
    assert (credentials.access_key, credentials.token) == (KEY, None)


FORBIDDEN = ("credential_process", "credential_source", "web_identity_token_file", "role_arn", "endpoint_url")
REFUSED = {
    **{f"sets {name}": f"{PLAIN}{name} = x" for name in FORBIDDEN},
    "no keys in a .default. section": PLAIN.replace("default", "prod"),
    "needs aws_access_key_id and aws_secret_access_key": aws_ini("", SECRET),
    "not an AWS credentials file": f"{KEY},{SECRET}",
    "characters that no AWS key has": aws_ini(KEY, f"“{SECRET}”"),
    "longer than": PLAIN + " " * LONGEST_FILE,
}


@pytest.mark.parametrize(("cause", "text"), REFUSED.items(), ids=REFUSED)
def test_a_bad_file_is_refused_by_its_cause_without_quoting_a_key(cause, text):
    with pytest.raises(Refused, match=cause) as raised:
        from_ini(text, "default")
    assert SECRET.lower() not in str(raised.value).lower()


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PLAIN.split(), *"\n\n\n=:[]# %"]) | st.text(max_size=3)).map("".join))
def test_any_text_gives_credentials_or_a_refusal_that_leaks_nothing(text):
    try:
        shown = from_ini(text, "default").access_key and ""
    except Refused as error:
        shown = str(error)
    assert SECRET.lower() not in shown.lower()


@pytest.fixture
def environment(cloud, monkeypatch, tmp_path):
    """An operator with no credentials of its own, whose calls reach only the simulator."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)

    def add(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))

    nowhere = dict.fromkeys(
        ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"), tmp_path / "no"
    )
    add(
        AWS_ENDPOINT_URL=cloud.url,
        AWS_EC2_METADATA_DISABLED="true",
        AWS_DEFAULT_REGION="us-east-1",
        **nowhere,
    )
    return add


def session(config, secret=aws_ini):
    return open_session({"region": "us-east-1"} | config, lambda *_: secret())


def caller(opened):
    return opened.send(sts.get_caller_identity(), "us-east-1")["Arn"]


def test_an_operator_without_credentials_is_told_how_to_get_some(environment):
    with pytest.raises(Refused, match="IRSA or Pod Identity"):
        session({})


def test_the_default_chain_finds_irsa(environment, cloud, tmp_path):
    cloud.put_role(ROLE, web_identity_token="a.jwt")
    (tmp_path / "token").write_text("a.jwt")
    environment(AWS_ROLE_ARN=ROLE, AWS_WEB_IDENTITY_TOKEN_FILE=tmp_path / "token")
    assert ":111111111111:assumed-role/first/" in caller(session({}))


@pytest.mark.parametrize(
    ("config", "asked_in"),
    [({}, "us-gov-west-1"), ({"region": "us-gov-east-1"}, "us-gov-east-1"), (FROM_SECRET, "us-east-1")],
)
def test_only_the_operators_own_credentials_are_checked_in_its_region(environment, cloud, config, asked_in):
    key = cloud.issue_key()
    environment(AWS_REGION="us-gov-west-1", AWS_ACCESS_KEY_ID=key.id, AWS_SECRET_ACCESS_KEY=key.secret)
    connect(Aws.model_validate(config), lambda *_: aws_ini(), Budgets()).identity()
    assert [call.region for call in cloud.calls()] == [asked_in]


def test_the_default_chain_finds_pod_identity(environment, cloud, tmp_path):
    key = cloud.issue_key("333333333333", lifetime=3600)
    granted = {"AccessKeyId": key.id, "SecretAccessKey": key.secret, "Token": key.token}
    granted["Expiration"] = datetime.fromtimestamp(key.expires, UTC).isoformat()

    class Agent(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.headers["Authorization"] == "a.jwt" else 403)
            self.end_headers()
            self.wfile.write(json.dumps(granted).encode())

    (tmp_path / "token").write_text("a.jwt")
    with HTTPServer(("127.0.0.1", 0), Agent) as agent:
        threading.Thread(target=agent.handle_request, daemon=True).start()
        environment(
            AWS_CONTAINER_CREDENTIALS_FULL_URI=f"http://127.0.0.1:{agent.server_port}/v1/credentials",
            AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE=tmp_path / "token",
        )
        assert ":333333333333:" in caller(session({}))


def test_web_identity_uses_the_pods_token_and_says_when_there_is_none(environment, cloud, tmp_path):
    cloud.put_role(ROLE, web_identity_token="a.jwt")
    opened = session({"credentials": {"source": "WebIdentity", "webIdentity": {"roleARN": ROLE}}})
    with pytest.raises(Refused, match="needs tokenSecretRef"):
        caller(opened)
    environment(AWS_WEB_IDENTITY_TOKEN_FILE=tmp_path / "token")
    with pytest.raises(Refused, match="token cannot be read"):
        caller(opened)
    (tmp_path / "token").write_text("a.jwt\n")
    assert caller(opened).endswith("assumed-role/first/clusterwright")


def test_each_role_in_a_chain_is_assumed_by_the_one_before_with_its_external_id(environment, cloud):
    cloud.put_role(ROLE, trusted="user/sandbox")
    cloud.put_role(OTHER_ROLE, trusted="assumed-role/first", external_id="ours")

    def chain(**last):
        return session(
            FROM_SECRET | {"assumeRoleChain": [{"roleARN": ROLE}, {"roleARN": OTHER_ROLE, **last}]}
        )

    assert caller(chain(externalID="ours", roleSessionName="audit")).endswith("assumed-role/second/audit")
    with pytest.raises(CloudError, match=OTHER_ROLE) as raised:
        caller(chain(externalID="theirs"))
    assert raised.value.fault is Fault.DENIED


def test_a_session_is_reused_while_it_is_fresh(environment, cloud):
    cloud.put_role(ROLE)
    opened = session(FROM_SECRET | {"assumeRoleChain": [{"roleARN": ROLE}]})
    assert caller(opened) == caller(opened)
    assert len(cloud.calls(operation="AssumeRole")) == 1


def test_an_expiring_session_is_renewed_with_the_latest_token(environment, cloud):
    token = ["old.jwt"]
    cloud.put_role(ROLE, web_identity_token="old.jwt", lifetime=60)
    web = {"source": "WebIdentity", "webIdentity": {"roleARN": ROLE, "tokenSecretRef": REF}}
    opened = session({"credentials": web}, lambda: token[0])
    before = caller(opened)
    [first] = cloud.calls(operation="GetCallerIdentity")
    cloud.revoke_key(first.access_key)
    token[0] = "new.jwt"
    cloud.put_role(ROLE, web_identity_token="new.jwt")
    assert caller(opened) == before


def test_an_endpoint_that_is_no_url_is_refused(environment):
    with pytest.raises(Refused, match="Invalid endpoint"):
        session(FROM_SECRET | {"endpoint": {"url": "http://127.0.0.1_"}}).client("sts", "us-east-1")


def test_an_endpoint_gets_no_ambient_credentials_even_past_admission(environment, cloud):
    environment(AWS_ACCESS_KEY_ID=KEY, AWS_SECRET_ACCESS_KEY=SECRET)
    for credentials in ({}, {"source": "WebIdentity", "webIdentity": {"roleARN": ROLE}}):
        with pytest.raises(Refused, match="never gets the operator's own"):
            session({"endpoint": {"url": cloud.url}, "credentials": credentials})
    assert cloud.calls() == []
