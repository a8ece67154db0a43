"""The steps that `project.yml` names. Run them in the project's folder."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument

from spacy_wsd.cli import main as spacy_wsd
from spacy_wsd.cli.running import CommandLine
from spacy_wsd.downloads import ensure
from spacy_wsd.errors import InputError

_PIPELINE, _ENCODING = "en_core_web_sm", "utf-8"

main = CommandLine("python -m spacy_wsd.training", __doc__)


def _run(command: str, *arguments: str, **options: str) -> int:
    """A command of `spacy-wsd`. In project.yml, an empty option is one that is not set."""
    if options["pipeline"] in ("", _PIPELINE):
        ensure(_PIPELINE)
    flags = [f"--{name}={value}" for name, value in options.items() if value]
    return spacy_wsd([command, *flags, "--", *arguments])


@main.command
def train(
    data: str = "",
    key: str = "",
    inventory: str = "",
    config: str = "",
    pipeline: str = _PIPELINE,
    encoding: str = _ENCODING,
) -> int:
    """Train on data, an inventory or both. With neither, train the all-words model `fast`."""
    options = {"key": key, "config": config, "pipeline": pipeline, "encoding": encoding}
    if data or inventory:
        extra = inventory if data else ""
        return _run("train", data or inventory, "training/model-best", inventory=extra, **options)
    defaults = {"pipeline": _PIPELINE, "encoding": _ENCODING}
    if unused := [name for name, value in options.items() if value not in ("", defaults.get(name))]:
        raise InputError(
            f"vars.{unused[0]} is for training on your own senses, so set vars.data or "
            "vars.inventory too. The all-words model takes its settings from configs/fast.cfg."
        )
    from spacy_wsd.training.fast.workflow import train_fast

    train_fast()
    return 0


@main.command
def finetune(encoder: str = "") -> None:
    """Fine-tune the encoder of the all-words model `accurate`."""
    from spacy_wsd.training.encoder.workflow import finetune_encoder

    finetune_encoder(encoder or None)


@main.command
def export(encoder: str = "") -> None:
    """Quantize and calibrate the fine-tuned encoder, and save it as `accurate`."""
    from spacy_wsd.training.encoder.workflow import export_encoder

    export_encoder(encoder or None)


@main.command
def multilingual(step: Literal["finetune", "export", "bundle"]) -> None:
    """Take a step in building the model and the lexicons of spacy-wsd-languages."""
    from spacy_wsd.training.bundling import bundle_languages
    from spacy_wsd.training.languages.workflow import export_multilingual, finetune_multilingual

    steps = {"finetune": finetune_multilingual, "export": export_multilingual}
    steps.get(step, bundle_languages)()


@main.command
def bundle() -> None:
    """Copy the trained weights into the package's source."""
    from spacy_wsd.training import bundling

    bundling.bundle()


@main.command
def package(model: Path = Path("training/model-best")) -> None:
    """Build a pipeline's wheel in packages/."""
    from spacy.cli.package import package as build

    build(
        model,
        Path("packages"),
        name="wsd",
        create_sdist=False,
        create_wheel=True,
        force=True,
        silent=False,
    )


@main.command
def cluster(
    data: str = "",
    target: str = "",
    config: str = "",
    pipeline: str = _PIPELINE,
    encoding: str = _ENCODING,
) -> int:
    """Discover senses, and write a report and the fitted pipeline."""
    if not data:
        raise InputError("There is no text to cluster. Name it with --vars.data.")
    options = {"target": target, "config": config, "pipeline": pipeline, "encoding": encoding}
    return _run(
        "cluster", data, report="training/clusters.html", save="training/clusters", **options
    )


@main.command
def unpack(archive: Path, place: Path, folder: Annotated[str, Argument()] = "") -> None:
    """Put a .gz file, or one folder of a repository's archive, in its place."""
    from spacy_wsd.training import unpacking

    unpacking.unpack(archive, place, folder)


if __name__ == "__main__":
    sys.exit(main())
