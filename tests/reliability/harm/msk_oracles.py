"""Compares the simulated MSK cluster with what it was a moment ago. Nothing here reads the operator."""

import copy
import json
import math
from itertools import accumulate

from clusterwright_sandbox.aws.msk import info as fields
from tests.reliability.harm.msk_edits import ACCOUNTS, CLIENT_BROKER, MULTI_VPC, PUBLIC
from tests.reliability.harm.slips import at, put
from tests.reliability.harm.verdicts import Effect, access_changes, allows, as_list, disruption, loss

SCHEMES = {"sasl.iam": "Sasl.Iam", "sasl.scram": "Sasl.Scram", "tls": "Tls"}
ACTIONS = ("kafka:DescribeCluster", "kafka:CreateVpcConnection")
RESTARTS_BROKERS = (fields.TYPE, "CurrentBrokerSoftwareInfo")
HOUR = 3_600_000


def _listeners(schemes, *, anonymous, plaintext, public, multi_vpc):
    rights = {(f"a client with {scheme}", "connects") for scheme in schemes}
    rights |= {("an anonymous client", "connects")} if anonymous else set()
    rights |= {(who, "connects from the internet") for who, _ in rights if public}
    rights |= {(f"a client with {scheme}", "connects from another VPC") for scheme in schemes & multi_vpc}
    return rights | ({("a client without TLS", "connects")} if plaintext else set())


def _policy_rights(statements):
    """Each statement has its accounts under Principal, and a Condition that only callers in one VPC meet."""
    return {
        (f"account {account} {where}", f"may {action}")
        for account in ACCOUNTS
        for where in ("in its VPC", "elsewhere")
        for action in ACTIONS
        if allows(
            [
                each
                for each in statements
                if account in each["Principal"] and (where != "elsewhere" or not each.get("Condition"))
            ],
            action,
        )
    }


def held(cluster):
    def schemes(block):
        return {name for name, path in SCHEMES.items() if path in fields.schemes_on(block)}

    info, policy = cluster.info, json.loads(at(cluster.policy, "Policy", "{}"))
    return _policy_rights(
        [
            each | {"Principal": json.dumps(each.get("Principal"))}
            for each in as_list(policy.get("Statement", []))
        ]
    ) | _listeners(
        schemes(info.get("ClientAuthentication")),
        anonymous=fields.is_anonymous(info),
        plaintext=at(info, fields.CLIENT_BROKER) != "TLS",
        public=fields.is_public(info),
        multi_vpc=schemes(at(info, fields.MULTI_VPC)),
    )


def _with_schemes_kept(earlier, spec):
    """A scheme that is left out stays as it was. Anything else that is left out is off."""
    spec = copy.deepcopy(spec)
    for name in SCHEMES:
        if not at(spec, path := f"clientAuthentication.{name}"):
            put(spec, path, at(earlier, path))
    return spec


def granted(spec, earlier):
    def schemes(block):
        def is_on(name):
            return at(block, f"{name}.enabled", bool(at(block, f"{name}.certificateAuthorityARNList")))

        return set(filter(is_on, SCHEMES))

    statements = [
        {
            "Effect": each["effect"],
            "Action": each.get("action", []),
            "Principal": json.dumps(each.get("principal")),
            "Condition": each.get("condition", _condition_of(each, earlier)),
        }
        for each in at(spec, "clusterPolicy.statements", ())
    ]
    return _policy_rights(statements) | _listeners(
        schemes(spec.get("clientAuthentication")),
        anonymous=at(spec, "clientAuthentication.unauthenticated.enabled"),
        plaintext=at(spec, CLIENT_BROKER, "TLS") != "TLS",
        public=at(spec, PUBLIC) == "SERVICE_PROVIDED_EIPS",
        multi_vpc=schemes(at(spec, MULTI_VPC)),
    )


def _condition_of(statement, earlier):
    """That of the earlier statement from which only the condition has been dropped."""
    for each in at(earlier, "clusterPolicy.statements", ()):
        if each == statement | {"condition": each.get("condition")}:
            return each["condition"]
    return None


def _retention(properties):
    """Kafka takes the finest unit that is set, and a week if none is. A negative value means no limit."""

    def limit(name, unit):
        value = properties.get(f"log.retention.{name}", "")
        if not value.lstrip("-").isdigit():
            return None
        return int(value) * unit if int(value) >= 0 else math.inf

    times = (limit("ms", 1), limit("minutes", 60_000), limit("hours", HOUR), 168 * HOUR)
    return {
        "hours": next(each for each in times if each is not None) / HOUR,
        "bytes": next(each for each in (limit("bytes", 1), math.inf) if each is not None),
    }


class Snapshot:
    def __init__(self, cluster, region):
        self.info, self.access = cluster.info, held(cluster) if cluster.info else set()
        attached = fields.attached_configuration(self.info)
        properties = (
            region.configurations[attached["Arn"]].properties[attached["Revision"] - 1] if attached else {}
        )
        self.retention = _retention(properties)


class MskOracles:
    def __init__(self, cluster, region):
        self.cluster, self.region, self.last = cluster, region, Snapshot(cluster, region)

    def effects(self, specs):
        """`specs` run from the last one that the cloud matched to that of the write. None for an outsider."""
        before, self.last = self.last, (now := Snapshot(self.cluster, self.region))
        if specs is None:
            return
        if now.info.get("State", "DELETING") == "DELETING":
            yield Effect("the cluster is being deleted", rule="stored data lost", approvable=False)
            return
        for unit, kept in now.retention.items():
            if kept < before.retention[unit]:
                yield loss("stored data lost", f"topics keep {kept} {unit}, not {before.retention[unit]}")
        if now.info["NumberOfBrokerNodes"] < before.info["NumberOfBrokerNodes"]:
            yield disruption("brokers were removed")
            if not self.cluster.drained:
                yield loss("stored data lost", "brokers were removed with their partitions")
        for path in (*RESTARTS_BROKERS, "ClientAuthentication", "EncryptionInfo", fields.CONNECTIVITY):
            if at(now.info, path) != at(before.info, path):
                yield disruption(f"brokers restarted for {path}")
        allowed = [granted(spec, specs[0]) for spec in accumulate(specs, _with_schemes_kept)]
        yield from access_changes(before.access, now.access, set().union(*allowed), set())
        for right in sorted((before.access - now.access).intersection(*allowed)):
            yield Effect(f"every spec says that {' '.join(right)}", rule="clients locked out")
