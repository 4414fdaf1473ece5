import signal
import sys

import psutil
import yaml

from clusterwright_sandbox.credentials import clean_env
from clusterwright_sandbox.demo import TOUR
from clusterwright_sandbox.process import Process
from tests.support import ROOT


def start_demo(tmp_path):
    (tmp_path / "tmp").mkdir()
    env = clean_env() | {"TMPDIR": str(tmp_path / "tmp")}
    return Process([sys.executable, "-m", "clusterwright_sandbox", "demo"], tmp_path / "demo.log", env)


def test_the_demo_creates_repairs_and_deletes_each_example(tmp_path):
    with start_demo(tmp_path) as demo:
        assert demo.wait(500) == 0, demo.logs()
    lines = demo.logs().splitlines()
    for path in (path for path in (ROOT / "examples").glob("*.yaml") if path.stem in TOUR):
        for each in yaml.safe_load_all(path.read_bytes()):
            name = f"{each['kind']}/{each['metadata']['name']}"
            assert lines.index(f"{name}: Ready") < lines.index(f"{name}: Gone")
    assert any(line.startswith("Event DriftRepaired") for line in lines)
    assert any(line.startswith("Refused: spec.deletionProtection") for line in lines)
    assert "AWS has enhancedMonitoring: PER_BROKER" in lines
    assert list((tmp_path / "tmp").iterdir()) == []


def test_ctrl_c_leaves_no_process_and_no_file(tmp_path):
    with start_demo(tmp_path) as demo:
        demo.wait_until(lambda: "Applying the examples" in demo.logs(), timeout=300)
        children = psutil.Process(demo.pid).children(recursive=True)
        demo.send_signal(signal.SIGINT)
        assert demo.wait() == 130
    assert "Traceback" not in demo.logs()
    assert [child for child in children if child.is_running()] == []
    assert list((tmp_path / "tmp").iterdir()) == []
