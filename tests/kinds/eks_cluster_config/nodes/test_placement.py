"""The forecast of where pods can run."""

import pytest

from clusterwright.kinds.eks_cluster_config.nodes.placement import Host, amounts, left_over

HOST = Host(
    {"disk": "ssd", "cores": "4"},
    [{"key": "team", "value": "a", "effect": "NoSchedule"}, {"key": "soft", "effect": "PreferNoSchedule"}],
    amounts({"cpu": "2", "memory": "1Gi", "pods": "10"}),
)


def asks(**requests):
    return {"resources": {"requests": requests}}


def pod(**spec):
    return {"spec": {"containers": [{}], "tolerations": [{"key": "team", "value": "a"}]} | spec}


def prefers(*terms):
    listed = [
        {"matchExpressions": [dict(zip(("key", "operator", "values"), term, strict=False))]} for term in terms
    ]
    return pod(
        affinity={
            "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": listed}}
        }
    )


CASES = {
    "it asks for exactly what is free": (pod(containers=[asks(cpu="2000m", memory="1024Mi")]), True),
    "decimal units are smaller than binary ones": (pod(containers=[asks(memory="1.07e9")]), True),
    "its containers add up": (pod(containers=[asks(cpu="1.5"), asks(cpu="600m")]), False),
    "an init container runs alone": (pod(containers=[asks(cpu="2")], initContainers=[asks(cpu="2")]), True),
    "a sidecar does not": (
        pod(containers=[asks(cpu="2")], initContainers=[asks(cpu="1") | {"restartPolicy": "Always"}]),
        False,
    ),
    "it needs a device that the node lacks": (pod(containers=[asks(**{"nvidia.com/gpu": "1"})]), False),
    "it tolerates another value": (pod(tolerations=[{"key": "team", "value": "b"}]), False),
    "it tolerates everything": (pod(tolerations=[{"operator": "Exists"}]), True),
    "it selects another label": (pod(nodeSelector={"disk": "hdd"}), False),
    "one of its terms holds": (prefers(("disk", "NotIn", ["ssd"]), ("cores", "Gt", ["2"])), True),
    "none of its terms holds": (prefers(("disk", "DoesNotExist"), ("cores", "Lt", ["4"])), False),
}


@pytest.mark.parametrize(("candidate", "fits"), CASES.values(), ids=list(CASES))
def test_a_pod_fits_where_the_scheduler_would_put_it(candidate, fits):
    assert left_over([candidate], [HOST]) == ([] if fits else [candidate])


def test_full_nodes_fit_into_their_equals_though_the_largest_first_would_not():
    pods = [pod(containers=[asks(cpu=f"{size}m")]) for size in (900, 600, 500, 800, 700, 500)]
    assert left_over(pods, [HOST, HOST]) == []
    assert len(left_over(pods, [HOST, HOST], waiting=pods[:1])) >= 1
