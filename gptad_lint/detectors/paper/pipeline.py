"""One pass of the model gives all that the six methods need."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from gptad_lint.core.candidates import Candidate, Detection, Sentence, TokenScore
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.core.profile import Profile
from gptad_lint.core.text import PLACEHOLDER, for_model, units
from gptad_lint.detectors.measured import Measured, Measurement
from gptad_lint.detectors.protocol import Detector
from gptad_lint.model.protocol import Model, Prediction

LONGEST_WINDOW = 1023


def windows(count: int, size: int) -> Iterator[tuple[int, int, int]]:
    """Start, first token scored, and end. A later window opens with context from the one before."""
    done = 0
    while done < count:
        start = max(0, done - size // 4)
        end = min(count, start + size)
        yield start, done, end
        done = end


class PaperPipeline:
    def __init__(self, model: Model) -> None:
        self.model = model

    @cached_property
    def frequencies(self) -> np.ndarray:
        """Equation 4, add-one smoothed. The table counts words, so that it serves any tokenizer."""
        counts = np.ones(self.model.vocabulary)
        for line in (MODEL_DATA / "brown.txt").read_text("utf-8").splitlines():
            count, *words = line.split("\t")
            for encoding in self.model.tokenizer.encode_batch(words, add_special_tokens=False):
                for token in encoding.ids:
                    counts[token] += int(count)
        return counts / counts.sum()

    def measure(self, texts: Sequence[str]) -> list[Measurement]:
        encodings = self.model.tokenizer.encode_batch([for_model(text) for text in texts], add_special_tokens=False)
        ids = [encoding.ids for encoding in encodings]
        plans = [list(windows(len(tokens), min(self.model.window, LONGEST_WINDOW))) for tokens in ids]
        pieces = [tokens[start:end] for tokens, plan in zip(ids, plans, strict=True) for start, _, end in plan]
        predictions = iter(self.model.run(self.model.predict, pieces, len))
        found = []
        for text, tokens, encoding, plan in zip(texts, ids, encodings, plans, strict=True):
            scored = [[column[first - start :] for column in next(predictions)] for start, first, _ in plan]
            whole = Prediction(*map(np.concatenate, zip(*scored, strict=True)))
            judged = np.array([PLACEHOLDER not in text[start:end] for start, end in encoding.offsets])
            judged[0] |= not judged.any()
            columns = {"span": np.array(encoding.offsets), "frequency": self.frequencies[tokens],
                       "p": np.exp(whole.log_p), "position": whole.position, "losses": whole.losses}  # fmt: skip
            found.append({name: column[judged] for name, column in columns.items()})
        return found

    def detect(self, sentences: Sequence[Sentence], detector: Detector, profile: Profile) -> list[Detection]:
        whole = [sentence for sentence in sentences if sentence.scope != "fragment"]  # a heading has no grammar
        measured = zip(whole, self.measure([sentence.text for sentence in whole]), strict=True)
        detections = {
            each: detection(each.text, Measured.of([columns]), detector, profile) for each, columns in measured
        }
        return [detections.get(sentence, Detection()) for sentence in sentences]


def detection(text: str, measured: Measured, detector: Detector, profile: Profile) -> Detection:
    """In a flagged sentence: each word with a flagged token, and always the worst one."""
    if not detector.sentences(measured, profile.thresholds("sentence")).flags[0]:
        return Detection()
    values, flags = detector.tokens(measured, profile.thresholds("token"))
    spans, found = measured.columns["span"], units(text)
    owners = np.searchsorted([unit.start for unit in found], spans[:, 1]) - 1
    by_start: dict[int, Candidate] = {}
    for index in np.argsort(-detector.SIGN * values, kind="stable"):
        unit = found[owners[index]]
        if (flags[index] or not by_start) and unit.text != PLACEHOLDER:
            message = detector.WHY.format(word=f'"{unit.text}"', value=values[index])
            score = round(1 - float(measured.columns["p"][index]), 4)
            by_start.setdefault(unit.start, Candidate(unit.start, unit.end, None, "unlikely-word", message, (score,)))
    # Each token is shaded by its rank in the sentence, since the detectors' values have no common scale.
    ranks = ((detector.SIGN * values).argsort().argsort() + 1).tolist()
    token_scores = [
        TokenScore(start, end, round((rank / len(ranks)) ** 3, 2))
        for (start, end), rank in zip(spans.tolist(), ranks, strict=True)
    ]
    return Detection(text, tuple(by_start[start] for start in sorted(by_start)), tuple(token_scores))
