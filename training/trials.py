"""The edits that the detector proposes for training sentences, each marked right or wrong."""

from dataclasses import dataclass, field, replace

import numpy as np
from tokenizers import Tokenizer

from gptad_lint.detectors.repair import decider, gains
from gptad_lint.detectors.repair.edits import Edit, Proposer
from gptad_lint.detectors.repair.evidence import evidence
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.reading import Reading, encode
from gptad_lint.model.protocol import Scorer
from training.examples import Example, difference
from training.states import CHUNK


@dataclass
class Case:
    example: Example
    reading: Reading
    tokens: list[int]
    edits: list[Edit]
    evidence: np.ndarray
    rare_words: list[str]
    fold: int
    gains: np.ndarray = field(default_factory=lambda: np.zeros(0))

    @property
    def right(self) -> np.ndarray:
        return np.array([edit.apply(self.reading) in self.example.fixes for edit in self.edits], bool)

    @property
    def at_error(self) -> np.ndarray:
        """Whether each edit is at an error or beside it, be its repair right or not."""
        errors = [difference(self.example.text, fixed)[:2] for fixed in self.example.fixes]
        return np.array(
            [any(edit.first <= at + len(old) and edit.last >= at for at, old in errors) for edit in self.edits], bool
        )

    def only(self, kept: np.ndarray) -> "Case":
        edits, words = [self.edits[index] for index in kept], [self.rare_words[index] for index in kept]
        return replace(self, edits=edits, evidence=self.evidence[kept], rare_words=words)


def propose(example: Example, fold: int, chances: np.ndarray, tokenizer: Tokenizer, lexicon: Lexicon) -> Case:
    reading = Reading.of(example.text)
    encoded, proposer = encode(reading, tokenizer, lexicon), Proposer(reading, lexicon)
    edits = proposer.edits("full", list(proposer.by_rule()), chances)
    words = [decider.rare_word(edit, reading, lexicon) for edit in edits]
    rows = evidence(reading, encoded, edits, chances, lexicon)
    return Case(example, reading, encoded.tokens, edits, rows, words, fold)


def with_gains(cases: list[Case], scorer: Scorer, tokenizer: Tokenizer) -> list[Case]:
    trials = [gains.plan(case.reading, case.tokens, case.edits, tokenizer) for case in cases]
    parts = (trials[first : first + CHUNK] for first in range(0, len(trials), CHUNK))
    answers = [each for part in parts for each in scorer([trial.questions for trial in part])]
    return [replace(case, gains=trial.gains(each)) for case, trial, each in zip(cases, trials, answers, strict=True)]
