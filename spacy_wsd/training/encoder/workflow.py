"""From the `fast` model to the `accurate` one: fine-tuning, then export to int8."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import torch
from spacy.lang.en import English
from spacy.tokens import Doc
from transformers import AutoTokenizer

from spacy_wsd.arrays import principal_axes, quantized, unit
from spacy_wsd.corpus.gold import get_instances
from spacy_wsd.corpus.reading import read_corpus
from spacy_wsd.errors import InputError
from spacy_wsd.features.encoder.pretrained import build_encoder, model_folder
from spacy_wsd.features.encoder.runtime import Encoder
from spacy_wsd.features.resources import Resources
from spacy_wsd.inventory.entries import parse_entry
from spacy_wsd.models.all_words.encoder_scorer import EncoderScorer
from spacy_wsd.models.all_words.ranker import Ranker
from spacy_wsd.models.base import description
from spacy_wsd.tables import format_table, percent
from spacy_wsd.training.bundling import ACCURATE, trained_ranker
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.encoder import finetune
from spacy_wsd.training.encoder.batches import SPEC
from spacy_wsd.training.encoder.embeddings import embed_glosses
from spacy_wsd.training.encoder.network import Settings
from spacy_wsd.training.encoder.quantization import input_peaks, unquantized
from spacy_wsd.training.fast.workflow import CORPUS, FAST, TRAINING, compiled_index, prepare
from spacy_wsd.training.mixture import SignalTable, fit_mixture, fold_mixtures, named_mixture

_FOLDER = TRAINING / "encoder"
_CONFIG, _WRITTEN = "configs/encoder.cfg", Path("assets/examples")
_MOST_LOSS = 0.3  # Points of accuracy that quantization may cost.


def _docs(name: str) -> list[Doc]:
    return list(read_corpus(_WRITTEN if name == "written" else CORPUS / f"{name}.spacy", English()))


def _settings(encoder: str | None) -> tuple[Settings, finetune.Refinement, dict[str, Any]]:
    config = spacy.util.load_config(_CONFIG)
    first = {**config["finetune"], "encoder": encoder or config["finetune"]["encoder"]}
    return Settings(**first), finetune.Refinement(**config["refine"]), config["export"]


def finetune_encoder(encoder: str | None) -> None:
    prepare()
    settings, refinement, _ = _settings(encoder)
    finetune.Trainer(settings, Glosses(compiled_index()), _docs, _FOLDER).run(refinement)


@torch.no_grad()
def export_encoder(encoder: str | None) -> None:
    settings, refinement, options = _settings(encoder)
    fast = trained_ranker(FAST)
    glosses, known = Glosses(fast.index), fast.index.ambiguous_synsets
    network = finetune.load_network(settings, refinement, glosses, _FOLDER)
    senses = torch.cat([network.sense_vectors(part) for part in np.array_split(known, 16)])
    topics = _topics(glosses, settings.encoder)[known]
    axes = principal_axes(topics, options["topic_width"])
    exact = {"senses": senses.cpu().numpy(), "topics": unit(topics @ axes)}
    arrays = {
        **quantized("senses", exact["senses"], 31),
        **quantized("topics", exact["topics"], 11),
    }

    state = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    weights = {name.removeprefix("encoder."): value for name, value in state.items()}
    topic = [axes.T @ state[f"topic_of_{name}.weight"] for name in ("target", "scope")]
    biases = [state["context.bias"], axes.T @ state["topic_of_target.bias"], np.zeros_like(axes[0])]
    head = np.vstack([state["context.weight"], *topic]), np.concatenate(biases)
    widths = settings.width, axes.shape[1]
    tokenizer = AutoTokenizer.from_pretrained(settings.encoder)
    some = islice(read_corpus(CORPUS / "train.spacy", English()), 0, 400, 8)
    peaks = input_peaks(network.encoder, [tokenizer.encode(doc[:70].text) for doc in some])
    small = build_encoder(model_folder(settings.encoder), weights, head, widths, peaks)

    def assemble(model: Encoder, tables: dict[str, np.ndarray], mixture: Any = None) -> Ranker:
        resources = Resources({**fast.index.archives, "encoder": model})
        signals = [*fast.signal_names, "encoder", "encoder_topic", "document_encoder_topic"]
        meta = description(SPEC, resources) | named_mixture(signals, mixture)
        scorer = EncoderScorer.build(meta, tables)
        return Ranker.of({**fast.archives, "encoder": model, scorer.kind: scorer})

    tuning, share = [_docs("dev"), _docs("homonyms")], options["homonym_share"]
    ones = {f"{name}_scales": np.ones(len(known), np.float32) for name in exact}
    rankers = (
        assemble(unquantized(small, network.encoder, head), exact | ones),
        assemble(small, arrays),
    )
    full, samples = ([SignalTable.of(ranker, docs) for docs in tuning] for ranker in rankers)
    _measure(full, samples, [1 - share, share], tuning[1])
    mixture = fit_mixture(samples, [1 - share, share])

    nlp = spacy.load(FAST)
    classifier = nlp.replace_pipe(
        "sense_classifier", "sense_classifier", config={"model": "accurate"}
    )
    ranker = assemble(small, arrays, mixture)
    classifier.set_models({"all_words": ranker})  # type: ignore[attr-defined]
    nlp.to_disk(ACCURATE)
    print(f"Saved the pipeline to {ACCURATE}.")


def _topics(glosses: Glosses, teacher: str) -> np.ndarray:
    """What the teacher makes of each synset's definition and examples, and its relatives'."""
    everything = np.arange(glosses.size)
    illustrated = np.array([i for i in range(glosses.size) if glosses.example_text(i)])
    definitions = embed_glosses(glosses, glosses.topic_text, everything, teacher, _FOLDER)
    examples = embed_glosses(glosses, glosses.example_text, illustrated, teacher, _FOLDER)
    vectors = glosses.spread(unit(definitions + 0.6 * examples))
    return unit(vectors - vectors.mean(axis=0))


def _measure(
    full: Sequence[SignalTable],
    small: Sequence[SignalTable],
    shares: Sequence[float],
    homonyms: Sequence[Doc],
) -> None:
    """Print the accuracy in float and in int8, and refuse a model that loses too much."""
    mixtures = fold_mixtures(small, shares)
    exact, rounded = ([t.held_out_hits(mixtures) for t in tables] for tables in (full, small))
    written = {lemma for doc in _docs("written") for lemma in _lemmas(doc)}
    unwritten = np.array([written.isdisjoint(_lemmas(doc)) for doc in homonyms])[small[1].docs]
    rows = [
        [name, str(len(in_float)), percent(in_float.mean()), percent(in_int8.mean())]
        for name, in_float, in_int8 in (
            ("held-out SemCor", exact[0], rounded[0]),
            ("homonyms", exact[1], rounded[1]),
            ("homonyms with no written example", exact[1][unwritten], rounded[1][unwritten]),
        )
        if len(in_float)
    ]
    print("Accuracy on ambiguous words. Each document is scored by a mixture fitted to others.")
    print(format_table(["data", "targets", "float", "int8"], rows))
    loss = 100 * (np.concatenate(exact).mean() - np.concatenate(rounded).mean())
    if loss > _MOST_LOSS:
        raise InputError(
            f"int8 costs {loss:.2f} points, more than {_MOST_LOSS}. Nothing was saved."
        )


def _lemmas(doc: Doc) -> set[str]:
    return {parse_entry(instance.word).lemma for instance in get_instances(doc)}
