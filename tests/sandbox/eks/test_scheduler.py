"""Where pods go, and what becomes of those that have nowhere to go."""

from tests.support import eventually

TAINT = {"key": "batch", "value": "only"}


def pods(cloud, app):
    found = cloud.get("/eks/objects", cluster="demo", resource="pods")
    return [pod for pod in found if pod["metadata"]["labels"].get("app") == app]


def phases(cloud, app):
    return sorted(pod["status"]["phase"] for pod in pods(cloud, app))


def why_pending(cloud, app):
    [pod] = [pod for pod in pods(cloud, app) if pod["status"]["phase"] == "Pending"]
    [condition] = pod["status"]["conditions"]
    assert (condition["type"], condition["status"]) == ("PodScheduled", "False")
    return f"{condition['reason']}: {condition['message']}"


def add_group(cluster):
    cluster.add_managed_group("web", size=1)
    eventually(lambda: cluster.managed_group("web")["status"] == "ACTIVE")


def test_a_pod_waits_until_a_node_has_room(cloud, cluster):
    add_group(cluster)
    [node] = cloud.get("/eks/objects", cluster="demo", resource="nodes")
    assert node["status"]["allocatable"] == {"cpu": "1930m", "memory": "7518Mi", "pods": "29"}
    cloud.post("/eks/pods", cluster="demo", name="shop", replicas=3, requests={"cpu": "0.9"})
    assert phases(cloud, "shop") == ["Pending", "Running", "Running"]
    assert why_pending(cloud, "shop") == "Unschedulable: 0/1 nodes are available: 1 Insufficient cpu."

    sizes = {"desiredSize": 2, "maxSize": 2}
    cluster.eks.update_nodegroup_config(clusterName="demo", nodegroupName="web", scalingConfig=sizes)
    eventually(lambda: phases(cloud, "shop") == ["Running"] * 3)


def test_taints_keep_pods_away_and_no_execute_ends_them(cloud, cluster):
    def taint(effect):
        taints = {"addOrUpdateTaints": [TAINT | {"effect": effect}]}
        cluster.outcome(
            cluster.eks.update_nodegroup_config(clusterName="demo", nodegroupName="web", taints=taints),
            nodegroupName="web",
        )

    add_group(cluster)
    [shop] = cloud.post("/eks/pods", cluster="demo", name="shop")
    taint("NO_SCHEDULE")
    cloud.post("/eks/pods", cluster="demo", name="late")
    cloud.post("/eks/pods", cluster="demo", name="batch", tolerations=[TAINT])
    assert phases(cloud, "shop") == phases(cloud, "batch") == ["Running"]
    assert "untolerated taint" in why_pending(cloud, "late")

    taint("NO_EXECUTE")
    assert (phases(cloud, "shop"), phases(cloud, "batch")) == (["Pending"], ["Running"])
    assert cloud.get("/eks/disruptions", cluster="demo")["killed"] == [f"default/{shop['metadata']['name']}"]


def test_auto_mode_adds_nodes_and_takes_them_along(cloud, cluster):
    def turn(*, on, **compute):
        flag = {"enabled": on}
        update = cluster.eks.update_cluster_config(
            name="demo",
            computeConfig=flag | compute,
            storageConfig={"blockStorage": flag},
            kubernetesNetworkConfig={"elasticLoadBalancing": flag},
        )
        assert cluster.outcome(update)["status"] == "Successful"

    cloud.post("/eks/pods", cluster="demo", name="shop")
    cloud.post("/eks/pods", cluster="demo", name="picky", node_selector={"disk": "fast"})
    turn(on=True, nodePools=["general-purpose"], nodeRoleArn=cluster.role("auto", "Node", "ec2", ())["Arn"])
    eventually(lambda: phases(cloud, "shop") == ["Running"])
    assert "selector" in why_pending(cloud, "picky")

    turn(on=False)
    assert why_pending(cloud, "shop") == "Unschedulable: no nodes available to schedule pods"
    assert len(cloud.get("/eks/disruptions", cluster="demo")["killed"]) == 1
