"""What `explain` and `plan` advise follows from reasons and remedies, whatever the messages say."""

import copy
import shlex

import pytest

from clusterwright.api.deletion import Blocker, Cause
from clusterwright.api.managed import Managed
from clusterwright.api.status import paused_status, status_of
from clusterwright.cli.advice import advice
from clusterwright.cli.terminal import CommandError
from clusterwright.engine.errors import Refused
from clusterwright.engine.outcome import Outcome
from clusterwright.engine.problems import Problem, Reason
from clusterwright.engine.remedies import Purpose, Remedy, RemedyTarget
from clusterwright.names import (
    CONFIRM_DELETION,
    EXTERNAL_NAME,
    HELD_FOR,
    PAUSED,
    REPORTED_NAME,
    TAKE_OVER_FROM,
)
from tests.support.msk import cluster, configuration
from tests.support.rig import Rig

# One says nothing, and the other looks like every remedy and reason.
WORDINGS = [
    "reworded",
    f"Secret a/b exists here with the label x=y; {TAKE_OVER_FROM}: no; {EXTERNAL_NAME}: no; Vanished",
]
ORPHAN = """kubectl patch mskcluster orders --type merge --patch '{"spec":{"deletionPolicy":"Orphan"}}'"""


@pytest.fixture
def reword(monkeypatch):
    """Gives every problem and refusal from now on this text."""
    problem_init, refused_init = Problem.__init__, Refused.__init__

    def reword(wording):
        def problem(self, *args, **kwargs):
            problem_init(self, *args, **kwargs)
            vars(self)["text"] = wording

        monkeypatch.setattr(Problem, "__init__", problem)
        monkeypatch.setattr(Refused, "__init__", lambda self, _, *rest: refused_init(self, wording, *rest))

    return reword


@pytest.fixture
def commands(reword):
    """The commands that `explain` gives for the object that a function makes, under every wording."""

    def commands(make):
        lines = advice(Managed(make()))
        for wording in WORDINGS:
            reword(wording)
            body = make()
            messages = [each.get("message", "") for each in body["status"]["conditions"]]
            assert any(wording in message for message in messages)
            assert advice(Managed(body)) == lines
        return [line.strip() for line in lines if line.startswith("  ")]

    return commands


def after_a_pass(obj):
    obj.restart().run()
    return obj.body


def with_problems(body, *problems):
    body = copy.deepcopy(body)
    body["metadata"]["generation"] = 1
    return body | {"status": status_of(Managed(body), Outcome(problems=list(problems)), None, None)}


def annotate_as(command, obj):
    for word in shlex.split(command)[5:]:
        key, assigns, value = word.partition("=")
        if assigns:
            obj.annotations[key] = value
        else:
            del obj.annotations[key.removesuffix("-")]


@pytest.mark.parametrize("stale", [{}, {REPORTED_NAME: "earlier"}])
def test_the_command_to_adopt_works(commands, rig, cloud, stale):
    arn = cloud.aws("kafka").create_configuration(Name="tuning", ServerProperties=b"num.partitions=3")["Arn"]
    obj = rig.add(configuration(annotations=stale))
    [command] = commands(lambda: after_a_pass(obj))
    removal = [f"{name}-" for name in stale]
    assert shlex.split(command)[3:] == ["mskconfiguration", "tuning", f"{EXTERNAL_NAME}={arn}", *removal]
    annotate_as(command, obj)
    assert "remedies" not in obj.converge().status
    assert advice(Managed(obj.body)) == []


def test_the_command_to_take_over_works(commands, rig, cloud):
    Rig(cloud, installation="earlier").create(configuration())
    obj = rig.add(configuration())
    [command] = commands(lambda: after_a_pass(obj))
    assert f" {TAKE_OVER_FROM}=earlier/" in command
    annotate_as(command, obj)
    obj.converge()


def test_a_name_that_matches_nothing_is_offered_no_annotation(commands, rig):
    obj = rig.add(configuration(annotations={EXTERNAL_NAME: "typo"}))
    assert commands(lambda: after_a_pass(obj)) == []


