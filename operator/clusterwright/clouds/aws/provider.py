"""One AWS identity, and the regions that it reaches."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from pydantic import BaseModel

from clusterwright.clouds.aws import cluster_api
from clusterwright.clouds.aws.calls import sts
from clusterwright.clouds.aws.credentials import open_session
from clusterwright.clouds.aws.partitions import REGION, partition_of
from clusterwright.clouds.aws.session import Session
from clusterwright.clouds.budget import DEFAULT_CALLS_PER_SECOND, Budget, Budgets
from clusterwright.clouds.provider import ReadSecret
from clusterwright.engine.cloud import Call, Place
from clusterwright.engine.documents import as_written, dig
from clusterwright.engine.errors import Refused
from clusterwright.jsontypes import Json

# The reply's field that says there is more, and the request's field that asks for it.
PAGE_TOKENS = {"NextToken": "NextToken", "nextToken": "nextToken", "NextMarker": "Marker", "Marker": "Marker"}
# The calls a second that EC2 allows for each action by default.
EC2_READS, EC2_WRITES = 20, 5
# Named one by one: buckets, gateways, load balancers and instances are under the same domains.
API_HOST = re.compile(
    r"(?:autoscaling|ec2|eks|elasticloadbalancing|iam|kafka|kms|logs|ssm|sts)(?:-fips)?"
    rf"(?:\.(?P<region>{REGION.pattern}))?\.(?P<domain>.+)"
)


@dataclass
class AwsCloud:
    session: Session
    budgets: Budgets
    account: str
    region: str
    endpoint: str | None

    def read(self, call: Call) -> Json:
        return self._budget(call, EC2_READS).read(call, partial(self._send, call))

    def pages(self, call: Call) -> Iterator[Json]:
        # Not botocore's paginators: each page must pass through the call budget.
        next_page = cluster_api.next_page if call.service == cluster_api.SERVICE else _next_page
        following: Call | None = call
        while following:
            yield (page := self.read(following))
            following = next_page(call, page)

    def write(self, call: Call, last_check: Callable[[], None]) -> Json:
        return self._budget(call, EC2_WRITES).write(call, partial(self._send, call), last_check)

    def _budget(self, call: Call, ec2_quota: float) -> Budget:
        if call.service == "ec2":
            return self.budgets.of_operation(self.account, self.region, call, ec2_quota)
        # Each API server has limits of its own, so a busy cluster must not slow the others.
        cluster = call.params["cluster"]["name"] if call.service == cluster_api.SERVICE else ""
        return self.budgets.of(self.account, self.region, f"{call.service}/{cluster}")

    def _send(self, call: Call) -> Json:
        if call.service == cluster_api.SERVICE:
            return cluster_api.send(call, self.session, self.region)
        return self.session.send(call, self.region)


def _next_page(call: Call, page: Json) -> Call | None:
    following = {ask: page[told] for told, ask in PAGE_TOKENS.items() if page.get(told)}
    if not following or page.get("IsTruncated") is False:
        return None
    return replace(call, params={**call.params, **following})


class AwsProvider:
    def __init__(self, config: Json, read_secret: ReadSecret, budgets: Budgets) -> None:
        self._config, self._budgets = config, budgets
        self._session = open_session(config, read_secret)
        self._account = self._partition = ""
        self._identity_budget = Budget(DEFAULT_CALLS_PER_SECOND)  # No account is known to charge.

    def identity(self) -> Json:
        call, region = sts.get_caller_identity(), self._config["region"]
        caller = self._identity_budget.read(call, partial(self._session.send, call, region))
        expected = self._config.get("expectedAccountID", caller["Account"])
        if caller["Account"] != expected:
            raise Refused(
                f"its credentials belong to account {caller['Account']}, but expectedAccountID is {expected}"
            )
        self._account, self._partition = caller["Account"], caller["Arn"].split(":")[1]
        return {"accountID": caller["Account"], "arn": caller["Arn"]}

    def cloud(self, place: Place) -> AwsCloud:
        if (wanted := partition_of(place.region).name) != self._partition:
            raise Refused(
                f"region: {place.region} is in the partition {wanted}, but the credentials belong to "
                f"{self._partition}; use a ProviderConfig whose spec.aws.region is in {wanted}"
            )
        endpoint = self._session.endpoint or os.environ.get("AWS_ENDPOINT_URL")
        return AwsCloud(self._session, self._budgets, self._account, place.region, endpoint)


def is_api_host(host: str) -> bool:
    found = API_HOST.fullmatch(host)
    return found is not None and found["domain"] in (partition_of(found["region"] or "").domain, "api.aws")


def connect(config: BaseModel, read_secret: ReadSecret, budgets: Budgets) -> AwsProvider:
    written = as_written(config)
    # The operator's own credentials work in its own region, which may be the only one that it can reach.
    is_own = dig(written, "credentials.source") != "Secret"
    region = is_own and (os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION"))
    return AwsProvider({"region": region or "us-east-1"} | written, read_secret, budgets)
