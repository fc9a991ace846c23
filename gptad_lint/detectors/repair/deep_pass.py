"""A pass of the `deep` profile: the verifier reads the sentences in doubt, and a second reranker joins the first."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gptad_lint.core.rules import FAMILIES, ErrorFamily
from gptad_lint.detectors.repair.ensemble import Ensemble
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.single_pass import Passage, Proposals, SinglePass
from gptad_lint.detectors.repair.tagger import REAL, TagProbabilities
from gptad_lint.detectors.repair.verifier import Verifier
from gptad_lint.model.protocol import Encoder, Gpt2

LEAST_DOUBT = 0.06  # the tagger's probability of an error in some unit, from which the verifier reads the sentence
# Added to the logit. The rerankers were each calibrated on one opinion, since the tagger has read all the training
# labels, and two that agree are right more often. Like the thresholds, it was chosen on dev.
AGREEMENT = 0.48
FIRST_LOGIT = "first.logit"  # the first reranker's, as a feature of the second


def is_in_doubt(tagged: TagProbabilities) -> bool:
    return bool(tagged.any_error[:, REAL].max() >= LEAST_DOUBT)


def blend(tagged: TagProbabilities, verified: TagProbabilities) -> TagProbabilities:
    """Their geometric mean. The tagger knows less English, but it has read more labels, and does about as well."""
    table = np.sqrt(tagged.table) * np.sqrt(verified.table)
    return TagProbabilities.from_table(table / table.sum(2, keepdims=True), tagged.tags)


class DeepPass(SinglePass):
    def __init__(self, model: Gpt2, encoder: Encoder, folder: Path) -> None:
        super().__init__(model, folder)
        self.verifier, self.second_rerankers = Verifier(encoder, folder), {}
        for family in FAMILIES:
            names = (*self.rerankers[family].inputs, FIRST_LOGIT)
            self.second_rerankers[family] = Ensemble.load(folder / f"{family}-second-reranker.safetensors", names)

    def doubted(self, passages: Sequence[Passage]) -> list[Proposals]:
        """A fragment has no grammar for the verifier to judge either."""
        found, to_verify = [], []
        for passage, tagged in zip(passages, self.tag(passages), strict=True):
            if passage.scope == "fragment":
                found += self.sifted(passage, tagged)
            elif is_in_doubt(tagged) or self.sifted(passage, tagged):
                to_verify.append((passage, tagged))
        opinions = self.verifier.predict([passage.context.sentence for passage, _ in to_verify])
        for (passage, tagged), opinion in zip(to_verify, opinions, strict=True):
            passage.note(blended := blend(tagged, opinion))
            found += self.sifted(passage, blended)
        return found

    def with_shortcuts(self, proposals: Proposals, probabilities: np.ndarray) -> Proposals:
        """It takes none, since most of this profile's time is the verifier's."""
        return proposals

    def lead(self, family: ErrorFamily) -> None:
        """GPT-2 reads each sentence whole, for the same reason."""

    def logits(self, family: ErrorFamily, features: FeatureTable) -> np.ndarray:
        first = super().logits(family, features)
        if features.column("place.fragment").any():
            return first
        second = self.second_rerankers[family].logits(features.with_columns({FIRST_LOGIT: first}))
        return (first + second) / 2 + AGREEMENT  # the second has seen far fewer edits, so it gets half the say
