"""The Kubernetes versions that EKS offers on 2027-01-01."""

from datetime import UTC, datetime

from clusterwright_sandbox.aws.compute.images import patch_level
from clusterwright_sandbox.aws.eks.model import EksRegion, invalid, operation
from clusterwright_sandbox.core import Json

TODAY = "2027-01-01"
DEFAULT_VERSION = "1.36"
# The release, the end of standard support, and the end of extended support.
CALENDAR = {
    "1.36": ("2026-06-02", "2027-08-02", "2028-08-02"),
    "1.35": ("2026-01-27", "2027-03-27", "2028-03-27"),
    "1.34": ("2025-10-02", "2026-12-02", "2027-12-02"),
    "1.33": ("2025-05-29", "2026-07-29", "2027-07-29"),
    "1.32": ("2025-01-23", "2026-03-23", "2027-03-23"),
    "1.31": ("2024-09-26", "2025-11-26", "2026-11-26"),
}
OFFERED = [version for version, dates in CALENDAR.items() if dates[2] > TODAY]


def support(version: str) -> str:
    if version not in OFFERED:
        return "UNSUPPORTED"
    return "STANDARD_SUPPORT" if CALENDAR[version][1] > TODAY else "EXTENDED_SUPPORT"


def check_version(version: str, support_type: str) -> None:
    if version not in OFFERED:
        raise invalid(f"unsupported Kubernetes version {version}")
    if support_type == "STANDARD" and support(version) != "STANDARD_SUPPORT":
        raise invalid(
            f"Kubernetes version {version} is in extended support, so its supportType cannot be STANDARD"
        )


def platform_version(version: str) -> str:
    return f"eks.{4 * patch_level(int(version[2:]))}"


def _describe(version: str) -> Json:
    dates = (datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp() for day in CALENDAR[version])
    return {
        "clusterVersion": version,
        "clusterType": "eks",
        "defaultPlatformVersion": platform_version(version),
        "defaultVersion": version == DEFAULT_VERSION,
        **dict(
            zip(("releaseDate", "endOfStandardSupportDate", "endOfExtendedSupportDate"), dates, strict=True)
        ),
        "status": support(version),  # AWS sends this spelling, though its model lists another.
        "versionStatus": support(version),
        "kubernetesPatchVersion": f"{version}.{patch_level(int(version[2:]))}",
    }


@operation
def describe_cluster_versions(eks_region: EksRegion, request: Json) -> Json:
    status = request.get("versionStatus") or request.get("status", "").upper().replace("-", "_")
    versions = [
        version
        for version in (CALENDAR if request.get("includeAll") or status else OFFERED)
        if version in request.get("clusterVersions", [version])
        and status in ("", support(version))
        and (version == DEFAULT_VERSION or not request.get("defaultOnly"))
    ]
    page, token = eks_region.region.page(
        versions, lambda one: str(99 - int(one[2:])), request.get("maxResults", 100), request.get("nextToken")
    )
    return {"clusterVersions": list(map(_describe, page)), "nextToken": token}
