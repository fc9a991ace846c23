"""Read sentences, and read again those in which one error may hide another."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from gptad_lint.core.candidates import Candidate, Sentence, Shade, Verdict
from gptad_lint.core.files import DATA
from gptad_lint.core.profile import Profile
from gptad_lint.core.text import is_plain, match_case
from gptad_lint.detectors.measured import Measurement
from gptad_lint.detectors.protocol import Detector
from gptad_lint.detectors.repair import wording
from gptad_lint.detectors.repair.choice import SURE, best_apart
from gptad_lint.detectors.repair.rereading import Mended, hidden_words
from gptad_lint.detectors.repair.stages import Analysis, Stages
from gptad_lint.model.protocol import Gpt2

SCREEN_SHARE = 0.1  # the confidence that the screen can give alone, with no repair to back it
REREADINGS, SUREST = 2, 0.95


def sure_of(text: str, candidates: list[Candidate], is_last: bool) -> list[Candidate]:
    """While another reading is to come, only the surest, since the others may look surer once these are mended."""
    scores = [each.scores[0] for each in candidates]
    if (best := max(scores, default=0)) < SURE:
        return []
    least = SURE if is_last else min(best, SUREST)
    return [candidates[at] for at in best_apart(text, candidates, scores, least, were_reread=False)]


def unit_scores(analysis: Analysis) -> np.ndarray:
    scores, ends = SCREEN_SHARE * analysis.wrong, [unit.end - 1 for unit in analysis.units]
    for candidate in analysis.candidates:
        index = bisect_left(ends, candidate.start)
        scores[index] = max(scores[index], candidate.scores[0])
    return scores


class RepairReader:
    def __init__(self, model: Gpt2, data: Path = DATA) -> None:
        self.model, self.stages = model, Stages(model, data)

    def reread(self, pairs: list[tuple[Sentence, Analysis]]) -> None:
        """Each analysis keeps its sure candidates, and its others become those that stand once these are applied."""
        proofs = [{(each.start, each.end, each.new): each.proof for each in own.candidates} for _, own in pairs]
        made: list[list[Candidate]] = [[] for _ in pairs]
        todo = list(range(len(pairs)))
        for left in reversed(range(REREADINGS + 1)):
            sure = {at: sure_of(pairs[at][0].text, pairs[at][1].candidates, not left) for at in todo}
            for at in (todo := [at for at in todo if sure[at]]):
                made[at] += sure[at]
                pairs[at][1].candidates = []
            mended = [Mended(pairs[at][0].text, made[at]) for at in todo if left]
            again = [pairs[at][0]._replace(text=each.text) for at, each in zip(todo, mended, strict=False)]
            for at, version, analysis in zip(todo, mended, self.stages.analyse(again), strict=False):
                pairs[at][1].candidates = [
                    replace(each, start=span[0], end=span[1], proof=proofs[at].get((*span, each.new)))
                    for each in analysis.candidates
                    if (span := version.back(each.start, each.end))
                ]
        for (_, analysis), own in zip(pairs, made, strict=True):
            analysis.candidates += own

    def read_hidden(self, pairs: list[tuple[Sentence, Analysis]]) -> None:
        lexicon, slips = self.stages.lexicon, self.stages.slips
        found = [(own, one) for each, own in pairs for one in hidden_words(each.text, own.units, lexicon, slips)]
        analyses = self.stages.analyse([Sentence(hidden.text, "fragment") for _, hidden in found])
        for (own, (start, word, _, offset)), analysis in zip(found, analyses, strict=True):
            for each in analysis.candidates:
                if (each.rule, each.start, each.end) == ("spelling", offset, offset + len(word)) and each.new:
                    new = each.new.upper() if word.isupper() else match_case(each.new, word)
                    message, end = wording.misspelled(word, new), start + len(word)
                    own.candidates.append(replace(each, start=start, end=end, new=new, message=message, proof=None))

    def analyse_part(self, sentences: list[Sentence]) -> list[Analysis]:
        analyses = self.stages.analyse(sentences)
        self.reread(pairs := list(zip(sentences, analyses, strict=True)))
        self.read_hidden(pairs)
        return analyses

    def analyse(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        return self.model.run(self.analyse_part, sentences, lambda each: each.text.count(" "))

    def measure(self, texts: Sequence[str]) -> list[Measurement]:
        return [
            {"span": np.array([(unit.start, unit.end) for unit in each.units]), "score": unit_scores(each)}
            for each in self.analyse([Sentence(text, "full") for text in texts])
        ]

    def judge(self, sentences: Sequence[Sentence], detector: Detector, profile: Profile) -> list[Verdict]:
        least = min(profile.thresholds(level)["threshold"] for level in profile.levels)
        return [verdict(*pair, least, detector) for pair in zip(sentences, self.analyse(sentences), strict=True)]


def verdict(sentence: Sentence, analysis: Analysis, least: float, detector: Detector) -> Verdict:
    """The candidates that come near the threshold if the project uses their words nowhere else."""
    kept = [each for each in analysis.candidates if each.scores[0] + detector.FAMILY.slack >= least]
    alone = SCREEN_SHARE * analysis.wrong
    for index in np.flatnonzero(alone >= least):
        if sentence.scope != "fragment" and is_plain(unit := analysis.units[index], sentence.text):
            message, score = detector.WHY.format(word=f'"{unit.text}"'), round(float(alone[index]), 4)
            kept.append(Candidate(unit.start, unit.end, None, "unlikely-word", message, (score,)))
    if not kept:
        return Verdict()
    scores = zip(analysis.units, unit_scores(analysis).round(2).tolist(), strict=True)
    return Verdict(sentence.text, tuple(kept), tuple(Shade(unit.start, unit.end, score) for unit, score in scores))
