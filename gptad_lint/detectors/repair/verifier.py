"""The verifier: a tuned encoder that gives the tagger's tags, knows far more English, and takes far longer."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from tokenizers import Tokenizer

from gptad_lint.core.text import for_model
from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.tagger import TagProbabilities
from gptad_lint.model import weights
from gptad_lint.model.protocol import Encoded, Encoder

ADAPTERS = "verifier.safetensors"


class VerifierConfig(msgspec.Struct, frozen=True):
    tags: tuple[str, ...]


def encode(sentence: TokenizedSentence, tokenizer: Tokenizer) -> Encoded:
    encoding = tokenizer.encode(for_model(sentence.text))
    ends = [end for _, end in encoding.offsets[:-1]]  # the last token only closes the sentence
    return Encoded(encoding.ids, np.searchsorted(ends, [unit.start for unit in sentence.units], "right"))


class Verifier:
    def __init__(self, encoder: Encoder, folder: Path) -> None:
        arrays, config = weights.read(folder / ADAPTERS, VerifierConfig)
        self.tokenizer, self.network, self.tags = encoder.tokenizer, encoder.tagger(arrays), TagSet(config.tags)

    def predict(self, sentences: Sequence[TokenizedSentence]) -> list[TagProbabilities]:
        tables = self.network([encode(sentence, self.tokenizer) for sentence in sentences])
        return [TagProbabilities.from_table(table, self.tags) for table in tables]
