"""From raw assets to the `fast` model. Each step is skipped when its output exists."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_wsd.corpus.formats.docbin import read_docbin, write_docbin
from spacy_wsd.corpus.passages import make_doc
from spacy_wsd.corpus.reading import read_corpus
from spacy_wsd.downloads import corpus_folder, ensure
from spacy_wsd.features.vectors import compile_vectors
from spacy_wsd.inventory.compiler import compile_wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.archive import Archive
from spacy_wsd.text.vocab import PrivateTokenizer
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.data.semcor import semcor_passages, wordnet_passages
from spacy_wsd.training.fast.overrules import with_overrules

TRAINING = Path("training")
CORPUS, VECTORS = TRAINING / "corpus", TRAINING / "vectors.npz"
SYNSETS, LEMMAS = TRAINING / "synsets.npz", TRAINING / "lemmas.npz"
FAST = TRAINING / "model-best"
HOMONYMS = Path("assets/homonyms-dev.jsonl")
_TAGGER, _VECTOR_SOURCE = "en_core_web_sm", "en_core_web_lg"


def compiled_index() -> LemmaIndex:
    return LemmaIndex.of(Archive.from_disk(LEMMAS), Archive.from_disk(SYNSETS))


def prepare() -> None:
    """The inventory, the tagged corpora and the static vectors."""
    ensure("wordnet", _TAGGER)
    nlp = spacy.load(_TAGGER, exclude=["parser", "ner"])

    tokenizer = PrivateTokenizer(nlp)

    def write(name: str, docs: Iterable[Doc]) -> None:
        tagged = tqdm(
            nlp.pipe(docs, batch_size=32), f"Tagging {name}", unit=" documents", mininterval=5
        )
        write_docbin(CORPUS / f"{name}.spacy", tagged)

    if not all(path.exists() for path in (LEMMAS, CORPUS / "train.spacy", CORPUS / "dev.spacy")):
        print("Compiling WordNet.", flush=True)
        index = compile_wordnet()
        train, dev = semcor_passages(corpus_folder("semcor"))
        examples = chain(train, wordnet_passages(Glosses(index)))
        write("train", (make_doc(tokenizer, passage) for passage in examples))
        write("dev", (make_doc(tokenizer, passage) for passage in dev))
        semcor = list(read_docbin(CORPUS / "train.spacy", nlp.vocab))[: len(train)]
        index.graph.to_disk(SYNSETS)
        with_overrules(index, semcor).archive.to_disk(LEMMAS)
    write("homonyms", read_corpus(HOMONYMS, nlp))
    if not VECTORS.exists():
        ensure(_VECTOR_SOURCE)
        print("Reducing the word vectors.", flush=True)
        compile_vectors(spacy.load(_VECTOR_SOURCE), compiled_index()).to_disk(VECTORS)


def train_fast() -> None:
    prepare()
    spacy_train("configs/fast.cfg", TRAINING)
