"""The AWS services that a cluster is made of, and how old their answers may be."""

import time
from dataclasses import replace
from typing import TypeVar

from clusterwright.clouds.aws.calls import Service
from clusterwright.engine.context import Scope

autoscaling = Service("autoscaling")
ec2 = Service("ec2")
eks = Service("eks")
elb = Service("elb")
elbv2 = Service("elbv2")
iam = Service("iam")
logs = Service("logs")
ssm = Service("ssm")

CATALOGUE_AGE = 3600  # Seconds for which zones, versions and the like are taken as known.

View = TypeVar("View", bound=Scope)


def afresh(scope: View, within: float = 0) -> View:
    """The same view, with reads that are at most this many seconds old."""
    return replace(scope, reader=scope.reader.fresh(max(scope.reader.since, time.monotonic() - within)))
