"""A user's own files: tables, JSONL and inventories."""

import csv
import datetime
import gzip
import json
import zipfile

import pytest
import spacy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from spacy_wsd.corpus.definitions import InventoryEntry, is_inventory, read_inventory
from spacy_wsd.corpus.formats import table
from spacy_wsd.corpus.formats.docbin import write_docbin
from spacy_wsd.corpus.gold import get_instances
from spacy_wsd.corpus.reading import read_corpus
from spacy_wsd.errors import InputError

NLP = spacy.blank("xx")
QUICK = settings(
    max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        if name.endswith(".xlsx"):
            book = Workbook()
            for row in content:
                book.active.append(row)
            book.save(path)
        elif isinstance(content, list):
            path.write_text("".join(json.dumps(record) + "\n" for record in content))
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def marked(path):
    """Each instance's surface form, word and senses."""
    return [
        (doc[i.tokens[0] : i.tokens[-1] + 1].text, i.word, i.senses)
        for doc in read_corpus(path, NLP)
        for i in get_instances(doc)
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'text,word,sense\n"Oh, a bank.",bank,1\n'),
        ("a.csv", "\ufeffSentence;Target Word;LABEL\r\n\r\nOh, a bank.;bank;1\r\n;;\r\n"),
        ("a.csv", 'My examples\n\nsense, word, text\n1, bank, "Oh, a bank."'),
        ("a.csv", "sep=;\rtext;word;sense\rA bank.;bank;1\rtext;word;sense\r"),
        ("a.tsv", 'text\tword\tsense\n"Oh," said the bank.\tbank\t1\n'),
        ("a.tsv", 'text\tword\tsense\n"A ""big""\nbank."\tbank\t1\n'),
        ("a.txt", "text\tword\tsense\nA bank.\tbank\t1\n"),
        (
            "a.xlsx",
            [["Title"], [], ["Text", "Word", "Sense", "Offset"], ["A bank", "bank", 1.0, 2]],
        ),
        ("a.jsonl", [{"text": "A bank.", "word": "bank", "sense": 1}]),
        ("a.csv", "text,word,sense\nA bank.,bank,1.0\n"),
        ("a.csv", "text,word,sense\nA bank.,bank,１\n"),
        ("a.csv", "text,word,sense\nA bank.,bank,1.00E+00\n"),
        (
            "a.jsonl",
            '{"text": "A bank.", "word": "bank", "sense": 1.0, "sense_2": NaN, "start": NaN}',
        ),
        ("a.csv", "text,word,sense,meaning\nA bank.,bank,1,a place for money\n"),
        ("a.csv.gz", gzip.compress(b"text,word,sense\nA bank.,bank,1\n")),
        ("a.json", json.dumps([{"text": "A bank.", "word": "bank", "sense": 1}], indent=2)),
        ("a.json", json.dumps({"text": "A bank.", "word": "bank", "sense": 1}, indent=2)),
        ("a.jsonl", [{"text": "A bank.", "word": "bank", "sense": 1, "entities": [[0, 1, "X"]]}]),
    ],
)
def test_tables_as_people_save_them(write, name, content):
    assert marked(write(name, content)) == [("bank", "bank", ("1",))]


@pytest.mark.parametrize(
    ("text", "word", "offset", "form"),
    [
        ("The bankers like BANKS.", "bank", "", "BANKS"),
        ("Banks, or one bank.", "bank", "", "bank"),
        ("Banks, or one bank.", "bank", "0", "Banks"),
        ("She ran off.", "run.v", "", "ran"),
        ("Two guinea-pigs.", "guinea pig", "", "guinea-pigs"),
        ("I write C++ daily.", "c++", "", "C++"),
        ("A Java/Scala job.", "java", "", "Java"),
        ("Un cafe\u0301 solo.", "café", "", "cafe\u0301"),
        ("Ellos actúan bien.", "actuar", "6.0", "actúan"),
        ("我去银行取钱", "银行", "", "银行"),
    ],
)
def test_the_word_is_located(write, text, word, offset, form):
    path = write("a.tsv", f"text\tword\toffset\n{text}\t{word}\t{offset}\n")
    assert marked(path) == [(form, word, ())]


def test_several_senses_by_row_or_by_bar(write):
    path = write("a.csv", "text,word,sense\nA bat,bat,x\nThe bat,bat,x | y\nA bat,bat,z\n")
    assert [senses for *_, senses in marked(path)] == [("x", "z"), ("x", "y")]


