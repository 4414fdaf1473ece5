"""A simulated cluster whose endpoint is a real kube-apiserver. The tests share it, and run in order."""

import base64
import json
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml

from clusterwright_sandbox.aws.eks.eksctl import OPERATOR
from clusterwright_sandbox.credentials import clean_env
from clusterwright_sandbox.kubernetes.api import Kube, KubeError
from clusterwright_sandbox.kubernetes.programs import program
from tests.kinds.eks_cluster_config.nodes.support import NAME, Account, cluster
from tests.sandbox.eks.test_kubernetes import token
from tests.support import condition, eventually, start_cloud
from tests.support.eks import DOCUMENT, described
from tests.support.rig import Rig

ACCOUNTS = [{"metadata": {"name": "app", "namespace": "team"}, "attachPolicy": DOCUMENT}]
POLICY = "arn:aws:eks::aws:cluster-access-policy/AmazonEKS{}Policy"
PATIENCE = 300


def shop(instance_type="m5.large"):
    return cluster(
        own=[{"name": "work", "instanceType": instance_type}],
        iam={"withOIDC": True, "serviceAccounts": ACCOUNTS},
    )


class Shop:
    def __init__(self, cloud, folder):
        self.cloud, self.folder, self.account = cloud, folder, Account(cloud)
        self.empty = cloud.inventory()
        self.obj = Rig(cloud).add(shop()).converge(PATIENCE)
        # Everything below reaches the cluster by what the operator published.
        self.config = yaml.safe_load(self.obj.outcome.connection["kubeconfig"])
        self.server = self.config["clusters"][0]["cluster"]
        (folder / "ca").write_bytes(base64.b64decode(self.server["certificate-authority-data"]))
        self.config["users"][0]["user"] = {"token": token(NAME)}  # In place of the AWS CLI.
        (folder / "kubeconfig").write_text(yaml.safe_dump(self.config))
        self.kube = self.connect(token(NAME))

    def connect(self, bearer):
        return Kube(self.server["server"], bearer, self.folder / "ca")

    def command(self, *args):
        return [
            program("kubectl"),
            f"--kubeconfig={self.folder}/kubeconfig",
            f"--cache-dir={self.folder}",
            *args,
        ]

    def kubectl(self, *args, stdin=""):
        done = subprocess.run(
            self.command(*args), input=stdin, env=clean_env(), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def running(self, label, namespace="default"):
        pods = self.kube.items("Pod", namespace, labelSelector=label)
        return [pod for pod in pods if condition(pod, "Ready") and "deletionTimestamp" not in pod["metadata"]]


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    with pytest.MonkeyPatch.context() as patch, start_cloud() as cloud:
        patch.setattr(tempfile, "tempdir", str(folder))
        cloud.post("/eks/endpoints", real=True)
        yield Shop(cloud, folder)


def status_of(kube, path="/api/v1/namespaces", method="GET", **options):
    try:
        return kube.request(method, path, **options).status_code
    except KubeError as error:
        return error.status


def test_the_operator_makes_ready_nodes_and_an_annotated_account(real):
    [node] = real.kube.items("Node")
    assert condition(node, "Ready")["status"] == "True"
    assert node["spec"]["providerID"].endswith(*real.account.instance_ids())
    annotations = real.kube.get("ServiceAccount", "app", "team")["metadata"]["annotations"]
    [reported] = real.obj.status["atProvider"]["serviceAccounts"]
    assert annotations["eks.amazonaws.com/role-arn"] == reported["roleARN"]
    eventually(lambda: len(real.running("k8s-app in (kube-dns,aws-node,kube-proxy)", "kube-system")) == 4)
    mark = real.cloud.mark()
    real.obj.wipe_status().converge()
    assert real.cloud.writes(mark) == []


def test_only_a_sound_token_of_a_known_principal_is_accepted(real):
    assert real.server["server"] == described(real.cloud)["endpoint"]
    assert status_of(real.connect(token(NAME, age=800))) == 200
    for bad in (token("other"), token(NAME, age=1000), "x"):
        assert status_of(real.connect(bad)) == 401
    with real.cloud.fault(service="kubernetes", error="unavailable"):
        assert status_of(real.kube) == 503


def test_rights_follow_the_access_entry(real):
    eks, entry = real.account.eks, {"clusterName": NAME, "principalArn": OPERATOR}
    pods = "/api/v1/namespaces/{}/pods".format
    binding = {
        "metadata": {"name": "auditors"},
        "subjects": [{"kind": "Group", "name": "auditors"}],
        "roleRef": {"kind": "ClusterRole", "name": "view"},
    }
    real.kube.request("POST", real.kube.path("RoleBinding", None, "default"), json=binding)
    eks.delete_access_entry(**entry)
    try:
        assert status_of(real.kube) == 401
        eks.create_access_entry(**entry, kubernetesGroups=["auditors"])
        scope = {"type": "namespace", "namespaces": ["te*"]}
        eks.associate_access_policy(**entry, policyArn=POLICY.format("View"), accessScope=scope)
        assert [status_of(real.kube, pods(name)) for name in ("default", "team", "kube-system")] == [
            200,
            200,
            403,
        ]
        assert status_of(real.kube, pods("team"), "DELETE") == 403
        assert status_of(real.kube, "/api/v1/nodes", headers={"X-Remote-Group": "system:masters"}) == 403
    finally:
        eks.associate_access_policy(
            **entry, policyArn=POLICY.format("ClusterAdmin"), accessScope={"type": "cluster"}
        )


def test_kubectl_creates_applies_and_watches(real):
    real.kubectl("create", "deployment", "web", "--image=web")
    assert "successfully rolled out" in real.kubectl("rollout", "status", "deployment/web", "--timeout=120s")
    with real.kube.request("GET", "/api/v1/namespaces/team/configmaps?watch=1", stream=True) as watch:
        note = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "note", "namespace": "team"}}
        real.kubectl("apply", "--filename=-", stdin=json.dumps(note))
        event = json.loads(next(watch.iter_lines(None)))
    assert event["type"] == "ADDED", event
    assert event["object"]["metadata"]["name"] == "note"


