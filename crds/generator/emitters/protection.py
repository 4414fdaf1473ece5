"""The admission policy behind `deletionProtection`."""

from crds.generator import cel
from crds.generator.emitters.admission import policy_and_binding
from crds.generator.emitters.manifests import Manifest
from crds.generator.kinds import GROUP, Kind

REFUSAL = (
    "spec.deletionProtection is true, which is the default for most kinds. To destroy the cloud resource and "
    "its data, set it to false. To keep the resource, set spec.deletionPolicy to Orphan. Apply that change, "
    "and then delete again"
)
# An empty list is a pause, after which the deletion would go on.
POLICIES_DELETE = """
    !(has(oldObject.spec.deletionPolicy) && oldObject.spec.deletionPolicy == 'Orphan')
    && (!has(oldObject.spec.managementPolicies) || size(oldObject.spec.managementPolicies) == 0
        || oldObject.spec.managementPolicies.exists(policy, policy in ['*', 'Delete']))
"""
# The operator saves its finalizer before its first write, and deletes nothing for an object without one.
OWNS_SOMETHING = f"""
    has(oldObject.metadata.finalizers) && '{GROUP}/finalizer' in oldObject.metadata.finalizers
    && !isTrue(oldObject.status.ownsNothing)
"""


def protection(kinds: list[Kind]) -> dict[str, Manifest]:
    """A CRD's own rules never see a DELETE, so this takes a policy and its binding."""
    unprotected = [kind.name for kind in kinds if kind.entry and not kind.entry.protected]
    variables = {
        # Older CRDs fill in no default.
        "protected": "has(oldObject.spec.deletionProtection) ? oldObject.spec.deletionProtection"
        f" : !(request.kind.kind in {unprotected})",
        "policiesDelete": POLICIES_DELETE,
        "ownsSomething": OWNS_SOMETHING,
    }
    validation = {
        "expression": "!(variables.protected && variables.policiesDelete && variables.ownsSomething)",
        "reason": "Forbidden",
        "message": REFUSAL,
    }
    return policy_and_binding(
        "deletion-protection",
        kinds=[kind for kind in kinds if kind.parameters],
        version="*",
        operations=["DELETE"],
        failure_policy="Fail",
        variables={name: cel.expand(rule) for name, rule in variables.items()},
        validation=validation,
    )
