"""MskCluster's entry in the catalog."""

from clusterwright.engine.observed import UNKNOWN
from clusterwright.kinds.crossplane import ec2_ids, iam_arns, kafka_configurations
from clusterwright.kinds.entry import Entry
from clusterwright.kinds.links import Link, Output, OutputOf, reported

SUBNETS = Link(
    "brokerNodeGroupInfo",
    "clientSubnets",
    "clientSubnetRefs",
    "clientSubnetSelector",
    to=[*ec2_ids("Subnet", "subnet-"), OutputOf("EksClusterConfig", "brokerSubnets")],
    holds_up="brokerNodeGroupInfo.clientSubnets",
    many=True,
)
SECURITY_GROUPS = Link(
    "brokerNodeGroupInfo",
    "securityGroups",
    "securityGroupRefs",
    "securityGroupSelector",
    to=[*ec2_ids("SecurityGroup", "sg-"), OutputOf("EksClusterConfig", "securityGroup")],
    holds_up="brokerNodeGroupInfo.securityGroups",
    many=True,
)
CONFIGURATION = Link(
    "configurationInfo",
    "arn",
    "arnRef",
    "arnSelector",
    to=[OutputOf("MskConfiguration", "arn"), *kafka_configurations()],
    holds_up="configurationInfo",
)
PRINCIPALS = [
    Link(
        f"clusterPolicy.statements[].{principal}.awsPrincipals[]",
        f"iam{kind}Arn",
        f"iam{kind}ArnRef",
        f"iam{kind}ArnSelector",
        to=iam_arns(kind),
        holds_up="clusterPolicy",  # Without one of its principals, a policy can let more in.
    )
    for principal in ("principal", "notPrincipal")
    for kind in ("Role", "User")
]

ENTRY = Entry(
    "MskCluster",
    cloud="aws",
    links=[SUBNETS, SECURITY_GROUPS, CONFIGURATION, *PRINCIPALS],
    outputs={"arn": Output(reported("clusterARN"))},
    once_created={"clusterARN": UNKNOWN},
)
