"""The stage in which the verifier labels the unlabelled sentences that the tagger doubts most."""

from random import Random

import numpy as np

from gptad_lint.core.rules import FAMILIES
from gptad_lint.detectors.repair.tagger import REAL, TagProbabilities
from training import splits
from training.examples import Example
from training.run import Run
from training.store import Artifacts
from training.tagger import distilling, fine_tuning, loader
from training.tagger.learner import Learner
from training.tagger.predictions import KEEP_INDEX
from training.verifier.verified import opinions


def doubted(run: Run, group: int, tagger: Learner) -> list[tuple[str, np.ndarray]]:
    """Each with its rows. The doubt is of wrong words, where the tagger has most to learn."""
    config, everyday = run.config.teaching, splits.everyday_sentences(run)
    from_docs = [text for text in run["splits"].part("group", group).correct if text not in everyday]
    texts = Random(group).sample(from_docs, round(config.read_share * len(from_docs)))
    as_labelled = loader.Loader(run, group).as_labelled
    rows = [as_labelled(Example("", text)) for text in texts]
    doubts = [int(each.any_error[:, REAL, FAMILIES.index("words")].max()) for each in fine_tuning.predict(tagger, rows)]
    most_doubted = sorted(range(len(texts)), key=lambda index: -doubts[index])
    return [(texts[index], rows[index]) for index in most_doubted[: round(config.taught_share * len(texts))]]


def with_labels(rows: np.ndarray, opinion: TagProbabilities) -> np.ndarray:
    """As `fine_tuning.fine_tune` takes them: each unit gets its likeliest error, with the chance that it has any."""
    of_errors = opinion.table[:, REAL].copy()
    of_errors[:, KEEP_INDEX] = 0
    certainty = of_errors.sum(1).clip(0, 1) * fine_tuning.SURE
    return np.column_stack([certainty, rows[:, :-1], of_errors.argmax(1)]).astype(np.uint16)


def run(run: Run, own: Artifacts) -> None:
    tagger = distilling.first_tagger(run).to(run.device)

    def taught(group: int) -> list[np.ndarray]:
        chosen = doubted(run, group, tagger)
        found = opinions(run, [text for text, _ in chosen])
        return [with_labels(rows, opinion) for (_, rows), opinion in zip(chosen, found, strict=True)]

    own.make_parts("taught", run.groups, taught, run.device_processes)
