"""Which findings a project's accepted entries cover. One entry covers one finding."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from gptad_lint.core.findings import Finding
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.project.accepted import Entry
from gptad_lint.project.discovery import is_gone
from gptad_lint.project.git import GitError, Repository


def spend(contexts: Counter[str], context: str | None) -> bool:
    if context is None or contexts[context] <= 0:
        return False
    contexts[context] -= 1
    return True


def stands_around(context: str, finding: Finding) -> bool:
    """Whether the finding is inside these words, which have then not changed since they were accepted.

    Accents are taken apart on both sides, since a stored context may end between a letter and its accent.
    """
    start, end = max(0, finding.offset - len(context)), finding.offset + len(context) + 1
    return normalize("NFD", context.replace(PLACEHOLDER, "…")) in normalize("NFD", finding.sentence[start:end])


def sparing_contexts(new: list[Finding], found: Sequence[Finding]) -> list[Finding]:
    """An accepted finding is known by the words around it. A fix among those would bring it back, so none is made."""
    if len(new) == len(found) or not any(each.fixable for each in new):
        return new
    contexts: dict[str, set[str]] = defaultdict(set)
    for finding in set(found).difference(new):
        contexts[finding.sentence].add(finding.context)
    return [
        replace(each, fixable=False)
        if any(stands_around(context, each) for context in contexts[each.sentence])
        else each
        for each in new
    ]


class Allowance:
    """It is used up as findings are held against it."""

    def __init__(self, root: Path, entries: Counter[Entry], repository: Repository | None) -> None:
        self.root, self.repository = root, repository
        self.by_page: dict[str, Counter[str]] = defaultdict(Counter)
        for entry, count in entries.items():
            self.by_page[entry.path][entry.context] += count

    def name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()

    def has_entries(self, path: Path) -> bool:
        return self.name(path) in self.by_page

    @cached_property
    def gone(self) -> set[str]:
        """The pages with entries that are known to exist no more."""
        missing = {name for name in self.by_page if is_gone(os.path.join(self.root, name))}
        try:
            return missing - self.repository.outside_checkout if missing and self.repository else missing
        except GitError:  # they may be outside a sparse checkout
            return set()

    @cached_property
    def homeless(self) -> Counter[str]:
        """Entries of pages that are gone still count, so that a page can be renamed."""
        return Counter(context for name in self.gone for context in self.by_page[name].elements())

    def uncovered(self, path: Path, findings: Sequence[Finding], unscored: Iterable[str] = ()) -> list[Finding]:
        own = self.by_page.get(self.name(path), Counter())
        for sentence in unscored if findings else ():  # copies in sentences that were not scored use theirs up first
            own -= Counter({context: sentence.count(context) for context in own})
        left = [each for each in findings if not spend(own, each.context)]
        left = [each for each in left if not spend(self.homeless, each.context)]
        # Another machine, or a later detector, may lay the same error to a word nearby.
        return [each for each in left if not spend(own, next((c for c in +own if stands_around(c, each)), None))]
