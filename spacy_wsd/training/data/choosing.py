"""Which words are worth a label.

Training costs by the sentence, so outside text is taken in sentences that are dense with words
that still need labels.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

from spacy_wsd.training.data.pool import Pool

_MOST_OF_A_WORD, _MOST_OF_A_PLAIN_WORD = 320, 4  # In text that is labelled throughout.
_FEWEST = 2
_LENGTHS = range(5, 51)  # Of a sentence, in tokens.
_DENSITIES = (0.42, 0.36, 0.3, 0.25, 0.2, 0.15, 0.1, 0.05, 0.0)


def throughout(pool: Pool, positions: Iterable[int], seed: int) -> list[int]:
    """All of these words, up to a cap for each. One with a single reading has a low cap."""
    by_word: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for position in positions:
        is_plain = len(pool.senses(position)) == 1 and pool.tokens.text(position).islower()
        by_word[pool.topics[position], is_plain].append(position)
    rng, chosen = random.Random(seed), []
    for (_, is_plain), own in by_word.items():
        most = _MOST_OF_A_PLAIN_WORD if is_plain else _MOST_OF_A_WORD
        chosen += rng.sample(own, min(len(own), most))
    return sorted(chosen)


def quotas(pool: Pool, total: int) -> dict[str, float]:
    """Shares of `total` labels: more for a common word, and more for one with many senses."""
    counts = Counter(pool.topics.values())
    examples = {topic: position for position, topic in pool.topics.items()}
    senses = np.array([len(pool.senses(examples[topic])) for topic in counts])
    present = np.array(list(counts.values()))
    weights, scale = present**0.6 * (senses - 0.95) ** 0.4, 1.0
    for _ in range(
        20
    ):  # No word can give more than it has, and a lone label is not worth its page.
        shares = np.minimum(weights * scale, present).round() * (weights * scale >= _FEWEST)
        scale *= (total / max(shares.sum(), 1)) ** 0.7
    return dict(zip(counts, shares, strict=True))


def dense_sentences(
    pool: Pool,
    sentences: Sequence[list[int]],
    needs: Mapping[str, float],
    seed: int,
    kinds: Mapping[int, Hashable] | None = None,
) -> list[int]:
    """Words that meet each topic's need, from as little text as possible.

    `kinds` sorts some positions by a likely sense, and no kind then gets over half of a need.
    """
    left, taken, kinds = Counter(needs), Counter[Hashable](), kinds or {}

    def wanted(position: int) -> bool:
        topic = pool.topics[position]
        has_room = position not in kinds or 2 * taken[kinds[position]] <= needs.get(topic, 0)
        return left[topic] > 0 and has_room

    sizes = np.diff(pool.tokens.sentence_starts)[pool.tokens.sentence_ids]
    waiting = [sentence for sentence in sentences if sizes[sentence[0]] in _LENGTHS]
    random.Random(seed).shuffle(waiting)
    chosen = []
    for density in _DENSITIES:
        passed = []
        for sentence in waiting:
            words = list(filter(wanted, sentence))
            if len(words) > density * sizes[sentence[0]]:
                chosen += words
                left.subtract(pool.topics[position] for position in words)
                taken.update(kinds[position] for position in words if position in kinds)
            elif words:
                passed.append(sentence)
        waiting = passed
    return sorted(chosen)
