"""A plan judges a cluster by the configuration that the same input is about to write."""

import pytest

from tests.support.msk import cluster, configuration


def following(name):
    return cluster(changes={"configurationInfo": {"arnRef": {"name": name}}})


@pytest.mark.parametrize("name", ["tuning", "another"])
@pytest.mark.parametrize(("hours", "impact"), [(16, "destructive"), (720, "disruptive")])
def test_a_shorter_retention_shows_before_its_revision_exists(cli, rig, name, hours, impact):
    arn = rig.create(configuration(properties=["log.retention.hours=168"])).status["externalName"]
    rig.create(cluster(changes={"configurationInfo": {"arn": arn}}))
    _, plans = cli.plan([configuration(name, properties=[f"log.retention.hours={hours}"]), following(name)])
    assert [step["impact"] for step in plans["orders"]["steps"]] == [impact]
