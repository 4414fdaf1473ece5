"""Files as people save them, and files that must be refused."""

import errno
import json
import os
import random

import pytest
import yaml

from clusterwright.cli.manifests import reading
from clusterwright.cli.manifests.validation import load
from clusterwright.cli.manifests.writing import as_yaml
from tests.support.msk import cluster, configuration

TAGS = {"team": "café 🛒", "path": "a\\ud83d\\ude00/b"}
OBJECTS = [cluster("a", {"tags": TAGS}), cluster("b", {"tags": TAGS}), configuration()]
CLEAN = yaml.safe_dump_all(OBJECTS, allow_unicode=True)
SERVED = {
    "uid": "1",
    "resourceVersion": "7",
    "generation": 2,
    "creationTimestamp": None,
    "managedFields": [{}],
}
AS_LIST = {"apiVersion": "v1", "kind": "List", "items": OBJECTS}
OTHER = "apiVersion: aws.upbound.io/v1beta1\nkind: ProviderConfig\nmetadata: {name: x}\nspec: {a: 1}\n"

SAVED = {
    "empty documents and comments": f"# head\n---\n---\n# nothing\n--- # here\n{CLEAN}...\n---\n".encode(),
    "CRLF and a byte-order mark": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "joined files, each with its mark": CLEAN.replace("---\n", "---\n\ufeff").encode("utf-8-sig"),
    "UTF-16, as PowerShell redirects": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "no last newline": CLEAN.rstrip().encode(),
    "a List with anchors": yaml.safe_dump(AS_LIST | {"items": [*OBJECTS, OBJECTS[0]]}).encode(),
    "JSON with tabs": json.dumps(AS_LIST, indent="\t").encode("utf-8-sig"),
    "compact JSON": json.dumps(AS_LIST, separators=(",", ":")).replace("/b", "\\/b").encode(),
    "a stream of JSON": "\r\n".join(json.dumps(each, indent=2) for each in OBJECTS).encode(),
    "other kinds between": f"{OTHER}---\n{CLEAN}".encode(),
    "kubectl get": yaml.safe_dump_all(
        each | {"metadata": each["metadata"] | SERVED, "status": {"parts": {}}} for each in OBJECTS
    ).encode(),
    "nulls": CLEAN.replace("spec:\n", "spec:\n  deletionPolicy:\n  deletionProtection: ~\n").encode(),
    "a merge key": CLEAN.replace(
        "    region: us-east-1", "    <<: [{region: us-east-1}, {region: x}]"
    ).encode(),
}


def loaded(path, data):
    path.write_bytes(data)
    found = load([str(path)])
    assert found.errors == []
    return {body["metadata"]["name"]: body for _, body in found.valid}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, data):
    clean = loaded(tmp_path / "clean.yaml", CLEAN.encode())
    assert clean["a"]["spec"]["forProvider"] == OBJECTS[0]["spec"]["forProvider"]
    assert loaded(tmp_path / "saved.yaml", data) == clean


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
LADDER = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200))
REFUSED = {
    "a duplicate key": ("kind: A\nspec: 1\nspec: 1\n", ":3: duplicate key spec, first set on line 2"),
    "a duplicate key in JSON": ('{"kind": "A",\n"kind": "A"}', ":2: duplicate key kind"),
    "two spellings of true": ("kind: A\nyes: 1\non: 2\n", ":3: duplicate key on"),
    "a merge below what it overrides": ("kind: A\na: 1\n<<: {a: 2}\n", ":3: tools disagree"),
    "an alias bomb": (BOMB, "aliases expand to more than 16 MiB"),
    "a long text, aliased": (f"a: &a {'x' * 2**20}\nb: [{'*a, ' * 20}]", "aliases expand"),
    "deep brackets": ("[" * 101 + "]" * 101, "nested more than 100 deep"),
    "endless brackets": ("[" * 10**6, "nest"),
    "deep aliases": (LADDER, "aliases nest values more than 100 deep"),
    "an alias to itself": ("a: &a [*a]", ":1: *a names no finished &a"),
    "a tab": ("kind: A\nspec:\n\ta: 1\n", ":3: not valid YAML: this line is indented with a tab"),
    "a non-breaking space": (
        "kind:\xa0A\nspec: 1\n",
        ":1: not valid YAML: this line has a non-breaking space",
    ),
    "a Markdown fence": ("```yaml\nkind: A\n```\n", ":1: not valid YAML: this line is a Markdown fence"),
    "a comment in JSON": ('// A\n{\n  "kind": "A"\n}', ":1: not valid YAML: // does not start a comment"),
    "an open quote": ('kind: "A\n', "not valid YAML"),
    "a Helm template": ("kind: A\nname: {{ .Values.name }}\n", ":2: a key must be text; is this a template"),
    "Latin-1": ("kind: A\nname: café\n\n".encode("latin-1"), ":2: not UTF-8 text"),
    "infinity": ("kind: A\na: .inf\n", ":2: .inf has no JSON form"),
    "prose": ("hello\n", ":1: not a Kubernetes object"),
}


