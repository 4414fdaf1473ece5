"""eksctl's ClusterConfig."""

from pathlib import Path

from clusterwright.cli.conversion.source import Converted, Source
from clusterwright.cli.manifests.writing import object_name
from clusterwright.jsontypes import Json
from clusterwright.spelling import FieldPath

DEFAULT_KEY = "~/.ssh/id_rsa.pub"
KEY_TYPES = ("ssh-", "ecdsa-", "sk-")
MAX_KEY = 16 * 1024


def cluster_config(source: Source) -> Converted:
    document = source.document
    config = {name: value for name, value in document.body.items() if name not in ("apiVersion", "kind")}
    annotations = source.metadata()["annotations"]
    source.block(config, "metadata").pop("annotations", None)
    for section in ("nodeGroups", "managedNodeGroups"):
        for at, group in enumerate(config[section] if isinstance(config.get(section), list) else ()):
            if isinstance(group, dict):
                _inline_key(source, source.block(group, section, at, "ssh"), (section, at, "ssh"))
    metadata = {"name": object_name(document.name), "annotations": annotations}
    return Converted("EksClusterConfig", metadata, {"forProvider": config}, document.name, root=())


def _inline_key(source: Source, ssh: Json, path: FieldPath) -> None:
    """The operator reads no files. As in eksctl, `allow` alone means the user's default key."""
    named = ssh.pop("publicKeyPath", None)
    other = next((name for name in ("publicKey", "publicKeyName") if ssh.get(name)), None)
    if named and other:
        source.refuse((*path, "publicKeyPath"), f"cannot be set beside {other}")
    if other or ssh.get("allow") is False or not (named or ssh.get("allow")):
        return
    file, field = (str(named), (*path, "publicKeyPath")) if named else (DEFAULT_KEY, (*path, "allow"))
    try:
        with Path(file).expanduser().open(encoding="utf-8-sig") as stream:
            key = stream.read(MAX_KEY).strip()
    except (OSError, ValueError, RuntimeError) as error:
        why = error.strerror if isinstance(error, OSError) else "it is not a text file"
        source.refuse(field, f"cannot read the public key {file}: {why}; or set publicKey or publicKeyName")
        return
    if not key.startswith(KEY_TYPES) or "\n" in key:
        source.refuse(field, f"{file} is not one OpenSSH public key; name the .pub file")
        return
    ssh.update(allow=True, publicKey=key)
    source.notes.append(f"inlined the public key {file}")
