"""Line up a detector's scores with a corpus's labels, for sentences or for words."""

from collections.abc import Sequence

import numpy as np

from gptad_lint.core.profile import Thresholds
from gptad_lint.detectors.measured import Measured, Measurement
from gptad_lint.detectors.protocol import Detector, Scores
from gptad_lint.evaluation.items import Item


def has_word_labels(items: Sequence[Item]) -> bool:
    return all(item.wrong is not None for item in items)


class Level:
    """The cases of one level: sentences, or the words of all the sentences in a row."""

    def __init__(self, name: str, items: Sequence[Item], measurements: Sequence[Measurement]) -> None:
        self.name, self.items = name, items
        self.measured = Measured.of(measurements)
        if name == "sentence":
            self.sentences = np.arange(len(items))
            self.labels = np.array([item.bad for item in items])
            self.kinds = [item.kinds for item in items]
            return
        self.sentences = np.repeat(np.arange(len(items)), [len(item.words) for item in items])
        wrong = [(item.wrong or {}).get(index) for item in items for index in range(len(item.words))]
        self.labels = np.array([kind is not None for kind in wrong])
        self.kinds = [frozenset([kind] if kind else []) for kind in wrong]
        ranges = []
        for item, measurement, first in zip(items, measurements, self.measured.firsts, strict=False):
            (starts, ends), words = measurement["span"].T, np.array(item.words)
            low = ends.searchsorted(words[:, 0], "right").clip(max=len(ends) - 1)
            ranges.append(np.stack([low, np.maximum(starts.searchsorted(words[:, 1]), low + 1)], 1) + first)
        self.token_ranges = np.concatenate(ranges).ravel()

    def worst(self, values: np.ndarray) -> np.ndarray:
        """For each word, the highest value among the tokens that overlap it."""
        return np.maximum.reduceat(np.append(values, values[:1]), self.token_ranges)[::2]

    def scores(self, detector: Detector, thresholds: Thresholds) -> Scores:
        if self.name == "sentence":
            return detector.sentences(self.measured, thresholds)
        values, flags = detector.tokens(self.measured, thresholds)
        return Scores(detector.SIGN * self.worst(detector.SIGN * values), self.worst(flags))

    def describe(self, case: int) -> dict[str, str]:
        item = self.items[self.sentences[case]]
        if self.name == "sentence":
            return item.details or {"sentence": item.text}
        start, end = item.words[case - self.sentences.searchsorted(self.sentences[case])]
        return {"word": item.text[start:end], "sentence": item.text}
