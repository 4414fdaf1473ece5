"""Who a bearer token belongs to, and what that principal may do in a cluster."""

import base64
import re
from datetime import datetime
from fnmatch import fnmatchcase
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from clusterwright_sandbox.aws.compute.policies import find_role
from clusterwright_sandbox.aws.compute.region import Region
from clusterwright_sandbox.aws.eks.model import Cluster
from clusterwright_sandbox.aws.front import aws_of
from clusterwright_sandbox.aws.keys import Key, Signature
from clusterwright_sandbox.core import CloudError, Request

PREFIX = "Bearer k8s-aws-v1."
CLUSTER_HEADER = "x-k8s-aws-id"
LIFETIME = 15 * 60
STS_HOST = re.compile(r"sts(-fips)?(\.[a-z0-9-]+)?\.amazonaws\.com(\.cn)?")
CLUSTER_ADMIN = "AmazonEKSClusterAdminPolicy"


class Identity(NamedTuple):
    username: str
    groups: list[str]
    policies: list[str]  # The names of the access policies whose scope covers the request.


def principal_of(region: Region, key: Key) -> str:
    """A session counts as its role."""
    if not key.principal.startswith("assumed-role/"):
        return key.arn(region.name)
    start, name = f"arn:{region.partition}:iam::{key.account}:role", key.principal.split("/")[1]
    known = [*(role.arn for role in list(region.iam.roles.values())), *aws_of(region.world).sts.roles]
    return next(
        (arn for arn in known if arn.startswith(start) and arn.endswith(f"/{name}")), f"{start}/{name}"
    )


def _unauthorized(problem: str) -> CloudError:
    """A real endpoint says only "Unauthorized". The cause is for whoever debugs a client."""
    return CloudError(401, "Unauthorized", "Unauthorized", causes=[{"message": problem}])


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise _unauthorized(problem)


def authenticate(cluster: Cluster, authorization: str) -> Key:
    """The token is a presigned GetCallerIdentity URL. It is checked here, and never fetched."""
    world, encoded = cluster.region.world, authorization.removeprefix(PREFIX)
    _require(
        authorization.startswith(PREFIX) and re.fullmatch(r"[\w-]+", encoded),
        "the token is not k8s-aws-v1 with unpadded base64url",
    )
    try:
        url = urlsplit(base64.urlsafe_b64decode(encoded + "==").decode())
        query = dict(parse_qsl(url.query))
        key_id, date, region, service, _ = query["X-Amz-Credential"].split("/")
        signature = Signature(
            key_id, date, region, service, query["X-Amz-SignedHeaders"], query.pop("X-Amz-Signature")
        )
        age, expires = (
            world.now() - datetime.fromisoformat(query["X-Amz-Date"]).timestamp(),
            int(query["X-Amz-Expires"]),
        )
    except (ValueError, KeyError) as error:
        raise _unauthorized(f"the token is malformed: {error!r}") from error
    _require(
        STS_HOST.fullmatch(url.netloc) or url.netloc == urlsplit(world.url).netloc,
        "the URL's host is not STS",
    )
    _require(
        (service, query.get("Action")) == ("sts", "GetCallerIdentity"), "the URL is not for GetCallerIdentity"
    )
    _require(CLUSTER_HEADER in signature.signed_headers.split(";"), f"{CLUSTER_HEADER} is not signed")
    _require(0 <= expires <= LIFETIME, "X-Amz-Expires is out of range")
    _require(-300 <= age <= LIFETIME, "the token has expired")
    _require(key_id in aws_of(world).keys.by_id, "the access key is unknown")
    key = aws_of(world).keys.by_id[key_id]
    _require(
        key.token == query.get("X-Amz-Security-Token") and (key.expires is None or key.expires > world.now()),
        "the session is over",
    )
    headers = {"host": url.netloc, CLUSTER_HEADER: cluster.name, "X-Amz-Date": query["X-Amz-Date"]}
    _require(
        signature.made_with(key.secret, Request("GET", url.path or "/", urlencode(query), headers, b"")),
        "the signature is not for this cluster",
    )
    return key


def identity_of(cluster: Cluster, key: Key, namespace: str) -> Identity:
    principal = principal_of(cluster.region, key)
    if cluster.authentication_mode == "CONFIG_MAP":
        _require(principal == cluster.creator, "only the creator is known in CONFIG_MAP mode")
        return Identity("kubernetes-admin", [], [CLUSTER_ADMIN])
    _require(principal in cluster.access_entries, f"{principal} has no access entry")
    entry, role = cluster.access_entries[principal], find_role(cluster.region, principal)
    _require(entry.principal_id in (None, role and role.id), "the access entry belongs to an earlier role")
    policies = [
        arn.rpartition("/")[2]
        for arn, one in entry.policies.items()
        if one["accessScope"]["type"] == "cluster"
        or (namespace and any(fnmatchcase(namespace, each) for each in one["accessScope"]["namespaces"]))
    ]
    session = key.principal.rpartition("/")[2]
    username = entry.record["username"].replace("{{SessionName}}", session.replace("@", "-"))
    return Identity(
        username.replace("{{SessionNameRaw}}", session), entry.record["kubernetesGroups"], policies
    )
