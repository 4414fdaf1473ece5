"""A cloud and a kind small enough to state any situation in a line."""

import time
from dataclasses import dataclass, field, replace
from types import MappingProxyType

from clusterwright.engine.cloud import Call, Listing
from clusterwright.engine.errors import CloudError, Fault
from clusterwright.engine.graph import Graph
from clusterwright.engine.kind import Kind
from clusterwright.engine.memory import Memory
from clusterwright.engine.observed import Observed
from clusterwright.engine.ownership import PART_TAG, Claim, Marker
from clusterwright.engine.policies import Policies
from clusterwright.engine.reader import ReadCache, Reader
from clusterwright.engine.reconcile import reconcile
from clusterwright.engine.request import History, Request
from clusterwright.engine.resource import Resource
from clusterwright.engine.steps import Change, Impact, Step, removal
from clusterwright.names import own_kind
from clusterwright.refs import ObjectRef

TOY = ObjectRef(own_kind("Toy"), "root")
OURS, THEIRS = Marker.of("here", TOY), Marker.of("there", TOY)
BOXES = Listing(Call("toy", "list"), "boxes", lambda box: [box["key"]])


def error(fault):
    return CloudError(fault, "call", fault.name, "it failed")


class ToyCloud:
    account, region, endpoint = "account", "region", None

    def __init__(self, page_size=100):
        self.boxes, self.reads, self.writes, self.page_size = {}, [], [], page_size
        self.hidden = set()  # Reads do not show these yet.
        self.outcomes = []  # For the next writes: (whether it is applied, its fault, its seconds).

    def put(self, key, marker=OURS, **fields):
        self.boxes[key] = {"key": key, "size": 1, "tags": marker.tags if marker else {}, **fields}

    def read(self, call):
        self.reads.append(call.operation)
        if (key := call.params["key"]) not in self.boxes or key in self.hidden:
            raise error(Fault.NOT_FOUND)
        return self.boxes[key]

    def pages(self, call):
        boxes = [box for key, box in self.boxes.items() if key not in self.hidden]
        for start in range(0, max(len(boxes), 1), self.page_size):
            self.reads.append(call.operation)
            yield {"boxes": boxes[start : start + self.page_size]}

    def write(self, call, last_check):
        last_check()
        key = call.params["key"]
        self.writes.append(f"{call.operation} {key}")
        applied, fault, seconds = self.outcomes.pop(0) if self.outcomes else (True, None, 0)
        time.sleep(seconds)
        if applied and call.operation == "delete":
            del self.boxes[key]
        elif applied:
            self.boxes[key] = self.boxes.get(key, {}) | call.params
        if fault:
            raise error(fault)
        return {}


@dataclass(frozen=True, eq=False, kw_only=True)
class Box(Resource):
    size: int = 1

    @classmethod
    def find_marked(cls, scope, search):
        boxes = scope.cloud.boxes.values()
        return {box["key"]: {} for box in boxes if PART_TAG in box["tags"] or box["key"] in search.keys}

    def observe(self, context):
        def narrow():
            return filter(None, [context.reader.find(Call("toy", "get", {"key": self.key}))])

        for box in context.reader.lookup(BOXES, self.key, narrow):
            return Observed(
                self.key, box, box["tags"], busy=box.get("busy", False), managed_by=box.get("managed_by")
            )
        return None

    def create(self, context):
        return Call("toy", "create", {"key": self.key, "size": self.size, "tags": context.tags})

    def update(self, live, context):
        if live.raw["size"] != self.size:
            call = Call("toy", "resize", {"key": self.key, "size": self.size})
            yield Step(call, [Change("size", live.raw["size"], self.size)], impact=Impact.IN_PLACE)

    def retag(self, live, put, remove, context):
        tags = {tag: value for tag, value in {**live.tags, **put}.items() if tag not in remove}
        return Call("toy", "tag", {"key": self.key, "tags": tags})

    def delete(self, live, context):
        yield removal(Call("toy", "delete", {"key": self.key}))


class Twin(Box):
    unique = False


@dataclass
class ToyKind(Kind):
    graph: Graph

    part_types = MappingProxyType({"Box": Box})
    place = export = None

    def build(self, spec, facts):
        return self.graph

    def report(self, graph, scope):
        return {}


@dataclass
class Toy:
    """One object, and its own Host."""

    cloud: ToyCloud = field(default_factory=ToyCloud)
    saved: dict = field(default_factory=dict)
    events: list = field(default_factory=list)

    def __post_init__(self):
        reader = Reader(ReadCache(self.cloud), 0)
        self.request = Request(
            kind=None, name="root", parameters=None, claim=Claim(OURS), policies=Policies(), reader=reader
        )

    def set(self, **fields):
        self.request = replace(self.request, **fields)

    def begin_deletion(self):
        self.set(history=History(home=self.request.home, existed=True, deleted_at=time.time()))

    def run(self, root=None, *parts, cached=False, **graph):
        """One pass. Gives its writes."""
        kind = ToyKind(Graph(root or Box(key="root"), parts, **graph))
        if not cached:
            self.set(reader=replace(self.request.reader, since=time.monotonic()))
        self.cloud.writes = []
        self.outcome = reconcile(replace(self.request, kind=kind, host=self))
        return self.cloud.writes

    def prepare_write(self):
        pass

    def begin_write(self):
        pass

    def save(self, memory):
        self.saved |= Memory.from_status(memory).parts

    def event(self, reason, message, *, warning=False):
        self.events.append(reason)
