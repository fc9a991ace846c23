"""The stage that proposes and rescores edits by the verifier's tags, for the labelled sentences that it never saw.

The tagger has no say here, since it learned from these sentences.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from gptad_lint.core.rules import FAMILIES
from gptad_lint.detectors.repair.ensemble import Ensemble
from gptad_lint.detectors.repair.families import STAGES
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.tagger import TagProbabilities
from gptad_lint.model.protocol import Item
from training import mechanics
from training.examples import Example
from training.reranker.candidates import rescore, sifted
from training.reranker.cases import Case, case_of, context_of
from training.run import Run
from training.store import Artifacts
from training.tables.build import lexicons
from training.verifier.sentences import is_held_out

AT_ONCE = 1000  # sentences, whose tables of tags are held in memory


def in_parts(
    predict: Callable[[list[Item]], list[TagProbabilities]], sentences: Iterator[Item]
) -> Iterator[TagProbabilities]:
    while some := list(islice(sentences, AT_ONCE)):
        yield from predict(some)


def opinions(run: Run, texts: list[str]) -> Iterator[TagProbabilities]:
    return in_parts(run.verifier.predict, map(TokenizedSentence.of, texts))


def held_out(run: Run, group: int) -> dict[str, list[Example]]:
    """By their text, since some are labelled for both families."""
    found: dict[str, list[Example]] = {}
    for example in mechanics.labelled_in(run, group):
        is_drawn = Random(example.text).random() < run.config.verified.shares.get(example.origin, 1)
        if is_drawn and is_held_out(run, example, group):
            found.setdefault(example.text, []).append(example)
    return found


def proposed(run: Run, group: int, lexicon: Lexicon) -> Iterator[Case | None]:
    by_text = held_out(run, group)
    for examples, opinion in zip(by_text.values(), opinions(run, list(by_text)), strict=True):
        yield from (case_of(each, context_of(each, lexicon, run.tags), opinion) for each in examples)


def run(run: Run, own: Artifacts) -> None:
    by_group, folder = lexicons(run), run["default"].model
    prefilters = {
        family: Ensemble.load(folder / f"{family}-prefilter.safetensors", STAGES[family].feature_names)
        for family in FAMILIES
    }

    def rescored(group: int) -> list[Case]:
        cases = filter(None, proposed(run, group, by_group.without(group)))
        passed = (sifted(case, prefilters[case.example.family]) for case in cases)
        return rescore(run, [case for case in passed if case.edits])

    own.make_parts("rescored", run.groups, rescored, run.device_processes)
