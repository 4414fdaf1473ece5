"""Whether we made a role. Only such a role is ever deleted, so the answer is kept on the role itself."""

from collections.abc import Mapping

from clusterwright.engine.ownership import Claim, marker_keys
from clusterwright.kinds.eks_cluster_config.cluster_info import is_generated_name
from clusterwright.kinds.eks_cluster_config.parts.tags import BUILT_TAG


def is_claimed(tags: Mapping[str, str]) -> bool:
    """Someone else made it, whether or not it carries our marker yet."""
    return tags[BUILT_TAG] != "true" if BUILT_TAG in tags else not marker_keys(tags)


def was_made_by_us(name: str, tags: Mapping[str, str], cluster: str, claim: Claim) -> bool:
    if is_claimed(tags):
        return False
    # A marked role may lack the tag. It can have been claimed only through an external name and a field.
    return BUILT_TAG in tags or not claim.external_name or is_generated_name(name, cluster)
