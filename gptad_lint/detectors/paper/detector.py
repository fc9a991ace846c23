"""One pass of the model gives all that the six methods need."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from gptad_lint.detectors import MOST_FAVOURITES, Suspect, Verdict
from gptad_lint.detectors.measured import Measured
from gptad_lint.detectors.methods import METHODS
from gptad_lint.model.batching import Batcher
from gptad_lint.model.predictions import Predictor
from gptad_lint.profiles import Profile
from gptad_lint.text import PLACEHOLDER, for_model, units

BROWN = Path(__file__).parents[2] / "data" / "brown.txt"
LONGEST_WINDOW = 1023


def windows(count: int, size: int) -> Iterator[tuple[int, int, int]]:
    """Start, first token scored, and end. A later window opens with context from the one before."""
    done = 0
    while done < count:
        start = max(0, done - size // 4)
        end = min(count, start + size)
        yield start, done, end
        done = end


class PaperDetector:
    def __init__(self, model: Predictor) -> None:
        self.model = model
        self.batcher = Batcher(model.embeddings.device)

    @cached_property
    def log_frequencies(self) -> np.ndarray:
        """Equation 4, add-one smoothed. The table counts words, so that it serves any tokenizer."""
        counts = np.ones(len(self.model.embeddings))
        for line in BROWN.read_text("utf-8").splitlines():
            count, *words = line.split("\t")
            for encoding in self.model.tokenizer.encode_batch(words, add_special_tokens=False):
                for token in encoding.ids:
                    counts[token] += int(count)
        return np.log(counts / counts.sum())

    def predict(self, sequences: list[list[int]]) -> list[np.ndarray]:
        """For each token: its log probability, its position value, then its cosine loss to each favourite."""
        embeddings = self.model.embeddings
        log_p, position, favourites = map(torch.cat, zip(*self.model.predict(sequences, MOST_FAVOURITES), strict=True))
        own = embeddings[torch.tensor([token for each in sequences for token in each], device=embeddings.device)]
        losses = -functional.cosine_similarity(own[:, None], embeddings[favourites], dim=2)
        table = torch.cat([log_p[:, None], position[:, None], losses], 1).cpu().double().numpy()
        return np.split(table, np.cumsum([len(each) for each in sequences[:-1]]))

    def measure(self, texts: Sequence[str]) -> list[dict[str, np.ndarray]]:
        encodings = self.model.tokenizer.encode_batch([for_model(text) for text in texts], add_special_tokens=False)
        ids = [encoding.ids for encoding in encodings]
        plans = [list(windows(len(tokens), min(self.model.window, LONGEST_WINDOW))) for tokens in ids]
        pieces = [tokens[start:end] for tokens, plan in zip(ids, plans, strict=True) for start, _, end in plan]
        tables = iter(self.batcher.map(self.predict, pieces, len))
        found = []
        for text, tokens, encoding, plan in zip(texts, ids, encodings, plans, strict=True):
            table = np.concatenate([next(tables)[first - start :] for start, first, _ in plan])
            judged = np.array([PLACEHOLDER not in text[start:end] for start, end in encoding.offsets])
            judged[0] |= not judged.any()
            columns = {"span": np.array(encoding.offsets), "log_frequency": self.log_frequencies[tokens],
                       "log_p": table[:, 0], "position": table[:, 1], "losses": table[:, 2:]}  # fmt: skip
            found.append({name: column[judged] for name, column in columns.items()})
        return found

    def judge(self, sentences: Sequence[tuple[str, str]], profile: Profile) -> list[Verdict]:
        texts = [text for text, _ in sentences]
        return [
            verdict(text, Measured.of([each]), profile) for text, each in zip(texts, self.measure(texts), strict=True)
        ]


def verdict(text: str, measured: Measured, profile: Profile) -> Verdict:
    """In a flagged sentence: each word with a flagged token, and always the worst one."""
    method = METHODS[profile.detector]
    if not method.sentences(measured, profile.thresholds("sentence")).flags[0]:
        return Verdict([], [])
    values, flags = method.tokens(measured, profile.thresholds("token"))
    spans, log_p = measured.columns["span"], measured.columns["log_p"]
    found = units(text)
    owners = np.searchsorted([unit.start for unit in found], spans[:, 1]) - 1
    suspects: dict[int, Suspect] = {}
    for index in np.argsort(-method.SIGN * values, kind="stable"):
        unit = found[owners[index]]
        if (flags[index] or not suspects) and unit.text != PLACEHOLDER:
            message = method.WHY.format(word=f'"{unit.text}"', value=values[index])
            score = round(1 - float(np.exp(log_p[index])), 4)
            suspects.setdefault(unit.start, Suspect(unit.start, unit.end, None, "unlikely-word", message, [score]))
    # Each token is shaded by its rank in the sentence, since the methods' values have no common scale.
    ranks = (method.SIGN * values).argsort().argsort() + 1
    shades = [
        (*span, round((rank / len(ranks)) ** 3, 2)) for span, rank in zip(spans.tolist(), ranks.tolist(), strict=True)
    ]
    return Verdict(sorted(suspects.values()), shades)
