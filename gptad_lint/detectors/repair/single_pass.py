"""One pass over some sentences, through all five stages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gptad_lint.core.candidates import Candidate, Scope, Sentence
from gptad_lint.core.rules import FAMILIES, ErrorFamily
from gptad_lint.core.text import Unit, units
from gptad_lint.detectors.repair import candidates, prefilter, reranker, rescoring, shortcuts
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.ensemble import Ensemble
from gptad_lint.detectors.repair.families import STAGES
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.fix_safety import fix_safety, strongest_rival
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.messages import Wording
from gptad_lint.detectors.repair.misspellings import Misspellings
from gptad_lint.detectors.repair.sentence import TokenizedSentence, Window, windows
from gptad_lint.detectors.repair.tagger import REAL, Tagger, TagProbabilities
from gptad_lint.model import weights
from gptad_lint.model.protocol import Gpt2, Scorer

MORE_WINDOWS = 32  # read at once, beyond one for each sentence; this bounds the memory of a text with no full stop
FORECASTER = "words-forecaster.safetensors"
PLACES = 4  # to which a confidence is rounded


@dataclass
class Analysis:
    """Of one whole sentence."""

    units: list[Unit]
    error_probabilities: np.ndarray  # that each unit is a wrong word, by the tagger's real head
    candidates: list[Candidate] = field(default_factory=list)


class Passage(NamedTuple):
    """One window of one sentence, before the tagger has seen it."""

    analysis: Analysis
    window: Window
    scope: Scope
    context: Context
    ruled: list[Edit]  # those that rules propose

    def note(self, probabilities: TagProbabilities) -> None:
        first, judged = self.window.first, self.window.judged
        own = probabilities.of_any_error(REAL, "words")[judged.start - first : judged.stop - first]
        self.analysis.error_probabilities[judged.start : judged.stop] = own


class Proposals(NamedTuple):
    """A window's edits of one family, with the features that the stages so far have given them."""

    passage: Passage
    family: ErrorFamily
    edits: list[Edit]
    features: FeatureTable
    ceiling: float = 1  # of their confidences
    settled: np.ndarray | None = None  # their confidences, where the prefilter is sure of them


