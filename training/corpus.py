"""Share the sentences out: most are for the screen to learn from, and the rest are judged by it, for the decider."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from gptad_lint.core.text import units
from gptad_lint.detectors.repair import mistakes
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.tags import difference
from gptad_lint.prose.inline import mask_code
from training.corrupt import Corrupter
from training.examples import GROUPS, Error, Example
from training.work import Work

WRITTEN = Path(__file__).parent / "written"
WRITTEN_COPIES, WRITTEN_HELD = 5, 8  # how many times each is read in a pass, and one in how many is held back
PROSE_COPIES = 3
LISTED = mistakes.by_first_word()
TRIES = 8
PLANTED = 14_000  # sentences of the projects that are held back, to be given one error each


class Group(NamedTuple):
    correct: list[str]  # or nearly all are
    judged: list[Example]
    words: Counter[str]  # how many of its projects use each


def kind(error: Error, tag: str) -> str:
    is_listed = any(
        difference(wrong, right)[1:] == error[1:] for wrong, right in LISTED.get("".join(error.old[:1]), ())
    )
    return "listed" if is_listed else tag[0] if tag[0] in "+=" else tag


def planted(corrupter: Corrupter, correct: list[Example]) -> Iterator[Example]:
    """Each sentence with one error, if one can be made. Rare kinds go first, since real ones are few."""
    seen: Counter[str] = Counter()
    for each in correct:
        sentence = corrupter.prepare(each.text)
        tried = (corrupter.corrupt(sentence, 1) for _ in range(TRIES))
        made = [(kind(*error), error[0], spaced) for spaced, errors in tried for error in errors]
        if sound := [one for one in made if len(units("".join(one[2]))) == len(one[2])]:
            name, error, spaced = min(sound, key=lambda one: seen[one[0]] ** 0.5 * corrupter.random.random())
            seen[name] += 1
            yield Example(each.repo, "".join(spaced), (error,), "planted")


def run(work: Work) -> None:
    clean, labelled, groups, random = work["sentences-0"], work["sentences-1"], work["groups"], Random(0)
    seen = {each.text for each in labelled}
    rest = list({each.text: each for each in clean if each.text not in seen}.values())
    held = set(random.sample(rest, PLANTED // work.every))
    lines = [line for file in sorted(WRITTEN.glob("*.txt")) for line in file.read_text("utf-8").splitlines()]
    written = [Example("", mask_code(line).text, (), "written") for line in dict.fromkeys(lines[:: work.every])]
    random.shuffle(written)
    cut, prose = len(written) // WRITTEN_HELD, work["prose"]
    corrupter = Corrupter(Lexicon.load(work.out), 0)

    def gather(group: int) -> Group:
        corrupter.random.seed(group)
        own, own_written = [each for each in rest if groups[each.repo] == group], written[group:cut:GROUPS]
        to_spoil = [*(each for each in own if each in held), *own_written * 3]
        judged = [*(each for each in labelled if groups[each.repo] == group), *own_written]
        judged += planted(corrupter, to_spoil)
        correct = [each.text for each in (*own, *written[cut + group :: GROUPS] * WRITTEN_COPIES) if each not in held]
        return Group(correct + prose[group::GROUPS] * PROSE_COPIES, judged, work[f"counts-{group}"].words)

    work.map(lambda group: work.keep(f"group-{group}", gather(group)), range(GROUPS))
