"""Both papers' experiments, on made-up data for which the outcome is known."""

import random

import pytest

from spacy_wsd.experiments import lupsa, ohara

# Each sense has words of one WordNet class.
_CLASSES = {
    "animal": "dog cat horse cow sheep goat pig wolf fox deer lion tiger rabbit monkey zebra camel",
    "tool": "hammer chisel drill wrench shovel rake axe knife mallet hoe trowel pliers awl sickle hatchet scythe",
}


def tables(path):
    """The rows of each Markdown table, without its header."""
    blocks = (block for block in path.read_text().split("\n\n") if block.startswith("|"))
    return [
        [[cell.strip() for cell in line.strip("|").split("|")] for line in block.splitlines()[2:]]
        for block in blocks
    ]


def write_lexical_sample(path, each, rng):
    """One word gives each sense away, and it occurs once, so only its class can be learned."""
    xml, key = [], []
    for word in ("crane", "jack", "mouse"):
        xml.append(f'<lexelt item="{word}.n">')
        cues = [
            (sense, cue)
            for sense, cues in _CLASSES.items()
            for cue in rng.sample(cues.split(), each)
        ]
        for n, (sense, cue) in enumerate(cues):
            name, text = f"{word}.{n}", f"The {cue} was there when we saw the"
            xml.append(
                f'<instance id="{name}"><context>{text} <head>{word}</head> .</context></instance>'
            )
            key.append(f"{word}.n {name} {sense}\n")
        xml.append("</lexelt>")
    path.write_text("\n".join(xml))
    path.with_name(f"{path.name}.key").write_text("".join(key))


def test_ohara(tmp_path):
    rng = random.Random(0)
    write_lexical_sample(tmp_path / "EnglishLS.train", 15, rng)
    write_lexical_sample(tmp_path / "EnglishLS.test", 10, rng)
    (tmp_path / "EnglishLS.sensemap").write_text("animal 2 thing\ntool 2 thing\n")
    assert ohara.main([str(tmp_path), str(tmp_path / "tables.md")]) == 0
    test, validation, indicators, unique, gains = (
        {name: cells for name, *cells in rows} for rows in tables(tmp_path / "tables.md")
    )
    assert float(test["fine"][0]) > 90 and test["coarse"][0] == "100.0"
    # More than chance would mean that the folds leak.
    assert float(validation["Local"][2]) < 60 and float(validation["WordColl"][0]) < 60
    assert float(validation["HyperColl"][0]) > 85
    right, only = (int(table["HyperColl"][0].split()[0]) for table in (indicators, unique))
    assert 0 < only <= right and 80 <= right <= 90
    assert float(gains["+ hypernyms"][1]) > 30


def test_lupsa(tmp_path, write_table):
    """Only words of eight letters tell the senses apart. Short ones split the texts otherwise."""
    pytest.importorskip("matplotlib")
    rng = random.Random(0)
    telling = {
        "river": "riverbed currents flooding upstream".split(),
        "money": "mortgage interest deposits accounts".split(),
    }
    misleading = "cat dog hen pig cow fox".split(), "red tan big old new wet".split()
    rows = [
        (" ".join([*rng.sample(words, 3), "bank", *misleading[n % 2] * 2]), "bank", sense)
        for n in range(20)
        for sense, words in telling.items()
    ]
    data, entries = write_table(tmp_path / "bank.csv", rows), tmp_path / "entries.txt"
    entries.write_text("bank\nbank\nriver\n")
    options = [f"--data={data}", "--pipeline=blank:en", f"--entries={entries}"]
    assert lupsa.main([str(tmp_path / "out"), *options]) == 0
    (unigrams, bigrams), (controls, _) = tables(tmp_path / "out/tables.md")
    for row in (unigrams, bigrams):
        assert row[2:] == ["50.0"] * 2 + ["100.0"] * 5 + ["0.0"] * 3
    one_cluster, _, _, long, at_random = map(float, controls[2:7])
    assert (one_cluster, long) == (50, 100) and at_random < 80
    figures = sorted((tmp_path / "out").glob("figure-*.png"))
    assert [figure.read_bytes()[:4] for figure in figures] == [b"\x89PNG"] * 4
