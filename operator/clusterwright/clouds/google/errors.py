"""Turns Google's error replies into the engine's faults."""

from collections.abc import Iterator
from contextlib import contextmanager

import requests
from google.auth import exceptions
from google.protobuf.json_format import ParseError
from google.rpc import code_pb2

from clusterwright.engine.documents import dig
from clusterwright.engine.errors import CloudError, Fault, OperationFailed
from clusterwright.jsontypes import Json

NO_ANSWER = "NoAnswer"

# The status decides, since one HTTP code covers several: 409 is both ABORTED and ALREADY_EXISTS.
FAULT_OF_STATUS = {
    "NOT_FOUND": Fault.NOT_FOUND,
    "RESOURCE_EXHAUSTED": Fault.THROTTLED,
    **dict.fromkeys(("ABORTED", "ALREADY_EXISTS"), Fault.CONFLICT),
    **dict.fromkeys(("PERMISSION_DENIED", "UNAUTHENTICATED"), Fault.DENIED),
    **dict.fromkeys(("CANCELLED", "DATA_LOSS", "DEADLINE_EXCEEDED"), Fault.UNAVAILABLE),
    **dict.fromkeys(("INTERNAL", "UNAVAILABLE", "UNKNOWN"), Fault.UNAVAILABLE),
}


class ErrorReply(Exception):
    def __init__(self, response: requests.Response) -> None:
        self.response = response


@contextmanager
def translated(operation: str) -> Iterator[None]:
    try:
        yield
    except ErrorReply as error:
        raise _of_reply(error.response, operation) from None
    except (ParseError, requests.JSONDecodeError):
        raise CloudError(Fault.UNAVAILABLE, operation, "BadReply", "the reply cannot be read") from None
    except (requests.RequestException, exceptions.TransportError):
        # The libraries' text holds the URL and memory addresses, which differ between tries.
        raise CloudError(Fault.UNAVAILABLE, operation, NO_ANSWER, "Google did not answer") from None
    except exceptions.GoogleAuthError as error:
        fault = Fault.UNAVAILABLE if error.retryable else Fault.DENIED
        # Later arguments hold the token service's whole reply.
        raise CloudError(fault, operation, type(error).__name__, str(error.args[0])) from None


def _of_reply(response: requests.Response, operation: str) -> CloudError:
    try:
        body = response.json()
    except ValueError:
        body = None
    status, message = dig(body, "error.status"), dig(body, "error.message") or "no reason given"
    # A wrong host or a retired API answers 404 too, which says nothing about the resource.
    if isinstance(status, str) and not str(message).startswith("Method not found"):
        reasons = [dig(detail, "reason") for detail in dig(body, "error.details") or ()]
        # The same status covers a call rate, which passes, and a number of resources, which does not.
        fault = Fault.REJECTED if "RESOURCE_QUOTA_EXCEEDED" in reasons else FAULT_OF_STATUS.get(status)
        return CloudError(fault or Fault.REJECTED, operation, status, str(message))
    code = response.status_code
    fault = Fault.UNAVAILABLE if code >= 500 else Fault.THROTTLED if code == 429 else Fault.REJECTED
    return CloudError(fault, operation, f"HTTP {code}", "the API did not answer at this address")


def check_operation(operation: Json, name: str) -> None:
    """Raises if a long-running operation has ended badly. Its error code is gRPC's, not HTTP's."""
    if error := operation.get("error"):
        code = error.get("code")
        status = code_pb2.Code.Name(code) if code in code_pb2.Code.values() else "UNKNOWN"
        message = error.get("message") or dig(operation, "metadata.errorDetail") or "no reason given"
        # The call got past the rate limit, so what ran out will not be back in seconds.
        fault = Fault.REJECTED if status == "RESOURCE_EXHAUSTED" else FAULT_OF_STATUS.get(status)
        raise OperationFailed(fault or Fault.REJECTED, name, status, message)
