"""Which files are read, and as what."""

import io
import zipfile

import pytest
import spacy

from spacy_wsd import InputError, read_corpus

NLP = spacy.blank("xx")


def texts(path, **options):
    return [doc.text for doc in read_corpus(path, NLP, **options)]


def fill(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)


@pytest.mark.filterwarnings("error")
def test_a_corpus_may_have_a_file_for_any_word(tmp_path):
    names = ["install.txt", "key/1.txt", "key.txt", "license/key", "license.txt", "notice.txt"]
    fill(tmp_path, names)
    assert texts(tmp_path) == names


def test_every_file_that_is_left_out_is_named(tmp_path):
    others = [".git/config", "LICENSE", "a.dictionary.xml", "a.key", "sub/README.md", "~$a.csv"]
    fill(tmp_path, [*others, "turkey.txt"])
    (tmp_path / "b.csv").write_text("word,sense,definition\nbat,1,an animal\n")
    named = r"\.git, LICENSE, a.dictionary.xml, a.key, b.csv, sub/README.md, ~\$a.csv\."
    with pytest.warns(match=named):
        assert texts(tmp_path) == ["turkey.txt"]


def test_links_are_followed_once(tmp_path):
    fill(tmp_path, ["corpus/a.txt", "elsewhere/b.txt"])
    for name, target in (("more", "elsewhere"), ("loop", "corpus"), ("gone", "nowhere")):
        (tmp_path / "corpus" / name).symlink_to(tmp_path / target)
    with pytest.warns(match="gone, loop"):
        assert texts(tmp_path / "corpus") == ["corpus/a.txt", "elsewhere/b.txt"]


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<p>A bat.</p>")
    return buffer.getvalue()


SENTENCE = (
    '<corpus lang="en"><text id="d001"><sentence id="d001.s001">{}</sentence></text></corpus>'
)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.html", "A <b>bat</b>.", "HTML"),
        ("a.txt", "<!DOCTYPE html>\n<title>Bats</title>", "HTML"),
        ("a.txt", "<p>A bat.</p>", "HTML or XML"),
        ("dev.data.txt", "bat\tN\t1-1\tA bat flew .\tThe bat broke .\n", "WiC"),
        ("a.xml", SENTENCE.format('<word surface_form="bat" pos="NN"/>'), "UFSAC"),
        ("a.xml", SENTENCE.format('<wf id="d001.s001.t001" pos="N">bat</wf>'), "SemEval-2015"),
        ("a.xml", '<corpus><text id="d00">A <head id="d00.s00.t01">bat</head>', "all-words"),
        ("a.xml", "<rss/>", "unknown kind"),
        ("a.txt", "EU NNP B-ORG\nrejects VBZ O\nit PRP O\n", "CoNLL-2003"),
        ("a.txt", "1\tA bat.\n2\tA ball.\n", "tab-separated columns"),
        ("a.txt", "id,body\n1,A bat.\n2,A ball.\n", "no column is called 'text'"),
        ("a.txt", "%PDF-1.7\n", "PDF"),
        ("a.rtf", r"{\rtf1 A bat.}", "RTF"),
        ("a.docx", zipped(), "Word"),
    ],
    ids=range(14),
)
def test_other_formats_are_refused_by_name(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        texts(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        "Text, as ever, is hard.\nSo, in truth, is speech.",
        "Well, yes\nOh, no\nAh, so",
        "\tIndented prose\n\tgoes on.",
        "# text identification\nA heading.",
        "<3 you all",
        "[1] A note.",
        "text\nis a word.",
    ],
)
def test_prose_is_not_taken_for_anything_else(tmp_path, content):
    (tmp_path / "a.txt").write_text(content)
    assert texts(tmp_path / "a.txt") == [" ".join(content.split())]


def test_lines_overrides_a_guess(tmp_path):
    (tmp_path / "a.txt").write_text("1\tA bat.\n\n2\tA ball.\n")
    assert texts(tmp_path / "a.txt", lines=True) == ["1\tA bat.", "2\tA ball."]