def deleted(cause):
    body = cluster(annotations={HELD_FOR: "renamed"})
    body["metadata"] |= {"uid": "1234", "deletionTimestamp": "2027-01-01T00:00:00Z"}
    blockers = Blocker(cause, [Managed(cluster("renamed"))]), Blocker(Cause.PROTECTED)
    return with_problems(body, *(each.problem(Managed(body), "prod") for each in blockers))


def test_a_protected_deletion_is_offered_the_safe_way_first(commands):
    unprotect = ORPHAN.replace('"deletionPolicy":"Orphan"', '"deletionProtection":false')
    assert commands(lambda: deleted(Cause.PROTECTED)) == [ORPHAN, unprotect]


def test_a_deletion_that_was_held_is_offered_its_confirmation(commands):
    confirm = f"kubectl annotate --overwrite mskcluster orders {CONFIRM_DELETION}=1234"
    assert commands(lambda: deleted(Cause.UNCONFIRMED)) == [ORPHAN, confirm]


def test_a_rename_is_offered_the_take_over_and_no_way_to_destroy(commands):
    marker = Managed(cluster()).claim("prod").marker
    take_over = f"kubectl annotate --overwrite mskcluster renamed {TAKE_OVER_FROM}={marker}"
    assert commands(lambda: deleted(Cause.DUPLICATE)) == [take_over, ORPHAN]


@pytest.mark.parametrize("stalls", [True, False])
@pytest.mark.parametrize("reason", Reason)
def test_no_command_is_taken_from_a_message(commands, reason, stalls):
    given = commands(lambda: with_problems(cluster(), Problem("something is wrong", stalls, reason)))
    assert bool(given) == (stalls and reason in (Reason.ACCESS_DENIED, Reason.VANISHED))


def test_each_problem_gets_its_advice_and_a_newer_operators_remedy_is_shown():
    secret = Remedy(
        Purpose.HAND_OVER_SECRET, labels={"owner": "a b"}, target=RemedyTarget("Secret", "s", "shop")
    )
    problems = [Problem("", reason=Reason.CONTESTED), *(Problem("", remedy=secret) for _ in range(2))]
    lines = advice(
        Managed(with_problems(cluster(), *problems, Problem("", remedy=Remedy("Novel", {"a": "b"}))))
    )
    assert "audit log" in lines[0]
    assert lines[2::2] == [
        "  kubectl label --overwrite secret s --namespace shop 'owner=a b'",
        "  kubectl annotate --overwrite mskcluster orders a=b",
    ]


def test_a_remedy_goes_with_the_condition_that_it_belongs_to():
    body = deleted(Cause.PROTECTED)
    body["metadata"]["annotations"][PAUSED] = "true"
    assert body["status"]["remedies"]
    assert "remedies" not in paused_status(Managed(body))


def test_a_plan_gives_the_same_verdicts_and_remedies_under_every_wording(cli, rig, cloud, reword):
    arn = cloud.aws("kafka").create_configuration(Name="theirs", ServerProperties=b"num.partitions=3")["Arn"]
    rig.create(configuration())
    manifests = [configuration("theirs"), configuration(changes={"kafkaVersions": ["3.6.0"]})]

    def plan():
        code, plans = cli.plan(manifests)
        return code, {
            name: (each["verdict"], len(each["problems"]), each["remedies"]) for name, each in plans.items()
        }

    adopt = {"purpose": "Adopt", "annotations": {EXTERNAL_NAME: arn}, "removeAnnotations": [REPORTED_NAME]}
    expected = 3, {"theirs": ("blocked", 1, [adopt]), "tuning": ("blocked", 0, [])}
    assert plan() == expected
    for wording in WORDINGS:
        reword(wording)
        assert plan() == expected
        assert f"set the annotation {EXTERNAL_NAME}: {arn}" in cli("plan", "-", stdin=manifests).out


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_user_without_credentials_is_told_how_to_sign_in(offline, reword, monkeypatch, wording):
    reword(wording)
    monkeypatch.setattr("clusterwright.cli.access.Refused", CommandError)  # Its own text stays as it is.
    assert "aws sso login" in offline("import", "MskCluster", "--region=us-east-1").err
