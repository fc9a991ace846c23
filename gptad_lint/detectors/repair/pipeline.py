"""The whole detector: a first pass, later passes where that found errors, and a look at hidden words."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from gptad_lint.core.candidates import Candidate, Detection, Sentence, TokenScore
from gptad_lint.core.profile import Profile
from gptad_lint.core.rules import DETECTED, MECHANICS, WORDS
from gptad_lint.core.text import is_plain, match_case
from gptad_lint.detectors.measured import Measurement
from gptad_lint.detectors.protocol import Detector
from gptad_lint.detectors.repair import messages
from gptad_lint.detectors.repair.choice import CONFIDENT
from gptad_lint.detectors.repair.hidden_words import hidden_words
from gptad_lint.detectors.repair.later_passes import change_of, with_later_passes
from gptad_lint.detectors.repair.single_pass import PLACES, Analysis, SinglePass

# The most confidence that the tagger can give alone. It ranks words with no repair, under every useful threshold.
TAGGER_SHARE = 0.1


def unit_scores(analysis: Analysis, of_rules: Collection[str] = DETECTED) -> np.ndarray:
    scores, ends = TAGGER_SHARE * analysis.error_probabilities, [unit.end - 1 for unit in analysis.units]
    for candidate in (each for each in analysis.candidates if each.rule in of_rules):
        index = bisect_left(ends, candidate.start)
        scores[index] = max(scores[index], candidate.scores[0])
    return scores


def detection(sentence: Sentence, analysis: Analysis, least: float, detector: Detector) -> Detection:
    """The candidates that come near the threshold if the project uses their words nowhere else."""
    kept = [each for each in analysis.candidates if each.scores[0] + detector.FAMILY.slack >= least]
    by_tagger = TAGGER_SHARE * analysis.error_probabilities
    for index in np.flatnonzero(by_tagger >= least):
        unit = analysis.units[index]
        if sentence.scope != "fragment" and is_plain(unit, sentence.text):
            message, score = detector.WHY.format(word=f'"{unit.text}"'), round(float(by_tagger[index]), PLACES)
            kept.append(Candidate(unit.start, unit.end, None, "unlikely-word", message, (score,)))
    if not kept:
        return Detection()
    scores = zip(analysis.units, unit_scores(analysis).round(2).tolist(), strict=True)
    token_scores = tuple(TokenScore(unit.start, unit.end, score) for unit, score in scores)
    return Detection(sentence.text, tuple(kept), token_scores)


class RepairPipeline:
    def __init__(self, single_pass: SinglePass) -> None:
        self.model, self.single_pass = single_pass.model, single_pass

    def add_hidden_misspellings(self, sentences: list[Sentence], analyses: list[Analysis]) -> None:
        lexicon, misspellings = self.single_pass.lexicon, self.single_pass.misspellings
        found = [
            (analysis, hidden)
            for sentence, analysis in zip(sentences, analyses, strict=True)
            for hidden in hidden_words(sentence.text, analysis.units, lexicon, misspellings)
        ]
        plain = self.single_pass.analyse([Sentence(hidden.plain_text, "fragment") for _, hidden in found])
        for (analysis, hidden), of_plain_text in zip(found, plain, strict=True):
            word = hidden.word
            for each in of_plain_text.candidates:
                is_at_word = (each.start, each.end) == (hidden.plain_start, hidden.plain_start + len(word))
                if each.rule == "spelling" and is_at_word and each.new:
                    new = each.new.upper() if word.isupper() else match_case(each.new, word)
                    moved = replace(each, start=hidden.start, end=hidden.start + len(word), fix_safety=None)
                    analysis.candidates.append(replace(moved, new=new, message=messages.misspelled(word, new)))

    def analyse_part(self, sentences: list[Sentence], least: float = 0) -> list[Analysis]:
        """Candidates under `least` may be left out, where that changes no other."""
        one_pass = partial(self.single_pass.analyse, least=min(least, CONFIDENT))
        analyses = one_pass(sentences)
        final = with_later_passes(one_pass, sentences, [each.candidates for each in analyses])
        for analysis, candidates in zip(analyses, final, strict=True):
            # Only the sentence as it is written can show that a fix is safe.
            safety = {change_of(each): each.fix_safety for each in analysis.candidates}
            analysis.candidates = [replace(each, fix_safety=safety.get(change_of(each))) for each in candidates]
        self.add_hidden_misspellings(sentences, analyses)
        return analyses

    def analyse(self, sentences: Sequence[Sentence], least: float = 0) -> list[Analysis]:
        return self.model.run(partial(self.analyse_part, least=least), sentences, lambda each: each.text.count(" "))

    def measure(self, texts: Sequence[str]) -> list[Measurement]:
        return [
            {
                "span": np.array([(unit.start, unit.end) for unit in each.units]),
                "score": unit_scores(each, WORDS),
                "mechanics": unit_scores(each, MECHANICS),
            }
            for each in self.analyse([Sentence(text, "full") for text in texts])
        ]

    def detect(self, sentences: Sequence[Sentence], detector: Detector, profile: Profile) -> list[Detection]:
        least = min(profile.thresholds(level)["threshold"] for level in profile.levels)
        analyses = self.analyse(sentences, least - detector.FAMILY.slack)
        return [detection(*pair, least, detector) for pair in zip(sentences, analyses, strict=True)]
