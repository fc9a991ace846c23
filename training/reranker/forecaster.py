"""The last stage: learn to foretell the confidence of a repair of a word from the features that the prefilter reads.

Its teacher is the finished detector, so it needs no labels, and has many more edits to learn from than the prefilter.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from gptad_lint.core.candidates import Sentence
from gptad_lint.core.text import units
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.single_pass import FORECASTER, Analysis, Proposals, SinglePass
from training import mechanics
from training.errors.corrupter import Corrupter
from training.reranker import ensembles
from training.run import Run
from training.store import Artifacts
from training.tagger.loader import Loader

AT_ONCE = 500  # sentences, whose tables of tags are held in memory
OF_THE_TEACHER = ("tables", "default", "distilling")  # stages. A later one's files replace an earlier one's.


class Teacher(SinglePass):
    def with_shortcuts(self, proposals: Proposals, probabilities: np.ndarray) -> Proposals:
        return proposals

    def lessons(self, sentences: list[Sentence]) -> Iterator[tuple[FeatureTable, list[float]]]:
        """The features of each sentence's edits, and their confidences in a project that lacks their words."""
        analyses = (Analysis(found, np.zeros(len(found))) for found in (units(each.text) for each in sentences))
        passages = [passage for pair in zip(sentences, analyses, strict=True) for passage in self.passages(*pair)]
        doubted = [each for each in self.doubted(passages) if each.family == "words"]
        for proposals, rescored in zip(doubted, self.rescore(doubted), strict=True):
            yield proposals.features, [candidate.scores[0] for candidate in self.rerank(rescored)]


def sentences_of(run: Run, group: int) -> list[Sentence]:
    config, random = run.config.forecaster, Random(group)
    correct, labelled = run["splits"].part("group", group).correct, mechanics.labelled_in(run, group)
    corrupter = Corrupter(Loader(run, group).lexicon, run.tags, group)
    texts = run.drawn(correct, config.correct_sentences, random)
    to_corrupt = run.drawn(correct, config.synthetic_sentences, random)
    texts += [corrupter.corrupt(corrupter.prepare(text), 1).text for text in to_corrupt]
    texts += [each.text for each in run.drawn(labelled, config.labelled_sentences, random)]
    return [Sentence(text, "terse" if random.random() < config.terse_share else "full") for text in texts]


def lessons_of(run: Run, folder: Path, group: int) -> list[tuple[FeatureTable, list[float]]]:
    teacher, sentences = Teacher(run.gpt2_in_int8(), folder), sentences_of(run, group)
    parts = (sentences[first : first + AT_ONCE] for first in range(0, len(sentences), AT_ONCE))
    return [lesson for part in parts for lesson in teacher.lessons(part)]


def run(run: Run, own: Artifacts) -> None:
    folder = own.folder / "teacher"
    for stage in OF_THE_TEACHER:
        shutil.copytree(run[stage].model, folder, dirs_exist_ok=True)
    own.make_parts("lessons", run.groups, lambda group: lessons_of(run, folder, group), run.processes)
    tables, confidences = zip(*(each for group in own.parts("lessons", run.groups) for each in group), strict=True)
    targets = np.concatenate(confidences)
    origins = np.full(len(targets), ensembles.FAIR_ORIGINS[0])  # no rate of errors changes what the teacher says
    dataset = ensembles.Dataset(FeatureTable.stack(tables), targets, np.ones(len(targets)), origins)
    fitted = ensembles.fit("forecaster", dataset, run.config.forecaster.ensemble, own.folder, run.device)
    fitted.save(own.model / FORECASTER, run.config)
