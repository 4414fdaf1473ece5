"""Which image a family has for a Kubernetes version and a kind of hardware."""

import re

from clusterwright.clouds.aws.calls import ec2, ssm
from clusterwright.engine.cloud import Call
from clusterwright.engine.reader import Reader
from clusterwright.jsontypes import Json
from clusterwright.kinds.eks_cluster_config.nodes.group import Group, System
from clusterwright.kinds.eks_cluster_config.nodes.hardware import Hardware

LOOKUP_AGE = 300
WINDOWS_FAMILY = re.compile(r"WindowsServer(\d{4})(Core|Full)Container")


def parameter_name(group: Group, hardware: Hardware, version: str) -> str:
    """The public SSM parameter that holds the id of the newest image."""
    family, (architecture, accelerator) = group.family, _supported(group, hardware)
    match group.system:
        case System.AL2023:
            variant = f"amazon-linux-2023/{architecture}/{accelerator}"
            path = f"eks/optimized-ami/{version}/{variant}/recommended/image_id"
        case System.AL2:
            suffix = "-arm64" if architecture == "arm64" else "" if accelerator == "standard" else "-gpu"
            path = f"eks/optimized-ami/{version}/amazon-linux-2{suffix}/recommended/image_id"
        case System.BOTTLEROCKET:
            variant = "-".join([version, *_bottlerocket_flavours(family, accelerator)])
            path = f"bottlerocket/aws-k8s-{variant}/{architecture}/latest/image_id"
        case System.UBUNTU:
            product, release = "eks-pro" if "Pro" in family else "eks", f"{family[-4:-2]}.{family[-2:]}"
            disk, cpu = "gp2" if release < "24" else "gp3", architecture.replace("x86_64", "amd64")
            path = (
                f"canonical/ubuntu/{product}/{release}/{version}/stable/current/{cpu}/hvm/ebs-{disk}/ami-id"
            )
        case System.WINDOWS:
            year, edition = WINDOWS_FAMILY.findall(family)[0]
            path = (
                f"ami-windows-latest/Windows_Server-{year}-English-{edition}-EKS_Optimized-{version}/image_id"
            )
    return f"/aws/service/{path}"


def ami_type(group: Group, hardware: Hardware) -> str:
    """EKS's name for the image of a managed group."""
    architecture, accelerator = _supported(group, hardware)
    cpu = architecture.replace("arm64", "ARM_64")
    match group.system:
        case System.AL2023:
            return f"AL2023_{cpu}_{accelerator.upper()}"
        case System.AL2:
            return f"AL2_{cpu}" if accelerator == "standard" else f"AL2_{cpu}_GPU"
        case System.BOTTLEROCKET:
            flavours = _bottlerocket_flavours(group.family, accelerator)
            return "_".join(["BOTTLEROCKET", cpu, *map(str.upper, flavours)])
        case System.WINDOWS:
            year, edition = WINDOWS_FAMILY.findall(group.family)[0]
            return f"WINDOWS_{edition.upper()}_{year}_{cpu}"
        case System.UBUNTU:
            raise group.refusal("amiFamily", "EKS has no Ubuntu image, so the launch template must name one")


def newest_image(group: Group, hardware: Hardware, version: str, reader: Reader) -> str:
    name = parameter_name(group, hardware, version)
    if (reply := reader.find(ssm.get_parameter(Name=name))) is None:
        why = f"there is no {group.family} image for Kubernetes {version} on {hardware.architecture}"
        raise group.refusal("amiFamily", f"{why}; choose another family")
    return str(reply["Parameter"]["Value"])


def describe_image(group: Group, image_id: str, hardware: Hardware, reader: Reader) -> Json:
    call = image_query(image_id)
    if not (images := reader.items(call, "Images", max_age=LOOKUP_AGE) or reader.items(call, "Images")):
        raise group.refusal("ami", f"{image_id} is not an image that this account can use in this region")
    image: Json = images[0]
    if image["Architecture"] != hardware.architecture:
        why = f"{image_id} is for {image['Architecture']}, but the instances are {hardware.architecture}"
        raise group.refusal("ami", why)
    return image


def _bottlerocket_flavours(family: str, accelerator: str) -> list[str]:
    return (["nvidia"] if accelerator == "nvidia" else []) + (["fips"] if family.endswith("Fips") else [])


def _supported(group: Group, hardware: Hardware) -> Hardware:
    lacking = group.system is System.WINDOWS or (
        group.system is System.AL2 and hardware.accelerator != "standard"
    )
    if lacking and hardware.architecture == "arm64":
        raise group.refusal("amiFamily", f"{group.family} has no image for these arm64 instances")
    return hardware


def image_query(image_id: str) -> Call:
    return ec2.describe_images(Filters=[{"Name": "image-id", "Values": [image_id]}], IncludeDeprecated=True)
