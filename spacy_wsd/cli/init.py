"""`spacy-wsd init`."""

import shutil
from pathlib import Path

from spacy_wsd.errors import InputError
from spacy_wsd.project import PROJECT, project_files


def run(folder: Path) -> None:
    copies = {folder / source.relative_to(PROJECT): source for source in project_files()}
    for copy, source in copies.items():
        if copy.exists() and copy.read_bytes() != source.read_bytes():
            raise InputError(
                f"{copy} exists with other content. Move it, or choose another folder."
            )
    for copy, source in copies.items():
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
    print(f"Wrote the project. Train with: spacy project run train {folder}")
