"""Reads Secrets, in the namespaces that the installation may use."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager

from clusterwright.api.options import Options
from clusterwright.engine.errors import Refused, Waiting
from clusterwright.kube.client import Kube, KubeError, path_of
from clusterwright.refs import SECRET, ObjectRef


def check_namespace(secret: ObjectRef, options: Options) -> None:
    if options.secret_namespaces and secret.namespace not in options.secret_namespaces:
        raise Refused(
            f"{secret.in_words} is in a namespace that the operator may not use; add {secret.namespace} "
            "to the chart value secretNamespaces (the flag --secret-namespace)"
        )


@contextmanager
def as_refusals() -> Iterator[None]:
    """What the API server will refuse again, such as a missing permission, belongs in a condition."""
    try:
        yield
    except KubeError as error:
        if error.status in (400, 403, 413, 422):
            raise Refused(str(error)) from error
        raise


def read_secret(kube: Kube, options: Options, namespace: str, name: str, key: str) -> str:
    ref = ObjectRef(SECRET, name, namespace)
    check_namespace(ref, options)
    with as_refusals():
        secret = kube.find(path_of(ref))
    if secret is None:
        raise Waiting(f"{ref.in_words} to be created")
    if key not in (data := secret.get("data", {})):
        raise Refused(f"{ref.in_words} has no key {key}")
    try:
        return base64.b64decode(data[key]).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(f"key {key} of {ref.in_words} is not UTF-8 text") from None
