"""The XML formats of the benchmarks."""

import gzip
from contextlib import suppress
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_wsd.corpus.gold import get_instances
from spacy_wsd.corpus.reading import Corpus, read_corpus
from spacy_wsd.errors import InputError

NLP = spacy.blank("en")

RAGANATO = """<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf>It</wf><wf>'s</wf><instance id="d0.s0.t0" lemma="old_age" pos="NOUN">old_age</instance>
<wf>.</wf></sentence><sentence id="d0.s1"><wf>Yes</wf></sentence></text></corpus>"""
SEMCOR = """<contextfile><context><p><s><wf lemma="person" lexsn="1:03:00::" pn="person">Al_Lee</wf>
<wf lemma="say" lexsn="2:32:00::;2:32:01::">said</wf><wf>so</wf><punc>.</punc></s></p></context>
</contextfile>"""
SENSEVAL3 = """<lexelt item="bank.n">
<instance id="bank.1"><answer senseid="b%1:14:00::"/><answer senseid="U"/><context>
R&D  of 2&frac12 ; < 3 <head>banks</head> , not a <head>bank</head> .
</context></instance></lexelt>
<lexelt item="hard-a"><instance id="hard-a.1:"><context><s snum=1> <wf pos="VBZ">is</wf>
<head> <wf pos="JJ">hard</wf></head> <wf pos=".">.</wf></context></instance></lexelt>"""
SENSEVAL2 = """<?xml version="1.0" encoding="ISO-8859-1"?>\r
<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">\r
<corpus lang="en"><lexelt item="call.v"><instance id="1"><answer senseid="1/2 or 3"/><context>
&bquo;José\x14 <head sats="s1">called</head> it <sat id="s1">off</sat>&equo;</context></instance>
</lexelt><lexelt item="art.n"><instance id="1"><answer senseid=""/>
<context><head>Art</head></context></instance></lexelt></corpus>"""
SEMEVAL = """<mount.v.test><mount.v.1>A mount . <TargetSentence>At the mount , we mounted .
</TargetSentence>-LRB- End -RRB-</mount.v.1></mount.v.test>"""


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content.encode("latin-1"))
    docs = list(read_corpus(path, NLP, **options))
    return docs, [
        (" ".join(doc[t].text for t in i.tokens), i.word, i.senses)
        for doc in docs
        for i in get_instances(doc)
    ]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (RAGANATO, "raganato"),
        (SEMCOR, "semcor"),
        (SENSEVAL3, "senseval"),
        (SENSEVAL2, "senseval"),
        (SEMEVAL, "semeval2010"),
    ],
    ids=lambda value: value[:11],
)
def test_formats_are_told_by_content_and_truncation_is_an_error(tmp_path, content, name):
    read(tmp_path / "data", content)
    assert Corpus(tmp_path).formats == {name}
    with pytest.raises(InputError, match=r"data:\d+: cannot read this XML"):
        read(tmp_path / "data", content[:-30])


def test_raganato_finds_its_key(tmp_path):
    (tmp_path / "x.gold.key.txt").write_bytes(b"d0.s0.t0 old_age%1:28:00:: age%1:28:01::\r\n")
    [doc], found = read(tmp_path / "x.data.xml", RAGANATO)
    assert [sentence.text for sentence in doc.sents] == ["It's old age.", "Yes"]
    assert found == [("old age", "old_age.n", ("old_age%1:28:00::", "age%1:28:01::"))]


def test_a_compressed_benchmark_finds_its_key(tmp_path):
    (tmp_path / "x.gold.key.txt").write_text("d0.s0.t0 old_age%1:28:00::\n")
    (tmp_path / "x.data.xml.gz").write_bytes(gzip.compress(RAGANATO.encode()))
    assert read(tmp_path)[1] == [("old age", "old_age.n", ("old_age%1:28:00::",))]


def test_words_outside_any_element_are_text_too(tmp_path):
    sentence = 'A <instance id="d0.s0.t0" lemma="bat" pos="n">bat</instance> flew .'
    content = f'<corpus><text id="d0"><sentence id="d0.s0">{sentence}</sentence></text></corpus>'
    [doc], found = read(tmp_path / "a.xml", content)
    assert (doc.text, found) == ("A bat flew.", [("bat", "bat.n", ())])


