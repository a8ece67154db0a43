"""Adding labels, groups and examples through the commands, as a contributor would."""

import re
from pathlib import Path

import pytest

from spacy_wsd.training.data.__main__ import main
from spacy_wsd.training.data.labels import Label, write_labels

BATCHES = Path("training/batches")


@pytest.fixture
def run(labelling_project, capsys):
    def command(*arguments, status=0):
        capsys.readouterr()
        result = main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert result == status, printed
        return printed.out + printed.err

    return command


def answer(batch, choose):
    """`choose` gets a context, and gives a code or a part of the right sense's line."""
    answers = []
    for block in (batch / "page1.txt").read_text("utf-8").split("\n===")[1:]:
        senses = re.findall(r"^ s(\d+) (.*)", block, re.MULTILINE)
        for number, context in re.findall(r"^(\d+): (.*)", block, re.MULTILINE):
            wanted = choose(context)
            codes = [wanted] if len(wanted) == 1 else [n for n, line in senses if wanted in line]
            answers.append(f"{number}:{codes[0]}")
    (batch / "page1.answers").write_text(" ".join(answers))


def choose(context):
    known = {"⟦cloud⟧": "remote servers reached", "⟦Baker⟧": "N", "⟦bank⟧": "sloping land"}
    return next((wanted for word, wanted in known.items() if word in context), "0")


def test_a_round_of_labels(run):
    run("ask", "first", "written")
    batch = BATCHES / "first01"
    assert "lacks" in run("check", batch, status=1)
    assert "lacks" in run("collect", batch, status=1)
    answer(batch, choose)
    with (batch / "page1.answers").open("a") as file:
        file.write(" 1:999")
    assert "1:999 is not possible" in run("check", batch, status=1)
    answer(batch, choose)
    run("collect", batch)
    rows = Path("assets/labels/written.tsv").read_text().splitlines()
    assert "written/chat/1\t16\tcloud\tcloud%cloud.n.x01\tfirst01" in rows
    assert "written/chat/2\t3\tBaker\tname\tfirst01" in rows
    assert not any("written/chat/3" in row for row in rows)  # It repeats a development text.
    assert "0 problems" in run("verify")

    run("ask", "dev", "dev")
    answer(BATCHES / "dev01", choose)
    run("collect", BATCHES / "dev01")
    run("again", "second", "--share", 1)
    assert "x01" not in (BATCHES / "second01/page1.txt").read_text("utf-8")
    answer(
        BATCHES / "second01",
        lambda context: choose(context).replace("remote servers reached", "visible mass"),
    )
    run("collect", BATCHES / "second01")
    report, right = run("report"), f"{100 * (len(rows) - 2) / (len(rows) - 1):.1f}"
    assert re.search(rf"training sample +\| {len(rows) - 1} +\| {right} +\| {right} ", report)
    assert re.search(r"written: chat +\| \d+ +\| 1 +\| 1 +\| 0 +\| 1 ", report)

    run("redo", "anew", "--batch", "first01")
    answer(BATCHES / "anew01", lambda _: "0")
    run("collect", BATCHES / "anew01")
    assert len(Path("assets/labels/written.tsv").read_text().splitlines()) == len(rows)
    run("redo", "gaps")
    gaps = re.findall("⟦.*⟧", (BATCHES / "gaps01/page1.txt").read_text("utf-8"))
    assert "⟦cloud⟧" in gaps and "⟦Baker⟧" not in gaps

    passages = Path("assets/passages/chat.txt")
    passages.write_text(passages.read_text().replace("Mr Baker", "Mrs Baker"))
    assert "does not have 'Baker' at 3" in run("verify", status=1)


def test_doubts_come_first(run):
    Path("assets/passages/chat.txt").write_text("The old bank made a point of the dog.\n")
    write_labels("written", [Label("written/chat/1", 33, "dog", ("dog%1:05:00::",), "")])
    run("doubts", "all")
    run("doubts", "first", "--count", 1)
    every, first = (
        re.findall("⟦(.*)⟧", (BATCHES / f"{name}01/page1.txt").read_text("utf-8"))
        for name in ("all", "first")
    )
    assert sorted(every) == ["bank", "made", "old", "point"]
    assert len(first) == 1


def test_groups_and_examples(run):
    Path("assets/groups.tsv").write_text("entry\tgroups\n")
    run("group", "g")
    page = (BATCHES / "g01/page1.txt").read_text("utf-8")
    entries = re.findall(r"^(\S+)\n((?: \d+ .*\n)+)", page, re.MULTILINE)
    lines = [
        f"{entry}: {' '.join(map(str, range(1, own.count(chr(10)) + 1)))}" for entry, own in entries
    ]
    (BATCHES / "g01/page1.answers").write_text(
        "\n".join(lines).replace("cloud.n: 1 2", "cloud.n: 1 | 2")
    )
    run("collect", BATCHES / "g01")
    assert "cloud.n\tcloud.n.01 | cloud.n.02 " in Path("assets/groups.tsv").read_text()

    run("examples", "rare")
    pages = {path: path.read_text("utf-8") for path in BATCHES.glob("rare01/*.txt")}
    for path, page in pages.items():
        number = re.search(r"^ (\d+) .*remote servers reached", page, re.MULTILINE)
        path.with_suffix(".answers").write_text(
            f"{number[1]} | Our [clouds] are down." if number else "\n"
        )
    run("collect", BATCHES / "rare01")
    assert (
        "cloud.n\tcloud%cloud.n.x01\t4\t10\tOur clouds are down."
        in Path("assets/examples/rare01.tsv").read_text()
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cloud.n.x09", "cloud.n.01", "new name"),
        ("cloud.n.x09", "cloud.n.x01", "new name"),
        ("network.n.01", "run.v.01", "no synset"),
        ("\tnoun.", "\t", "supersenses"),
    ],
)
def test_a_bad_added_sense_is_named(run, old, new, message):
    row = "cloud.n.x09\tcloud\tservers\tnetwork.n.01\tnoun.artifact\t\tremote computers\n"
    path = Path("assets/added-senses.tsv")
    rows = path.read_text("utf-8").splitlines(keepends=True)
    path.write_text("".join([*rows, row.replace(old, new)]), "utf-8")
    assert re.search(f"added-senses.tsv:{len(rows) + 1}: .*{message}", run("verify", status=1))


def test_bundled_senses_keep_their_places(run):
    path = Path("assets/added-senses.tsv")
    header, first, second, *rest = path.read_text("utf-8").splitlines(keepends=True)
    path.write_text("".join([header, second, first, *rest]), "utf-8")
    assert re.search("added-senses.tsv:2: .*at the end", run("verify", status=1))
