"""Read sentences, and read again those in which one error may hide another."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from gptad_lint.core.candidates import Candidate, Detection, Sentence, TokenScore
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
REREADINGS, LONGEST_REREAD = 2, 1000  # a text of more characters is no real sentence
SETTLED, MOST_REPAIRS = 0.95, 6  # a repair this sure, or in a sentence with more, is not looked at again


def change(candidate: Candidate) -> tuple[int, int, str | None]:
    return candidate.start, candidate.end, candidate.new


def sure_of(text: str, candidates: list[Candidate]) -> list[Candidate]:
    scores = [each.scores[0] for each in candidates]
    is_any = max(scores, default=0) >= SURE
    return [candidates[at] for at in best_apart(text, candidates, scores, SURE, were_reread=False)] if is_any else []


def unit_scores(analysis: Analysis) -> np.ndarray:
    scores, ends = SCREEN_SHARE * analysis.wrong, [unit.end - 1 for unit in analysis.units]
    for candidate in analysis.candidates:
        index = bisect_left(ends, candidate.start)
        scores[index] = max(scores[index], candidate.scores[0])
    return scores


class RepairPipeline:
    def __init__(self, model: Gpt2, data: Path = DATA) -> None:
        self.model, self.stages = model, Stages(model, data)

    def read_mended(self, jobs: list[tuple[Sentence, list[Candidate]]]) -> list[list[Candidate]]:
        """For each sentence, the candidates that stand once its repairs are made."""
        versions = [Mended(sentence.text, repairs) for sentence, repairs in jobs]
        again = [sentence._replace(text=version.text) for (sentence, _), version in zip(jobs, versions, strict=True)]
        return [
            [
                replace(each, start=span[0], end=span[1])
                for each in analysis.candidates
                if (span := version.back(each.start, each.end))
            ]
            for version, analysis in zip(versions, self.stages.analyse(again), strict=True)
        ]

    def reread(self, sentences: list[Sentence], found: list[list[Candidate]]) -> list[list[Candidate]]:
        """Each sentence's sure candidates, and the others that stand beside them."""
        made: list[list[Candidate]] = [[] for _ in sentences]
        rest, todo = list(found), list(range(len(sentences)))
        for left in reversed(range(REREADINGS + 1)):
            sure = {at: sure_of(sentences[at].text, rest[at]) for at in todo}
            for at in (todo := [at for at in todo if sure[at]]):
                made[at], rest[at] = made[at] + sure[at], [each for each in rest[at] if each.scores[0] < SURE]
            todo = [at for at in todo if left and len(sentences[at].text) <= LONGEST_REREAD]
            for at, own in zip(todo, self.read_mended([(sentences[at], made[at]) for at in todo]), strict=True):
                rest[at] = own
        # A repair that was judged beside other errors is judged again without them.
        unsettled = [(at, one) for at, own in enumerate(made) if 1 < len(own) <= MOST_REPAIRS for one in own]
        unsettled = [(at, one) for at, one in unsettled if one.scores[0] < SETTLED]
        unsettled = [(at, one) for at, one in unsettled if len(sentences[at].text) <= LONGEST_REREAD]
        jobs = [(sentences[at], [other for other in made[at] if other is not one]) for at, one in unsettled]
        for (at, one), own in zip(unsettled, self.read_mended(jobs), strict=True):
            same = [one, *(each for each in own if change(each) == change(one))]
            made[at][made[at].index(one)] = max(same, key=lambda each: each.scores[0])
        return [own + others for own, others in zip(made, rest, strict=True)]

    def read_hidden(self, pairs: list[tuple[Sentence, Analysis]]) -> None:
        lexicon, slips = self.stages.lexicon, self.stages.slips
        found = [(own, one) for each, own in pairs for one in hidden_words(each.text, own.units, lexicon, slips)]
        analyses = self.stages.analyse([Sentence(hidden.text, "fragment") for _, hidden in found])
        for (own, (start, word, _, offset)), analysis in zip(found, analyses, strict=True):
            for each in analysis.candidates:
                if (each.rule, each.start, each.end) == ("spelling", offset, offset + len(word)) and each.new:
                    new = each.new.upper() if word.isupper() else match_case(each.new, word)
                    message, end = wording.misspelled(word, new), start + len(word)
                    own.candidates.append(
                        replace(each, start=start, end=end, new=new, message=message, fix_safety=None)
                    )

    def analyse_part(self, sentences: list[Sentence]) -> list[Analysis]:
        analyses = self.stages.analyse(sentences)
        for analysis, own in zip(analyses, self.reread(sentences, [each.candidates for each in analyses]), strict=True):
            # Only the sentence as it is written can prove a repair right.
            proofs = {change(each): each.fix_safety for each in analysis.candidates}
            analysis.candidates = [replace(each, fix_safety=proofs.get(change(each))) for each in own]
        self.read_hidden(list(zip(sentences, analyses, strict=True)))
        return analyses

    def analyse(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        return self.model.run(self.analyse_part, sentences, lambda each: each.text.count(" "))

    def measure(self, texts: Sequence[str]) -> list[Measurement]:
        return [
            {"span": np.array([(unit.start, unit.end) for unit in each.units]), "score": unit_scores(each)}
            for each in self.analyse([Sentence(text, "full") for text in texts])
        ]

    def detect(self, sentences: Sequence[Sentence], detector: Detector, profile: Profile) -> list[Detection]:
        least = min(profile.thresholds(level)["threshold"] for level in profile.levels)
        return [detection(*pair, least, detector) for pair in zip(sentences, self.analyse(sentences), strict=True)]


def detection(sentence: Sentence, analysis: Analysis, least: float, detector: Detector) -> Detection:
    """The candidates that come near the threshold if the project uses their words nowhere else."""
    kept = [each for each in analysis.candidates if each.scores[0] + detector.FAMILY.slack >= least]
    alone = SCREEN_SHARE * analysis.wrong
    for index in np.flatnonzero(alone >= least):
        if sentence.scope != "fragment" and is_plain(unit := analysis.units[index], sentence.text):
            message, score = detector.WHY.format(word=f'"{unit.text}"'), round(float(alone[index]), 4)
            kept.append(Candidate(unit.start, unit.end, None, "unlikely-word", message, (score,)))
    if not kept:
        return Detection()
    scores = zip(analysis.units, unit_scores(analysis).round(2).tolist(), strict=True)
    return Detection(
        sentence.text, tuple(kept), tuple(TokenScore(unit.start, unit.end, score) for unit, score in scores)
    )
