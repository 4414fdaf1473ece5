"""What every admission policy shares: its name, its match rule and the binding that enforces it."""

from collections.abc import Mapping

from crds.generator.emitters.manifests import Manifest, manifest
from crds.generator.kinds import GROUP, Kind

API_VERSION = "admissionregistration.k8s.io/v1"


def policy_name(name: str) -> str:
    return f"{name}.{GROUP}"


def policy_and_binding(
    name: str,
    *,
    kinds: list[Kind],
    version: str,
    operations: list[str],
    failure_policy: str,
    variables: Mapping[str, str],
    validation: Manifest,
    match_conditions: Mapping[str, str] | None = None,
) -> dict[str, Manifest]:
    """Both manifests, by file name. `variables` and `match_conditions` give CEL expressions by name."""
    rule = {
        "apiGroups": [GROUP],
        "apiVersions": [version],
        "operations": operations,
        "resources": [kind.plural for kind in kinds],
    }
    policy: Manifest = {"failurePolicy": failure_policy, "matchConstraints": {"resourceRules": [rule]}}
    if match_conditions:
        policy["matchConditions"] = _named(match_conditions)
    policy |= {"variables": _named(variables), "validations": [validation]}
    full_name = policy_name(name)
    binding = {"policyName": full_name, "validationActions": ["Deny"]}
    return {
        name: manifest(API_VERSION, "ValidatingAdmissionPolicy", full_name, policy),
        f"{name}-binding": manifest(API_VERSION, "ValidatingAdmissionPolicyBinding", full_name, binding),
    }


def _named(expressions: Mapping[str, str]) -> list[Manifest]:
    return [{"name": name, "expression": expression} for name, expression in expressions.items()]
