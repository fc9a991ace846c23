"""The stage that makes the tagger that ships: the first one learns from the verifier's labels, among the real ones."""

from random import Random

import numpy as np

from training import mechanics
from training.run import Run
from training.store import Artifacts
from training.tagger import fine_tuning, loader, quantizing, warm_start
from training.tagger.learner import Learner


def first_tagger(run: Run) -> Learner:
    learner = Learner(run.tagger_config, run.embeddings.narrow)
    warm_start.take_over(learner.tagger, run.tagger_config, run["default"].model, run["tables"].model, run.embeddings)
    return learner


def run(run: Run, own: Artifacts) -> None:
    config, start = run.config.distilling, first_tagger(run).state_dict()

    def real(group: int) -> list[np.ndarray]:
        as_labelled, random = loader.Loader(run, group).as_labelled, Random(group)
        labelled = (each for each in mechanics.labelled_in(run, group) if each.origin != "synthetic")
        return [fine_tuning.as_sure(as_labelled(each)) for each in labelled if random.random() < config.real_share]

    own.make_parts("real", run.groups, real, run.processes)
    by_group = [*own.parts("real", run.groups), *run["teaching"].parts("taught", run.groups) * config.taught_copies]
    sentences = fine_tuning.shuffled([rows for group in by_group for rows in group], 1, "distilling")
    quantizing.write(run, own, fine_tuning.fine_tune(run, own, "distilling", start, sentences, config.schedule))
