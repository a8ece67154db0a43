"""Loads, configures and saves the pipelines that the commands work with."""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_wsd.errors import InputError
from spacy_wsd.project import PROJECT

DEFAULT_PIPELINE = "en_core_web_sm"


def labelling_pipeline() -> str:
    """The bundled models need no tagger, so a first try needs no download."""
    if spacy.util.is_package(DEFAULT_PIPELINE):
        return DEFAULT_PIPELINE
    print(
        f"Reading without a tagger. `spacy-wsd download {DEFAULT_PIPELINE}` makes answers better.",
        file=sys.stderr,
    )
    return "blank:en"


def load_pipeline(name: str | None) -> Language:
    name = name or DEFAULT_PIPELINE
    try:
        return spacy.load(name)
    except InputError:
        raise
    except (OSError, ImportError, ValueError) as error:
        if name.startswith("blank:") or Path(name).exists() or spacy.util.is_package(name):
            raise InputError(f"Cannot load the pipeline {name}: {error}") from error
        raise InputError(
            f"There is no pipeline {name!r}. Run `spacy-wsd download {name}`, or name a folder "
            "or blank:xx with --pipeline."
        ) from error


def pipe_named(nlp: Language, factory: str) -> str | None:
    """The last component of this kind."""
    names = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == factory]
    return names[-1] if names else None


def with_component(
    nlp: Language, factory: str, options: dict[str, Any], config: str | None = None
) -> Any:
    """The pipeline's own component, with what it has learned and these options, or a new one.

    `options` override those of `config`. In both, None sets nothing.
    """
    layers = read_config(config, factory), options
    options = {key: value for layer in layers for key, value in layer.items() if value is not None}
    name = pipe_named(nlp, factory)
    try:
        if name is None:
            return nlp.add_pipe(factory, config=options)
        if not options:
            return nlp.get_pipe(name)
        models = dict(nlp.get_pipe(name).models)  # type: ignore[attr-defined]
        if options.keys() & {"model", "wordnet"}:
            models.pop("all_words", None)
        own = {key: value for key, value in nlp.get_pipe_config(name).items() if key != "factory"}
        component = nlp.replace_pipe(name, factory, config=own | options)
    except (ValueError, TypeError) as error:  # Also what spaCy makes of a misspelt option.
        raise InputError(str(error).strip()) from error
    component.set_models(models)  # type: ignore[attr-defined]
    return component


def read_config(name: str | None, factory: str) -> dict[str, Any]:
    """A component's options from a config file, or from a shipped config by its name."""
    if name is None:
        return {}
    path = Path(name) if Path(name).is_file() else PROJECT / "configs" / f"{name}.cfg"
    if not path.is_file():
        raise InputError(
            f"There is no config {name!r}. Give a path, or ohara, collocations, lupsa or counts."
        )
    try:
        text = path.read_text("utf-8-sig")
        text = text if "[components]" in text else f"[components]\n{text}"
        config = spacy.util.load_config_from_str(text, interpolate=True)
    except Exception as error:  # From configparser, confection or the decoder.
        raise InputError(f"{path}: cannot read this config. {str(error).strip()}") from error
    for section, options in config.get("components", {}).items():
        if options.get("factory", section) == factory:
            return {key: value for key, value in options.items() if key != "factory"}
    raise InputError(f"{path} has no [components.{factory}] section. It is for another command.")


def check_destination(folder: Path) -> None:
    """Only an earlier pipeline is ever replaced."""
    occupied = folder.is_file() or (folder.is_dir() and any(folder.iterdir()))
    if occupied and not all((folder / name).is_file() for name in ("config.cfg", "meta.json")):
        raise InputError(f"{folder} exists and is not a saved pipeline. Choose another folder.")


def save_pipeline(nlp: Language, folder: Path) -> None:
    """Write the pipeline aside first, then move its parts in. Other files in `folder` stay."""
    check_destination(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new = Path(scratch, "new")
        nlp.to_disk(new)
        if not folder.exists():
            new.rename(folder)
            return
        parts, earlier = list(new.iterdir()), folder / "config.cfg"
        names = spacy.util.load_config(earlier)["nlp"]["pipeline"] if earlier.exists() else []
        olds = [old for old in folder.iterdir() if old.name in names or new / old.name in parts]
        moves = [(old, Path(scratch, f"old-{old.name}")) for old in olds]
        moves += [(part, folder / part.name) for part in parts]
        with ExitStack() as undo:
            for source, place in moves:
                source.rename(place)
                undo.callback(place.rename, source)
            undo.pop_all()
