"""Stage 1: a small transformer gives each unit a probability of each tag, as in GECToR."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from gptad_lint.core.candidates import Scope
from gptad_lint.core.errors import LintError
from gptad_lint.core.rules import FAMILIES, ErrorFamily
from gptad_lint.detectors.repair.kinds import KEEP, TagSet
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.token_features import Featurizer, TokenFeatureConfig
from gptad_lint.model import weights
from gptad_lint.model.protocol import TAGGER_HEADS, Gpt2, TaggerNetwork
from gptad_lint.model.weights import TaggerShape, TaggerWeights

SYNTHETIC, REAL = range(len(TAGGER_HEADS))
FAINTEST = 0.004  # a lower probability of a tag counts as none, so training need not store it


class TaggerConfig(msgspec.Struct, frozen=True):
    """All that is needed to build a tagger. It is stored with the weights."""

    tags: tuple[str, ...]
    token_features: TokenFeatureConfig
    shape: TaggerShape


class TagProbabilities(NamedTuple):
    """Of one sentence."""

    table: np.ndarray  # (units, heads, tags)
    any_error: np.ndarray  # (units, heads, families)
    tags: TagSet

    @classmethod
    def from_table(cls, table: np.ndarray, tags: TagSet) -> "TagProbabilities":
        return cls(table, table @ tags.families, tags)

    @classmethod
    def of_no_errors(cls, units: int, tags: TagSet) -> "TagProbabilities":
        """For a fragment, which has no grammar for the tagger to judge."""
        keep = np.eye(1, len(tags.names), tags.index[KEEP], np.float32)
        return cls.from_table(np.broadcast_to(keep, (units, len(TAGGER_HEADS), len(tags.names))), tags)

    def of(self, tag: str, head: int) -> np.ndarray:
        return self.table[:, head, self.tags.index[tag]]

    def of_any_error(self, head: int, family: ErrorFamily) -> np.ndarray:
        return self.any_error[:, head, FAMILIES.index(family)]


class Tagger:
    def __init__(self, model: Gpt2, folder: Path, lexicon: Lexicon, shortlist: np.ndarray) -> None:
        file = folder / "tagger.safetensors"
        arrays, config = weights.read(file, TaggerConfig)
        rows, tags = len(arrays["token_features"]), len(arrays["real.bias"])
        if (rows, tags, len(shortlist)) != (
            config.token_features.table_rows,
            len(config.tags),
            config.token_features.common_tokens,
        ):
            raise LintError(f"{file} does not fit its own description or the shortlist; reinstall, or train again")
        self.model, self.weights = model, TaggerWeights(arrays, config.shape, folder / weights.TAGGER_GRAPH)
        self.tags = TagSet(config.tags)
        self.featurizer = Featurizer(config.token_features, model.tokenizer, lexicon, shortlist)

    @cached_property
    def network(self) -> TaggerNetwork:
        return self.model.tagger(self.weights)

    def predict(self, sentences: Sequence[tuple[TokenizedSentence, Scope]]) -> list[TagProbabilities]:
        rows = [
            self.featurizer.sentence(sentence.spaced_units(), scope == "terse")
            for sentence, scope in sentences
            if scope != "fragment"
        ]
        tables = iter(self.network(rows) if rows else ())
        return [
            TagProbabilities.of_no_errors(len(sentence.units), self.tags)
            if scope == "fragment"
            else TagProbabilities.from_table(next(tables), self.tags)
            for sentence, scope in sentences
        ]
