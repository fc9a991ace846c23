"""The stage that reads the sentences that are labelled for commas, hyphens and capitals."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from gptad_lint.core.difference import difference
from gptad_lint.core.text import units
from gptad_lint.detectors.repair.edits import Replacement
from gptad_lint.detectors.repair.kinds import KINDS
from gptad_lint.detectors.repair.kinds.mechanics import MechanicsKind
from gptad_lint.prose.inline import mask_code
from training.data import rows
from training.examples import Example, Mend, Origin, fits_a_window
from training.run import Run
from training.store import Artifacts

PARTS: dict[str, Origin] = {"mechanics": "live", "hard-mechanics": "hard"}


def mend_for(text: str, fixed: str) -> Mend:
    """It has no tag if no kind of edit makes that change."""
    first, old, new = difference(text, fixed)
    change, starts = Replacement(first, first + len(old), "".join(new)), [unit.start for unit in units(text)]
    last = bisect_right(starts, change.end)
    before, after = "".join(old), change.new
    if text.lower() == fixed.lower():  # the rest of the word tells "macOS" from an ordinary one
        word = slice(starts[bisect_right(starts, first) - 1], units(text)[last - 1].end)
        before, after = text[word], fixed[word]
    for kind in KINDS:
        if isinstance(kind, MechanicsKind) and kind.mends(before, after):
            return Mend(bisect_right(starts, kind.tagged_character(change)) - 1, last, kind.tag, change)
    return Mend(max(0, bisect_right(starts, first - 1) - 1), last, None, change)


def example(row: rows.Row, origin: Origin) -> Example:
    text, masked = row["text"], mask_code(row["text"])
    fixed = (mask_code(text[: each["start"]] + each["replacement"] + text[each["end"] :]) for each in row["errors"])
    mends = [mend_for(masked.text, each.text) for each in fixed if each.text != masked.text]
    starts = [masked.starts[unit.start] for unit in units(masked.text)]
    for place in row["unsure"]:
        first, last = (bisect_right(starts, place[edge]) for edge in ("start", "end"))
        mends.append(Mend(max(0, first - 1), last, None, None))
    return Example(row["repo"], masked.text, (), origin, "mechanics", tuple(mends))


def labelled(folder: Path) -> Iterator[Example]:
    for part, origin in PARTS.items():
        found = (example(row, origin) for row in rows.read(folder, f"train.{part}"))
        yield from (each for each in found if fits_a_window(each.text))


def run(run: Run, own: Artifacts) -> None:
    found, groups = list(labelled(run.data))[:: run.config.data.every], run["tables"].load("groups")
    own.make_parts("group", run.groups, lambda group: [each for each in found if groups.get(each.repo, 0) == group], 1)


def labelled_in(run: Run, group: int) -> list[Example]:
    """Those of both families."""
    return run["splits"].part("group", group).labelled + run["mechanics"].part("group", group)
