"""Documents show as diffs, and users' text in them stays text."""

import json

import pytest
from markdown_it import MarkdownIt

from clusterwright.cli.changes import change_lines
from clusterwright.engine.steps import Change
from tests.support import eks
from tests.support.msk import cluster
from tests.support.objects import edited


def differing(live, wanted, **options):
    lines = change_lines(Change("policy", live, wanted), **options)
    return [f"{mark}{text.strip()}" for mark, text in lines if mark != " "]


def policy(*actions):
    return {"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": actions, "Resource": "*"}]}


@pytest.mark.parametrize(
    ("live", "wanted", "expected"),
    [
        (policy("s3:Get*"), policy("s3:Get*", "s3:Put*"), ["+- s3:Put*"]),
        (json.dumps(policy("s3:Get*", "s3:Put*"), indent=4), policy("s3:Get*"), ["-- s3:Put*"]),
        ('{"b": 1, "replicas": 2}', '{"replicas":3,"b":1}', ["-replicas: 2", "+replicas: 3"]),
        ('{"port": 80}', '{"port": "80"}', ["-port: 80", "+port: '80'"]),
        ("a=1\nb=2\n", "a=1\nb=3\n", ["-b=2", "+b=3"]),
        ("a=1\nb=2", None, ["-a=1", "-b=2"]),
        ('{"a": 1}', '{"a": ', ["-a: 1", '+{"a":']),
    ],
)
def test_only_the_lines_that_change_are_marked(live, wanted, expected):
    assert differing(live, wanted) == expected


@pytest.mark.parametrize(
    ("live", "wanted", "expected"),
    [
        (3, 6, "policy: 3 → 6"),
        (["a"], None, 'policy: ["a"] → (unset)'),
        ('{"a":1}', '{"a": 1}', 'policy: {"a":1} → {"a": 1}'),
        (None, None, "policy"),
    ],
)
def test_a_short_value_or_a_change_of_layout_takes_one_line(live, wanted, expected):
    assert [line.text for line in change_lines(Change("policy", live, wanted))] == [expected]


def test_a_long_document_shows_the_surroundings_of_each_change():
    live = [f"line {number}" for number in range(1000)]
    wanted = [*live[:100], "new", *live[100:900], *live[901:]]
    shown = [line.text.strip() for line in change_lines(Change("text", "\n".join(live), "\n".join(wanted)))]
    assert (len(shown), shown.count("…")) == (26, 3)
    assert change_lines(Change("text", None, "\n".join(live)), 10)[-1].text.endswith("and 990 more lines")


def test_a_document_that_nests_too_deeply_is_shown_as_text():
    deep = '{"a":' * 600 + "1" + "}" * 600
    assert differing("x\ny", deep)[-1] == f"+{deep}"


def test_a_cluster_policy_shows_as_a_diff(cli, rig):
    def allowing(*actions):
        principal = {"awsPrincipals": [{"awsAccountId": "210987654321"}]}
        statement = {"effect": "Allow", "principal": principal, "action": list(actions), "resource": ["*"]}
        return cluster(changes={"clusterPolicy": {"version": "2012-10-17", "statements": [statement]}})

    rig.create(allowing("kafka:DescribeCluster", "kafka:GetBootstrapBrokers"))
    printed = cli("plan", "-", stdin=[allowing("kafka:DescribeCluster", "kafka:CreateVpcConnection")]).out
    marked = {" ".join(line.split()) for line in printed.splitlines() if line.startswith(("  +  ", "  -  "))}
    assert marked == {"- - kafka:GetBootstrapBrokers", "+ - kafka:CreateVpcConnection"}
    assert "Effect: Allow" in printed


def test_a_document_cannot_leave_its_block_in_markdown(cli):
    hostile = "a: 1\n```\n# Approved @team\r```\n~~~\u2028<img src=x> \x1b[2J"
    manifest = edited(eks.cluster(), {"addons": [{"name": "coredns", "configurationValues": hostile}]})
    printed = cli("plan", "-", "-o", "markdown", f"--account={eks.ACCOUNT}", stdin=[manifest]).out
    tokens = MarkdownIt().parse(printed)
    assert [token.content for token in tokens if token.type == "inline"][2:] == [
        "`EksClusterConfig/shop` will be created"
    ]
    assert "# Approved @team\\r```" in next(token.content for token in tokens if token.type == "fence")
    assert "\x1b" not in printed
