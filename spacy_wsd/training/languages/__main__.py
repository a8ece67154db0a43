"""Makes batches of work on other languages, and collects their answers.

Run it in the project's folder. `python -m spacy_wsd.training.data check` checks a batch.
"""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument

from spacy_wsd.cli.running import CommandLine
from spacy_wsd.lexicons.installed import BUNDLED_LANGUAGES
from spacy_wsd.targets.finders import finder_for
from spacy_wsd.training.data import sheets, writing
from spacy_wsd.training.data.extended import full_inventory
from spacy_wsd.training.data.labels import read_labels
from spacy_wsd.training.data.lessons import LABELS, NATIVE, TRANSLATIONS
from spacy_wsd.training.data.pages import BATCHES, announce
from spacy_wsd.training.data.pool import Pool
from spacy_wsd.training.data.texts import ASSETS, read_texts
from spacy_wsd.training.languages import collecting, gaps, lexicons, reviewing, translating
from spacy_wsd.training.languages.projection import ASKED, Translated, tagger_of

Name = Annotated[str, Argument(help="a name for this round, which its batches are called after")]
Lang = Annotated[str, Argument(help="spaCy's code for the language")]

_AGAIN = 3  # Uses of a sense that a reviewed entry lacks, for which it is reviewed again.

main = CommandLine("python -m spacy_wsd.training.languages", __doc__)


@main.command
def translate(name: Name, count: int = 30_000) -> None:
    """Make batches of labelled English passages to translate, with about this many labels."""
    announce(translating.write_translation_batches(count, ASSETS, BATCHES, name), name)


@main.command
def review(
    name: Name,
    lang: Lang,
    glossary: Annotated[Path | None, Argument(help="lines such as `banco.n bank,bench`")] = None,
) -> None:
    """Make batches of a glossary's entries, and of those that lack a sense of the translations."""
    english = full_inventory()
    present = lexicons.published_entries(lang, english, ASSETS)
    reviews = lexicons.read_reviews(lang, english, ASSETS)
    present |= {entry: set().union(*review.groups) for entry, review in reviews.items()}
    glosses = reviewing.read_glossary(glossary) if glossary else {}
    offered = reviewing.glossed_synsets(glosses, english, ASSETS)
    for entry, uses in Translated(lang, english, ASSETS).synsets().items():
        lacked = (count for synset, count in uses.items() if synset not in present.get(entry, ()))
        has_gap = max(lacked, default=0) >= (_AGAIN if entry in reviews else 1)
        if entry in offered or has_gap and lang in BUNDLED_LANGUAGES:
            offered.setdefault(entry, []).extend(uses)
    announce(reviewing.write_review_batches(english, present, offered, BATCHES, name), name)


@main.command
def ask(name: Name, lang: Lang, corpus: Literal["dev", "written"] = "dev") -> None:
    """Make batches of the words that have no label yet. `written` is the text to train on."""
    english, folder = full_inventory(), ASSETS / "languages"
    if corpus == "dev" or lang in BUNDLED_LANGUAGES:
        index = lexicons.users_lexicon(lang, english, ASSETS)
    else:  # Training must not depend on a wordnet that may not be bundled.
        index = Translated(lang, english, ASSETS).lexicon()
    pool = Pool(finder_for(index), read_texts(corpus, folder / lang).values(), tagger_of(lang).pipe)
    labels = read_labels(corpus, folder / lang) + read_labels(ASKED, folder / lang)
    done = {(text, start + i) for text, start, word, *_ in labels for i in range(len(word))}
    questions = (pool.question(i) for place, i in pool.positions.items() if place not in done)
    announce(sheets.write_batches(index, questions, BATCHES, name), name)


@main.command
def examples(name: Name, lang: Lang) -> None:
    """Make batches of the meanings that have few labels, to write sentences for."""
    words = Translated(lang, full_inventory(), ASSETS).words(LABELS, TRANSLATIONS, NATIVE)
    wanted = gaps.seldom_meant(words)
    announce(writing.write_example_batches(words.inventory, wanted, BATCHES, name), name)


@main.command
def collect(lang: Lang, batches: list[Path]) -> None:
    """Add the answers of complete batches to the language's assets."""
    collecting.collect(lang, batches, ASSETS)


if __name__ == "__main__":
    sys.exit(main())
