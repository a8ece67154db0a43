"""From raw assets to the `fast` model. Each step is skipped when its output exists."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_wsd.corpus.docbin import read_docbin, write_docbin
from spacy_wsd.corpus.formats import read_corpus
from spacy_wsd.corpus.passages import make_doc
from spacy_wsd.downloads import corpus_folder, ensure
from spacy_wsd.lexicon.compiler import compile_lexicon
from spacy_wsd.lexicon.lexicon import Lexicon
from spacy_wsd.lexicon.vectors import compile_vectors
from spacy_wsd.training.examples import semcor_passages, wordnet_passages
from spacy_wsd.training.glosses import Glosses
from spacy_wsd.training.overrules import with_overrules

TRAINING = Path("training")
CORPUS, LEXICON, VECTORS = TRAINING / "corpus", TRAINING / "lexicon.npz", TRAINING / "vectors.npz"
FAST = TRAINING / "model-best"
HOMONYMS = Path("configs/homonyms-dev.jsonl")
_TAGGER, _VECTOR_SOURCE = "en_core_web_sm", "en_core_web_lg"


def prepare() -> None:
    """The lexicon, the tagged corpora and the static vectors."""
    ensure("wordnet", _TAGGER)
    nlp = spacy.load(_TAGGER, exclude=["parser", "ner"])

    def write(name: str, docs: Iterable[Doc]) -> None:
        tagged = tqdm(
            nlp.pipe(docs, batch_size=32), f"Tagging {name}", unit=" documents", mininterval=5
        )
        write_docbin(CORPUS / f"{name}.spacy", tagged)

    if not all(path.exists() for path in (LEXICON, CORPUS / "train.spacy", CORPUS / "dev.spacy")):
        print("Compiling the lexicon.", flush=True)
        lexicon = compile_lexicon()
        train, dev = semcor_passages(corpus_folder("semcor"))
        examples = chain(train, wordnet_passages(Glosses(lexicon)))
        write("train", (make_doc(nlp, passage) for passage in examples))
        write("dev", (make_doc(nlp, passage) for passage in dev))
        semcor = list(read_docbin(CORPUS / "train.spacy", nlp.vocab))[: len(train)]
        with_overrules(lexicon, semcor).to_disk(LEXICON)
    write("homonyms", read_corpus(HOMONYMS, nlp))
    if not VECTORS.exists():
        ensure(_VECTOR_SOURCE)
        print("Reducing the word vectors.", flush=True)
        compile_vectors(spacy.load(_VECTOR_SOURCE), Lexicon.from_disk(LEXICON)).to_disk(VECTORS)


def train_fast() -> None:
    prepare()
    spacy_train("configs/fast.cfg", TRAINING)
