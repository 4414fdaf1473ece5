"""The launch template that EKS derives for a managed node group, with its own bootstrap merged in."""

import base64
import json
import tomllib
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from ipaddress import ip_network

import tomli_w

from clusterwright_sandbox.aws.compute.images import Image
from clusterwright_sandbox.aws.compute.instances import group_ids
from clusterwright_sandbox.aws.eks.boot import user_data_text
from clusterwright_sandbox.aws.eks.boot.linux import BOOTSTRAP, NODE_CONFIG, is_multipart, parts
from clusterwright_sandbox.aws.eks.boot.settings import merged
from clusterwright_sandbox.aws.eks.model import Cluster, NodeGroup, invalid
from clusterwright_sandbox.core import Json


def multipart(sections: list[tuple[str, str]]) -> str:
    message = MIMEMultipart(boundary="//")
    for kind, body in sections:
        part = MIMENonMultipart(*kind.split("/"))
        part["Content-Transfer-Encoding"] = "8bit"
        part.set_payload(body.encode().decode("ascii", "surrogateescape"))
        message.attach(part)
    return message.as_bytes().decode()


def bootstrap(cluster: Cluster, family: str, given: str = "") -> str:
    """User data, in base64, that joins the cluster after doing what the user's own does."""
    name, endpoint, authority = (
        cluster.name,
        cluster.access["endpoint"],
        cluster.access["certificateAuthority"]["data"],
    )
    services = cluster.record["kubernetesNetworkConfig"]["serviceIpv4Cidr"]
    dns = ip_network(services)[10]
    if family == "Bottlerocket":
        own = {
            "cluster-name": name,
            "api-server": endpoint,
            "cluster-certificate": authority,
            "cluster-dns-ip": str(dns),
        }
        text = tomli_w.dumps(merged({"settings": {"kubernetes": own}}, tomllib.loads(given)))
    elif family == "Windows":
        arguments = (
            f"-EKSClusterName '{name}' -APIServerEndpoint '{endpoint}' -Base64ClusterCA '{authority}' "
            f"-ServiceCIDR '{services}'"
        )
        script = '"$env:ProgramFiles\\Amazon\\EKS\\Start-EKSBootstrap.ps1"'
        text = f"{given}\n<powershell>\n& {script} {arguments}\n</powershell>"
    elif given and not is_multipart(given):
        raise invalid("User data was not in the MIME multipart format.")
    elif family == "AmazonLinux2023":
        details = {
            "name": name,
            "apiServerEndpoint": endpoint,
            "certificateAuthority": authority,
            "cidr": services,
        }
        config = {"apiVersion": "node.eks.aws/v1alpha1", "kind": "NodeConfig", "spec": {"cluster": details}}
        text = multipart([(NODE_CONFIG, json.dumps(config)), *(parts(given) if given else [])])
    else:
        script = (
            f"#!/bin/bash\n{BOOTSTRAP} {name} --apiserver-endpoint {endpoint} --b64-cluster-ca {authority} "
            f"--dns-cluster-ip {dns}\n"
        )
        text = multipart([*(parts(given) if given else []), ("text/x-shellscript", script)])
    return base64.b64encode(text.encode()).decode()


def check_template(data: Json, request: Json) -> None:
    if "IamInstanceProfile" in data:
        raise invalid(
            "The launch template should not specify an instance profile. The node role in your request "
            "will be used to construct an instance profile."
        )
    if any("SubnetId" in interface for interface in data.get("NetworkInterfaces", [])):
        raise invalid(
            "The launch template should not specify subnets. The subnets in your request will be used."
        )
    if "InstanceMarketOptions" in data and request.get("capacityType") != "CAPACITY_BLOCK":
        raise invalid("The launch template should not request Spot instances. Use capacityType.")
    if "InstanceType" in data and request.get("instanceTypes"):
        raise invalid("Cannot specify instance types in both the launch template and the API request.")
    if "ImageId" in data and (
        request.get("amiType", "CUSTOM") != "CUSTOM" or request.keys() & {"version", "releaseVersion"}
    ):
        raise invalid(
            "You cannot specify amiType, version or releaseVersion when the launch template specifies an "
            "image id."
        )


def launch_data(cluster: Cluster, group: NodeGroup, given: Json, image: Image) -> Json:
    record = group.record
    data: Json = {"MetadataOptions": {"HttpPutResponseHopLimit": 2}} | given
    data |= {"ImageId": image.id, "IamInstanceProfile": {"Name": f"eks-{group.id}"}}
    if "ImageId" not in given:
        data["UserData"] = bootstrap(cluster, image.family, user_data_text(given.get("UserData", "")))
    if not group_ids(given):
        groups = [cluster.network["clusterSecurityGroupId"]]
        first, *others = given.get("NetworkInterfaces") or [{"DeviceIndex": 0}]
        data["NetworkInterfaces"] = [first | {"Groups": groups}, *others]
    if record.get("diskSize"):
        data["BlockDeviceMappings"] = [
            {
                "DeviceName": list(image.disks)[-1],
                "Ebs": {"VolumeSize": record["diskSize"], "VolumeType": "gp3"},
            }
        ]
    if key := (record.get("remoteAccess") or {}).get("ec2SshKey"):
        data["KeyName"] = key
    return data
