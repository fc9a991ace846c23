"""Figures for one set of scores and decisions."""

from functools import cached_property

import numpy as np

Figures = dict[str, float | None]
LOW_FALSE_ALARMS = 0.005
RESAMPLES = 200


def ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def decisions(labels: np.ndarray, flags: np.ndarray, weights: np.ndarray | None = None) -> Figures:
    """A figure that would need a class which the labels lack is None. With nothing flagged, precision is 0."""
    true_negative, false_alarm, miss, hit = np.bincount(2 * labels + flags, weights, 4)
    recall, false_alarms = ratio(hit, hit + miss), ratio(false_alarm, false_alarm + true_negative)
    figures: Figures = dict.fromkeys(("precision", "recall", "f1", "f05", "balanced_accuracy", "false_alarm_rate"))
    if recall is not None and false_alarms is not None:
        figures["precision"] = ratio(hit, hit + false_alarm) or 0.0
        figures["f1"] = ratio(2 * hit, 2 * hit + miss + false_alarm)
        figures["f05"] = ratio(1.25 * hit, 1.25 * hit + 0.25 * miss + false_alarm)
        figures["balanced_accuracy"] = (recall + 1 - false_alarms) / 2
    return figures | {"recall": recall, "false_alarm_rate": false_alarms}


class Ranking:
    def __init__(self, labels: np.ndarray, scores: np.ndarray, flags: np.ndarray) -> None:
        """Higher scores are more suspect."""
        self.labels, self.scores, self.flags = labels, scores, flags

    @cached_property
    def ranks(self) -> np.ndarray:
        return np.unique(-self.scores, return_inverse=True)[1]

    def curve(self, weights: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Hits and false alarms as the threshold falls past each distinct score, starting from none."""
        each = np.ones(len(self.labels)) if weights is None else weights
        hits, alarms = (np.bincount(self.ranks + 1, each * side).cumsum() for side in (self.labels, ~self.labels))
        return hits, alarms

    def figures(self, weights: np.ndarray | None = None) -> Figures:
        hits, alarms = self.curve(weights)
        ranked: Figures = {"auroc": None, "recall_at_low_false_alarms": None}
        if hits[-1] and alarms[-1]:
            recall, rate = hits / hits[-1], alarms / alarms[-1]
            ranked["auroc"] = float(np.trapezoid(recall, rate))
            ranked["recall_at_low_false_alarms"] = float(recall[rate <= LOW_FALSE_ALARMS][-1])
        return decisions(self.labels, self.flags, weights) | ranked

    def intervals(self, sentences: np.ndarray) -> dict[str, list[float] | None]:
        """95% bootstrap intervals. Whole sentences are drawn, since the words of one are not independent."""
        groups = np.unique(sentences, return_inverse=True)[1]
        count, random = groups.max() + 1, np.random.default_rng(0)
        draws = [
            self.figures(np.bincount(random.integers(count, size=count), None, count)[groups]) for _ in range(RESAMPLES)
        ]
        seen = {name: [value for draw in draws if (value := draw[name]) is not None] for name in draws[0]}
        return {name: np.percentile(values, [2.5, 97.5]).tolist() if values else None for name, values in seen.items()}