@pytest.mark.parametrize("command", ["validate", "plan", "convert"])
@pytest.mark.parametrize(("data", "message"), REFUSED.values(), ids=REFUSED)
def test_bad_input_is_refused_with_its_line_and_cause(offline, command, data, message):
    result = offline(command, "-", stdin=data)
    assert result.code == (2 if command == "plan" else 1)
    assert message in result.out + result.err


def test_a_file_past_the_size_limit_is_refused(offline, tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.truncate(reading.MAX_FILE + 1)
    assert "big.yaml: larger than 64 MiB" in offline("validate", "big.yaml").out


def test_a_folder_is_read_to_any_depth_without_what_is_no_manifest(offline, tmp_path):
    files = {
        "a.yaml": yaml.safe_dump(OBJECTS[0]),
        "deep/er/b.JSON": json.dumps(OBJECTS[1]),
        "values.yml": "replicas: 2",
        "notes.txt": "[",
        ".github/ci.yaml": "[",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert offline("validate", ".", "a.yaml").out == "2 valid objects in 3 files.\n"
    (tmp_path / "headless.yaml").write_text("spec: {forProvider: {}}")
    result = offline("validate", ".", "missing.yaml")
    assert "headless.yaml:1: not a Kubernetes object" in result.out
    assert "missing.yaml: cannot be read: No such file" in result.out


def test_a_folder_that_cannot_be_listed_is_not_taken_for_empty(offline, tmp_path, monkeypatch):
    def scandir(path, real=os.scandir):  # File modes do not stop root.
        if str(path).endswith("locked"):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path)

    (tmp_path / "a.yaml").write_text(yaml.safe_dump(OBJECTS[0]))
    (tmp_path / ".hidden-and-locked").mkdir()
    monkeypatch.setattr(os, "scandir", scandir)
    assert offline("validate", ".").code == 0
    (tmp_path / "locked").mkdir()
    result = offline("validate", ".")
    assert (result.code, result.err) == (2, "Error: ./locked cannot be read: Permission denied\n")


def test_any_text_that_we_write_is_read_back_unchanged(tmp_path):
    rng = random.Random(1)
    pieces = [
        *"0189.eExob_+-~ynY:#'\" \n\t\r\\é🛒\x1b\x85\u2028\ufeff",
        "on",
        "null",
        ".inf",
        "---",
        "<<",
        "=",
    ]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(5))) for _ in range(3000)]
    body = {"kind": "A", "values": texts, "keys": dict.fromkeys(texts, "")}
    (tmp_path / "a.yaml").write_bytes(as_yaml([body]))
    found = reading.read([str(tmp_path / "a.yaml")])
    assert found.errors == []
    assert found.documents[0].body == body


def test_a_damaged_file_never_crashes_the_reader(offline):
    rng = random.Random(2)
    for _ in range(200):
        data = bytearray(CLEAN.encode())
        for _ in range(3):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(12)] = rng.choice(
                [b"", b"\n", b"- ", b": ", b"[", b"&a ", b"*a", b"\xff"]
            )
        result = offline("validate", "-", stdin=bytes(data))
        assert "Traceback" not in result.err, data
