"""Where credentials may go. Only the tests of redirects send anything, and only to their own servers."""

import contextlib
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from clusterwright.clouds.aws.session import Session
from clusterwright.clouds.budget import Budgets
from clusterwright.clouds.connections import Connections
from clusterwright.clouds.endpoints import AllowedEndpoints, Origin
from clusterwright.clouds.google.session import TokenTransport
from clusterwright.clouds.provider import check_endpoint
from clusterwright.clouds.provider_config import ProviderConfigSpec
from clusterwright.engine.errors import CloudError, Refused
from clusterwright_sandbox.credentials import aws_ini, google_key

REF = {"namespace": "default", "name": "keys", "key": "key"}
FROM_SECRET = {"source": "Secret", "secretRef": REF}
WEB = {"source": "WebIdentity", "webIdentity": {"roleARN": "arn:aws:iam::1:role/any", "tokenSecretRef": REF}}


@pytest.fixture(autouse=True)
def no_endpoint_of_our_own(monkeypatch):
    for name in [name for name in os.environ if "ENDPOINT_URL" in name]:
        monkeypatch.delenv(name)


def allows(cloud, url, *listed):
    spec = ProviderConfigSpec.model_validate({cloud: {"endpoint": {"url": url}}})
    try:
        check_endpoint(cloud, spec, AllowedEndpoints(listed))
    except Refused:
        return False
    return True


@pytest.mark.parametrize(
    ("cloud", "host"),
    [
        ("aws", "sts.amazonaws.com"),
        ("aws", "STS.eu-west-1.amazonaws.com:443/"),
        ("aws", "kafka-fips.us-gov-west-1.amazonaws.com"),
        ("aws", "eks.cn-north-1.amazonaws.com.cn"),
        ("aws", "ec2.us-east-1.api.aws"),
        ("gcp", "gkehub.googleapis.com"),
        ("gcp", "us-west1-gkemulticloud.googleapis.com"),
    ],
)
def test_a_clouds_own_api_is_allowed_over_https(cloud, host):
    assert allows(cloud, f"https://{host}")
    assert not allows(cloud, f"http://{host}")


@pytest.mark.parametrize("cloud", ["aws", "gcp"])
@pytest.mark.parametrize(
    "host",
    [
        "s3.amazonaws.com/bucket",
        "sts.s3.amazonaws.com",
        "sts.s3-us-west-2.amazonaws.com",
        "sts.s3.us-east-1.amazonaws.com",
        "abc.execute-api.us-east-1.amazonaws.com",
        "sts.us-east-1.elb.amazonaws.com",
        "ec2-192-0-2-1.compute-1.amazonaws.com",
        "vpce-1.vpce-svc-1.us-east-1.vpce.amazonaws.com",
        "sts.amazonaws.com.example",
        "sts.amazonaws.com:8443",
        "sts.amazonaws.com@other.example",
        "other.example\\.sts.amazonaws.com",
        "other.example#.sts.amazonaws.com",
        "other.example?.gkehub.googleapis.com",
        "storage.googleapis.com/bucket",
        "gkehub.storage.googleapis.com",
        "gkehub-mine.p.googleapis.com",
        "gkehub.googleapis.com.example",
        "g\u212aehub.googleapis.com",
    ],
)
def test_a_host_that_a_customer_can_own_is_not(cloud, host):
    assert not allows(cloud, f"https://{host}")


def test_what_is_listed_or_in_the_environment_is_allowed_with_its_scheme_and_port(monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL_STS", "http://127.0.0.1:4566/")
    assert allows("aws", "http://127.0.0.1:4566")
    assert not allows("aws", "http://127.0.0.1:4567")
    assert allows("gcp", "https://proxy.example:443/google", "Proxy.example")
    assert allows("aws", "http://[::1]:80", "http://[::1]/")
    for url in ("http://proxy.example", "https://proxy.example:8443", "https://a.proxy.example"):
        assert not allows("aws", url, "proxy.example")


@pytest.mark.parametrize("value", ["", "*.example", "proxy.example/path", "ftp://proxy.example", "a@b"])
def test_an_option_that_is_no_host_is_refused(value):
    with pytest.raises(ValueError, match="HOST"):
        Origin.of_option(value)


@pytest.mark.parametrize("region", ["s3", "s3-us-west-2", "s3-website-us-east-1", "us-east-1.example"])
def test_a_region_cannot_make_a_host_of_somebody_elses(region):
    with pytest.raises(Refused, match="not the name of a region"):
        Session(None, None).client("sts", region)


@contextlib.contextmanager
def server(location=None):
    """Gives its URL and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(307 if location else 500)
            self.send_header("Location", location or "")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as serving:
        threading.Thread(target=serving.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{serving.server_port}", asked
        serving.shutdown()


@pytest.mark.parametrize(
    ("cloud", "block", "secret"),
    [
        ("aws", {"credentials": FROM_SECRET}, aws_ini),
        ("aws", {"credentials": WEB}, lambda: "a.jwt"),
        ("gcp", {"credentials": FROM_SECRET, "project": "demo"}, google_key),
        ("gcp", {"credentials": FROM_SECRET, "impersonateServiceAccount": {"name": "a@b"}}, google_key),
    ],
)
def test_a_secret_goes_only_to_an_allowed_host_and_no_redirect_takes_it_further(cloud, block, secret):
    def error(url, *listed):
        spec = {cloud: block | {"endpoint": {"url": url}}}
        providers = Connections(lambda _: spec, lambda *_: secret(), Budgets(), AllowedEndpoints(listed))
        return providers.connection("default", cloud).error

    with server() as (elsewhere, leaked), server(elsewhere) as (url, asked):
        assert f"--allow-endpoint={url} " in str(error(url))
        assert asked == []
        assert isinstance(error(url, url), CloudError | None)
        assert asked
        assert leaked == []


def test_no_redirect_takes_the_operators_own_google_token_further():
    with server() as (elsewhere, leaked), server(elsewhere) as (url, asked):
        assert TokenTransport()(url, method="POST", body=b"a.jwt").status == 307
    assert (len(asked), leaked) == (1, [])
