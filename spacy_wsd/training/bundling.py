"""The only writer of the weights that ship in the wheel."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import spacy

from spacy_wsd.errors import InputError
from spacy_wsd.features.resources import Resources
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.storage.archive import Archive
from spacy_wsd.training.fast.workflow import FAST, TRAINING

ACCURATE = TRAINING / "accurate"
_DATA = Path("spacy_wsd/data")


def trained_ranker(folder: Path) -> Ranker:
    if not folder.is_dir():
        raise InputError(f"There is no {folder}. Run `spacy project run train` first.")
    classifier = spacy.load(folder).get_pipe("sense_classifier")
    if "per_word" in classifier.models:  # type: ignore[attr-defined]
        raise InputError(f"{folder} was trained on your own senses. Run `train` without data.")
    return classifier.ranker  # type: ignore[attr-defined]


def bundle() -> None:
    if not _DATA.is_dir():
        raise InputError("`bundle` writes into the package's source, so run it in a checkout.")
    archives = trained_ranker(FAST).archives
    if ACCURATE.is_dir():
        accurate = trained_ranker(ACCURATE).archives
        if any(accurate[name].digest != archive.digest for name, archive in archives.items()):
            raise InputError(f"{ACCURATE} was built on another `fast`. Run `export-encoder` again.")
        archives = accurate
    elif not _fits_the_bundled_encoder(archives):
        raise InputError(
            f"The bundled `accurate` has other senses than {FAST}, and would no longer work. "
            "Run `train-encoder` first."
        )
    else:
        print("Keeping the bundled encoder. Its mixture was tuned with the earlier `fast`.")
    for name, archive in archives.items():
        archive.to_disk(_DATA / f"{name}.npz")
        print(f"{_DATA / name}.npz: {len(archive.data) / 1e6:.1f} MB")
    (_DATA / "lexicon.npz").unlink(missing_ok=True)  # Format 1's synsets and lemmas, in one file.


def _fits_the_bundled_encoder(archives: Mapping[str, Archive]) -> bool:
    kept, index = Ranker.bundled("accurate"), Resources(archives).index
    needs = kept.learned.meta.get("needs", {})
    return np.array_equal(index.ambiguous_synsets, kept.index.ambiguous_synsets) and all(
        needs.get(kind, archive.digest) == archive.digest for kind, archive in archives.items()
    )
