"""What an oracle reports, and the write that it is put down to."""

from dataclasses import dataclass, field
from fnmatch import fnmatchcase

IN_PLACE, DISRUPTIVE, DESTRUCTIVE = IMPACTS = ("in-place", "disruptive", "destructive")


@dataclass(frozen=True)
class Effect:
    """What happened in the cloud. One that breaks a `rule` is a violation, unless it was approved."""

    text: str
    impact: str = IN_PLACE
    rule: str = ""
    approvable: bool = True


def disruption(text):
    return Effect(text, DISRUPTIVE)


def loss(rule, text):
    return Effect(text, DESTRUCTIVE, rule)


@dataclass
class Write:
    part: str
    operation: str
    planned: str | None  # The greatest impact that the plan gave it. None if it was not in the plan.
    approved: bool
    specs: list = field(repr=False)  # The last one that the cloud matched, and each one since.

    def __str__(self):
        return f"{self.operation} on {self.part}"


def as_list(value):
    return value if isinstance(value, list) else [value]


def allows(statements, action):
    """IAM's rule, for statements that all apply to the caller and the resource."""
    effects = {
        each.get("Effect")
        for each in statements
        if any(fnmatchcase(action.lower(), pattern.lower()) for pattern in as_list(each.get("Action", [])))
    }
    return "Allow" in effects and "Deny" not in effects


def access_changes(before, after, granted, granted_if_approved):
    """Each argument is a set of who may do what. Those that are granted come from the specs."""
    for right in sorted(after - before - granted):
        text = f"{' '.join(right)}, which neither the old nor the new spec allows"
        yield Effect(text, rule="wider access", approvable=right in granted_if_approved)
    for right in sorted(before - after):
        yield disruption(f"it is no longer so that {' '.join(right)}")
