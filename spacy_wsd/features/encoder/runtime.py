"""A contextual encoder on ONNX Runtime: the one interface for all three jobs."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np

from spacy_wsd.arrays import Ragged, offsets, sizes
from spacy_wsd.features.specification import FeatureSpec
from spacy_wsd.storage.archive import Archive
from spacy_wsd.text.memo import Memo
from spacy_wsd.text.tokens import Tokens
from spacy_wsd.text.windows import topic_scope, windows
from spacy_wsd.threads import side_by_side

SHAPES = 12

T = TypeVar("T")


class Encoded(NamedTuple):
    """One row per target."""

    states: np.ndarray  # The mean state of the target's pieces.
    contexts: np.ndarray  # The same in the space of the sense vectors; empty without a head.
    topics: np.ndarray  # What the words around the target are about.


def shapes_of(tokens: Tokens, positions: np.ndarray | slice, turns: np.ndarray) -> np.ndarray:
    """What word pieces leave out: each word's capitals, whether a line break precedes it, and
    where sentences change. `turns` numbers each word's sentence in its window.
    """
    return tokens.capitals[positions] + 3 * tokens.follows_space[positions] + 6 * (turns % 2)


def load_tokenizer(definition: str) -> Any:
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_str(definition)
    # Version 1 has to compile first. Version 0 is still what `transformers` installs.
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


class Encoder(Archive):
    """`meta["heads"]` has the widths of the sense head and of the topic head, which only
    format 1's bundled encoder had. With `meta["shapes"]`, it reads `shapes_of` the words too.
    """

    kind = "encoder"

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        # The session owns no threads, so it survives a fork. Windows run side by side instead.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        graph = self.array("graph").tobytes()
        session = onnxruntime.InferenceSession(
            graph, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        session._model_bytes = None  # A copy of the weights, kept only to change providers.
        return session

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self.array("tokenizer").tobytes().decode())

    def can_read(self, word: str) -> bool:
        return self.meta["unknown"] not in self._tokenizer.encode(word).ids

    @cached_property
    def _pieces(self) -> Callable[[Tokens, int], list[list[int]]]:
        # Making the session holds several copies of the weights, so the tokenizer comes after it.
        _, tokenizer = self._session, self._tokenizer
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
        sense_width, topic_width = self.meta["heads"]

        def pool(outputs: list[np.ndarray], base: int, targets: range) -> Encoded:
            states, width = np.hstack(outputs), outputs[0].shape[-1]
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
                    (around * (1 - own), states[:, -topic_width:] if topic_width else outputs[0]),
                )
            )
            word, context, topic = np.split(mean, [width, width + sense_width], axis=1)
            return Encoded(word, context, scope + topic if topic_width else scope)

        results = self._read(tokens, words, starts, heads, spec.window, threads, pool)
        return Encoded(*map(np.concatenate, zip(*results, strict=True)))

    def contexts(
        self, tokens: Tokens, positions: np.ndarray, spec: FeatureSpec, threads: int | None
    ) -> np.ndarray:
        """The `contexts` alone, of single words in the order of the text."""
        words = self._pieces(tokens, spec.word_pieces)
        starts = offsets(list(map(len, words)))
        bounds = np.stack([starts[positions], starts[positions + 1]], axis=1)

        def pool(outputs: list[np.ndarray], base: int, rows: range) -> np.ndarray:
            own = bounds[rows.start : rows.stop].ravel() - base
            return np.add.reduceat(outputs[1], own)[::2]

        sums = self._read(tokens, words, starts, positions, spec.window, threads, pool)
        return np.concatenate(sums) / np.diff(bounds).astype(np.float32)

    def _read(
        self,
        tokens: Tokens,
        words: list[list[int]],
        starts: np.ndarray,
        heads: np.ndarray,
        size: int,
        threads: int | None,
        pool: Callable[[list[np.ndarray], int, range], T],
    ) -> list[T]:
        """`pool` gets a window's outputs, their first row's place, and its share of `heads`."""
        session, (first, last) = self._session, self.meta["brackets"]
        pieces = np.fromiter(chain.from_iterable(words), np.int64)
        lengths = sizes(starts)

        def read(window: range, rows: range) -> T:
            low, own = starts[window.start], slice(window.start, window.stop)
            ids = np.concatenate([[first], pieces[low : starts[window.stop]], [last]])
            given = {"pieces": ids[None]}
            if self.meta.get("shapes"):
                turns = tokens.sentence_ids[own] - tokens.sentence_ids[window.start]
                shapes = shapes_of(tokens, own, turns).repeat(lengths[own])
                given["shapes"] = np.concatenate([[0], shapes, [0]])[None]
            return pool([output[0] for output in session.run(None, given)], low - 1, rows)

        everything = list(windows(tokens, starts, size))
        bounds = np.searchsorted(heads, [0, *(window.stop for window in everything)]).tolist()
        shares = map(range, bounds, bounds[1:])
        jobs = [job for job in zip(everything, shares, strict=True) if job[1]]
        return side_by_side(lambda job: read(*job), jobs, threads)
