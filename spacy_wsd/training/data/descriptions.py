"""A sense on one line, as a labeller reads it."""

from spacy_wsd.inventory import wordnet
from spacy_wsd.inventory.lemmas import LemmaIndex

_LONGEST_DEFINITION, _LONGEST_EXAMPLE = 170, 80


def describe_sense(index: LemmaIndex, sense: int, examples: int) -> str:
    """Its synonyms or else its hypernym, its definition, and examples that have the word."""
    graph, synset = index.graph, index.sense_synsets.item(sense)
    lemma = index.sense_lemma(sense).replace("_", " ")
    english = index if index.lang == "en" else LemmaIndex.bundled()
    others = [word for word in english.synonyms(synset) if word != lemma][:3]
    above = [f"<{english.synonyms(parent)[0]}" for parent in graph.hypernyms.row(synset)]
    line = f"({', '.join(others or above[:1])}) " if others or above else ""
    line += wordnet.definition(graph, synset)[:_LONGEST_DEFINITION]
    if graph.is_added(synset):
        return line
    quoted = wordnet.synset_object(graph, synset).examples()
    quoted = sorted(quoted, key=lambda text: lemma[:4] not in text.lower())[:examples]
    return line + "".join(f' "{text[:_LONGEST_EXAMPLE]}"' for text in quoted)
