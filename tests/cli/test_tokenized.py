"""CoNLL-U and .spacy files, which come with tokens and tags of their own."""

import json
from contextlib import suppress

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_wsd import InputError, read_corpus
from spacy_wsd.corpus.gold import get_instances

FAST = ("--model", "fast")
# A tagger would call "duck" a noun.
TREEBANK = """# newdoc id = d1
# sent_id = s1
# text = I didn't see her duck.
1 I I PRON PRP Case=Nom 4 nsubj 4:nsubj _
2-3 didn't _ _ _ _ _ _ _ _
2 did do AUX VBD _ 4 aux 4:aux _
3 n't not PART RB _ 4 advmod 4:advmod _
4 see see VERB VB _ 0 root 0:root Gloss=ver|Sense=mine
4.1 saw see VERB VBD _ _ _ 4:conj _
5 her she PRON PRP$ _ 6 nsubj _ _
6 duck duck VERB VB _ 4 ccomp _ SpaceAfter=No
7 . . PUNCT . _ 4 punct _ _

1 Three _ _ _ _ _ _ _ _
2 geese _ _ _ _ _ _ _ _
3 flew _ _ _ _ _ _ _ _

"""
TREEBANK = "".join(s if s[0] == "#" else s.replace(" ", "\t") for s in TREEBANK.splitlines(True))


def notes(line):
    return dict(note.split("=") for note in line.split("\t")[9].split("|") if note != "_")


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_conllu_keeps_every_line_and_column(cli, tmp_path, name):
    (tmp_path / name).write_text(TREEBANK)
    lines = cli("annotate", tmp_path / name, *FAST, "--format", "conllu").out.splitlines()
    assert lines.pop(13) == "# sent_id = 1-2"
    assert [s.split("\t")[:9] for s in lines] == [s.split("\t")[:9] for s in TREEBANK.splitlines()]
    see, duck, geese = map(notes, (lines[7], lines[10], lines[14]))
    assert (see["Gloss"], see["InputSense"], ".v." in see["Sense"]) == ("ver", "mine", True)
    assert (duck["SpaceAfter"], duck["SenseKey"][:6]) == ("No", "duck%2")
    assert geese["Sense"] == "goose.n.01"


def test_conllu_is_read_with_its_tags_and_senses(tmp_path):
    (path := tmp_path / "a.conllu").write_text(TREEBANK.replace("\n\n1", "\n\n# newdoc\n1"))
    nlp = spacy.blank("en")
    first, second = read_corpus(path, nlp)
    assert (first.text, second.text) == ("I didn't see her duck.", "Three geese flew")
    assert (first[5].pos_, first[5].head.text, str(first[0].morph)) == ("VERB", "see", "Case=Nom")
    assert get_instances(first) == [((3,), "", ("mine",), "s1.w4")]
    assert "geese" not in nlp.vocab.strings


def test_written_conllu_has_unique_ids_and_scores_as_its_own_key(cli, tmp_path):
    (text := tmp_path / "a.txt").write_text(
        "Geese flew. Dogs barked.\n\nPlease turn the radio off."
    )
    cli("annotate", text, *FAST, "--format", "conllu", "--output", out := tmp_path / "a.conllu")
    ids = [line for line in out.read_text().splitlines() if line.startswith("# sent_id = ")]
    assert len(set(ids)) == len(ids) == 3
    last = list(read_corpus(out, spacy.blank("en")))[-1]
    assert ((1, 4), "turn_off.v") in [instance[:2] for instance in get_instances(last)]
    assert cli("evaluate", out, *FAST).out.splitlines()[2].count("100.0") == 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tCase=Nom", "", "4: a line of CoNLL-U has"),
        ("AUX", "VBD", "6: 'VBD' is not a universal"),
        ("5\ther", "6\ther", "10: word 5 is due"),
        ("2-3", "2-9", "12: the sentence has no word 9"),
    ],
)
def test_a_bad_sentence_costs_only_itself(cli, tmp_path, old, new, message):
    (path := tmp_path / "a.conllu").write_text(TREEBANK.replace(old, new))
    printed = cli("annotate", path, *FAST, status=1)
    assert f"a.conllu:{message}" in printed.err
    assert "goose.n.01" in printed.out and "see" not in printed.out


@given(st.integers(0, len(TREEBANK)), st.integers(0, 4), st.text("012-._\t\n#=| a", max_size=3))
def test_only_input_errors_escape(tmp_path, at, removed, added):
    (path := tmp_path / "a.conllu").write_text(TREEBANK[:at] + added + TREEBANK[at + removed :])
    with suppress(InputError):
        assert all(len(doc) for doc in read_corpus(path, spacy.blank("xx")))


@pytest.mark.parametrize("processes", [1, 2])
def test_a_spacy_file_keeps_its_tokens_and_tags(cli, tmp_path, processes):
    vocab = spacy.blank("en").vocab
    tagged = Doc(vocab, ["See", "her", "duck"], pos=["VERB", "PRON", "VERB"], morphs=["A=b"] * 3)
    docs = [tagged, Doc(vocab), Doc(vocab, ["Three", "geese", "in New York"])]
    DocBin(docs=docs).to_disk(path := tmp_path / "a.spacy")
    options = ("annotate", path, *FAST, "--n-process", processes, "--format")
    first, _, last = map(json.loads, cli(*options, "jsonl").out.splitlines())
    assert first["senses"][-1]["key"].startswith("duck%2")
    assert last["senses"][0]["sense"] == "goose.n.01"
    if processes == 1:
        written = cli(*options, "conllu").out
        assert "\tin New York\t" in written and "\tA=b\t" in written
