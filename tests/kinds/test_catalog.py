from clusterwright.kinds.catalog import CATALOG
from tests.subjects import subjects


def test_every_kind_has_a_subject_that_is_named_like_its_package():
    found = {name: subject.kind for name, subject in subjects().items()}
    assert found == {entry.package: kind for kind, entry in CATALOG.items()}
