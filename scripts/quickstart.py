"""Sets up `.venv` here, then labels a sample text (`demo`) or runs the tests (`test`)."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SAMPLE = """\
She paid the cheque into the bank.

We moored the boat by the bank of the river.

A bat flew out of the cave, so please turn the light off.
"""
# The extra to install and the data to fetch.
NEEDS = {
    "demo": ("wordnet", ["en_core_web_sm", "wordnet"]),
    "test": (
        "dev",
        "en_core_web_sm en_core_web_md es_core_news_md wordnet omw semcor sentiwordnet".split(),
    ),
}


def python(*arguments: str, text: str | None = None) -> None:
    done = subprocess.run([PYTHON, "-m", *arguments], cwd=ROOT, input=text, text=True)
    if done.returncode:
        sys.exit(done.returncode)


def set_up(extra: str, data: list[str]) -> None:
    stamp, wanted = HOME / f"installed-{extra}", (ROOT / "pyproject.toml").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print(f"Installing into {HOME}. The first time takes a few minutes.", file=sys.stderr)
        if not PYTHON.exists():
            venv.create(HOME, with_pip=True)
        python("pip", "install", "--quiet", "--editable", f".[{extra}]")
        stamp.write_bytes(wanted)
    python("spacy_wsd", "download", *data)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in NEEDS:
        sys.exit(f"usage: python3 {sys.argv[0]} demo | test [pytest options]")
    set_up(*NEEDS[sys.argv[1]])
    if sys.argv[1] == "demo":
        python("spacy_wsd", "annotate", text=SAMPLE)
    else:
        python("pytest", *sys.argv[2:])


if __name__ == "__main__":
    main()
