"""The stage that shares each group's sentences out: correct ones for pretraining, and labelled ones for the rest."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from gptad_lint.core.difference import difference
from gptad_lint.core.text import units
from gptad_lint.detectors.english import phrase_rules
from gptad_lint.detectors.english.clauses import CLAUSE_STARTS
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.prose.inline import mask_code
from training.errors.corrupter import Corrupted, Corrupter, TaggedError
from training.examples import Example
from training.run import Run
from training.store import Artifacts

WRITTEN = Path(__file__).parent / "written"
TRIES = 8  # errors that are drawn for a sentence, of which the one of the rarest sort is kept
WRITTEN_ERRORS = 3  # for each written sentence that is held out, since those hold the rare constructions
LONGEST_JOINED = 200  # characters, which fit a row of a batch


class Group(NamedTuple):
    correct: list[str]  # or nearly all are
    labelled: list[Example]


def sort_of(tagged: TaggedError) -> str:
    """All insertions are one sort, as are all function words, and all that phrase rules mend."""
    error, tag = tagged
    for rule in phrase_rules.by_first_word().get("".join(error.old[:1]), ()):
        change = difference(rule.wrong, rule.right)
        if (change.old, change.new) == (error.old, error.new):
            return "listed"
    return tag[0] if tag.startswith(("+", "=")) else tag


def keeps_its_units(corrupted: Corrupted) -> bool:
    """Or the error's index would be wrong when its text is read again."""
    return len(units(corrupted.text)) == len(corrupted.spaced)


def with_one_error(corrupter: Corrupter, correct: list[Example]) -> Iterator[Example]:
    """Each sentence in which one can be made. Rare sorts go first, since real ones are few."""
    seen: Counter[str] = Counter()
    for each in correct:
        sentence = corrupter.prepare(each.text)
        tried = (corrupter.corrupt(sentence, 1) for _ in range(TRIES))
        if made := [one for one in tried if one.errors and keeps_its_units(one)]:
            chosen = min(made, key=lambda one: seen[sort_of(one.errors[0])] ** 0.5 * corrupter.random.random())
            (tagged,) = chosen.errors
            seen[sort_of(tagged)] += 1
            yield Example(each.repo, chosen.text, (tagged.error,), "synthetic")


def with_semicolons(sentences: list[str], share: float, random: Random) -> list[str]:
    """Docs seldom join two sentences with one, and the tagger learns comma splices from those that do."""
    joined = []
    for first, second in pairwise(sentences):
        is_short = len(first) + len(second) <= LONGEST_JOINED
        if is_short and first.endswith(".") and second.split()[0].lower() in CLAUSE_STARTS and random.random() < share:
            joined.append(f"{first[:-1]}; {second[0].lower()}{second[1:]}")
    return sentences + joined


def written_sentences(every: int) -> list[Example]:
    lines = [line for file in sorted(WRITTEN.glob("*.txt")) for line in file.read_text("utf-8").splitlines()]
    return [Example("", mask_code(line).text, (), "written") for line in dict.fromkeys(lines[::every])]


def everyday_sentences(run: Run) -> set[str]:
    """Those that do not come from docs."""
    return {*run["generation"].load("sentences"), *(each.text for each in written_sentences(1))}


def run(run: Run, own: Artifacts) -> None:
    config, tables, random, count = run.config.splits, run["tables"], Random(0), len(run.groups)
    labelled, groups, generated = tables.load("labelled"), tables.load("groups"), run["generation"].load("sentences")
    seen = {each.text for each in labelled}
    unlabelled = list({each.text: each for each in tables.load("clean") if each.text not in seen}.values())
    held_out = set(random.sample(unlabelled, min(len(unlabelled) // 2, run.scaled(config.synthetic_sentences))))
    written = written_sentences(run.config.data.every)
    random.shuffle(written)
    cut = len(written) // config.written_held_out
    corrupter = Corrupter(Lexicon.load(tables.model), run.tags, 0)

    def gather(group: int) -> Group:
        corrupter.random.seed(group)
        from_docs = [each for each in unlabelled if groups[each.repo] == group]
        written_held_out, written_kept = written[:cut][group::count], written[cut:][group::count]
        to_corrupt = [each for each in from_docs if each in held_out] + written_held_out * WRITTEN_ERRORS
        real = [each for each in labelled if groups[each.repo] == group]
        correct = [each for each in from_docs if each not in held_out] + written_kept * config.written_copies
        texts = with_semicolons([each.text for each in correct], config.joined_share, corrupter.random)
        return Group(
            correct=texts + generated[group::count] * config.generated_copies,
            labelled=[*real, *written_held_out, *with_one_error(corrupter, to_corrupt)],
        )

    own.make_parts("group", run.groups, gather, run.processes)
