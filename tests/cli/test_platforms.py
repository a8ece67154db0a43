"""Signals, other encodings, containers and Windows."""

import builtins
import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_wsd.threads import default_threads

COMMAND = [sys.executable, "-m", "spacy_wsd"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc and /sys")


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def workers_of(pid):
    """Those that still run."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            parent = int((folder / "stat").read_text().rpartition(")")[2].split()[1])
            if parent == pid and b"spawn_main" in (folder / "cmdline").read_bytes():
                found.append(int(folder.name))
        except OSError:
            continue
    return found


def is_running(pid):
    try:
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())
    except OSError:
        return False


@linux
@pytest.mark.parametrize(
    ("victim", "number", "status"),
    [("main", "SIGTERM", 143), ("main", "SIGKILL", -9), ("worker", "SIGKILL", 1)],
)
def test_no_worker_or_partial_file_is_left(tmp_path, victim, number, status):
    (text := tmp_path / "a.txt").write_text("Three geese crossed the road.\n\n" * 200_000)
    (out := tmp_path / "out.jsonl").write_text("old")
    options = ["--model=fast", "--format=jsonl", "--n-process=2", f"--output={out}"]
    with subprocess.Popen([*COMMAND, "annotate", text, *options], stderr=subprocess.PIPE) as run:
        try:
            until(lambda: any(part.stat().st_size for part in tmp_path.glob(".*")))
            assert len(workers := workers_of(run.pid)) == 2
            os.kill(run.pid if victim == "main" else workers[0], getattr(signal, number))
            printed = run.communicate(timeout=60)[1].decode()
        finally:
            run.kill()
    assert (run.returncode, out.read_text()) == (status, "old")
    until(lambda: not any(map(is_running, workers)))
    assert "Traceback" not in printed
    assert ("worker process was killed" in printed) == (victim == "worker")
    assert status == -9 or not any(tmp_path.glob(".*"))


def test_output_that_lacks_a_users_letters(cli, tmp_path, monkeypatch, java_rows, write_table):
    rows = [(f"{text} 岛", "岛", f"意思 {sense}") for text, _, sense in java_rows(5)]
    data = write_table(tmp_path / "a.csv", rows)
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    cli("train", data, tmp_path / "m", "--pipeline", "blank:xx")
    cli("explain", "volcano 岛", "岛", "--pipeline", tmp_path / "m")
    out.flush()
    assert rb"\u5c9b: \u610f\u601d island" in out.buffer.getvalue()
    assert spacy.load(tmp_path / "m")("volcano 岛")[1]._.sense == "意思 island"


@linux
def test_threads_heed_a_containers_quota(monkeypatch):
    quota, exists, real_open = "/sys/fs/cgroup/cpu.max", os.path.exists, open

    def fake_open(path, *rest, **more):
        return io.StringIO("300000 100000\n") if path == quota else real_open(path, *rest, **more)

    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)))
    monkeypatch.setattr(os.path, "exists", lambda path: path == quota or exists(path))
    monkeypatch.setattr(builtins, "open", fake_open)
    assert default_threads() == 3


class WindowsNumPy:
    """NumPy 1 on Windows, where whole numbers have 32 bits unless more are asked for."""

    def __getattr__(self, name):
        found = getattr(np, name)
        if name not in ("array", "asarray", "arange", "zeros", "ones", "full"):
            return found

        def make(*given, **named):
            made = found(*given, **named)
            is_asked = any(value is np.int64 for value in (*given, *named.values()))
            return made.astype(np.int32) if made.dtype == np.int64 and not is_asked else made

        return make


def test_the_encoder_graph_runs_where_whole_numbers_have_32_bits(monkeypatch):
    pytest.importorskip("onnx")
    from onnxruntime import InferenceSession

    from spacy_wsd.features.encoder import onnx_graph

    monkeypatch.setattr(onnx_graph, "np", WindowsNumPy())
    rng = np.random.default_rng(0)
    shapes = {f"{name}_embeddings.weight": (9, 8) for name in ("word", "position", "token_type")}
    shapes |= {"LayerNorm.weight": 8, "LayerNorm.bias": 8}
    weights = {f"embeddings.{name}": rng.random(size, np.float32) for name, size in shapes.items()}
    config = {"model_type": "bert", "layer_norm_eps": 1e-12, "num_hidden_layers": 0}
    session = InferenceSession(
        onnx_graph.build_graph(weights, config), providers=["CPUExecutionProvider"]
    )
    assert session.run(None, {"pieces": np.array([[1, 2, 3]], np.int64)})[0].shape == (1, 3, 8)
