"""The model behind the learning curve and the later rounds of labelling."""

import random
import re
from pathlib import Path

import pytest

from spacy_wsd.training.data.__main__ import main
from spacy_wsd.training.data.labels import Label, write_labels

pytest.importorskip("torch")

# The word before "bank" gives the answer away.
ANSWERS = {"q": "bank%1:17:01::", "x": "bank%1:14:00::", "z": "name"}


def test_the_curve_rises_and_doubts_come_first(labelling_project, tiny_model, capsys):
    rng = random.Random(0)
    for name, folder, count in (("written", "passages", 900), ("dev", "passages/dev", 60)):
        cues = rng.choices(list(ANSWERS), k=count)
        more = ["", "the k bank of a cloud"] if name == "written" else []
        Path("assets", folder, "b.txt").write_text(
            "\n".join([*(f"{cue} bank" for cue in cues), *more])
        )
        labels = [
            Label(f"{name}/b/{n}", 2, "bank", (ANSWERS[c],), "") for n, c in enumerate(cues, 1)
        ]
        if name == "written":
            labels.append(Label("written/b/901", 16, "cloud", ("cloud%cloud.n.x01",), ""))
        write_labels(name, labels)
    tiny_model("tiny", hidden_size=32, intermediate_size=32, num_hidden_layers=1)
    Path("configs").mkdir()
    Path("configs/readings.cfg").write_text(
        '[readings]\nencoder = "tiny"\ndefinitions = "tiny"\nseed = 0\nepochs = 8\nwidth = 16\n'
        "batch_pieces = 200\nlearn_rate = 0.01\nhiding = 0.02\n"
    )
    assert main(["curve", "0.01", "1"]) == 0
    (_, few), (count, many) = re.findall(
        r"^\| (\d+) +\| ([\d.]+)", capsys.readouterr().out, re.MULTILINE
    )
    assert (count, many) == ("901", "100.0")
    assert float(few) < 80
    assert main(["doubts", "next"]) == 0
    assert "the k ⟦bank⟧ of" in Path("training/batches/next01/page1.txt").read_text("utf-8")
