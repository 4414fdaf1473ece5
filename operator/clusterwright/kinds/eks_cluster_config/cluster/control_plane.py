"""The EKS cluster itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from clusterwright.clouds.aws.calls import eks
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context, Scope
from clusterwright.engine.documents import dig, nest
from clusterwright.engine.errors import Refused
from clusterwright.engine.guards import Guard
from clusterwright.engine.observed import UNKNOWN, Blocker, Health, Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, as_text, immutable, refuse, removal, wait
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config import settings as s
from clusterwright.kinds.eks_cluster_config.cluster.compute import Nodes
from clusterwright.kinds.eks_cluster_config.cluster.people import People
from clusterwright.kinds.eks_cluster_config.cluster.protection import (
    PROTECTION_TAG,
    foreign_protection,
    protection_steps,
)
from clusterwright.kinds.eks_cluster_config.iam.cluster_roles import after_auto_mode
from clusterwright.kinds.eks_cluster_config.model import FieldPath
from clusterwright.kinds.eks_cluster_config.network.dependants import cluster_dependants
from clusterwright.kinds.eks_cluster_config.network.ranges import exceeds
from clusterwright.kinds.eks_cluster_config.parts.eks import EksResource, find_cluster

CREATOR_TAG = "clusterwright-creator-admin"  # EKS does not report this setting.
Changes = dict[FieldPath, Change]


@dataclass(frozen=True, eq=False, kw_only=True)
class ControlPlane(EksResource):
    version: str  # To create it with.
    settings: s.Settings
    role: Resource
    subnets: Sequence[Resource]
    security_groups: Sequence[Resource]
    auto_node_role: Resource | None = None
    had_auto_mode: bool = False  # It ran when the graph was made, which kept its roles for it.
    nodes: Nodes
    people: People
    needs_agent: bool  # The file uses Pod Identity, and not through Auto Mode.
    # Says why nodes could not reach the API server under these settings.
    lockout: Callable[[s.Settings, Scope], str]

    reply_key, arn_key = "cluster", "arn"
    tags_field = "metadata.tags"

    def preflight(self, scope: Scope) -> None:
        if why := self.lockout(s.DEFAULTS | self.settings, scope):
            raise Refused(why)

    def guards(self, live: Observed, context: Context) -> Iterator[Guard]:
        now = s.from_reply(live.raw)
        yield Guard(s.PUBLIC, now[s.PUBLIC], True)
        if (now | self.settings)[s.PUBLIC]:  # The list means nothing while the endpoint is closed.
            yield Guard(s.CIDRS, now[s.CIDRS], [s.ANYWHERE])

    def observe(self, context: Context) -> Observed | None:
        if (cluster := find_cluster(context.reader, context.name)) is None:
            return None
        live = self.seen(cluster, context)
        failed = "a failed cluster can only be deleted and created again" if live.state == "FAILED" else ""
        return replace(live, message="; ".join(filter(None, (live.message, failed))))

    def create(self, context: Context) -> Call:
        tags = context.tags | {
            CREATOR_TAG: as_text(self.settings.get(s.CREATOR_ADMIN, True)),
            PROTECTION_TAG: as_text(bool(context.protected)),
        }
        # Without self-managed copies, the networking add-ons come from EKS and follow upgrades.
        return eks.create_cluster(
            name=context.name,
            tags=tags,
            deletionProtection=context.protected or None,
            bootstrapSelfManagedAddons=False,
            **self._request(context),
        )

    def expected(self, context: Context) -> Observed:
        cluster: Json = self._request(context) | {
            "name": context.name,
            "endpoint": UNKNOWN,
            "certificateAuthority": {"data": UNKNOWN},
            "identity": {"oidc": {"issuer": UNKNOWN}},
        }
        cluster["resourcesVpcConfig"] |= {"clusterSecurityGroupId": UNKNOWN, "vpcId": UNKNOWN}
        cluster.setdefault("kubernetesNetworkConfig", {}).setdefault("serviceIpv4Cidr", "10.100.0.0/16")
        return Observed(id=UNKNOWN, raw=cluster)

    def managed_fields(self) -> Iterable[str]:
        return self.settings.keys() & s.DEFAULTS.keys()

    def update(self, live: Observed, context: Context) -> Iterable[Step]:
        if live.health is not Health.USABLE or live.id == UNKNOWN:
            return ()
        now = s.from_reply(live.raw)
        if creator := (live.tags or {}).get(CREATOR_TAG):
            now[s.CREATOR_ADMIN] = creator == "true"
        wanted = (
            now | {path: s.DEFAULTS[path] for path in s.DEFAULTS if path in context.dropped} | self.settings
        )
        changes = {path: Change(path, now[path], wanted[path]) for path in now if wanted[path] != now[path]}
        return [
            *(immutable(changes[path]) for path in (s.SERVICE_CIDR, s.CREATOR_ADMIN) if path in changes),
            *(() if context.protected is None else protection_steps(live, context.protected)),
            *self._authentication(changes, context),
            *self._simple(changes, context),
            *self._endpoints(changes, now, wanted, context),
            *self._network(live, context),
            *self._remote_networks(changes, wanted, context),
            *self._encryption(changes, context),
            *self._auto_mode(changes, wanted, live, context),
        ]

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        yield removal(eks.delete_cluster(name=context.name), loss="the cluster's objects are deleted")

    def deletion_blockers(self, live: Observed, context: Context) -> Iterator[Blocker]:
        yield from foreign_protection(live)
        if not live.managed_by:
            yield from cluster_dependants(context, live.raw)

    def unprotect(self, live: Observed, context: Context) -> Iterable[Step]:
        return () if live.health is Health.FAILED else protection_steps(live, wanted=False)

    def _request(self, context: Context) -> Json:
        settings = {s.AUTHENTICATION: s.DEFAULTS[s.AUTHENTICATION]} | self.settings
        fields = {api: settings.get(path) for path, api in s.API_PATHS.items() if path != s.AUTO_MODE}
        fields |= {path: fields[path] or None for path in s.REMOTE_NETWORKS}
        if settings.get(s.PUBLIC) is False:
            del fields[s.API_PATHS[s.CIDRS]]
        if settings.get(s.AUTO_MODE):
            fields |= s.auto_mode_request(settings, self._auto_node_role(context))
        request = nest(fields)
        request["resourcesVpcConfig"] = request.get("resourcesVpcConfig", {}) | self._placement(context)
        if settings.get(s.LOGS):
            request["logging"] = s.logging_request(settings[s.LOGS])
        if s.KEY in settings:
            request["encryptionConfig"] = s.encryption_request(settings[s.KEY])
        return request | {"version": self.version, "roleArn": context.live(self.role).id}

    def _placement(self, context: Context) -> Json:
        return {
            "subnetIds": sorted(context.live(subnet).id for subnet in self.subnets),
            "securityGroupIds": sorted(context.live(group).id for group in self.security_groups),
        }

    def _auto_node_role(self, context: Context) -> str | None:
        return context.live(self.auto_node_role).id if self.auto_node_role else None

    def _simple(self, changes: Changes, context: Context) -> Iterator[Step]:
        if change := changes.get(s.LOGS):
            yield _configure(
                context,
                {"logging": s.logging_request(change.wanted)},
                change,
                impact=Impact.of(disrupts={*change.live} - {*change.wanted}),
            )
        for path in (s.SUPPORT, s.ZONAL_SHIFT, s.TIER):
            if change := changes.get(path):
                yield _configure(context, {s.API_PATHS[path]: change.wanted}, change, impact=Impact.IN_PLACE)

    def _authentication(self, changes: Changes, context: Context) -> Iterator[Step]:
        if (change := changes.get(s.AUTHENTICATION)) is None:
            return
        start, end = map(s.AUTHENTICATION_MODES.index, (change.live, change.wanted))
        if end < start:
            yield refuse(change, f"it can only move towards API; set it to {change.live}")
        for index in range(start, end):
            before, after = s.AUTHENTICATION_MODES[index : index + 2]
            last = after == s.AUTHENTICATION_MODES[-1]
            loss = "those whom only the aws-auth ConfigMap admits are locked out for good" if last else ""
            fields, impact = {s.API_PATHS[s.AUTHENTICATION]: after}, Impact.of(disrupts=True, loss=loss)
            step = _configure(context, fields, Change(change.field, before, after), impact=impact, loss=loss)
            yield replace(
                step, irreversible=True, waits_for=self.people.awaited_entry(context) if last else ""
            )

    def _endpoints(
        self, changes: Changes, now: s.Settings, wanted: s.Settings, context: Context
    ) -> Iterator[Step]:
        paths = (s.PUBLIC, s.PRIVATE, s.CIDRS) if wanted[s.PUBLIC] else (s.PUBLIC, s.PRIVATE)
        if not (accepted := [changes[path] for path in paths if path in changes]):
            return
        if not (wanted[s.PUBLIC] or wanted[s.PRIVATE]):
            yield Step(
                None,
                accepted,
                impact=Impact.IN_PLACE,
                refusal="publicAccess and privateAccess cannot both be false",
            )
        elif why := self.lockout(wanted, context):
            yield Step(None, accepted, impact=Impact.IN_PLACE, refusal=why)
        else:
            fields, loss = {s.API_PATHS[path]: wanted[path] for path in paths}, _lost_endpoint(now, wanted)
            impact = Impact.of(disrupts=_reaches_further(now, wanted), loss=loss)
            step = _configure(context, fields, *accepted, impact=impact, loss=loss)
            # The check above knows only the groups of the file.
            closed = not wanted[s.PRIVATE] and s.ANYWHERE not in wanted[s.CIDRS]
            if closed and (leaving := self.nodes.leaving(context)):
                step = replace(step, waits_for=f"the nodes of {', '.join(leaving)} to go")
            yield replace(step, widens_access=_reaches_further(wanted, now))

    def _network(self, live: Observed, context: Context) -> Iterator[Step]:
        if not all(map(context.find, (*self.subnets, *self.security_groups))):
            return  # Those parts say why.
        wanted, config = self._placement(context), live.raw["resourcesVpcConfig"]
        changes = [
            Change(field, sorted(config.get(name, ())), wanted[name])
            for name, field in (("subnetIds", "vpc.subnets"), ("securityGroupIds", "vpc.securityGroup"))
            if sorted(config.get(name, ())) != wanted[name]
        ]
        if changes:
            impact = Impact.of(disrupts=any({*change.live} - {*change.wanted} for change in changes))
            yield _configure(context, {"resourcesVpcConfig": wanted}, *changes, impact=impact)

    def _remote_networks(self, changes: Changes, wanted: s.Settings, context: Context) -> Iterator[Step]:
        if made := [changes[path] for path in s.REMOTE_NETWORKS if path in changes]:
            ranges = [(_remote_ranges(change.live), _remote_ranges(change.wanted)) for change in made]
            impact = Impact.of(disrupts=any(exceeds(old, new) for old, new in ranges))
            step = _configure(
                context, {path: wanted[path] for path in s.REMOTE_NETWORKS}, *made, impact=impact
            )
            yield replace(step, widens_access=any(exceeds(new, old) for old, new in ranges))

    def _encryption(self, changes: Changes, context: Context) -> Iterator[Step]:
        if (change := changes.get(s.KEY)) is None:
            return
        if change.live:
            if ":alias/" not in (change.wanted or ""):  # EKS may report the key that an alias names.
                yield immutable(change)
            return
        config = s.encryption_request(change.wanted)
        call = eks.associate_encryption_config(clusterName=context.name, encryptionConfig=config)
        yield Step(call, [change], impact=Impact.IN_PLACE, irreversible=True, slow=True)

    def _auto_mode(
        self, changes: Changes, wanted: s.Settings, live: Observed, context: Context
    ) -> Iterator[Step]:
        needs = list(filter(None, (self.role, self.auto_node_role)))
        node_role = self.auto_node_role and context.find(self.auto_node_role)
        running_as = dig(live.raw, "computeConfig.nodeRoleArn")
        paths = (s.AUTO_MODE, s.POOLS) if wanted[s.AUTO_MODE] else (s.AUTO_MODE,)
        if not (made := [changes[path] for path in paths if path in changes]):
            if self.had_auto_mode and not wanted[s.AUTO_MODE]:
                yield wait(
                    "the roles of Auto Mode to go", Change(s.AUTO_MODE, True, False), impact=Impact.DISRUPTIVE
                )
            elif wanted[s.AUTO_MODE]:
                yield from self.nodes.around_auto_mode(None, self, context)
            return
        if wanted[s.AUTO_MODE] and not all(map(context.settled, needs)):
            yield wait("the roles of Auto Mode", *made, impact=Impact.IN_PLACE)
        else:
            request = s.auto_mode_request(wanted, node_role.id if node_role else running_as)
            step = _configure(context, request, *made, impact=Impact.of(disrupts=not wanted[s.AUTO_MODE]))
            runs = dig(live.raw, s.API_PATHS[s.AUTO_MODE])
            yield from self.nodes.around_auto_mode(step, self, context) if runs else [step]
            if not wanted[s.AUTO_MODE]:
                yield from after_auto_mode(self.role, self.auto_node_role, context)


def control_plane_of(cluster: Resource) -> ControlPlane:
    """Parts that have left the file hold it only as the root of the graph."""
    assert isinstance(cluster, ControlPlane)
    return cluster


def _configure(context: Context, fields: Json, *changes: Change, impact: Impact, loss: str = "") -> Step:
    """EKS takes one kind of setting in each call."""
    call = eks.update_cluster_config(name=context.name, **nest(fields))
    return Step(call, changes, impact=impact, loss=loss, slow=True)


def _public_ranges(settings: s.Settings) -> list[str]:
    return settings[s.CIDRS] if settings[s.PUBLIC] else []


def _reaches_further(one: s.Settings, other: s.Settings) -> bool:
    """Whether the API server can be reached from somewhere under the first settings, and not the second."""
    return (one[s.PRIVATE] and not other[s.PRIVATE]) or exceeds(_public_ranges(one), _public_ranges(other))


def _lost_endpoint(now: s.Settings, wanted: s.Settings) -> str:
    """Nothing shows that anyone has a route to an endpoint that opens only now."""
    stays = any(now[path] and wanted[path] for path in (s.PUBLIC, s.PRIVATE))
    if stays or s.ANYWHERE in _public_ranges(wanted):
        return ""
    return "the only endpoint that people reach the cluster through is closed"


def _remote_ranges(networks: list[Json]) -> list[str]:
    return [cidr for network in networks for cidr in network["cidrs"]]
