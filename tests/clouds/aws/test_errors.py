import pytest
from botocore import exceptions
from botocore.parsers import ResponseParserError

from clusterwright.clouds.aws.calls import Service
from clusterwright.clouds.aws.credentials import from_ini
from clusterwright.clouds.aws.errors import translated
from clusterwright.clouds.aws.session import Session
from clusterwright.engine.errors import CloudError, Fault
from clusterwright_sandbox.credentials import aws_ini


def translate(error):
    with pytest.raises(CloudError) as raised, translated("call"):
        raise error
    return raised.value


def reply(code, status, message="Why."):
    response = {"Error": {"Code": code, "Message": message}, "ResponseMetadata": {"HTTPStatusCode": status}}
    return exceptions.ClientError(response, "Call")


@pytest.mark.parametrize(
    ("code", "status", "fault"),
    [
        ("NotFoundException", 404, Fault.NOT_FOUND),
        ("InvalidVpcID.NotFound", 400, Fault.NOT_FOUND),
        ("", 404, Fault.REJECTED),  # A proxy's 404 does not say that a resource is gone.
        ("ForbiddenException", 403, Fault.DENIED),
        ("ExpiredToken", 400, Fault.DENIED),
        ("TooManyRequestsException", 429, Fault.THROTTLED),
        ("RequestLimitExceeded", 503, Fault.THROTTLED),
        ("HighPartitionCountException", 429, Fault.REJECTED),
        ("LimitExceeded", 409, Fault.REJECTED),
        ("ConflictException", 409, Fault.CONFLICT),
        ("InternalServerErrorException", 500, Fault.UNAVAILABLE),
        ("OperationAbortedException", 400, Fault.CONFLICT),
        ("ConcurrentTagAccess", 400, Fault.CONFLICT),
        ("EntityTemporarilyUnmodifiable", 409, Fault.CONFLICT),
        ("OpenIdIdpCommunicationError", 400, Fault.UNAVAILABLE),
        ("ServiceUnavailableException", 400, Fault.UNAVAILABLE),
    ],
)
def test_the_code_decides_before_the_status(code, status, fault):
    assert translate(reply(code, status)).fault is fault


@pytest.mark.parametrize(
    "tail",
    [
        " (Service: Ec2, Request ID: 1-2)",
        " Encoded authorization failure message: x",
        "\nThe Canonical String for this request\ntoken",
    ],
)
def test_messages_lose_what_is_secret_or_changes_between_tries(tail):
    assert translate(reply("AccessDenied", 403, f"Why.{tail}")).message == "Why."


@pytest.mark.parametrize(
    "error", [exceptions.ReadTimeoutError(endpoint_url="secret"), ResponseParserError("<Key>secret")]
)
def test_a_lost_or_garbled_reply_may_have_been_a_write_and_is_not_quoted(error):
    assert translate(error).fault is Fault.UNAVAILABLE
    assert "secret" not in str(translate(error))


def test_a_failure_inside_a_successful_reply_is_an_error(cloud):
    call = Service("ec2").delete_vpc_endpoints(VpcEndpointIds=["vpce-00000000"])
    with pytest.raises(CloudError, match=r"InvalidVpcEndpoint\.NotFound"):
        Session(from_ini(aws_ini(), "default"), cloud.url).send(call, "us-east-1")


def test_text_that_no_xml_reply_could_hold_is_never_sent(cloud):
    session = Session(from_ini(aws_ini(), "default"), cloud.url)
    tags = [{"ResourceType": "vpc", "Tags": [{"Key": "colour", "Value": "\x1b[31m"}]}]
    with pytest.raises(CloudError, match=r"create_vpc .*Tag\.1\.Value .* U\+001B") as raised:
        session.send(Service("ec2").create_vpc(CidrBlock="10.0.0.0/16", TagSpecifications=tags), "us-east-1")
    assert raised.value.fault is Fault.REJECTED
    assert cloud.calls() == []