@pytest.mark.parametrize("header", ["sense,sense", "sense,Sense 2", "label_1,label_2"])
def test_a_second_sense_column_is_a_second_answer(write, header):
    path = write("a.csv", f"text,word,{header}\nA bat,bat,x,y\nThe bat,bat,x,\nNo bat,bat,,y\n")
    assert [senses for *_, senses in marked(path)] == [("x", "y"), ("x",), ("y",)]


def test_another_column_of_labels_is_named(write):
    with pytest.warns(match="'label' is not used.*a.csv:2"):
        assert marked(write("a.csv", "label,text,word,sense\nglad,A bat,bat,x\n"))[0][2] == ("x",)


def test_a_sense_has_one_spelling_unless_its_case_tells(write, tmp_path):
    rows = "A bank,bank,River\nThe bank,bank,river\nNo bank,bank,river\n"
    write("a.csv", f"text,word,sense\n{rows}An apple,apple,Apple\nThe apple,apple,apple\n")
    write("b.csv", "text,word,sense\nOne bank,bank,RIVER\nA bat,bat,1.10\nThe bat,bat,1.1\n")
    with pytest.warns(match="as one.*'river'"), pytest.warns(match="as two.*'Apple'"):
        found = [sense for *_, (sense,) in marked(tmp_path)]
    assert found == ["river", "river", "river", "Apple", "apple", "river", "1.10", "1.1"]


@pytest.mark.parametrize(
    ("content", "text", "found"),
    [
        ("context,text,sense\nTwo banks shut.,banks,x", "Two banks shut.", ("banks", "")),
        ("text,word,sense,sentence\nbanks,bank,x,Two banks.", "Two banks.", ("banks", "bank")),
        ("text,context,word,sense\nA bank.,Look! A bank.,bank,x", "A bank.", ("bank", "bank")),
        ("text,context,word,sense\nbank,finance,bank,x", "bank", ("bank", "bank")),
    ],
)
def test_the_example_is_the_sentence_where_text_is_only_the_word(write, content, text, found):
    path = write("a.csv", content)
    assert [doc.text for doc in read_corpus(path, NLP)] == [text]
    assert marked(path) == [(*found, ("x",))]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_a_named_encoding(write, encoding):
    path = write("a.csv", "text,word,sense\nUn café.,café,thé\n".encode(encoding))
    with pytest.raises(InputError, match="--encoding"):
        marked(path)
    assert [doc.text for doc in read_corpus(path, NLP, encoding=encoding)] == ["Un café."]
    with pytest.raises(InputError, match="no encoding 'zip'"):
        next(read_corpus(path, NLP, encoding="zip"))


def test_a_word_has_one_spelling(write):
    path = write("a.csv", "text,word\nA café,Café\nThe café,CAFE\u0301\n")
    assert [word for _, word, _ in marked(path)] == ["Café", "Café"]


def test_ids_are_unique(write):
    path = write("a.csv", "id,text,word\n7,A bat,bat\n7,The bat,bat\n,One bat,bat\n")
    assert [get_instances(doc)[0].id for doc in read_corpus(path, NLP)] == ["7", "7#2", "a.4"]


def test_ids_are_unique_across_files_words_and_spans(write, tmp_path):
    write("a.csv", "id,text,word\n1,A bat,bat\n1,A bank,bank\n")
    write("b.csv", "id,text,word\n1,The bat,bat\n1,The bank,bank\n1#2,No bat,bat\n")
    span = {"start": 2, "end": 5}
    twice = [{**span, "label": "x"}, {**span, "label": "y"}]
    write("c.jsonl", [{"id": 1, "text": "A bat", "spans": spans} for spans in ([span], twice)])
    for name in ("d.conllu", "e.conllu"):
        write(name, "# sent_id = s\n1\tbat\tbat\tNOUN\t_\t_\t_\t_\t_\tSense=x\n\n")
    ids = [i.id for doc in read_corpus(tmp_path, NLP) for i in get_instances(doc)]
    assert ids == ["1", "1", "1#2", "1#3", "1#2#2", "1.2", "1.2#2", "s.w1", "s.w1#2"]


