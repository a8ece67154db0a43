"""The only writer of the weights that ship in the wheels."""

from pathlib import Path

from spacy_wsd.errors import InputError
from spacy_wsd.lexicons.installed import PACKAGE
from spacy_wsd.storage.archive import Archive
from spacy_wsd.training.pipelines import FOLDERS, TRAINING, trained

MULTILINGUAL = TRAINING / "multilingual"
_DATA, _LANGUAGES = Path("spacy_wsd/data"), Path("languages", PACKAGE)


def bundle() -> None:
    if not _DATA.is_dir():
        raise InputError("`bundle` writes into the package's source, so run it in a checkout.")
    if not FOLDERS["fast"].is_dir():
        raise InputError(f"There is no {FOLDERS['fast']}. Run `spacy project run train` first.")
    accurate, fast = (trained(name).archives for name in ("accurate", "fast"))
    if any(accurate[kind].digest != fast[kind].digest for kind in accurate.keys() & fast.keys()):
        raise InputError(f"{FOLDERS['fast']} learned from another `accurate`. Run `train` again.")
    _write(accurate | fast, _DATA)


def bundle_languages() -> None:
    if not _LANGUAGES.is_dir():
        raise InputError(f"This writes into {_LANGUAGES}, so run it in a checkout.")
    if not MULTILINGUAL.is_dir():
        raise InputError(f"There is no {MULTILINGUAL}. Run `export-multilingual` first.")
    _write({path.stem: Archive.from_disk(path) for path in MULTILINGUAL.glob("*.npz")}, _LANGUAGES)


def _write(archives: dict[str, Archive], folder: Path) -> None:
    for name, archive in archives.items():
        archive.to_disk(folder / f"{name}.npz")
        print(f"{folder / name}.npz: {len(archive.data) / 1e6:.1f} MB")
