"""`validate` against the real API server, and the reader against kubectl."""

import copy
import json
import random

import pytest
import yaml

from clusterwright.api.managed import KubeObject
from clusterwright.api.schemas import KINDS
from clusterwright.cli.manifests.reading import read
from clusterwright.cli.manifests.schemas import schema_of
from clusterwright.cli.manifests.validation import check_object
from clusterwright_sandbox.kubernetes.api import KubeError
from tests.subjects import subjects_by_kind
from tests.support import ROOT
from tests.support.objects import manifest

TEXTS = [
    *("", "a", "A_b", "a\n", "é" * 130, "x" * 64, "x" * 300, "12", "123456789012", "1.30", "default", "*"),
    *(
        "us-east-1",
        "10.0.0.0/16",
        "10.0.0.0/8",
        "arn:aws:iam::1:role/a",
        "https://example.com",
        "a=b",
        "ami-1",
    ),
    *(
        "60s",
        "2592001s",
        "eks-a",
        "aws:a",
        "clusterwright-owner",
        "express.m7g.large",
        "gp3",
        "a.b/c",
        "IPv4",
    ),
    *("2030-01-31T12:00:00Z", "2030-02-31T12:00:00Z", "2030-01-31"),
]
NUMBERS = [-1, 0, 1, 2, 3, 4, 100, 101, 20_000, 2**31, 2**63 - 1]
# They pick the endpoint, or are for programs that create objects, not for manifests.
UNTOUCHED = ("apiVersion", "kind", "ownerReferences", "generateName")
JUNK = [None, True, 1, 1.5, "a", [], [None], {}, {"unknown": 1}]


def invent(rng, schema, depth=0):
    """A value of the schema's type, which is valid often enough to reach the rules."""
    if "enum" in schema and rng.random() < 0.9:
        return rng.choice(schema["enum"])
    match schema.get("type"):
        case "object" if "properties" in schema:
            required, chance = schema.get("required", ()), 2 / (len(schema["properties"]) + 2 * depth)
            fields = [field for field in schema["properties"].items() if field[0] not in UNTOUCHED]
            return {k: invent(rng, v, depth + 1) for k, v in fields if k in required or rng.random() < chance}
        case "object":
            values = schema.get("additionalProperties", {})
            return {rng.choice(TEXTS): invent(rng, values, depth + 1) for _ in range(rng.randrange(3))}
        case "array":
            items = [invent(rng, schema["items"], depth + 1) for _ in range(rng.choice([0, 1, 1, 2, 3]))]
            return items * rng.choice([1, 1, 1, 1, 2, 20 if depth == 0 else 1])
        case "string":
            return rng.choice(TEXTS)
        case "integer" | "number":
            return rng.choice(NUMBERS)
        case "boolean":
            return rng.random() < 0.5
    return rng.choice(JUNK)


def places(value, schema):
    """Each field that is set or could be, as its parent, name and schema."""
    if isinstance(value, dict):
        for name, child in schema.get("properties", {}).items():
            if name not in UNTOUCHED:
                yield value, name, child
                yield from places(value.get(name), child)
    elif isinstance(value, list):
        for item in value:
            yield from places(item, schema.get("items", {}))


def mutated(rng, body):
    body = copy.deepcopy(body)
    parent, name, schema = rng.choice(list(places(body, schema_of(body["kind"]))))
    roll = rng.random()
    if roll < 0.1:
        parent.pop(name, None)
    elif roll < 0.13:
        parent[f"{name}x"] = 1
    else:
        parent[name] = copy.deepcopy(rng.choice(JUNK)) if roll < 0.2 else invent(rng, schema)
    return body


def starting_points(kind):
    files = ROOT.glob("examples/*.yaml")
    found = [body for path in sorted(files) for body in yaml.safe_load_all(path.read_bytes()) if body]
    subject = subjects_by_kind().get(kind)
    minimal = [manifest(kind, "a", subject.minimal)] if subject else []
    return minimal + [body for body in found if body["kind"] == kind]


@pytest.mark.parametrize("rounds", [250, pytest.param(10_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("kind", KINDS)
def test_validate_accepts_and_defaults_exactly_what_the_api_server_does(kube, kind, rounds):
    rng, accepted, refused = random.Random(f"{kind} {rounds}"), starting_points(kind), 0
    path, query = kube.path(f"{kind}.clusterwright.io"), {"dryRun": "All", "fieldValidation": "Strict"}
    for _ in range(rounds):
        # Accepted objects are mutated further, so the search reaches deep into the schema.
        body = mutated(rng, rng.choice(accepted[-20:] if rng.random() < 0.8 else accepted))
        ours, faults = check_object(body)
        try:
            theirs, objection = kube.request("POST", path, json=body, params=query).json(), None
        except KubeError as error:
            objection = str(error)
        assert bool(faults) == bool(objection), (faults, objection, body)
        if objection:
            refused += 1
        else:
            assert ours["spec"] == KubeObject(theirs).spec
            accepted.append(body)
    assert rounds / 5 < refused < rounds * 4 / 5


def test_unquoted_values_mean_what_they_do_to_kubectl(control_plane, tmp_path):
    rng = random.Random(0)
    words = (
        "y N yEs on OFF True tRue ~ null NULL nULL 1.30 3.0 1e3 1E+3 1e400 .5 5. 010 08 0o17 0x1F 0b11 -0b11"
    )
    words += " 1_000 _1 +1 -0 1:30 2030-01-31 2030-01-31T12:00:00Z 012345678910 123456789012 1.2.3 0. -.5 ="
    drawn = ("".join(rng.choices("0178_.exob+-", k=rng.randint(1, 5))) for _ in range(1500))
    texts = [*words.split(), *(text for text in drawn if text != "-")]
    values = "".join(f"  k{at}: {text}\n" for at, text in enumerate(texts))
    keys = "keys: {on: a, N: b, 010: c, 1.30: d, '<<': e, <<: [{f: 1}, {f: 2, g: 3}], g: 4}\n"
    path = tmp_path / "a.yaml"
    path.write_text(f"apiVersion: example.com/v1\nkind: A\nmetadata: {{name: a}}\n{keys}values:\n{values}")
    printed = control_plane.kubectl(
        "patch", "--local", "--type=merge", "--patch={}", "-ojson", "-f", str(path)
    )
    theirs, ours = json.loads(printed.stdout), read([str(path)]).documents[0].body
    assert ours["keys"] == theirs["keys"]
    for at, text in enumerate(texts):
        mine, other = ours["values"][f"k{at}"], theirs["values"][f"k{at}"]
        assert (mine, isinstance(mine, bool)) == (other, isinstance(other, bool)), text
