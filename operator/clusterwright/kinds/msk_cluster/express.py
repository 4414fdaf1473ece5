"""Express brokers, and the in-place upgrade to them that users run in AWS."""

UPGRADING = (
    "an upgrade to Express brokers is under way, and the cluster is left alone "
    "until you complete it or roll it back in AWS"
)
COMBINED_TYPE = "a combined type starts an upgrade to Express brokers, which you run in AWS; name one type"


def is_express(instance_type: str) -> bool:
    return instance_type.startswith("express.")


def is_combined(instance_type: str) -> bool:
    """During the upgrade, a cluster is ACTIVE with a type such as `kafka.m7g.large-express.m7g.large`."""
    return "-express." in instance_type


def why_not_type(live: str, wanted: str) -> str:
    """Empty if one call takes the brokers from the live type to the wanted one."""
    if is_express(live) and not is_express(wanted):
        return f"Express brokers cannot become Standard ones; set it to {live}"
    if is_combined(wanted):
        return COMBINED_TYPE
    if is_express(wanted) and not is_express(live):
        return "moving from Standard to Express brokers needs an upgrade that you run in AWS"
    return ""
