"""What a plan says of a new cluster: its size, its storage, and who administers it."""

from collections.abc import Iterator

from clusterwright.engine.summary import Setting
from clusterwright.kinds.aws_cluster import settings as s

ALWAYS_SHOWN: s.Paths = (
    *(s.VERSION, "awsRegion", s.INSTANCE_TYPE),
    *("controlPlane.rootVolume.sizeGib", "controlPlane.rootVolume.volumeType"),
    *("controlPlane.mainVolume.sizeGib", "controlPlane.mainVolume.volumeType"),
    *(s.ADMIN_USERS, s.ADMIN_GROUPS, s.IMAGE_CHECKS, s.TENANCY, s.LOGGING),
)
CLOUD_DEFAULTS: s.Settings = s.DEFAULTS | {s.INSTANCE_TYPE: "the type that goes with the version"}


def cluster_settings(settings: s.Settings) -> Iterator[Setting]:
    for path in dict.fromkeys((*ALWAYS_SHOWN, *sorted(settings))):
        yield Setting.of(path, settings.get(path), clouds=CLOUD_DEFAULTS.get(path))