def test_the_join_contract_reads_the_real_server(real):
    def annotate(role):
        patch = {"metadata": {"annotations": {"eks.amazonaws.com/role-arn": role}}}
        real.kube.patch("ServiceAccount", "aws-node", patch, "kube-system")
        return condition(real.kube.items("Node")[0], "Ready")["status"], real.account.nodes()[0]["failed_row"]

    before = real.kube.get("ServiceAccount", "aws-node", "kube-system")["metadata"].get("annotations", {})
    assert annotate("arn:aws:iam::123456789012:role/missing") == ("False", "J10")
    assert annotate(before.get("eks.amazonaws.com/role-arn")) == ("True", None)


def test_a_budget_blocks_a_roll_until_it_is_lifted(real):
    [old] = real.account.nodes()
    [pod] = real.account.post("pods", name="db", node=old["name"], owner="StatefulSet")
    for owner in ("ReplicaSet", "DaemonSet", "Node"):
        real.account.post("pods", name=owner.lower(), node=old["name"], owner=owner)
    real.account.post("budgets", name="db")
    eventually(lambda: real.kube.get("PodDisruptionBudget", "db")["status"]["expectedPods"] == 1)
    name = f"default/{pod['metadata']['name']}"

    real.obj.edit(shop("m5.xlarge")).until(
        lambda: f"pod {name} blocks the drain" in real.obj.message, PATIENCE
    )
    assert real.account.cordoned() == {old["name"]}
    real.cloud.delete("/eks/budgets", cluster=NAME, name="db")
    real.obj.converge(PATIENCE)

    [new] = real.kube.items("Node")
    assert new["metadata"]["labels"]["node.kubernetes.io/instance-type"] == "m5.xlarge"
    for label in ("app=db", "app=replicaset", "app=web"):
        [moved] = eventually(lambda label=label: real.running(label))
        assert moved["spec"]["nodeName"] == new["metadata"]["name"]
    disruptions = real.account.get("disruptions")
    assert name in disruptions["evicted"]
    assert disruptions["killed"] == []


def test_teardown_clears_load_balancers_and_stops_the_server(real):
    spec = {"type": "LoadBalancer", "ports": [{"port": 80}]}
    real.kube.apply({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}, "spec": spec})
    real.account.post("load-balancers", name="door", kind="ingress")
    [balancer] = real.cloud.aws("elb").describe_load_balancers()["LoadBalancerDescriptions"]
    assert real.kube.get("Service", "web")["status"]["loadBalancer"]["ingress"] == [
        {"hostname": balancer["DNSName"]}
    ]
    assert real.kube.get("Ingress", "door")["status"]["loadBalancer"]["ingress"]
    assert list(Path(real.folder).glob("clusterwright-eks-*"))

    mark = real.cloud.mark()
    real.obj.delete(PATIENCE)

    assert {"DeleteService", "DeleteIngress"} <= set(real.account.operations(mark))
    assert real.cloud.inventory() == real.empty
    eventually(lambda: not list(Path(real.folder).glob("clusterwright-eks-*")))
