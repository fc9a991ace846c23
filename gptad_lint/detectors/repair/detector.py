"""Screen, repair, decide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file

from gptad_lint.detectors import Suspect, Verdict
from gptad_lint.detectors.repair import decider, english, gains, method, wording
from gptad_lint.detectors.repair.edits import Edit, Proposer
from gptad_lint.detectors.repair.evidence import evidence
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.screen import Reading, Screen, read
from gptad_lint.detectors.repair.tagger import Tagger
from gptad_lint.detectors.repair.tags import TAG
from gptad_lint.model.batching import Batcher
from gptad_lint.model.gpt2 import GPT2
from gptad_lint.model.lanes import in_lanes
from gptad_lint.model.machine import Hardware
from gptad_lint.model.predictions import load_tokenizer
from gptad_lint.profiles import Profile
from gptad_lint.text import Unit, is_plain, units

DATA = Path(__file__).parents[2] / "data"
PIECE_UNITS, PIECE_BYTES, OVERLAP = 96, 900, 8  # a token is at least a byte, so a piece fits GPT-2's window
LONGEST_UNIT = 50  # bytes; a longer one is no word, and is passed over
SCREEN_SHARE = 0.1  # the confidence that the screen can give alone, with no repair to back it
# The screen's chance of an error at each unit of a sentence, and every suspect with its unit.
Analysis = tuple[np.ndarray, list[tuple[int, Suspect]]]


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
class Study:
    """One piece of one sentence, on its way through the stages."""

    sentence: int
    scope: str
    piece: Piece
    offset: int
    reading: Reading
    wrong: np.ndarray = field(default_factory=lambda: np.zeros(0))  # for each unit, the screen's chance of an error
    edits: list[Edit] = field(default_factory=list)
    evidence: np.ndarray = field(default_factory=lambda: np.zeros(0))
    suspects: list[tuple[int, Suspect]] = field(default_factory=list)  # each with its unit in the whole sentence


class RepairDetector:
    def __init__(self, folder: Path, hardware: Hardware) -> None:
        self.model = GPT2(folder, torch.device(hardware.device), hardware.precision)
        self.tokenizer = load_tokenizer(folder)
        self.batcher = Batcher(self.model.device)
        self.lexicon = Lexicon.load(DATA)
        with torch.device("meta"):
            screen = Screen()
        screen.load_state_dict(load_file(DATA / "screen.safetensors"), assign=True)
        self.tagger = Tagger(self.model, screen.float())
        self.gate = decider.Committee.load(DATA / "gate.safetensors")
        self.decider = decider.Committee.load(DATA / "decider.safetensors")

    @cached_property
    def scorer(self) -> gains.Scorer:
        return gains.Scorer(self.model, load_file(DATA / "shortlist.safetensors")["tokens"])

    def run_screen(self, studies: list[Study]) -> None:
        for study, chances in zip(studies, self.tagger([study.reading for study in studies]), strict=True):
            study.wrong = 1 - chances[:, TAG["keep"]]
            edits = [
                edit
                for edit in Proposer(study.reading, self.lexicon).edits(study.scope, chances)
                if study.piece.first + edit.first in study.piece.own
            ]
            if edits:
                rows = evidence(study.reading, edits, chances, self.lexicon)
                kept = decider.through_gate(self.gate.logits(rows))
                study.edits, study.evidence = [edits[index] for index in kept], rows[kept]

    def run_repairs(self, studies: list[Study]) -> None:
        trials = [gains.plan(study.reading, study.edits, self.tokenizer) for study in studies]
        gained = self.batcher.map(self.scorer, trials, lambda trial: len(trial.tree.tokens))
        for study, its_gains in zip(studies, gained, strict=True):
            reading, edits = study.reading, study.edits
            words = [decider.rare_word(edit, reading, self.lexicon) for edit in edits]
            rows = decider.inputs(edits, study.evidence, its_gains)
            slips = np.array([word in self.lexicon.swaps and not self.lexicon.is_listed(word) for word in words])
            scores = decider.confidences(self.decider, rows, np.array(words) != "", slips).round(4).tolist()
            for edit, rare, steps in zip(edits, words, scores, strict=True):
                word = rare or decider.plural_label(edit, reading)
                start, end, new = edit.change(reading)
                rule, message = wording.explain(edit, reading)
                suspect = Suspect(
                    study.offset + start, study.offset + end, new, rule, message, steps if word else steps[:1], word,
                    mechanical=is_mechanical(edit, reading, self.lexicon),
                )  # fmt: skip
                study.suspects.append((study.piece.first + edit.first, suspect))

    def studies(self, sentences: Sequence[tuple[str, str]]) -> Iterator[Study]:
        for index, (text, scope) in enumerate(sentences):
            found = units(text)
            for piece in pieces(found):
                start, end = found[piece.first].start, found[piece.last - 1].end
                reading = read(text[start:end], self.tokenizer, self.lexicon)
                # Most headings have no word that a rule doubts, and need no model at all.
                if scope != "fragment" or Proposer(reading, self.lexicon).edits(scope, None):
                    yield Study(index, scope, piece, start, reading)

    def analyse(self, sentences: Sequence[tuple[str, str]]) -> list[Analysis]:
        return in_lanes(self.analyse_part, sentences, lambda each: each[0].count(" "), self.model.device)

    def analyse_part(self, sentences: Sequence[tuple[str, str]]) -> list[Analysis]:
        studies = list(self.studies(sentences))
        self.run_screen(studies)
        if doubted := [study for study in studies if study.edits]:
            self.run_repairs(doubted)
        found: list[Analysis] = [(np.zeros(len(units(text))), []) for text, _ in sentences]
        for study in studies:
            wrong, suspects = found[study.sentence]
            own, first = study.piece.own, study.piece.first
            wrong[own.start : own.stop] = study.wrong[own.start - first : own.stop - first]
            suspects += study.suspects
        return found

    def measure(self, texts: Sequence[str]) -> list[dict[str, np.ndarray]]:
        return [
            {"span": np.array([unit[1:] for unit in units(text)]), "score": unit_scores(*analysis)}
            for text, analysis in zip(texts, self.analyse([(text, "full") for text in texts]), strict=True)
        ]

    def judge(self, sentences: Sequence[tuple[str, str]], profile: Profile) -> list[Verdict]:
        least = min(profile.thresholds(level)["threshold"] for level in profile.levels)
        return [
            verdict(*sentence, *analysis, least)
            for sentence, analysis in zip(sentences, self.analyse(sentences), strict=True)
        ]


def is_mechanical(edit: Edit, reading: Reading, lexicon: Lexicon) -> bool:
    """A doubled word, or a misspelling that no dictionary allows and that is unlikely to be a coinage."""
    word = reading.units[edit.first].text.lower()
    if edit.tag != "spell" or lexicon.is_listed(word):
        return edit.repeat
    return word in lexicon.swaps or not any(english.derivations(word, lexicon.is_usual)[:2])


def unit_scores(wrong: np.ndarray, suspects: list[tuple[int, Suspect]]) -> np.ndarray:
    scores = SCREEN_SHARE * wrong
    for index, suspect in suspects:
        scores[index] = max(scores[index], suspect.scores[0])
    return scores


def verdict(text: str, scope: str, wrong: np.ndarray, suspects: list[tuple[int, Suspect]], least: float) -> Verdict:
    """The suspects that reach the threshold if the project uses their words nowhere else."""
    found = units(text)
    kept = [suspect for _, suspect in suspects if suspect.scores[0] >= least]
    for index in np.flatnonzero(SCREEN_SHARE * wrong >= least):
        if scope != "fragment" and is_plain(unit := found[index], text):
            message, score = method.WHY.format(word=f'"{unit.text}"'), round(float(SCREEN_SHARE * wrong[index]), 4)
            kept.append(Suspect(unit.start, unit.end, None, "unlikely-word", message, [score]))
    if not kept:
        return Verdict([], [])
    shades = unit_scores(wrong, suspects).round(2).tolist()
    return Verdict(kept, [(unit.start, unit.end, shade) for unit, shade in zip(found, shades, strict=True)])
