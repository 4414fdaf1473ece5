"""One Google identity, and the projects that it reaches."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from clusterwright.clouds.budget import Budget, Budgets
from clusterwright.clouds.google.calls import HUB, IAM, MULTICLOUD, PROJECTS, hub
from clusterwright.clouds.google.credentials import open_session
from clusterwright.clouds.google.errors import NO_ANSWER, check_operation
from clusterwright.clouds.google.session import GoogleSession
from clusterwright.clouds.provider import ReadSecret
from clusterwright.clouds.provider_config import Gcp
from clusterwright.engine.cloud import Call, Place
from clusterwright.engine.documents import without_none
from clusterwright.engine.errors import CloudError, Refused
from clusterwright.jsontypes import Json

# These can fail half-way and leave a broken cluster, so Google is first asked whether it would accept them.
VALIDATED = ("CreateAwsCluster", "UpdateAwsCluster")
LOCATION = re.compile(r"[a-z][-a-z0-9]*")
PROJECT = re.compile(r"[a-z0-9][-a-z0-9.:]*")
# Named one by one: buckets and private endpoints are under the same domain.
API_HOST = re.compile(rf"({HUB}|{IAM}|{PROJECTS}|({LOCATION.pattern}-)?{MULTICLOUD})\.googleapis\.com")


@dataclass
class GoogleCloud:
    session: GoogleSession
    budgets: Budgets
    account: str  # The project.
    region: str
    endpoint: str | None

    def read(self, call: Call) -> Json:
        return self._budget(call).read(call, partial(self.session.send, call, self.region))

    def pages(self, call: Call) -> Iterator[Json]:
        # A page can be short, or even empty, and still have a successor.
        while True:
            yield (page := self.read(call))
            if not page.get("nextPageToken"):
                return
            call = _with(call, pageToken=page["nextPageToken"])

    def write(self, call: Call, last_check: Callable[[], None]) -> Json:
        if call.operation in VALIDATED:
            check_operation(self.read(_with(call, validateOnly=True)), call.operation)
        reply = self._budget(call).write(call, partial(self.session.send, call, self.region), last_check)
        check_operation(reply, call.operation)
        return reply

    def _budget(self, call: Call) -> Budget:
        return self.budgets.of(self.account, self.region, call.service)


def _with(call: Call, **params: object) -> Call:
    return replace(call, params={**call.params, **params})


class GoogleProvider:
    def __init__(self, config: Gcp, read_secret: ReadSecret, budgets: Budgets) -> None:
        self._project, self._budgets = config.project, budgets
        self._session = open_session(config, read_secret, budgets)

    def identity(self) -> Json:
        self._session.sign_in()
        if self._project:
            self._try_token()
        principal = getattr(self._session.credentials, "service_account_email", None)
        identity: Json = without_none({"principal": principal, "project": self._project})
        return identity

    def _try_token(self) -> None:
        """A key signs its own tokens, so only a call shows that it is revoked. This one needs no role."""
        feature = f"projects/{self._project}/locations/global/features/configmanagement"
        try:
            self.cloud(Place("global", "")).read(
                hub("TestIamPermissions", name=feature, permissions=["gkehub.features.get"])
            )
        except CloudError as error:
            if error.code in ("UNAUTHENTICATED", NO_ANSWER):
                raise

    def cloud(self, place: Place) -> GoogleCloud:
        if not (project := place.project or self._project):
            raise Refused("project must be set, in forProvider or in the ProviderConfig's spec.gcp")
        # Both go into URLs that carry our token, and a plan's input has not passed the API server.
        if not LOCATION.fullmatch(place.region):
            raise Refused(f"location: {place.region!r} is not a Google Cloud location")
        if not PROJECT.fullmatch(project):
            raise Refused(f"project: {project!r} is not a project's id or number")
        return GoogleCloud(self._session, self._budgets, project, place.region, self._session.endpoint)


def is_api_host(host: str) -> bool:
    return bool(API_HOST.fullmatch(host))


def connect(config: Gcp, read_secret: ReadSecret, budgets: Budgets) -> GoogleProvider:
    return GoogleProvider(config, read_secret, budgets)
