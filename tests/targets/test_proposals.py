"""The readings that rules propose."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.text.tokens import Tokens


@pytest.fixture(scope="module")
def readings():
    index, nlp = LemmaIndex.bundled(), spacy.blank("en")
    proposer = Proposer(index)

    def read(*texts):
        tokens = Tokens(list(nlp.pipe(texts)), 80)
        targets = proposer.propose(tokens)
        return {
            (" ".join(map(tokens.text, targets.parts.row(row))), index.entries[entry])
            for row in range(targets.size)
            for entry in targets.entries.row(row)
        }

    return read


@pytest.mark.parametrize(
    ("text", "words", "entry"),
    [
        ("She moped all day", "moped", "mope.v"),
        ("She mopped all day", "mopped", "mop.v"),
        ("He is vlogging", "vlogging", "vlog.v"),
        ("the leaves", "leaves", "leaf.n"),
        ("the leaves", "leaves", "leave.v"),
        ("his arms", "arms", "arms.n"),
        ("his arms", "arms", "arm.n"),
        ("soft\u00adware", "soft\u00adware", "software.n"),
        ("the inter-\nest", "inter- est", "interest.n"),
        ("the inter\u00ad\nest", "inter\u00ad est", "interest.n"),
        ("It was readied", "readied", "ready.v"),
        ("She taped it", "taped", "tape.v"),
        ("our CI/CD setup", "CI / CD", "ci/cd.n"),
        ("two e-mails", "e - mails", "email.n"),
        ("mothers-in-law", "mothers - in - law", "mother-in-law.n"),
        ("He gave the old radio away", "gave away", "give_away.v"),
        ("She made up her mind", "made up her mind", "make_up_one's_mind.v"),
        ("Interest rates rose", "Interest rates", "interest_rate.n"),
        ("Interest rates rose", "rates", "rate.v"),
        ("the US said", "US", "us.n"),
    ],
)
def test_what_is_offered(readings, text, words, entry):
    assert (words, entry) in readings(text)


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("She moped all day", "mop.v"),
        ("She taped it", "tap.v"),
        ("the car-\npet", "pet.n"),
        ("Take\n\nThe lights off", "take_off.v"),
        ("a seed", "see.v"),
        ("take 2-4 pills", "24.n"),
        ("tell us", "us.n"),
        ("they are here", "are.n"),
        ("He put a cup on the table", "put_on.v"),
        ("no interest\n\nRates rose", "interest_rate.n"),
    ],
)
def test_what_is_not(readings, text, entry):
    assert entry not in {found for _, found in readings(text)}


def test_a_rule_above_a_word_is_no_part_of_it(readings):
    assert {words for words, _ in readings("Thanks\n--\nsales team")} == {"Thanks", "sales", "team"}


TEXTS = st.lists(
    st.sampled_from("turn off it - e mail \n . interest rate - \u200b".split(" ")), max_size=7
)


@given(st.lists(TEXTS, max_size=3), st.sampled_from([" ", ""]))
def test_documents_do_not_run_into_each_other(readings, documents, separator):
    texts = [separator.join(words) for words in documents]
    assert readings(*texts) == set().union(*map(readings, texts))
