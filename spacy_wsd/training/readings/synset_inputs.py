"""What a synset's vector is made from: its definition, and its place in the graph."""

from pathlib import Path

import numpy as np
from scipy import sparse
from spacy.strings import get_string_id

from spacy_wsd.arrays import unit
from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex
from spacy_wsd.storage.files import replacing
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.encoder.embeddings import SentenceEmbedder


def definition_vectors(
    index: LemmaIndex, synsets: np.ndarray, name: str, folder: Path
) -> np.ndarray:
    """A row per synset, zero for those not in `synsets`. `folder` caches them by text."""
    texts = [
        f"{', '.join(index.synonyms(s)[:4])}: {wordnet.describe(index, s)}"
        for s in synsets.tolist()
    ]
    keys, path = list(map(get_string_id, texts)), folder / f"definitions-{Path(name).name}.npz"
    known = {}
    if path.exists():
        with np.load(path) as saved:
            known = dict(zip(saved["keys"].tolist(), saved["vectors"], strict=True))
    if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
        known.update(zip(new, SentenceEmbedder(name).embed_texts(list(new.values())), strict=True))
        with replacing(path) as scratch:
            np.savez(scratch, keys=np.array(list(known), np.uint64), vectors=list(known.values()))
    vectors = np.array([known[key] for key in keys], np.float32)
    rows = np.zeros((len(index.graph), vectors.shape[1]), np.float16)
    rows[synsets] = unit(vectors - vectors.mean(axis=0)) * vectors.shape[1] ** 0.5
    return rows


def synset_classes(index: LemmaIndex, folder: Path) -> sparse.csr_matrix:
    """`Glosses.classes`, with an added synset as a class of its own under its hypernym's."""
    path = folder / "classes.npz"
    if not path.exists():
        with replacing(path) as scratch:
            sparse.save_npz(scratch, Glosses(LemmaIndex.bundled()).classes)
    classes = sparse.load_npz(path)
    added = np.arange(classes.shape[0], len(index.graph))
    inherited = 0.8 * classes[index.graph.hypernyms.take(added).firsts]
    own = sparse.identity(len(added), np.float32)
    return sparse.bmat([[classes, None], [inherited, own]], "csr", np.float32)
