"""The stage that gives unlabelled sentences the tags of the `deep` profile, for the tagger to learn.

Those are the tagger's own probabilities, blended with the verifier's, since the verifier alone does no better.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from gptad_lint.core.errors import LintError
from gptad_lint.detectors.repair.deep_pass import blend
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.tagger import REAL, Tagger, TagProbabilities
from gptad_lint.model import weights
from training import mechanics, splits
from training.errors.corrupter import Corrupter
from training.examples import Example
from training.run import Run
from training.store import Artifacts
from training.tagger import soft_labels
from training.tagger.loader import Loader
from training.verifier.verified import in_parts, opinions

OVERHEAD = 6  # what the verifier spends on a sentence's two ends and its padding, in units


def doubt_for_its_cost(tagged: TagProbabilities) -> float:
    """The doubt is of wrong words, where the tagger has most to learn."""
    wrong = tagged.of_any_error(REAL, "words")
    return float(np.minimum(wrong, 1 - wrong).sum() / (len(wrong) + OVERHEAD))


class Lessons:
    """Of one group's sentences."""

    def __init__(self, run: Run, group: int) -> None:
        self.run, self.group, self.config, self.random = run, group, run.config.teaching, Random(group)
        self.loader, folder = Loader(run, group), run["default"].model
        shortlist = weights.read_arrays(folder / "shortlist.safetensors")["tokens"]
        self.tagger = Tagger(run.gpt2_in_int8(), folder, self.loader.seen, shortlist)
        if not self.tagger.tags.names == run.verifier.tags.names == run.tags.names:
            raise LintError("the tagger or the verifier has other tags than this code, so it cannot be kept")

    def tagged(self, examples: list[Example]) -> Iterator[TagProbabilities]:
        return in_parts(self.tagger.predict, ((TokenizedSentence.of(each.text), each.scope) for each in examples))

    def drawn(self, examples: list[Example], count: int) -> list[Example]:
        return self.run.drawn(examples, count, self.random)

    def most_doubted(self, examples: list[Example]) -> list[Example]:
        """Only the doubts are kept. The tables of tags are too large for that, so these are tagged again later."""
        doubts = np.array([doubt_for_its_cost(each) for each in self.tagged(examples)])
        return [examples[index] for index in np.argsort(-doubts)[: round(self.config.taught_share * len(examples))]]

    def corrupted(self, examples: list[Example]) -> list[Example]:
        corrupter = Corrupter(self.loader.lexicon, self.run.tags, self.group)
        return [Example("", corrupter.corrupt(corrupter.prepare(each.text), 1).text) for each in examples]

    def rows(self) -> Iterator[np.ndarray]:
        config, everyday = self.config, splits.everyday_sentences(self.run)
        correct = [Example("", text) for text in self.run["splits"].part("group", self.group).correct]
        published = [each for each in correct if each.text not in everyday]
        taught = self.most_doubted(self.drawn(published, config.published_sentences))
        taught += self.most_doubted(self.corrupted(self.drawn(correct, config.synthetic_sentences)))
        verified = opinions(self.run, [each.text for each in taught])
        for example, probabilities in zip(taught, map(blend, self.tagged(taught), verified), strict=True):
            yield soft_labels.added_to(self.loader.as_labelled(example), probabilities.table)
        rehearsed = self.drawn(mechanics.labelled_in(self.run, self.group), config.rehearsed_sentences)
        for example, probabilities in zip(rehearsed, self.tagged(rehearsed), strict=True):
            yield soft_labels.added_to(self.loader.as_labelled(example), probabilities.table)


def run(run: Run, own: Artifacts) -> None:
    own.make_parts("taught", run.groups, lambda group: list(Lessons(run, group).rows()), run.device_processes)
