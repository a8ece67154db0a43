"""What `accurate` adds: a sense vector and a topic vector per synset, for the encoder."""

import numpy as np

from spacy_wsd.arrays import Ragged, unit
from spacy_wsd.features.extractor import Extractor
from spacy_wsd.models.all_words.scorer import Scorer
from spacy_wsd.targets.batch import Targets
from spacy_wsd.text.tokens import Tokens


class EncoderScorer(Scorer):
    kind = "accurate"

    def signals(
        self,
        extractor: Extractor,
        tokens: Tokens,
        targets: Targets,
        senses: Ragged,
        rows: Ragged,
        threads: int | None,
    ) -> dict[str, np.ndarray]:
        encoded = extractor.resources.encoder.encode(tokens, targets.parts, extractor.spec, threads)
        return {
            "encoder": self.products("senses", rows, encoded.contexts[None])[0],
            "encoder_topic": self.products("topics", rows, unit(encoded.topics)[None])[0],
        }
