"""Each emitter is a pure function from kinds to text, so that a test can compare it with the tree."""

import json

import yaml

from crds.generator.emitters import (
    argocd,
    aws_stubs,
    manifests,
    models,
    protection,
    rbac,
    reference,
    unknown_keys,
)
from crds.generator.kinds import Kind

NOTICE = "Written by `make generate` from crds/schemas/. Do not edit."


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def emit_all(kinds: list[Kind]) -> dict[str, str]:
    """Every generated file's text, by its path from the project's root."""
    files = {}
    objects = {kind.plural: manifests.definition(kind) for kind in kinds}
    objects |= protection.protection(kinds) | unknown_keys.policy(kinds)
    for name, manifest in objects.items():
        text = f"# {NOTICE}\n" + yaml.dump(manifest, Dumper=_Dumper, sort_keys=False, width=110)
        files[f"crds/{name}.yaml"] = files[f"helm/clusterwright/files/crds/{name}.yaml"] = text
        compact = json.dumps(manifest, separators=(",", ":"))
        files[f"operator/clusterwright/definitions/{name}.json"] = compact + "\n"
    for kind in kinds:
        files[kind.model_path] = f'"""The models of {kind.name}. {NOTICE}"""\n\n{models.module(kind)}'
        files[f"docs/reference/{kind.slug}.md"] = f"<!-- {NOTICE} -->\n{reference.page(kind)}"
    rules = yaml.dump(rbac.reference_rules(kinds), Dumper=_Dumper, default_flow_style=None)
    files["helm/clusterwright/files/reference-rules.yaml"] = f"# {NOTICE}\n{rules}"
    files["examples/gitops/argocd/health.yaml"] = f"# {NOTICE}\n{argocd.health_checks(kinds)}"
    return files | aws_stubs.stubs()
