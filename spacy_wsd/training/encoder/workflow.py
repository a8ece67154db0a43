"""From the `fast` model to the `accurate` one: fine-tuning, then export to int8."""

from collections.abc import Sequence
from functools import partial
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
from spacy_wsd.training.bundling import ACCURATE, trained_ranker
from spacy_wsd.training.data.glosses import Glosses
from spacy_wsd.training.encoder import finetune
from spacy_wsd.training.encoder.batches import SPEC
from spacy_wsd.training.encoder.embeddings import embed_glosses
from spacy_wsd.training.encoder.network import Settings
from spacy_wsd.training.fast.workflow import CORPUS, FAST, TRAINING, compiled_index, prepare
from spacy_wsd.training.mixture import SignalTable, fit_mixture, named_mixture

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
    peaks = _peaks(network.encoder, settings.encoder)
    small = build_encoder(model_folder(settings.encoder), weights, head, widths, peaks)

    def assemble(model: Encoder, tables: dict[str, np.ndarray], mixture: Any = None) -> Ranker:
        resources = Resources({**fast.index.archives, "encoder": model})
        signals = [*fast.signal_names, "encoder", "encoder_topic", "document_encoder_topic"]
        meta = description(SPEC, resources) | named_mixture(signals, mixture)
        scorer = EncoderScorer.build(meta, tables)
        return Ranker.of({**fast.archives, "encoder": model, scorer.kind: scorer})

    tuning, share = [_docs("dev"), _docs("homonyms")], options["homonym_share"]
    samples = [SignalTable.of(assemble(small, arrays), docs) for docs in tuning]
    mixture = fit_mixture(samples, [1 - share, share])

    full = Encoder.build({**small.meta, "float": True}, small.arrays())
    vars(full)["_session"] = _FloatSession(network.encoder, head)
    ones = {f"{name}_scales": np.ones(len(known), np.float32) for name in exact}
    _check_loss(samples, [SignalTable.of(assemble(full, exact | ones), d) for d in tuning], mixture)

    written = {
        parse_entry(instance.word).lemma
        for doc in _docs("written")
        for instance in get_instances(doc)
    }
    unseen = [
        doc for doc in tuning[1] if parse_entry(get_instances(doc)[0].word).lemma not in written
    ]
    score = SignalTable.of(assemble(small, arrays), unseen).accuracy(mixture)
    print(f"int8: {score:.2f} on the {len(unseen)} homonyms whose word has no written example")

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


def _peaks(encoder: Any, name: str) -> dict[str, np.ndarray]:
    """The largest input to each channel of the feed-forward layers, on some training text."""
    peaks: dict[str, np.ndarray] = {}

    def note(layer: str, _: Any, inputs: tuple[torch.Tensor]) -> None:
        peaks[layer] = np.maximum(peaks.get(layer, 0), inputs[0][0].abs().amax(0).cpu().numpy())

    hooks = [
        module.register_forward_pre_hook(partial(note, layer))
        for layer, module in encoder.named_modules()
        if layer.endswith(".dense") and "attention" not in layer
    ]
    tokenizer = AutoTokenizer.from_pretrained(name)
    for doc in islice(read_corpus(CORPUS / "train.spacy", English()), 0, 400, 8):
        encoder(tokenizer(doc[:70].text, return_tensors="pt")["input_ids"].to(encoder.device))
    for hook in hooks:
        hook.remove()
    return peaks


class _FloatSession:
    """Stands in for ONNX Runtime's session, with the encoder as it was trained."""

    def __init__(self, encoder: Any, head: tuple[np.ndarray, np.ndarray]) -> None:
        self.encoder, self.head = encoder, head

    @torch.no_grad()
    def run(self, _: None, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        pieces = torch.as_tensor(inputs["pieces"], device=self.encoder.device)
        states = self.encoder(pieces).last_hidden_state.cpu().numpy()
        return [states, states @ self.head[0].T + self.head[1]]


def _check_loss(
    small: Sequence[SignalTable], full: Sequence[SignalTable], mixture: np.ndarray
) -> None:
    scores = np.array([[sample.accuracy(mixture) for sample in both] for both in (full, small)])
    for name, (dev, homonyms) in zip(("float", "int8"), scores, strict=True):
        print(f"{name}: held-out SemCor {dev:.2f}, homonyms {homonyms:.2f}")
    loss = np.average(scores[0] - scores[1], weights=[len(sample.starts) for sample in small])
    if loss > _MOST_LOSS:
        raise InputError(
            f"int8 costs {loss:.2f} points, more than {_MOST_LOSS}. Nothing was saved."
        )
