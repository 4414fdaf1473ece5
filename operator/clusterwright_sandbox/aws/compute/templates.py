"""Launch templates and their versions."""

import base64
import re

from clusterwright_sandbox.aws.compute.errors import AwsError
from clusterwright_sandbox.aws.compute.listing import Kind, checked_tags
from clusterwright_sandbox.aws.compute.model import Template
from clusterwright_sandbox.aws.compute.region import EC2, Region
from clusterwright_sandbox.core import Json

MAX_USER_DATA = 16384


TEMPLATES = Kind(
    "lt",
    "launch-template",
    "LaunchTemplates",
    "LaunchTemplateId",
    "InvalidLaunchTemplateId.NotFound",
    lambda region: region.templates,
    lambda _, template: {
        "LaunchTemplateId": template.id,
        "LaunchTemplateName": template.name,
        "CreateTime": template.versions[min(template.versions)]["CreateTime"],
        "DefaultVersionNumber": template.default,
        "LatestVersionNumber": max(template.versions),
    },
    names=("LaunchTemplateNames", "LaunchTemplateName", "InvalidLaunchTemplateName.NotFoundException"),
)


def find_template(region: Region, request: Json) -> Template:
    if request.get("LaunchTemplateId"):
        return TEMPLATES.get(region, request["LaunchTemplateId"])  # type: ignore[no-any-return]
    name = request.get("LaunchTemplateName")
    if found := next((one for one in region.templates.values() if one.name == name), None):
        return found
    raise AwsError(
        "InvalidLaunchTemplateName.NotFoundException",
        f"The specified launch template, with template name {name}, does not exist.",
    )


def _checked(data: Json) -> Json:
    """EC2 checks little here. Ids that name nothing fail later, at launch."""
    try:
        size = len(base64.b64decode(data.get("UserData", ""), validate=True))
    except ValueError:
        raise AwsError("InvalidUserData.Malformed", "Invalid BASE64 encoding of user data.") from None
    if size > MAX_USER_DATA:
        raise AwsError("InvalidUserData.Malformed", f"User data is limited to {MAX_USER_DATA} bytes.")
    for specification in data.get("TagSpecifications", []):
        checked_tags(specification.get("Tags", []))
    return data


@EC2.answer
def create_launch_template(region: Region, request: Json) -> Json:
    tags, name = TEMPLATES.requested_tags(request), request["LaunchTemplateName"]
    if not re.fullmatch(r"[a-zA-Z0-9().\-/_]{3,128}", name):
        raise AwsError(
            "InvalidLaunchTemplateName.MalformedException",
            "A launch template name must be between 3 and 128 characters, and may contain letters, "
            "numbers, and the following characters: - ( ) . / _.",
        )
    if any(one.name == name for one in region.templates.values()):
        raise AwsError(
            "InvalidLaunchTemplateName.AlreadyExistsException", "Launch template name already in use."
        )
    template = Template(TEMPLATES.new_id(), name)
    template.add(_checked(request["LaunchTemplateData"]), request.get("VersionDescription"))
    region.templates[template.id] = template
    return {"LaunchTemplate": TEMPLATES.created(region, template.id, tags)}


@EC2.answer
def create_launch_template_version(region: Region, request: Json) -> Json:
    template = find_template(region, request)
    source = template.data(request["SourceVersion"]) if "SourceVersion" in request else {}
    number = template.add(source | _checked(request["LaunchTemplateData"]), request.get("VersionDescription"))
    return {"LaunchTemplateVersion": template.show(number)}


@EC2.answer
def describe_launch_template_versions(region: Region, request: Json) -> Json:
    template = find_template(region, request)
    if region.lags(template.id, "ec2"):
        raise TEMPLATES.missing(template.id)
    numbers = {template.number(version) for version in request.get("Versions", [])} or set(template.versions)
    low, high = int(request.get("MinVersion", 1)), int(request.get("MaxVersion", template.issued))
    rows = [template.show(number) for number in numbers if low <= number <= high]
    page, token = region.page(
        rows,
        lambda row: f"{10**9 - row['VersionNumber']}",
        request.get("MaxResults", 200),
        request.get("NextToken"),
    )
    return {"LaunchTemplateVersions": page, "NextToken": token}


@EC2.answer
def modify_launch_template(region: Region, request: Json) -> Json:
    template = find_template(region, request)
    template.default = template.number(request.get("DefaultVersion"))
    return {"LaunchTemplate": TEMPLATES.view(region, template)}


@EC2.answer
def delete_launch_template(region: Region, request: Json) -> Json:
    template = region.templates.pop(find_template(region, request).id)
    region.forget(template.id)
    return {"LaunchTemplate": TEMPLATES.view(region, template)}


@EC2.answer
def delete_launch_template_versions(region: Region, request: Json) -> Json:
    template = find_template(region, request)
    deleted, kept = [], []
    for number in map(int, request["Versions"]):
        row: Json = {
            "LaunchTemplateId": template.id,
            "LaunchTemplateName": template.name,
            "VersionNumber": number,
        }
        if number != template.default and number in template.versions:
            del template.versions[number]
            deleted.append(row)
        else:
            code = "unexpectedError" if number == template.default else "launchTemplateVersionDoesNotExist"
            kept.append(
                row
                | {
                    "ResponseError": {
                        "Code": code,
                        "Message": "The version is the default, or does not exist.",
                    }
                }
            )
    return {
        "SuccessfullyDeletedLaunchTemplateVersions": deleted,
        "UnsuccessfullyDeletedLaunchTemplateVersions": kept,
    }
