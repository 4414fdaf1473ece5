"""Stored settings as a read shows them: defaults filled in or left out, and lists in no fixed order."""

import re

from clusterwright_sandbox.aws import wire
from clusterwright_sandbox.aws.msk import catalogue
from clusterwright_sandbox.aws.msk import info as fields
from clusterwright_sandbox.aws.msk.store import Msk
from clusterwright_sandbox.core import Json
from clusterwright_sandbox.core.documents import at, difference, merge, nest

_COMMON = (
    *("ActiveOperationArn", "ClusterArn", "ClusterName", "CreationTime", "CurrentVersion", "State"),
    *("StateInfo", "Tags", "Serverless"),
)
_AUTHORITIES = "ClientAuthentication.Tls.CertificateAuthorityArnList"
_UNORDERED = (fields.SUBNETS, "BrokerNodeGroupInfo.SecurityGroups", _AUTHORITIES)


def domain(info: Json) -> str:
    """What follows `b-1.` in the name of a broker."""
    region = info["ClusterArn"].split(":")[3]
    unique = info["ClusterArn"].rpartition("/")[2]
    name = re.sub(r"[^a-z0-9]", "", info["ClusterName"].lower())
    return f"{name}.{unique[:6]}.c{unique.rpartition('-')[2]}.kafka.{region}.{wire.dns_suffix(region)}"


def has_zookeeper(info: Json) -> bool:
    return not catalogue.is_kraft(at(info, fields.VERSION)) and not catalogue.is_express(
        at(info, fields.TYPE)
    )


def v1(msk: Msk, info: Json) -> Json:
    shown = merge(
        info,
        _authentication(msk, info),
        _throughput(msk, info),
        _newer_fields(msk, info),
        _zookeeper(msk, info),
    )
    if "LoggingInfo" in info and msk.switch("spells_out_logging"):
        shown["LoggingInfo"] = fields.spelled_logging(info["LoggingInfo"])
    for path in _UNORDERED:
        if len(items := at(shown, path) or ()) > 1:
            shown = merge(shown, nest(path, msk.world.random.sample(items, len(items))))
    return shown


def v2(msk: Msk, info: Json) -> Json:
    if "Serverless" in info:
        return info | {"ClusterType": "SERVERLESS"}
    provisioned = v1(msk, info)
    common = {name: provisioned.pop(name) for name in _COMMON if name in provisioned}
    return common | {"ClusterType": "PROVISIONED", "Provisioned": provisioned}


def _authentication(msk: Msk, info: Json) -> Json:
    if "ClientAuthentication" not in info:
        return {}
    if msk.switch("spells_out_authentication"):
        return {"ClientAuthentication": fields.spelled_authentication(info)}
    on = fields.schemes_on(info["ClientAuthentication"])
    if not on:
        return {"ClientAuthentication": None}
    sasl = {name: None for name in ("Iam", "Scram") if f"Sasl.{name}" not in on}
    tls = {} if "Tls" in on else {"Tls": None}
    return {"ClientAuthentication": {"Sasl": None if on == {"Tls"} else sasl, **tls}}


def _throughput(msk: Msk, info: Json) -> Json:
    if at(info, fields.VOLUME) is None or at(info, f"{fields.THROUGHPUT}.Enabled"):
        return {}
    off = {"Enabled": False, "VolumeThroughput": None}
    return nest(fields.THROUGHPUT, off if msk.switch("spells_out_throughput") else None)


def _newer_fields(msk: Msk, info: Json) -> Json:
    multi_vpc = at(info, fields.MULTI_VPC)
    if msk.switch("shows_newer_fields"):
        return nest(fields.MULTI_VPC, fields.spelled_schemes(multi_vpc))
    idle = {
        "CustomerActionStatus": info.get("CustomerActionStatus") == "NONE",
        "StorageMode": info.get("StorageMode") == "LOCAL",
        "BrokerNodeGroupInfo.ZoneIds": True,
        f"{fields.CONNECTIVITY}.NetworkType": at(info, f"{fields.CONNECTIVITY}.NetworkType") == "IPV4",
        f"{fields.CONNECTIVITY}.VpcConnectivity": not fields.schemes_on(multi_vpc),
    }
    return difference(info, merge(info, *(nest(path, None) for path, hide in idle.items() if hide)))


def _zookeeper(msk: Msk, info: Json) -> Json:
    if info["State"] in ("CREATING", "DELETING", "FAILED") or not has_zookeeper(info):
        return {}
    suffix = domain(info)
    hosts = [f"z-{number}.{suffix}" for number in msk.world.random.sample((1, 2, 3), 3)]
    return {
        "ZookeeperConnectString": ",".join(f"{host}:2181" for host in hosts),
        "ZookeeperConnectStringTls": ",".join(f"{host}:2182" for host in hosts),
    }
