"""All that the suites over every kind know about each kind. Each module here defines one `SUBJECT`.

A module is named like its kind's package. Unless a field says otherwise, a dict is a merge patch for
forProvider, and a callable takes the `cloud` fixture and uses none of the operator's code.
"""

import importlib
import pkgutil
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from tests.support.objects import edited


@dataclass(frozen=True)
class Edit:
    patch: dict
    lasts: bool = False  # It cannot be taken back.


@dataclass(frozen=True, kw_only=True)
class Subject:
    manifest: dict  # A whole manifest, which converges in a fresh sandbox.
    minimal: dict  # The least forProvider that the CRD accepts.
    prepare: Callable = lambda cloud: None  # Makes whatever the manifest expects to exist.
    protected: bool = True  # It holds data, so deletionProtection is on by default.
    named_by_object: bool = False  # forProvider.name defaults to the object's name.
    instant: bool = False  # Each of its calls takes effect at once, so no pass ends with work under way.
    large: bool = False  # Its lifecycle costs as much as dozens of the others', so campaigns sample it.

    # The calls that do each to the root resource, as the call log names them.
    create_call: str
    update_call: str
    delete_call: str

    # What the simulator holds.
    roots: Callable  # The ids of the root resources that exist.
    stored: Callable  # The root resource.

    # What a user does.
    edit: dict  # It takes an `update_call`.
    has_edit: Callable  # Whether what `stored` gave holds `edit`.
    edits: Sequence[Edit]  # They can be combined freely. Their plans are compared with the calls that follow.
    note: Callable  # From a word to a patch that sets it somewhere removable, where `stored` shows it.
    bulk: Callable  # From any amount of text to a patch that holds it.
    # Additions to `manifest` and to `edit`, so that a journey takes many different writes. The word
    # "leaving" marks a value that the edit removes.
    more_to_create: dict = field(default_factory=dict)
    more_to_edit: dict = field(default_factory=dict)

    # What an outsider or the cloud does.
    drift: Callable  # Changes something that the manifest sets.
    drifted: Callable  # Whether that change still stands.
    vanish: Callable  # Deletes the root resource, and returns once it has gone.
    fail_next_update: Callable = lambda cloud: None
    failure_degrades: bool = False  # After a failed update, it is unhealthy until one succeeds.
    echo_switch: str = ""  # The simulator's switch under which reads miss an outsider's change for a moment.

    # For the tests that fill in every block of the CRD. The first two are by a field's name, and give what
    # a rule asks for within that field or beside it.
    within: dict = field(default_factory=dict)
    beside: dict = field(default_factory=dict)
    texts: Sequence[str] = ()  # Values for patterns that no common text matches.
    replaced_whole: Collection[str] = ()  # The names of the blocks that two managers cannot share.

    @property
    def kind(self):
        return self.manifest["kind"]

    @property
    def journey(self):
        """A manifest to create, and one to edit it into."""
        created = edited(self.manifest, self.more_to_create)
        return created, edited(edited(created, self.edit), self.more_to_edit)


def subjects():
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return {name: importlib.import_module(f"{__name__}.{name}").SUBJECT for name in names}


def subjects_by_kind():
    return {subject.kind: subject for subject in subjects().values()}
