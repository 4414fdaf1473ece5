"""What a plan says of a new cluster: its size, its storage, and who can get in."""

from collections.abc import Iterator

from clusterwright.engine.summary import Setting
from clusterwright.kinds.msk_cluster import express
from clusterwright.kinds.msk_cluster import settings as s

# What MSK picks for a cluster that is created without them.
CLOUD_DEFAULTS: s.Settings = s.DEFAULTS | {
    s.VOLUME_SIZE: 1000,
    s.KMS_KEY: "alias/aws/kafka",
    s.SECURITY_GROUPS: "the VPC's default group",
    s.CONFIGURATION_ARN: "MSK's default configuration",
}
OUR_DEFAULTS: s.Settings = {s.ANONYMOUS: False}
ALWAYS_SHOWN = (
    *(s.VERSION, s.COUNT, s.INSTANCE_TYPE, s.VOLUME_SIZE, s.STORAGE_MODE, *s.SCHEMES, s.ANONYMOUS),
    *(s.PUBLIC_ACCESS, s.SUBNETS, s.SECURITY_GROUPS, s.CLIENT_BROKER, s.IN_CLUSTER, s.KMS_KEY),
    s.CONFIGURATION_ARN,
)


def cluster_settings(settings: s.Settings) -> Iterator[Setting]:
    has_volumes = not express.is_express(settings.get(s.INSTANCE_TYPE, ""))
    for path in dict.fromkeys((*ALWAYS_SHOWN, *sorted(settings))):
        if has_volumes or path not in (s.VOLUME_SIZE, s.STORAGE_MODE):
            yield Setting.of(
                path, settings.get(path), ours=OUR_DEFAULTS.get(path), clouds=CLOUD_DEFAULTS.get(path)
            )