def test_a_key_of_bare_numbers(write):
    def answers(data, key):
        docs = read_corpus(data, NLP, key=write("a.key", key))
        return [i.senses for doc in docs for i in get_instances(doc)]

    data = write("a.csv", "id,text,word\n1,A bank,bank\n2,A bat,bat\n")
    assert answers(data, "1 river\n2 club\n") == [("river",), ("club",)]
    data = write("a.csv", "id,text,word\n1,A bank,bank\n1,A bat,bat\n")
    with pytest.raises(InputError, match="a.key: .*'bank 1' and 'bat 1'"):
        answers(data, "1 river\n")
    data = write("a.csv", "id,text,start,end,sense\n1,A bank,2,6,x\n")
    assert answers(data, "bank 1 river\n") == [("river",)]
    with pytest.raises(InputError, match="a.key: .*'bank 1' and 'bat 1'"):
        answers(data, "bank 1 river\nbat 1 club\n")


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("above", "last"),
    [
        ("text,kind,tier", "Three.,example,gold"),
        ("text,topic", "Two.,meaning"),
        ("Sentence,kind,tier", "Three,text,gold"),
        ("Sentence,kind,", "Three.,example,gold"),
        ("text,,", "Three,example,term"),
        ("Sentence,kind", "a;example;gold,x"),
        ("My data\nSentence,kind,tier", "Three,example,gold"),
        ("Example\ntext,topic", "Two.,meaning"),
        ("Example,,\nSentence,Remarks,ID", "Two.,x,y"),
        ("Content,My data\nSentence,Remarks,ID", "Two.,x,y"),
        ("Banks, bats, and more\n\nSentence,topic", "Two.,x"),
    ],
)
def test_the_header_is_neither_a_title_nor_data(write, suffix, above, last):
    content = f"{above}\nOne.\n{last}"
    rows = [line.split(",") for line in content.splitlines()]
    path = write(f"a.{suffix}", rows if suffix == "xlsx" else content)
    assert [doc.text for doc in read_corpus(path, NLP)] == ["One.", rows[-1][0]]


@pytest.mark.parametrize(
    "above", ["Context,banks,2020\nSentence,word", "Example\nNo.,Sentence,word"]
)
def test_a_title_may_hold_a_columns_name(write, above):
    row = "1,A bank,bank" if "No." in above else "A bank,bank"
    assert marked(write("a.csv", f"{above}\n{row}\n")) == [("bank", "bank", ())]


def test_data_does_not_stand_in_for_a_missing_column(write):
    with pytest.raises(InputError, match="no column is called 'text'"):
        marked(write("a.csv", "body,kind\nOne.,x\nTwo.,example\nThree.,y\n"))
    assert is_inventory(write("a.csv", "word,sense,definition\ntext,1,written words\n"))


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_text_keeps_its_leading_space(write, separator):
    content = 'word,text,offset,"a, b"\nbat,  A bat,4,\n'.replace(",", separator)
    path = write("a.csv", content)
    assert [doc.text for doc in read_corpus(path, NLP)] == ["  A bat"]
    assert marked(path) == [("bat", "bat", ())]


