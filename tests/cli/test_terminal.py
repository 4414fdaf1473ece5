"""What a person at a terminal sees."""

import contextlib
import os
import pty
import subprocess
from importlib.metadata import version

from rich.console import Console

from clusterwright.api.managed import Managed
from clusterwright.cli.explaining import render_to_fit
from clusterwright_sandbox.sandbox import CLUSTERWRIGHT
from tests.cli.support import save
from tests.support import eks
from tests.support.msk import configuration


def test_colour_and_progress_appear_only_on_a_terminal(cli, tmp_path):
    arguments = "plan", save(tmp_path / "a.yaml", configuration())
    piped = cli(*arguments)
    assert "will be created" in piped.out
    assert "\x1b" not in piped.out + piped.err

    screen, terminal = pty.openpty()
    with cli.environment():
        os.environ["TERM"] = "xterm"
        os.environ.pop("NO_COLOR", None)
        process = subprocess.Popen([*CLUSTERWRIGHT, *arguments], stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # Linux reports the end of a terminal as an error.
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert process.wait() == 1
    assert b"Planning" in shown
    assert b"\x1b[32m  + 1. create configuration" in shown


def test_a_watch_in_a_short_window_keeps_what_is_not_settled():
    parts = {f"subnets/{number}": {"id": f"subnet-{number}"} for number in range(40)}
    parts["addons/coredns"] = {"state": "DEGRADED", "message": "no nodes"}
    parts["vpc"] = {"id": "vpc-1", "problem": "the quota is used up"}
    stalled = {"type": "Stalled", "status": "True", "reason": "CloudError", "message": "vpc: over quota"}
    stalled["lastTransitionTime"] = "2026-01-01T00:00:00Z"
    managed = Managed(eks.cluster() | {"status": {"parts": parts, "conditions": [stalled]}})

    def window(height):
        console = Console(width=120, height=height)
        lines = console.render_lines(render_to_fit(console, managed, "no answer; trying again"))
        return "\n".join("".join(segment.text for segment in line) for line in lines[:height])

    for text in ("trying again", "vpc: over quota", "What to do", "✗ vpc", "! coredns  DEGRADED"):
        assert text in window(24)
        assert text in window(100)
    assert "✓ 40 settled parts" in window(24)
    assert "✓ 39" in window(100)


def test_the_version_is_the_packages(offline):
    assert offline("--version").out == f"clusterwright {version('clusterwright')}\n"
    assert "Keeps cloud clusters equal to their manifests" in offline("--help").out
