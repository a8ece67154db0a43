"""From a stream of text to the clusters of its words."""

import sys
import warnings
from collections.abc import Collection, Iterable
from dataclasses import asdict, replace

from spacy.tokens import Doc
from tqdm import tqdm

from spacy_wsd.errors import InputError
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.features.resources import Resources, has_encoder
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.inventory.entries import PARTS_OF_SPEECH
from spacy_wsd.models.induction.assigner import ClusterAssigner
from spacy_wsd.models.induction.discovery import SIGNATURE_REACH, Discovery, discover
from spacy_wsd.models.induction.gathering import Wanted, gather
from spacy_wsd.models.induction.sampling import ContextSample
from spacy_wsd.models.induction.settings import ClusterSettings

# The length of each kind of vector within a context's, chosen on Senseval-3's training data.
_LENGTHS = {"counts": 0.5, "near": 0.6, "sentence": 0.5, "wide": 0.7, "neighbours": 0.8}
_LENGTHS |= {"states": 1.0, "contexts": 0.4, "topics": 0.5, "senses": 0.45, "groups": 0.65}
_NEVER = "The text never has {}. Check the spelling, and list any other forms."


def choose_features(
    settings: ClusterSettings, lang: str, encoder: str | None, stop_words: Collection[str]
) -> Extractor:
    """`stop_words` are the language's own."""
    wanted = settings.features or (["encoder"] if encoder or has_encoder(lang) else ["unigrams"])
    resources = Resources.gather(wanted, lang, encoder)
    names = resources.usable(wanted, lang)
    if not names:
        raise InputError(
            f"The features {settings.features} do not exist for {lang!r}. Add 'unigrams', or "
            "name an `encoder`."
        )
    spec = FeatureSpec(
        names,
        lang,
        _LENGTHS,
        scope=settings.scope,
        longer_than=settings.longer_than,
        stop_words=sorted(stop_words if settings.stop_words is True else settings.stop_words or ()),
    )
    return Extractor(spec, resources)


def train(
    extractor: Extractor,
    settings: ClusterSettings,
    docs: Iterable[Doc],
    wanted: Wanted,
    *,
    background: Iterable[Doc] | None,
    stop_words: Collection[str],
    threads: int | None,
    save_examples: bool,
) -> tuple[ClusterAssigner, list[Discovery]]:
    """`stop_words` never describe a cluster."""
    spec = extractor.spec
    settings = replace(settings, features=spec.names)
    samples, missing = gather(docs, wanted, spec, settings, settings.sample)
    if missing and not samples:
        raise InputError(_NEVER.format(missing))
    if not samples:
        raise InputError(
            f"No content word occurs {settings.min_count} times. Name the targets, or lower "
            "`min_count`."
        )
    if missing:
        warnings.warn(_NEVER.format(missing), stacklevel=3)
    others: dict[str, ContextSample] = {}
    if background is not None:
        found_forms = {sample.name: sample.written_forms() for sample in samples.values()}
        others, absent = gather(background, found_forms, spec, settings, sys.maxsize)
        if absent:
            warnings.warn(
                f"The background never has {absent}, so the features of each are chosen in the "
                "text itself. Add a background that has them, or list any other forms.",
                stacklevel=3,
            )

    words, arrays, results, dull = {}, [], [], {*stop_words, *spec.stop_words}
    for key in tqdm(sorted(samples), "Clustering", unit=" words", delay=3, disable=None):
        keys = [key] if key in others else [f"{key}.{pos}" for pos in PARTS_OF_SPEECH]
        source = [context for own in keys if own in others for context in others[own].contexts]
        model, found = discover(extractor, settings, samples[key], source, dull, threads)
        if found.featureless.all() and found.count > 1:
            warnings.warn(
                f"The filters leave no features for {found.word!r}, so it has one cluster. "
                "Lower `min_frequency`, `longer_than` or `min_score`, or give more text.",
                stacklevel=3,
            )
        clusters = [c if save_examples else c._replace(examples=[]) for c in found.clusters]
        words[key] = {
            "name": found.word,
            **samples[key].matching,
            "forms": sorted(samples[key].forms),
            "clusters": [cluster._asdict() for cluster in clusters],
        }
        arrays.append(model.arrays())
        results.append(found)
    meta = {"settings": asdict(settings), "signature_reach": SIGNATURE_REACH}
    return ClusterAssigner.build(extractor, meta, words, arrays), results