def test_semcor_leaves_out_names_and_untagged_words(tmp_path):
    [doc], found = read(tmp_path / "a.xml", SEMCOR)
    assert doc.text == "Al Lee said so."
    assert found == [("said", "say.v", ("say%2:32:00::", "say%2:32:01::"))]


def test_senseval3_and_tagged_files(tmp_path):
    docs, found = read(tmp_path / "a.train", SENSEVAL3)
    assert [doc.text for doc in docs] == ["R&D of 2½ < 3 banks, not a bank.", "is hard."]
    assert found == [("banks", "bank.n", ("b%1:14:00::", "U")), ("hard", "hard.a", ())]


def test_senseval2_with_ids_that_repeat_across_words(tmp_path):
    docs, found = read(tmp_path / "a.xml", SENSEVAL2)
    assert docs[0].text.startswith('"José called it off')
    assert found == [("called off", "call.v", ("1", "2", "3")), ("Art", "art.n", ())]
    (key := tmp_path / "key").write_bytes(b"art 1 x \r\ncall 1 y \r\n")
    assert [senses for *_, senses in read(tmp_path, key=key)[1]] == [("y",), ("x",)]
    key.write_text("art art.9 x\n")
    with pytest.raises(InputError, match="answers no instance"):
        read(tmp_path, key=key)
    with pytest.warns(match="not data: key"):
        assert len(read(tmp_path)[0]) == 2


def test_senseval_needs_a_head(tmp_path):
    with pytest.raises(InputError, match=r"a.xml:5: .*<head>"):
        read(tmp_path / "a.xml", SENSEVAL2.replace("<head>Art</head>", "Art"))


def test_semeval_locates_the_word_in_its_sentence(tmp_path):
    [doc], found = read(tmp_path / "a.xml", SEMEVAL)
    assert doc.text == "A mount. At the mount, we mounted. (End)"
    assert found == [("mounted", "mount.v", ())]
    with pytest.warns(UserWarning, match="mownted"):
        read(tmp_path / "a.xml", SEMEVAL.replace("the mount , we mounted", "last we mownted"))
    with pytest.raises(InputError, match="no form of 'mount.v'"):
        read(tmp_path / "a.xml", SEMEVAL.replace("the mount , we mounted", "last"))


@pytest.mark.parametrize("content", [RAGANATO, SEMCOR, SEMEVAL, SENSEVAL3], ids=range(4))
def test_entities_are_neither_loaded_nor_expanded_without_bound(tmp_path, content):
    (outside := tmp_path / "outside.txt").write_text("OUTSIDE")
    nested = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    for entities in (f'<!ENTITY e9 SYSTEM "{outside.as_uri()}">', f'<!ENTITY e0 "ha">{nested}'):
        body = content.replace(".<", "&e9;<").replace(" .\n", "&e9;")
        with suppress(InputError):
            docs, _ = read(tmp_path / "a.xml", f"<!DOCTYPE x [{entities}]>{body}")
            assert all("OUTSIDE" not in doc.text and len(doc.text) < 100 for doc in docs)


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(
    max_examples=200, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    st.sampled_from([RAGANATO, SEMCOR, SENSEVAL2, SENSEVAL3, SEMEVAL]),
    st.integers(0, 350),
    st.integers(0, 12),
    st.text('<>&;#/"= a_\n\0\xe9', max_size=4),
)
def test_only_input_errors_escape(tmp_path, content, at, removed, added):
    with suppress(InputError):
        read(tmp_path / "a.xml", content[:at] + added + content[at + removed :])


@pytest.mark.filterwarnings("ignore:.*closest spelling", "ignore:.*README")
def test_every_semeval_instance_is_located_and_answered():
    task = Path(__file__).parents[2] / "assets/semeval2010-task14"
    if not task.is_dir():
        pytest.skip("SemEval-2010 is not in assets/")
    _, found = read(task / "test_data", key=task / "evaluation/unsup_eval/keys/all.key")
    assert len(found) == 8915
    assert all(senses and form[0].lower() == word[0] for form, word, senses in found)
