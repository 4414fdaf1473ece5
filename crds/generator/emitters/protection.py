"""The admission policy behind `deletionProtection`."""

from crds.generator import cel
from crds.generator.emitters.manifests import Manifest, manifest
from crds.generator.kinds import GROUP, Kind

PROTECTION = f"deletion-protection.{GROUP}"


def protection(kinds: list[Kind]) -> dict[str, Manifest]:
    """A CRD's own rules never see a DELETE, so this takes a policy and its binding."""
    deletions = {
        "apiGroups": [GROUP],
        "apiVersions": ["*"],
        "operations": ["DELETE"],
        "resources": [kind.plural for kind in kinds if kind.parameters],
    }
    validation = {
        "expression": cel.expand("!isTrue(oldObject.spec.deletionProtection)"),
        "reason": "Forbidden",
        "message": "spec.deletionProtection is true: set it to false, apply that, and delete again",
    }
    policy = {
        "failurePolicy": "Fail",
        "matchConstraints": {"resourceRules": [deletions]},
        "validations": [validation],
    }
    binding = {"policyName": PROTECTION, "validationActions": ["Deny"]}
    api = "admissionregistration.k8s.io/v1"
    return {
        "deletion-protection": manifest(api, "ValidatingAdmissionPolicy", PROTECTION, policy),
        "deletion-protection-binding": manifest(api, "ValidatingAdmissionPolicyBinding", PROTECTION, binding),
    }