@pytest.mark.parametrize(
    ("fields", "senses"),
    [
        ({"sense": "river", "spans": []}, [("river",)]),
        ({"spans": []}, [()]),
        ({"word": "bat", "spans": []}, []),
        ({"accept": ["river"]}, [("river",)]),
        ({"accept": ["river", 2], "label": "WSD", "spans": []}, [("river", "2")]),
        ({"accept": [], "label": "river"}, [("river",)]),
        ({"accept": True, "sense": "river"}, [("river",)]),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_record_with_a_word_and_no_spans(write, fields, senses):
    path = write("a.jsonl", [{"text": "the bank", "word": "bank", **fields}])
    assert [found for *_, found in marked(path)] == senses


def test_a_sense_that_marks_nothing_is_reported(write):
    with pytest.warns(match="no word and no span.*a.jsonl:1"):
        assert marked(write("a.jsonl", [{"text": "A bat", "label": "x", "spans": []}])) == []
    with pytest.raises(InputError, match="a.jsonl:1: there is no word"):
        marked(write("a.jsonl", [{"text": "A bat", "accept": ["x"]}]))
    with pytest.raises(InputError, match="a.jsonl:1: 'bank' is not in the text"):
        marked(write("a.jsonl", [{"text": "A bat", "word": "bank", "sense": "x", "spans": []}]))


@pytest.mark.parametrize("named", [True, False])
def test_senses_of_spans_have_one_spelling(write, tmp_path, named):
    def record(word, sense):
        span = {"start": 0, "end": len(word) + 1, "label": sense, "word": word if named else None}
        return {"text": f"{word}s", "spans": [span]}

    banks = [record("bank", sense) for sense in ("River", "river", "river")]
    write("a.jsonl", [*banks, {"text": "No."}, record("apple", "Apple"), record("apple", "apple")])
    write("b.csv", "text,word,sense\nOne bank,bank,RIVER\n")
    with pytest.warns(match="as one.*'river'"), pytest.warns(match="as two.*'Apple'"):
        docs = list(read_corpus(tmp_path, NLP))
    found = [",".join(span.label_ for span in doc.spans["gold_senses"]) for doc in docs]
    assert found == ["river", "river", "river", "", "Apple", "apple", "river"]


def test_every_bad_row_is_in_one_error(write):
    rows = ["A banker,bank,x,", "A bank,bank,x,3", "Fine bank,bank,x,", "A bank,,x,"]
    rows += ["A bank,bank,x,two", "Oh, a, bank,bank,x,"]
    with pytest.raises(InputError, match="5 records") as error:
        marked(write("a.csv", "\n".join(["text,word,sense,offset", *rows])))
    assert [n for n in range(9) if f"a.csv:{n}:" in str(error.value)] == [2, 3, 5, 6, 7]
    assert "It is at 2" in str(error.value)


@pytest.mark.parametrize(
    ("row", "message"), [("bat or bat,bat,x", "more than once"), ("A bat,bat,", "unlabelled")]
)
def test_doubtful_rows_are_kept_with_a_warning(write, row, message):
    with pytest.warns(UserWarning, match=rf"{message}.*a\.csv:2"):
        assert len(marked(write("a.csv", f"text,word,sense\n{row}\n"))) == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,word\nA bat,bat\ncafé,café\n".encode("latin-1"), "a.csv:3: .* UTF-8"),
        ("a.csv", "text,word\nA bat,bat\n".encode("utf-16"), "a.csv:1: .* UTF-8"),
        ("a.csv", "text,word,label,class\nA bat,bat,x,y\n", "a.csv:2: both 'label' and 'class'"),
        ("a.csv", "text,label\nA bat,x\n", "a.csv:2: there is no word"),
        ("a.json", '[{"text": "A"},\n{"text": "B" "C"}]', "a.json:2: bad JSON"),
        ("a.json", '[{"text": "A"},', "not closed"),
        ("a.csv.gz", gzip.compress(b"text\nA bat\n")[:-9], "Check that it is whole"),
        ("a.csv", "A bat,bat,x\n", "header row"),
        ("a.csv", "", "header row"),
        ("a.csv", "text,word,Word\n", "two columns"),
        ("a.csv", 'text,word\n"A bat,bat\nThe bat,bat\n', "a.csv:2: .*Close each"),
        ("a.xlsm", b"not a workbook", "Save it as CSV"),
        ("a.xlsx", [["text", "word", "sense"], ["bat", "bat", datetime.date(2000, 1, 2)]], "date"),
        ("a.jsonl", '{"a":' * 200 + "1" + "}" * 200, "nested"),
        ("a.jsonl", '{"text": "\\ud800"}', "surrogate"),
        ("a.jsonl", [{"text": "bat", "spans": [{"start": 1, "end": 9}]}], "1 to 9"),
        ("a.jsonl", [{"text": "x" * 1_000_001}], "a.jsonl:1: .*max_length"),
        ("a.spacy", b"damaged", "Convert the data again"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_unreadable_files(write, name, content, message):
    with pytest.raises(InputError, match=message):
        marked(write(name, content))


def test_a_workbook_is_refused_before_it_is_inflated(write, monkeypatch):
    path = write("a.xlsx", [["text"], ["A bat"]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(2 << 20))
    monkeypatch.setattr(table, "MAX_INFLATED", 1 << 20)
    with pytest.raises(InputError, match="unpacks to over 1 MB"):
        marked(path)


def test_prodigy_spans(write):
    spans = [{"start": 5, "end": 9, "label": "river"}, {"start": 11, "end": 16, "label": "animal"}]
    task = {"text": "riverbank, bats ", "spans": spans}
    choice = {"text": "bats", "spans": [{"start": 0, "end": 4}], "accept": ["a"], "lemma": "bat"}
    answers = [{**task, "answer": answer} for answer in ("accept", "reject", "ignore")]
    with pytest.warns(match="Left out.* 2 records"), pytest.warns(match="inside a word"):
        found = marked(write("a.jsonl", [*answers, choice]))
    assert found == [("bank", "", ("river",)), ("bats", "", ("animal",)), ("bats", "bat", ("a",))]


REGION = {"start": 2, "end": 5, "text": "bat", "labels": ["animal"]}


def task(*results, **more):
    annotations = [{"result": [{"value": value} for value in results], **more}]
    guess = [{"result": [{"value": {**REGION, "labels": ["club"]}}]}]
    return {"id": 3, "annotations": annotations, "predictions": guess, "data": {"body": "A bat."}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", [{"text": "A bat.", "label": [[2, 5, "animal"]]}, {"text": "B", "label": []}]),
        ("a.jsonl", [{"data": "A bat.", "labels": [[2, 5, "animal"]]}]),
        (
            "a.jsonl",
            [
                {
                    "text": "A bat.",
                    "entities": [{"id": 0, "label": "animal", "start_offset": 2, "end_offset": 5}],
                    "relations": [],
                }
            ],
        ),
        ("a.json", json.dumps([task(REGION), task()])),
        ("a.json", json.dumps([task({**REGION, "labels": ["Target"]}, {"choices": ["animal"]})])),
        ("a.json", json.dumps([{"text": "A bat.", "label": [REGION], "annotator": 1}], indent=1)),
        ("a.csv", 'label,text\n"{}",A bat.\n,B\n'.format(json.dumps([REGION]).replace('"', '""'))),
    ],
    ids=range(7),
)
def test_doccano_and_label_studio_exports(write, name, content):
    assert marked(write(name, content)) == [("bat", "", ("animal",))]


def test_a_skipped_task_is_left_out(write):
    with pytest.warns(match=r"Left out.*a\.json:1\[2\]"):
        found = marked(
            write("a.json", json.dumps([task(REGION), task(REGION, was_cancelled=True)]))
        )
    assert len(found) == 1


def test_sense_keys_give_the_part_of_speech(write):
    case = {"text": "Bats", "start": 0, "end": 4, "lemma": "bat", "sense_keys": ["bat%1:05:00::"]}
    assert marked(write("a.jsonl", [case])) == [("Bats", "bat.n", ("bat%1:05:00::",))]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Word;Sense;Gloss;Forms\nbat;1;an animal;bats, batty\n"),
        (
            "a.xlsx",
            [["word", "sense", "definition", "forms"], ["bat", 1, "an animal", "bats|batty"]],
        ),
        (
            "a.jsonl",
            [{"word": "bat", "sense": 1, "gloss": "an animal", "forms": ["bats", "batty"]}],
        ),
    ],
)
def test_inventories(write, name, content):
    path = write(name, content)
    assert is_inventory(path)
    assert read_inventory(path) == [InventoryEntry("bat", "1", "an animal", ("bats", "batty"))]
    with pytest.raises(InputError, match="no examples"):
        marked(path)


def test_bad_inventories(write):
    assert not is_inventory(write("a.csv", "text,word,sense,definition\nA bat,bat,1,animal\n"))
    with pytest.raises(InputError, match=r"(?s):3: .*another definition.*:4: there is no sense"):
        read_inventory(write("a.csv", "word,sense,definition\nbat,1,x\nbat,1,y\nbat,,z\n"))


TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=30)


