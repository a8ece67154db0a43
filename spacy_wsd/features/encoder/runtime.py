"""A contextual encoder on ONNX Runtime: the one interface for all three jobs."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import chain
from multiprocessing import parent_process
from typing import Any, NamedTuple

import numpy as np

from spacy_wsd.arrays import Ragged, offsets
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.storage.archive import Archive
from spacy_wsd.text.memo import Memo
from spacy_wsd.text.tokens import Tokens
from spacy_wsd.text.windows import topic_scope, windows

_MOST_THREADS = 8


class Encoded(NamedTuple):
    """One row per target."""

    states: np.ndarray  # The mean state of the target's pieces.
    contexts: np.ndarray  # The same in the space of the sense vectors; empty without a head.
    topics: np.ndarray  # What the words around the target are about.


def default_threads() -> int:
    """The cores that this process may use. A worker process takes one: its peers have the rest."""
    if parent_process() is not None:
        return 1
    from joblib import cpu_count  # It heeds the affinity mask and a container's quota.

    return int(min(cpu_count(), _MOST_THREADS))


def load_tokenizer(definition: str) -> Any:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_str(definition)
    # Version 1 has to compile first. Version 0 is still what `transformers` installs.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


class Encoder(Archive):
    """`meta["heads"]` has the widths of the sense head and the topic head, where there are any."""

    kind = "encoder"

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        # The session owns no threads, so it survives a fork. Windows run side by side instead.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        graph = self.array("graph").tobytes()
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    @cached_property
    def _pieces(self) -> Callable[[Tokens, int], list[list[int]]]:
        tokenizer = load_tokenizer(self.array("tokenizer").tobytes().decode())
        memos: dict[int, Memo[list[int]]] = defaultdict(Memo)
        unknown = [self.meta["unknown"]]

        def split(word: str, most: int) -> list[int]:
            word = word[:100].encode(errors="replace").decode()
            return list(tokenizer.encode(word, add_special_tokens=False).ids[:most]) or unknown

        return lambda tokens, most: memos[most].each(
            tokens.orth, lambda i: split(tokens.text(i), most)
        )

    def encode(
        self, tokens: Tokens, parts: Ragged, spec: FeatureSpec, threads: int | None
    ) -> Encoded:
        """Encode targets, which are in the order of the text. Only their windows are read."""
        words, heads = self._pieces(tokens, spec.word_pieces), parts.firsts
        starts = offsets(list(map(len, words)))
        scopes = np.stack(topic_scope(tokens, starts, heads, spec.topic_reach), axis=1)
        session, (first, last) = self._session, self.meta["brackets"]
        sense_width, topic_width = self.meta["heads"]

        def read(window: range, targets: range) -> Encoded:
            ids = [first, *chain.from_iterable(words[window.start : window.stop]), last]
            outputs = session.run(None, {"pieces": np.array([ids], np.int64)})
            states = np.hstack([output[0, 1:-1] for output in outputs])
            width, base = outputs[0].shape[-1], starts[window.start]
            own = np.zeros((len(targets), len(states)), np.float32)
            around = own.copy()
            for row, target in enumerate(targets):
                around[row, scopes[target, 0] - base : scopes[target, 1] - base] = 1
                for i in parts.row(target):
                    own[row, starts[i] - base : starts[i + 1] - base] = 1
            # Row by row: a matrix product's rounding would depend on the other targets.
            mean, scope = (
                np.einsum("ij,jk->ik", mask, columns) / np.maximum(mask.sum(1, keepdims=True), 1)
                for mask, columns in (
                    (own, states[:, : width + sense_width + topic_width]),
                    (around * (1 - own), states[:, -(topic_width or width) :]),
                )
            )
            word, context, topic = np.split(mean, [width, width + sense_width], axis=1)
            return Encoded(word, context, scope + topic if topic_width else scope)

        everything = list(windows(tokens, starts, spec.window))
        bounds = np.searchsorted(heads, [0, *(window.stop for window in everything)]).tolist()
        shares = map(range, bounds, bounds[1:])
        jobs = [job for job in zip(everything, shares, strict=True) if job[1]]
        workers = min(threads or default_threads(), len(jobs))
        if workers > 1:
            with ThreadPoolExecutor(workers) as pool:
                results = list(pool.map(lambda job: read(*job), jobs))
        else:
            results = [read(*job) for job in jobs]
        return Encoded(*map(np.concatenate, zip(*results, strict=True)))
