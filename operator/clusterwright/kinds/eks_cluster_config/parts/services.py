"""The AWS services that a cluster is made of."""

from clusterwright.clouds.aws.calls import Service

autoscaling = Service("autoscaling")
ec2 = Service("ec2")
eks = Service("eks")
elb = Service("elb")
elbv2 = Service("elbv2")
iam = Service("iam")
logs = Service("logs")
ssm = Service("ssm")

CATALOGUE_AGE = 3600  # Seconds for which zones, versions and the like are taken as known.
