from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_wsd.corpus.gold import Instance
from spacy_wsd.corpus.keys import Answer, key_of, read_key, read_sense_map, write_key
from spacy_wsd.errors import InputError

QUICK = settings(
    max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "key"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("\ufeffart.n art.1 a b !! c\r\n\r\nart.n art.1 z", {"a": 0.5, "b": 0.5}),
        ("art.n art.1 a/30 b/10", {"a": 0.75, "b": 0.25}),
        ("art.n art.1 a/0.5", {"a": 0.5}),
        ("art.n art.1 a/0.9 b", {"a": 0.5, "b": 0.5}),
        ("art.n\tart.1 a or b\x08", {"a": 0.5, "b": 0.5}),
        ("art.1 art%1:04:00:: art%1:06:00::", {"art%1:04:00::": 0.5, "art%1:06:00::": 0.5}),
    ],
)
def test_lines(path, line, expected):
    path.write_bytes(line.encode())
    assert read_key(path) == {"art.1": Answer("art.n", expected)}


def test_ids_that_repeat_across_words(path):
    path.write_text("art 01 a\nbar 01 b\n")
    assert read_key(path)[key_of(Instance((0,), "bar.n", (), "01"))].best == "b"
    path.write_text("art x a\nbar x b\n")
    with pytest.raises(InputError, match="key:2: .*both"):
        read_key(path)


def test_spaces_in_a_sense_survive(path):
    senses = ["river bank", "snake_case", "wow!!", "é 字"]
    write_key(path, {"b.1": Answer.of("bank", senses)}, with_word=True)
    assert list(read_key(path)["b.1"].senses) == senses
    assert path.read_text("utf-8").startswith("bank b.1 river_bank snake_case wow!_ é_字 !! ")


def test_sense_map(path):
    path.write_text("2\n1a 2 1.1 3 1\n")
    assert read_sense_map(path) == {"2": (), "1a": (("1.1", 2), ("1", 3))}
    path.write_text("2\nart art.1 a\n")
    with pytest.raises(InputError, match="key:2"):
        read_sense_map(path)
    path.write_text("\n")
    with pytest.raises(InputError, match="empty"):
        read_sense_map(path)


def test_missing_file(path):
    with pytest.raises(InputError, match="Check the path"):
        read_key(path)


LABEL = st.text("aor1/.é字", min_size=1, max_size=4)


@QUICK
@given(st.dictionaries(LABEL, st.lists(LABEL, min_size=1, max_size=3), max_size=4), st.booleans())
def test_round_trip(path, senses, with_word):
    if not with_word:
        senses = {f"d{name}": [f"art%1:{s}:" for s in row] for name, row in senses.items()}
    answers = {
        key_of(Instance((0,), "art.n", (), name)): Answer.of("art.n", row)
        for name, row in senses.items()
    }
    write_key(path, answers, with_word=with_word)
    assert read_key(path) == {
        name: (word, pytest.approx(weights, abs=1e-5)) for name, (word, weights) in answers.items()
    }


@QUICK
@given(st.text("a1/.e!% \n²", max_size=30).map(str.encode) | st.binary(max_size=20))
def test_only_input_errors_escape(path, content):
    path.write_bytes(content)
    for read in (read_key, read_sense_map):
        with suppress(InputError):
            read(path)
