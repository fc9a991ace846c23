"""The edits that the detector proposes for training sentences, each marked right or wrong."""

from dataclasses import dataclass, field, replace

import numpy as np
from tokenizers import Tokenizer

from gptad_lint.detectors.repair import decider, gains
from gptad_lint.detectors.repair.edits import Edit, Proposer
from gptad_lint.detectors.repair.evidence import evidence
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.screen import Reading, read
from gptad_lint.model.batching import Batcher
from training.examples import Example, difference


@dataclass
class Case:
    example: Example
    reading: Reading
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
        return Case(self.example, self.reading, edits, self.evidence[kept], words, self.fold)


def propose(example: Example, fold: int, chances: np.ndarray, tokenizer: Tokenizer, lexicon: Lexicon) -> Case:
    reading = read(example.text, tokenizer, lexicon)
    edits = Proposer(reading, lexicon).edits("full", chances)
    words = [decider.rare_word(edit, reading, lexicon) for edit in edits]
    return Case(example, reading, edits, evidence(reading, edits, chances, lexicon), words, fold)


def with_gains(cases: list[Case], scorer: gains.Scorer, tokenizer: Tokenizer) -> list[Case]:
    trials = [gains.plan(case.reading, case.edits, tokenizer) for case in cases]
    found = Batcher(scorer.model.device).map(scorer, trials, lambda trial: len(trial.tree.tokens))
    return [replace(case, gains=rows) for case, rows in zip(cases, found, strict=True)]
