"""One reading of a sentence: screen, repair, decide."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gptad_lint.core.candidates import Candidate, Scope, Sentence
from gptad_lint.core.text import Unit, units
from gptad_lint.detectors.repair import decider, gains, wording
from gptad_lint.detectors.repair.edits import Edit, Proposer
from gptad_lint.detectors.repair.evidence import evidence
from gptad_lint.detectors.repair.fix_safety import proof, rival_of
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.reading import SCREEN_TRAINED_WITH, Describer, Reading
from gptad_lint.detectors.repair.slips import Slips
from gptad_lint.detectors.repair.tags import TAG, no_opinion
from gptad_lint.model import weights
from gptad_lint.model.protocol import Gpt2, Scorer, Tagger

PIECE_UNITS, PIECE_BYTES, OVERLAP = 96, 900, 8  # a token is at least a byte, so a piece fits GPT-2's window
MORE_PIECES = 32  # read at once, beyond one for each sentence; this bounds the memory of a text with no full stop
LONGEST_UNIT = 50  # bytes; a longer one is no word, and is passed over


class Piece(NamedTuple):
    """Units `first` to `last` of a long sentence are read together, and those in `own` are judged."""

    first: int
    last: int
    own: range


def pieces(found: list[Unit]) -> Iterator[Piece]:
    sizes = [len(unit.text.encode()) + 1 for unit in found]
    first = done = 0
    while done < len(found):
        last, total = first, 0
        while last < min(len(found), first + PIECE_UNITS) and sizes[last] <= min(LONGEST_UNIT, PIECE_BYTES - total):
            total += sizes[last]
            last += 1
        ends_run = last == len(found) or sizes[last] > LONGEST_UNIT
        if last > done:
            yield Piece(first, last, range(done, last if ends_run else last - OVERLAP))
        first, done = (last + 1, last + 1) if ends_run else (last - 2 * OVERLAP, last - OVERLAP)


@dataclass
class Analysis:
    """Of one whole sentence."""

    units: list[Unit]
    wrong: np.ndarray  # for each unit, the screen's chance of an error
    candidates: list[Candidate] = field(default_factory=list)


@dataclass
class Study:
    """One piece of one sentence, on its way through the stages."""

    analysis: Analysis
    piece: Piece
    scope: Scope
    reading: Reading
    edits: list[Edit]
    evidence: np.ndarray = field(default_factory=lambda: np.zeros(0))


class Stages:
    def __init__(self, model: Gpt2, data: Path) -> None:
        self.model, self.lexicon, self.slips = model, Lexicon.load(data), Slips.load(data)
        self.screen = weights.read(data / "screen.safetensors", SCREEN_TRAINED_WITH)
        self.shortlist = weights.read(data / "shortlist.safetensors", weights.TrainedWith())["tokens"]
        self.describer = Describer(model.tokenizer, self.lexicon, self.shortlist)
        self.gate = decider.Committee.load(data / "gate.safetensors", decider.GATE_TRAINED_WITH)
        self.decider = decider.Committee.load(data / "decider.safetensors", decider.DECIDER_TRAINED_WITH)

    @cached_property
    def tagger(self) -> Tagger:
        return self.model.tagger(self.screen)

    @cached_property
    def scorer(self) -> Scorer:
        return self.model.scorer(self.shortlist)

    def studies(self, sentence: Sentence, analysis: Analysis) -> Iterator[Study]:
        for piece in pieces(analysis.units):
            found = analysis.units[piece.first : piece.last]
            offset = found[0].start
            shifted = [Unit(text, start - offset, end - offset) for text, start, end in found] if offset else found
            reading = Reading.of(sentence.text[offset : found[-1].end], shifted)
            edits = list(Proposer(reading, self.lexicon).by_rule())
            if edits or sentence.scope != "fragment":  # most headings have no word that a rule doubts
                yield Study(analysis, piece, sentence.scope, reading, edits)

    def run_screen(self, studies: list[Study]) -> None:
        read = [study for study in studies if study.scope != "fragment"]
        described = [self.describer.sentence(each.reading.spaced_units(), each.scope == "terse") for each in read]
        opinions = iter(self.tagger(described) if read else ())
        for study in studies:
            chances = no_opinion(len(study.reading.units)) if study.scope == "fragment" else next(opinions)
            first, _, own = study.piece
            study.analysis.wrong[own.start : own.stop] = (
                1 - chances[own.start - first : own.stop - first, 1, TAG["keep"]]
            )
            proposed = Proposer(study.reading, self.lexicon).edits(study.scope, study.edits, chances)
            study.edits = [edit for edit in proposed if first + edit.first in own]
            if study.edits:
                rows = evidence(study.reading, study.scope, study.edits, chances, self.lexicon)
                kept = decider.through_gate(self.gate, rows)
                study.edits, study.evidence = [study.edits[index] for index in kept], rows[kept]

    def run_repairs(self, studies: list[Study]) -> None:
        trials = [gains.plan(each.reading, each.edits, self.model.tokenizer) for each in studies]
        answers = self.scorer([trial.questions for trial in trials])
        for study, trial, its_answers in zip(studies, trials, answers, strict=True):
            self.decide(study, trial.gains(its_answers))

    def decide(self, study: Study, its_gains: np.ndarray) -> None:
        reading, edits, offset = study.reading, study.edits, study.analysis.units[study.piece.first].start
        words = [decider.project_word(edit, reading, self.lexicon) for edit in edits]
        rows = decider.inputs(edits, study.evidence, its_gains)
        slips = [word in self.lexicon.swaps and not self.lexicon.is_listed(word) for word in words]
        scores = decider.confidences(self.decider, rows, words, slips).astype(float).round(4).tolist()
        for index, (edit, word, steps) in enumerate(zip(edits, words, scores, strict=True)):
            rival = rival_of(index, edits, [each[0] for each in scores])
            start, end, new = edit.change(reading)
            rule, message = wording.explain(edit, reading, self.lexicon)
            candidate = Candidate(
                offset + start, offset + end, new, rule, message, tuple(steps if word else steps[:1]), word,
                fix_safety=proof(edit, rival, reading, self.lexicon, self.slips),
                kin=decider.kin_of(word, self.lexicon),
            )  # fmt: skip
            study.analysis.candidates.append(candidate)

    def analyse(self, sentences: list[Sentence]) -> list[Analysis]:
        analyses = [Analysis(found := units(each.text), np.zeros(len(found))) for each in sentences]
        studies = [study for pair in zip(sentences, analyses, strict=True) for study in self.studies(*pair)]
        step = len(sentences) + MORE_PIECES
        for some in (studies[first : first + step] for first in range(0, len(studies), step)):
            self.run_screen(some)
            if doubted := [study for study in some if study.edits]:
                self.run_repairs(doubted)
        return analyses
