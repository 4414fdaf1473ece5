"""Records what the checked-out operator leaves behind: `python -m tests.released.record FOLDER`.

Run it once for each release, on that release's commit. A recording is never made again.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from clusterwright_sandbox.process import Process
from clusterwright_sandbox.sandbox import start_sandbox
from tests.released import estate
from tests.released.recording import INSTALLATION, aws_caller
from tests.support.msk import SUBNETS
from tests.support.objects import current, wait_synced

# Replies that hold ids which no write returns. Each is kept once its resource is ready.
REVEALING = {
    "describe_cluster",
    "describe_nodegroup",
    "describe_identity_provider_config",
    "get_bootstrap_brokers",
}
# Endings of the names of fields that hold no id.
SKIPPED = ("At", "Time", "Date", "Metadata", "Tags", "tags", "Token", "Document", "Data", "Description")


def run_operator(log):
    """The operator, with its AWS calls and its digests written to a file."""
    from clusterwright.cli import main
    from clusterwright.clouds.aws.provider import AwsCloud
    from clusterwright.engine import steps
    from clusterwright.kinds.eks_cluster_config.nodes import template
    from clusterwright.kinds.eks_cluster_config.nodes.user_data import linux

    def note(**entry):
        log.write(json.dumps(entry, default=bytes.decode) + "\n")

    def noting(method, wanted):
        def call_and_note(cloud, call, *rest):
            reply = method(cloud, call, *rest)
            if wanted(call, reply):
                note(service=call.service, operation=call.operation, params=call.params, reply=reply)
            return reply

        return call_and_note

    def digest(value):
        note(digest=steps.digest(value), of=value)
        return steps.digest(value)

    AwsCloud.write = noting(AwsCloud.write, lambda *_: True)
    AwsCloud.read = noting(AwsCloud.read, _reveals)
    template.digest = linux.digest = digest
    sys.argv = ["clusterwright", "run", "--poll=2", f"--installation={INSTALLATION}"]
    main()


def _reveals(call, reply):
    body = reply.get("cluster") or reply.get("nodegroup") or {"status": "ACTIVE"}
    return call.operation in REVEALING and call.service in ("eks", "kafka") and body["status"] == "ACTIVE"


def make_by_hand(cloud):
    """A cluster for the release to adopt."""
    statement = {"Effect": "Allow", "Principal": {"Service": "eks.amazonaws.com"}, "Action": "sts:AssumeRole"}
    role = {"RoleName": estate.HAND_MADE}
    trust = json.dumps({"Version": "2012-10-17", "Statement": [statement]})
    cluster = {
        "name": estate.HAND_MADE,
        "roleArn": f"arn:aws:iam::123456789012:role/{estate.HAND_MADE}",
        "resourcesVpcConfig": {"subnetIds": SUBNETS},
        "accessConfig": {"authenticationMode": "API_AND_CONFIG_MAP"},
    }
    for service, operation, params in (
        ("iam", "create_role", role | {"AssumeRolePolicyDocument": trust}),
        ("iam", "attach_role_policy", role | {"PolicyArn": "arn:aws:iam::aws:policy/AmazonEKSClusterPolicy"}),
        ("eks", "create_cluster", cluster),
    ):
        reply = aws_caller(cloud)(service, operation, params)
        yield {"service": service, "operation": operation, "params": params, "reply": reply}


def ids_in(reply):
    """The reply without what cannot be an id."""
    if isinstance(reply, dict):
        kept = {name: ids_in(value) for name, value in reply.items() if not name.endswith(SKIPPED)}
        return {name: value for name, value in kept.items() if value}
    if isinstance(reply, list):
        return items if any(items := [ids_in(item) for item in reply]) else None
    return reply if isinstance(reply, str) and len(reply) > 10 and re.search(r"\d|^AROA", reply) else None


def record(folder):
    with tempfile.TemporaryDirectory() as scratch, start_sandbox(Path(scratch)) as (sandbox, _):
        cloud, kube, log = sandbox.cloud, sandbox.kube, Path(scratch) / "calls"
        entries = list(make_by_hand(cloud))
        command = [sys.executable, "-m", __spec__.name, "--operator", str(log)]
        with Process(command, Path(scratch) / "operator.log", sandbox._child_env(None)):
            applied = [kube.apply(manifest) for manifest in estate.manifests()]
            for manifest in applied * 2:
                wait_synced(kube, manifest, timeout=600)
        objects = [current(kube, manifest) for manifest in applied]
        objects += [
            {"apiVersion": "v1", "kind": "Secret"} | secret
            for secret in kube.items("Secret", labelSelector="clusterwright.io/owner")
        ]
        google = cloud.inventory()["google"]
        resources = {
            name: cloud.get("/google/resource", name=name) for each in google.values() for name in each
        }
        policies = {name: cloud.get("/google/policy", name=name) for name in google["features"]}
        entries += map(json.loads, log.read_text().splitlines())

    calls = {}
    for entry in filter(lambda entry: "service" in entry, entries):
        calls.setdefault(
            json.dumps([entry["operation"], entry["params"]]), entry | {"reply": ids_in(entry["reply"])}
        )
    sent = "".join(calls)
    digests = {entry["digest"]: entry["of"] for entry in entries if "digest" in entry}
    for stored in objects:
        for name in ("managedFields", "resourceVersion", "uid", "creationTimestamp", "ownerReferences"):
            stored["metadata"].pop(name, None)
    folder.mkdir(exist_ok=True)
    for name, content in {
        "objects": objects,
        "aws": {
            "url": cloud.url,
            "calls": list(calls.values()),
            # A list of texts is the parts of some user data, whose boundary is their digest.
            "digests": {key: of for key, of in digests.items() if key in sent or isinstance(of, list)},
        },
        "google": {"resources": resources, "policies": policies},
    }.items():
        (folder / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")


if __name__ == "__main__":
    if sys.argv[1] == "--operator":
        with Path(sys.argv[2]).open("w", buffering=1) as file:
            run_operator(file)
    else:
        record(Path(sys.argv[1]))
