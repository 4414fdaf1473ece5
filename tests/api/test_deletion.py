import pytest

from clusterwright.api.deletion import Course, course_of
from clusterwright.api.managed import Managed
from clusterwright.names import FINALIZER
from tests.support.msk import cluster


@pytest.mark.parametrize(
    ("spec", "course"),
    [
        ({}, Course.DESTROY),
        ({"deletionPolicy": "Orphan"}, Course.ORPHAN),
        ({"managementPolicies": ["Observe"]}, Course.ORPHAN),
        ({"deletionPolicy": "Orphan", "managementPolicies": []}, Course.PAUSED),
        ({"deletionPolicy": "Orphan", "deletionPolcy": "Delete"}, Course.UNKNOWN_KEYS),
    ],
)
def test_only_an_object_with_our_finalizer_has_a_say_in_its_deletion(spec, course):
    body = cluster(**spec)
    assert course_of(Managed(body)) is Course.UNGUARDED
    body["metadata"]["finalizers"] = [FINALIZER]
    assert course_of(Managed(body)) is course