class SinglePass:
    def __init__(self, model: Gpt2, folder: Path) -> None:
        self.model, self.lexicon, self.misspellings = model, Lexicon.load(folder), Misspellings.load(folder)
        self.folder = folder
        self.shortlist = weights.read_arrays(folder / "shortlist.safetensors")["tokens"]
        self.tagger = Tagger(model, folder, self.lexicon, self.shortlist)
        self.prefilters, self.rerankers = {}, {}
        for family in FAMILIES:
            names = STAGES[family].feature_names
            self.prefilters[family] = Ensemble.load(folder / f"{family}-prefilter.safetensors", names)
            all_names = (*names, *reranker.LATER_FEATURES)
            self.rerankers[family] = Ensemble.load(folder / f"{family}-reranker.safetensors", all_names)

    @cached_property
    def scorer(self) -> Scorer:
        return self.model.scorer(self.shortlist)

    @cached_property
    def forecaster(self) -> Ensemble:
        """It foretells the reranker's confidence. For mechanics, one does no better than the prefilter."""
        return Ensemble.load(self.folder / FORECASTER, STAGES["words"].feature_names)

    def passages(self, sentence: Sentence, analysis: Analysis) -> Iterator[Passage]:
        for window in windows(analysis.units):
            found = analysis.units[window.first : window.last]
            offset = found[0].start
            shifted = [Unit(text, start - offset, end - offset) for text, start, end in found] if offset else found
            tokenized = TokenizedSentence.of(sentence.text[offset : found[-1].end], shifted)
            context = Context(tokenized, self.lexicon, self.tagger.tags)
            ruled = candidates.by_rules(context)
            if ruled or sentence.scope != "fragment":  # most headings have no word that a rule doubts
                yield Passage(analysis, window, sentence.scope, context, ruled)

    def tag(self, passages: Sequence[Passage]) -> list[TagProbabilities]:
        predictions = self.tagger.predict([(each.context.sentence, each.scope) for each in passages])
        for passage, probabilities in zip(passages, predictions, strict=True):
            passage.note(probabilities)
        return predictions

    def propose(self, passage: Passage, probabilities: TagProbabilities) -> Iterator[Proposals]:
        context, window, scope = passage.context, passage.window, passage.scope
        for family, proposed in candidates.candidate_edits(context, scope, passage.ruled, probabilities).items():
            if edits := [edit for edit in proposed if window.first + edit.first in window.judged]:
                yield Proposals(
                    passage, family, edits, STAGES[family].edit_features(context, scope, edits, probabilities)
                )

    def sift(self, proposals: Proposals) -> Proposals | None:
        passage, family, edits, table, *_ = proposals
        probabilities = prefilter.probabilities(self.prefilters[family], table)
        kept = prefilter.passing(edits, probabilities, STAGES[family].least_probability)
        if not len(kept):
            return None
        passed = Proposals(passage, family, [edits[index] for index in kept], table.only(kept))
        return self.with_shortcuts(passed, probabilities[kept])

    def with_shortcuts(self, proposals: Proposals, probabilities: np.ndarray) -> Proposals:
        stages = STAGES[proposals.family]
        if shortcuts.are_settled(stages, probabilities):
            return proposals._replace(settled=probabilities)
        if proposals.family == "words":
            if proposals.passage.scope == "fragment":  # the forecaster has met none, and they are short
                return proposals
            probabilities = prefilter.probabilities(self.forecaster, proposals.features)
        return proposals._replace(ceiling=shortcuts.ceiling(stages, proposals.edits, probabilities))

    def lead(self, family: ErrorFamily) -> int | None:
        return STAGES[family].lead

    def sifted(self, passage: Passage, probabilities: TagProbabilities) -> list[Proposals]:
        return list(filter(None, map(self.sift, self.propose(passage, probabilities))))

    def doubted(self, passages: Sequence[Passage]) -> list[Proposals]:
        """The first three stages."""
        return list(chain.from_iterable(map(self.sifted, passages, self.tag(passages))))

    def rescore(self, doubted: Sequence[Proposals]) -> list[Proposals]:
        plans = []
        for each in doubted:
            context = each.passage.context
            texts = [candidates.edited_text(context, edit) for edit in each.edits]
            plans.append(rescoring.plan(context.sentence.text, texts, self.model.tokenizer, self.lead(each.family)))
        answers = self.scorer([plan.queries for plan in plans]) if plans else []
        return [
            each._replace(features=reranker.with_rescoring(each.features, plan.features(its_answers), each.edits))
            for each, plan, its_answers in zip(doubted, plans, answers, strict=True)
        ]

    def logits(self, family: ErrorFamily, features: FeatureTable) -> np.ndarray:
        return self.rerankers[family].logits(features)

    def confidences(self, proposals: Proposals, lookups: list[reranker.Lookup]) -> np.ndarray:
        if proposals.settled is not None:
            return proposals.settled[:, None]
        logits = partial(self.logits, proposals.family)
        return reranker.confidences(logits, proposals.features, lookups, self.lexicon).clip(max=proposals.ceiling)

    def rerank(self, proposals: Proposals) -> Iterator[Candidate]:
        passage, edits, context = proposals.passage, proposals.edits, proposals.passage.context
        sentence, offset = context.sentence, passage.analysis.units[passage.window.first].start
        lookups = [reranker.lookup_for(edit, context) for edit in edits]
        by_uses = self.confidences(proposals, lookups).astype(float).round(PLACES).tolist()
        if_unused = [scores[0] for scores in by_uses]
        for index, (edit, lookup, scores) in enumerate(zip(edits, lookups, by_uses, strict=True)):
            start, end, new = candidates.replacement(context, edit)
            before = [unit.text for unit in sentence.units[: edit.first]]
            wording = Wording(
                sentence.text[start:end].strip(),
                new.strip(),
                before,
                "".join(sentence.words[edit.last : edit.last + 1]),
            )
            rule, message = context.tags.kind(edit.tag).explain(edit, wording, self.lexicon)
            rival = strongest_rival(index, edits, if_unused)
            yield Candidate(
                start=offset + start,
                end=offset + end,
                new=new,
                rule=rule,
                message=message,
                scores=tuple(scores if lookup.word else scores[:1]),
                word=lookup.word,
                fix_safety=fix_safety(edit, rival, sentence, self.lexicon, self.misspellings),
                singular=lookup.singular,
            )

    def analyse(self, sentences: list[Sentence], least: float = 0) -> list[Analysis]:
        """Candidates that cannot reach the confidence `least` may be left out."""
        analyses = [Analysis(found, np.zeros(len(found))) for found in (units(each.text) for each in sentences)]
        passages = [passage for pair in zip(sentences, analyses, strict=True) for passage in self.passages(*pair)]
        step = len(sentences) + MORE_WINDOWS
        for first in range(0, len(passages), step):
            doubted = [each for each in self.doubted(passages[first : first + step]) if each.ceiling >= least]
            rescored = iter(self.rescore([each for each in doubted if each.settled is None]))
            for proposals in (next(rescored) if each.settled is None else each for each in doubted):
                proposals.passage.analysis.candidates += self.rerank(proposals)
        return analyses
