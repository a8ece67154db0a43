"""The rounds of labelling. Each chooses words that have no label yet, and returns questions."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_wsd.corpus.formats.semcor import read_semcor
from spacy_wsd.downloads import corpus_folder
from spacy_wsd.targets.english.proposals import Proposer
from spacy_wsd.training.data import choosing
from spacy_wsd.training.data.labels import (
    DEVELOPMENT,
    NONE,
    SECOND_DEVELOPMENT,
    SECOND_SAMPLE,
    TRAINING_FILES,
    Label,
    read_labels,
    training_labels,
)
from spacy_wsd.training.data.overlap import BENCHMARKS, KeptOut, texts_in
from spacy_wsd.training.data.pool import Pool, Question, frequent_entries
from spacy_wsd.training.data.texts import Text, corpus_of, read_texts

FREQUENT = 8000  # Entries with several senses, all of which get groups and labels.
# Of MASC's whole documents of this many words, one in five is kept for development.
_DEVELOPMENT_WORDS, _DEVELOPMENT_SHARE = range(40, 400), 5


def is_development(text: Text) -> bool:
    if corpus_of(text.id) == "masc" and len(text.text.split()) in _DEVELOPMENT_WORDS:
        return zlib.crc32(text.id.encode()) % _DEVELOPMENT_SHARE == 0
    return corpus_of(text.id) == "dev"


def development_texts(assets: Path) -> list[Text]:
    texts = (text for corpus in ("dev", "masc") for text in read_texts(corpus, assets).values())
    return list(filter(is_development, texts))


def kept_out(assets: Path, others: Iterable[Path]) -> KeptOut:
    """The benchmarks, the development set, and the texts of other files."""
    paths = [
        *(assets / name for name in BENCHMARKS),
        *corpus_folder("senseval").glob("*.pos"),
        *others,
    ]
    return KeptOut([*texts_in(paths), *(text.text for text in development_texts(assets))])


def training_pool(proposer: Proposer, corpus: str, assets: Path) -> Pool:
    return Pool(proposer, (t for t in read_texts(corpus, assets).values() if not is_development(t)))


def open_sentences(pool: Pool, tests: KeptOut, assets: Path) -> list[list[int]]:
    """The words that have no label, in each sentence that shares no run with a test text."""
    labelled = {label.place for label in training_labels(assets)}
    shared = [list(tests.overlaps(text.text)) for text in pool.texts]
    found = []
    for sentence in pool.sentences():
        first, end = pool.tokens.sentence_of(sentence[0])
        low, high = pool.extent(int(first), int(end) - 1)
        if not any(a < high and low < b for a, b in shared[pool.tokens.doc_ids[first]]):
            found.append([p for p in sentence if pool.place(p) not in labelled])
    return list(filter(None, found))


def development_round(proposer: Proposer, assets: Path) -> Iterator[Question]:
    pool = Pool(proposer, development_texts(assets))
    labelled = {label.place for label in read_labels(DEVELOPMENT, assets)}
    return (
        pool.question(position) for position in pool.topics if pool.place(position) not in labelled
    )


def corpus_round(
    proposer: Proposer, corpus: str, count: int | None, tests: KeptOut, assets: Path
) -> Iterator[Question]:
    """About `count` words from dense sentences or, without a count, the corpus throughout."""
    pool = training_pool(proposer, corpus, assets)
    sentences = open_sentences(pool, tests, assets)
    if count is None:
        chosen = choosing.throughout(pool, (p for sentence in sentences for p in sentence), 0)
    else:
        kinds = dict(_semcor_senses(pool)) if corpus == "semcor" else {}
        chosen = choosing.dense_sentences(pool, sentences, choosing.quotas(pool, count), 0, kinds)
    return map(pool.question, chosen)


def _semcor_senses(pool: Pool) -> Iterator[tuple[int, str]]:
    """SemCor's own labels lead to the rarer senses. No labeller sees them."""
    for path in corpus_folder("semcor").glob("brown*/tagfiles/*.xml"):
        for passage in read_semcor(path):
            for mention in passage.mentions:
                position = pool.positions.get((f"semcor/{path.stem}", mention.parts[0][0]))
                if position is not None:
                    yield position, mention.senses[0]


def labelled_pool(proposer: Proposer, labels: Iterable[Label], assets: Path) -> Pool:
    """The texts that these labels are in."""
    names = {label.text for label in labels}
    corpora = (read_texts(corpus, assets) for corpus in sorted(set(map(corpus_of, names))))
    return Pool(
        proposer, (text for texts in corpora for text in texts.values() if text.id in names)
    )


def second_round(proposer: Proposer, share: float, assets: Path) -> Iterator[Question]:
    """The development set and a random share of the rest, where a second label is lacking."""
    done = {
        label.place
        for name in (SECOND_DEVELOPMENT, SECOND_SAMPLE)
        for label in read_labels(name, assets)
    }
    drawn = [
        label
        for label in training_labels(assets)
        if zlib.crc32(ascii(label.place).encode()) < share * 2**32
    ]
    wanted = [
        label for label in drawn + read_labels(DEVELOPMENT, assets) if label.place not in done
    ]
    return repeat_round(proposer, wanted, assets)


def repeat_round(proposer: Proposer, labels: list[Label], assets: Path) -> Iterator[Question]:
    """The words of these labels again."""
    pool = labelled_pool(proposer, labels, assets)
    return (
        pool.question(pool.positions[label.place])
        for label in labels
        if label.place in pool.positions
    )


def gaps_round(proposer: Proposer, labels: list[Label], assets: Path) -> Iterator[Question]:
    """The words that no sense fitted, where an added sense is among the candidates."""
    graph, synsets = proposer.index.graph, proposer.index.sense_synsets
    questions = repeat_round(
        proposer, [label for label in labels if label.answers == (NONE,)], assets
    )
    return (question for question in questions if graph.is_added(synsets[question.senses].max()))


def frequent_in_training(proposer: Proposer, assets: Path) -> list[int]:
    pools = (training_pool(proposer, corpus, assets) for corpus in TRAINING_FILES)
    return frequent_entries(proposer.index, pools, FREQUENT)
