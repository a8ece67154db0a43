"""The steps that `project.yml` names. Run them in the project's folder."""

import sys
from argparse import ArgumentParser

from spacy_wsd.cli import main as command_line
from spacy_wsd.cli import reporting_errors
from spacy_wsd.downloads import ensure


def main() -> int:
    parser = ArgumentParser(prog="python -m spacy_wsd.training", description=__doc__)
    parser.add_argument("step", choices=["train", "finetune", "export", "bundle"])
    for option in ("data", "key", "inventory", "config", "pipeline", "encoder"):
        parser.add_argument(f"--{option}", default="")
    options = {name: value for name, value in vars(parser.parse_args()).items() if value}
    step = options.pop("step")
    if step == "train" and "data" in options:
        if options.get("pipeline") == "en_core_web_sm":
            ensure("en_core_web_sm")
        data = options.pop("data")
        flags = [f"--{name}={value}" for name, value in options.items()]
        return command_line(["train", *flags, "--", data, "training/model-best"])
    if step == "train":
        from spacy_wsd.training.fast.workflow import train_fast

        train_fast()
    elif step == "bundle":
        from spacy_wsd.training.bundling import bundle

        bundle()
    else:
        from spacy_wsd.training.encoder import workflow

        getattr(workflow, f"{step}_encoder")(options.get("encoder"))
    return 0


if __name__ == "__main__":
    sys.exit(reporting_errors(main))
