"""Argo CD's health check, which its settings must name for each kind."""

import textwrap
from pathlib import Path

from crds.generator.kinds import GROUP, Kind

CHECK = Path(__file__).with_name("argocd_health.lua")
HEAD = """\
# Argo CD knows nothing of a new kind's health, and would not wait for it. Add these checks to its settings:
#   kubectl --namespace argocd patch configmap argocd-cm --patch-file health.yaml
# With Argo CD's own chart, put the same keys under configs.cm.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  labels:
    app.kubernetes.io/part-of: argocd
data:
"""


def health_checks(kinds: list[Kind]) -> str:
    first, *others = (f"  resource.customizations.health.{GROUP}_{kind.name}:" for kind in kinds)
    script = textwrap.indent(CHECK.read_text(encoding="utf-8"), "    ")
    return f"{HEAD}{first} &check |\n{script}" + "".join(f"{key} *check\n" for key in others)