@QUICK
@given(TEXT, TEXT, st.sampled_from(",;\t"))
def test_any_text_survives_a_table_and_a_docbin(tmp_path, before, after, separator):
    text = f"{before} bat {after}"
    with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [["text", "word", "sense", "offset"], [text, "bat", "é", len(before) + 1]]
        csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    [doc] = read_corpus(tmp_path / "a.csv", NLP)
    assert write_docbin(tmp_path / "a.spacy", [doc]) == 1
    [again] = read_corpus(tmp_path / "a.spacy", spacy.blank("xx"))
    assert again.text == text
    assert get_instances(again) == get_instances(doc)
    assert marked(tmp_path / "a.spacy") == [("bat", "bat", ("é",))]


EXPORTED = "data annotations result value choices label entities context".split()
NAMES = st.sampled_from(
    ["text", "word", "lemma", "sense", "start", "end", "spans", "accept", "id", *EXPORTED]
)
VALUES = st.recursive(
    st.none()
    | st.integers(-1, 6)
    | st.floats()
    | st.sampled_from(["a bat", "bat", "", "-"])
    | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=4),
    max_leaves=4,
)


@pytest.mark.filterwarnings("ignore::UserWarning")
@QUICK
@given(st.lists(st.dictionaries(NAMES, VALUES), max_size=6), st.text('bat ,"\n\r;1|-', max_size=40))
def test_only_input_errors_escape(write, records, rows):
    records = [{"text": "a bat", **record} for record in records] + records
    for path in (write("a.jsonl", records), write("a.csv", f"text,word,sense,offset\n{rows}")):
        try:
            marked(path)
        except InputError as error:
            assert path.name in str(error)
