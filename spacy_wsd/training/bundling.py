"""The only writer of the weights that ship in the wheel."""

from pathlib import Path

from spacy_wsd.errors import InputError
from spacy_wsd.training.pipelines import FOLDERS, trained

_DATA = Path("spacy_wsd/data")


def bundle() -> None:
    if not _DATA.is_dir():
        raise InputError("`bundle` writes into the package's source, so run it in a checkout.")
    if not FOLDERS["fast"].is_dir():
        raise InputError(f"There is no {FOLDERS['fast']}. Run `spacy project run train` first.")
    accurate, fast = (trained(name).archives for name in ("accurate", "fast"))
    if any(accurate[kind].digest != fast[kind].digest for kind in accurate.keys() & fast.keys()):
        raise InputError(f"{FOLDERS['fast']} learned from another `accurate`. Run `train` again.")
    for kind, archive in (accurate | fast).items():
        archive.to_disk(_DATA / f"{kind}.npz")
        print(f"{_DATA / kind}.npz: {len(archive.data) / 1e6:.1f} MB")
