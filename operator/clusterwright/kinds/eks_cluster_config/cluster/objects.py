"""Kubernetes objects that we write inside the cluster."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from clusterwright.clouds.aws.cluster_api import ApiResource, ClusterApi
from clusterwright.engine.cloud import Call
from clusterwright.engine.context import Context
from clusterwright.engine.documents import dig
from clusterwright.engine.errors import Absent
from clusterwright.engine.observed import UNKNOWN, Health, Observed
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, removal
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.iam.role import awaited_role
from clusterwright.kinds.eks_cluster_config.model import ServiceAccountMetadata

ROLE_ANNOTATION = "eks.amazonaws.com/role-arn"
OURS = {"app.kubernetes.io/managed-by": "clusterwright"}
COMPUTE_TYPE = "eks.amazonaws.com/compute-type"


@dataclass(frozen=True, eq=False, kw_only=True)
class ClusterObject(Resource):
    cluster: Resource

    # The operator may have no way into a cluster that serves its users well.
    vital = False
    goes_with_root = True

    def objects(
        self, context: Context, plural: str, namespace: str = "", api_version: str = "v1"
    ) -> ApiResource:
        cluster = context.live(self.cluster)
        if cluster.id == UNKNOWN:
            return ClusterApi(context.name, UNKNOWN, UNKNOWN).objects(plural, namespace, api_version)
        if cluster.health is not Health.USABLE:
            raise Absent(self.cluster.key)
        return ClusterApi.of(cluster.raw).objects(plural, namespace, api_version)


@dataclass(frozen=True, eq=False, kw_only=True)
class Namespace(ClusterObject):
    """It is made if it is missing, and never deleted: it holds other people's work."""

    name: str

    def observe(self, context: Context) -> Observed | None:
        found = context.reader.find(self.objects(context, "namespaces").get(self.name))
        return Observed(id=self.name, managed_by="the cluster") if found else None

    def create(self, context: Context) -> Call:
        body = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": self.name}}
        return self.objects(context, "namespaces").create(body)


@dataclass(frozen=True, eq=False, kw_only=True)
class ServiceAccount(ClusterObject):
    """One that was there before us is only annotated, and loses only that when it leaves the file."""

    namespace: str
    name: str
    role: Resource | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    annotations: Mapping[str, str] = field(default_factory=dict)

    address_fields = ("namespace", "name")
    key_pattern = "serviceAccounts/(?P<namespace>[^/]+)/(?P<name>[^/]+)"  # The key of its role starts so too.

    def observe(self, context: Context) -> Observed | None:
        found = context.reader.find(self._accounts(context).get(self.name))
        return Observed(id=f"{self.namespace}/{self.name}", raw=found["metadata"]) if found else None

    def create(self, context: Context) -> Call:
        metadata = self._metadata(context)
        named = metadata | {"name": self.name, "labels": OURS | metadata["labels"]}
        return self._accounts(context).create(
            {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": named}
        )

    def managed_fields(self) -> Iterable[str]:
        annotations = [*self.annotations, *([ROLE_ANNOTATION] if self.role else [])]
        return [self._field("labels", key) for key in self.labels] + [
            self._field("annotations", key) for key in annotations
        ]

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        patch = self._removals(live, context.dropped)
        for kind, wanted in self._metadata(context).items():
            patch[kind] |= {
                key: value for key, value in wanted.items() if live.raw.get(kind, {}).get(key) != value
            }
        changes = [
            Change(self._field(kind, key), live.raw.get(kind, {}).get(key), value)
            for kind, values in patch.items()
            for key, value in values.items()
        ]
        if changes:
            new_role = ROLE_ANNOTATION in patch["annotations"]
            loses_role = new_role and ROLE_ANNOTATION in live.raw.get("annotations", {})
            yield Step(
                self._accounts(context).patch(self.name, {"metadata": patch}),
                changes,
                impact=Impact.of(disrupts=loses_role),
                widens_access=new_role and bool(patch["annotations"][ROLE_ANNOTATION]),
                waits_for=awaited_role(self.role, context) if loses_role else "",
            )

    def delete(self, live: Observed, context: Context) -> Iterator[Step]:
        if OURS.items() <= live.raw.get("labels", {}).items():
            yield removal(self._accounts(context).delete(self.name))
        elif not context.deleting and any((patch := self._removals(live, context.dropped)).values()):
            yield removal(self._accounts(context).patch(self.name, {"metadata": patch}))

    def _accounts(self, context: Context) -> ApiResource:
        return self.objects(context, "serviceaccounts", self.namespace)

    def _field(self, kind: str, key: str) -> str:
        return f"iam.serviceAccounts[{self.namespace}/{self.name}].metadata.{kind}.{key}"

    def _metadata(self, context: Context) -> Json:
        role = {ROLE_ANNOTATION: context.live(self.role).id} if self.role else {}
        return {"labels": dict(self.labels), "annotations": {**self.annotations, **role}}

    def _removals(self, live: Observed, fields: Iterable[str]) -> Json:
        return {
            kind: {key: None for key in live.raw.get(kind, {}) if self._field(kind, key) in fields}
            for kind in ("labels", "annotations")
        }


def service_account(cluster: Resource, spec: ServiceAccountMetadata, role: Resource | None) -> ServiceAccount:
    namespace = spec.namespace or "default"
    always_there = namespace in ("default", "kube-system")
    made = [] if always_there else [Namespace(key=f"namespaces/{namespace}", cluster=cluster, name=namespace)]
    return ServiceAccount(
        key=f"serviceAccounts/{namespace}/{spec.name}",
        cluster=cluster,
        namespace=namespace,
        name=spec.name,
        role=role,
        labels=spec.labels or {},
        annotations=spec.annotations or {},
        after=made,
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class DnsOnFargate(ClusterObject):
    """Pods go to Fargate only as they are created, so CoreDNS is restarted if it has nowhere else to run."""

    addon: Resource

    def observe(self, context: Context) -> Observed:
        addon = context.find(self.addon)
        stuck = not context.deleting and addon and addon.state == "DEGRADED"
        deployment = context.reader.find(self._deployments(context).get("coredns")) if stuck else None
        return Observed(id="kube-system/coredns", raw=deployment or {})

    def update(self, live: Observed, context: Context) -> Iterator[Step]:
        runs_on = (dig(live.raw, "spec.template.metadata.annotations") or {}).get(COMPUTE_TYPE)
        if live.raw and runs_on != "fargate":
            patch = {"spec": {"template": {"metadata": {"annotations": {COMPUTE_TYPE: "fargate"}}}}}
            call = self._deployments(context).patch("coredns", patch)
            yield Step(call, [Change("where CoreDNS runs", runs_on, "fargate")], impact=Impact.DISRUPTIVE)

    def _deployments(self, context: Context) -> ApiResource:
        return self.objects(context, "deployments", "kube-system", "apps/v1")
