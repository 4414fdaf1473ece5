"""Pieces of specs that the tests of several modules share."""

from clusterwright.engine.steps import as_text
from tests.support.google import (
    feature,
)


def member_default(block, settings):
    return {"fleetDefaultMemberConfig": {block: settings}}


def contains(document, part):
    if isinstance(part, dict):
        return isinstance(document, dict) and all(contains(document.get(k), v) for k, v in part.items())
    if isinstance(part, list):
        return sorted(map(as_text, document or ())) == sorted(map(as_text, part))
    return document == part


def mesh(management, name="servicemesh", **envelope):
    settings = {"fleetDefaultMemberConfig": {"mesh": {"management": management}}} if management else {}
    return feature(name, {"name": "servicemesh", **settings}, **envelope)
