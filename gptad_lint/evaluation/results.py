"""Run detectors over a corpus, and gather their figures beside two references."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gptad_lint import checks
from gptad_lint.core.profile import LEVELS, Profile, Thresholds
from gptad_lint.core.progress import Progress
from gptad_lint.core.rules import MECHANICS
from gptad_lint.detectors import DETECTORS
from gptad_lint.detectors.measured import Measurement
from gptad_lint.detectors.protocol import Pipeline
from gptad_lint.evaluation.corpus import Corpus
from gptad_lint.evaluation.items import Item
from gptad_lint.evaluation.levels import Level, has_word_labels
from gptad_lint.evaluation.metrics import Ranking
from gptad_lint.lint.session import Session
from gptad_lint.prose import formats
from gptad_lint.prose.document import extract

CHUNK = 512


class Result(NamedTuple):
    corpus: str
    detector: str
    level: Level
    ranking: Ranking
    thresholds: Thresholds
    tuned_on_these: bool = False

    def recall_by_kind(self) -> dict[str, dict[str, float]]:
        caught = defaultdict(list)
        for case in np.flatnonzero(self.level.labels):
            for kind in self.level.kinds[case]:
                caught[kind].append(bool(self.ranking.flags[case]))
        return {
            kind: {"count": len(flags), "recall": sum(flags) / len(flags)} for kind, flags in sorted(caught.items())
        }

    def mistakes(self, count: int) -> dict[str, list[dict[str, str]]]:
        labels, scores, flags = self.ranking.labels, self.ranking.scores, self.ranking.flags
        order = np.argsort(-scores, kind="stable")
        worst = {"false_alarms": order[(flags & ~labels)[order]], "misses": order[(labels & ~flags)[order]][::-1]}
        return {name: [self.level.describe(case) for case in cases[:count]] for name, cases in worst.items()}

    def record(self, mistakes: int | None = None) -> dict[str, Any]:
        return {
            "corpus": self.corpus,
            "detector": self.detector,
            "level": self.level.name,
            "count": len(self.level.labels),
            "errors": int(self.level.labels.sum()),
            **self.ranking.figures(),
            "intervals": self.ranking.intervals(self.level.sentences),
            "recall_by_kind": self.recall_by_kind(),
            "thresholds": self.thresholds,
            "tuned_on_these": self.tuned_on_these,
            **({"mistakes": self.mistakes(mistakes)} if mistakes and self.detector in DETECTORS else {}),
        }


def for_its_families(item: Item, measurement: Measurement) -> Measurement:
    """A sentence that was read for mechanics is scored for those, by the model and by the rules that need none."""
    if "mechanics" not in item.families or "mechanics" not in measurement:
        return measurement
    scores, ends = measurement["mechanics"].copy(), measurement["span"][:, 1]
    document = extract(item.text, formats.FORMATS["text"])
    for sentence, detection in zip(document.sentences, checks.of_sentences(document, document.sentences), strict=True):
        for each in (each for each in detection.candidates if each.rule in MECHANICS):
            start, _ = sentence.text.span(each.start, each.end)
            scores[min(int(ends.searchsorted(start, "right")), len(ends) - 1)] = 1
    return measurement | {"score": np.maximum(scores, measurement["score"]) if "words" in item.families else scores}


def measure(session: Session, corpus: Corpus, profiles: Sequence[Profile]) -> dict[str, list[Measurement]]:
    """For each detector, a measurement of each sentence. Detectors of one family share one pass."""
    known: dict[str, list[Measurement]] = {}
    if own := corpus.in_project:
        pairs = zip(corpus.items, own.scores, strict=True)
        known[own.detector] = [
            {"span": np.array([(0, len(item.text))]), "score": np.array([score])} for item, score in pairs
        ]
    profiles = [profile for profile in profiles if profile.detector not in known]
    pipelines = {profile.detector: session.pipelines.get(profile, len(corpus.items))[0] for profile in profiles}
    passes: dict[Pipeline, list[Measurement]] = {pipeline: [] for pipeline in pipelines.values()}
    texts = [item.text for item in corpus.items]
    for pipeline, found in passes.items():
        for first in range(0, len(texts), CHUNK):
            session.listener(Progress("measure", corpus.name, first, len(texts)))
            found += pipeline.measure(texts[first : first + CHUNK])
        session.listener(Progress("measure", corpus.name, len(texts), len(texts)))
    return known | {
        detector: list(map(for_its_families, corpus.items, passes[pipeline]))
        for detector, pipeline in pipelines.items()
    }


def levels_of(items: Sequence[Item], measurements: Sequence[Measurement]) -> list[Level]:
    return [Level(name, items, measurements) for name in LEVELS if name == "sentence" or has_word_labels(items)]


def result(corpus: str, profile: Profile, level: Level, tuned_on_these: bool = False) -> Result:
    detector, thresholds = DETECTORS[profile.detector], profile.thresholds(level.name)
    values, flags = level.scores(detector, thresholds)
    ranking = Ranking(level.labels, detector.SIGN * values, flags)
    return Result(corpus, profile.detector, level, ranking, thresholds, tuned_on_these)


def at_own_thresholds(found: Result, corpus: Corpus) -> Result:
    """A project's settings can give each file its own threshold."""
    if not (own := corpus.in_project) or own.detector != found.detector:
        return found
    scores = np.array(own.scores)
    return found._replace(ranking=Ranking(found.level.labels, scores, scores >= np.array(own.thresholds)))


def references(corpus: str, level: Level) -> list[Result]:
    """What can be had with no model. The second flags sentences longer than the median, which needs no labels."""
    lengths = np.array([len(item.words) for item in level.items])
    scores, median = lengths[level.sentences], float(np.median(lengths))
    everything = Ranking(level.labels, np.zeros(len(scores)), np.ones(len(scores), bool))
    return [
        Result(corpus, "flag everything", level, everything, {}),
        Result(corpus, "sentence length", level, Ranking(level.labels, scores, scores > median), {"threshold": median}),
    ]


def remarks(corpus: Corpus, items: Sequence[Item]) -> list[str]:
    found = list(corpus.notes)
    if corpus.left_out:
        found.append(f"Left out as empty or unsure: {corpus.left_out:,}.")
    if len({item.bad for item in items}) == 1:
        kind, other = ("an error", "the false-alarm rate") if items[0].bad else ("no error", "recall")
        found.append(
            f"Every sentence has {kind}, so for sentences {other}, precision, F1, F0.5, AUROC, balanced accuracy "
            "and recall at 0.5% false alarms cannot be had."
        )
    if not has_word_labels(items) and not items[0].details:
        found.append("The labels do not say which words are wrong, so there are no token figures.")
    return found
