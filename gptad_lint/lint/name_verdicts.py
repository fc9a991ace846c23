"""A project's verdicts on the names in its files. Each is kept until the uses of a name that bears on it change."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gptad_lint.core.files import digest
from gptad_lint.core.names import Suspect, Verdict, folded
from gptad_lint.lint.cache import Cache
from gptad_lint.lint.page_scorer import ScoredPage
from gptad_lint.project.content_index import consult, look_up
from gptad_lint.project.tree import Tree

if TYPE_CHECKING:
    from gptad_lint.project.name_index import NameIndex

# Finding what has changed goes through all of a project's files. A commit of fewer is quicker judged afresh.
MANY_FILES = 10
MOST_CHANGED = 1000  # names. Past this, finding the suspects that depend on them takes as long as judging all.
Judged = list[tuple[Suspect, Verdict]]  # the suspects that are wrong


class Kept(NamedTuple):
    state: bytes  # of the project, when this was judged
    judged: Judged


class Stale(NamedTuple):
    page: ScoredPage
    key: bytes
    kept: Kept | None


def names_of(page: ScoredPage) -> list[Suspect]:
    return [each for each in page.result.suspects if each.where != "path"]


class NameVerdicts:
    def __init__(self, tree: Tree, store: Cache, cache_folder: Path | None, version: bytes) -> None:
        self.tree, self.store, self.cache_folder, self.version = tree, store, cache_folder, version

    def listing_key(self, state: bytes) -> bytes:
        return digest(self.version, "listing", state)

    def in_doubt(self, state: bytes, pages: Sequence[ScoredPage], index: "NameIndex") -> set[str] | None:
        """The folded names whose verdicts may have changed since the project was in that state. None for all."""
        from gptad_lint.checks.code.near_misses import depending_on

        earlier = self.store.get(self.listing_key(state), dict[str, bool]) if len(pages) >= MANY_FILES else None
        changed = None if earlier is None else index.changed_since(earlier)
        if changed is None or len(changed) > MOST_CHANGED:
            return None
        return depending_on(changed, {folded(each.text) for page in pages for each in names_of(page)})

    def judge_again(self, stale: Stale, doubted: set[str] | None, index: "NameIndex") -> Judged:
        from gptad_lint.checks import code

        source, earlier = stale.page.source, dict(stale.kept.judged if stale.kept else ())
        own, found = self.tree.content_at(source.path), []
        for each in names_of(stale.page):
            is_settled = doubted is not None and folded(each.text) not in doubted
            if verdict := earlier.get(each) if is_settled else code.judge(each, index, own, not source.form.is_code):
                found.append((each, verdict))
        return found

    def ask(self, stale: list[Stale], index: "NameIndex") -> list[Judged]:
        by_state: dict[bytes, list[ScoredPage]] = {}
        for page, _, kept in stale:
            if kept:
                by_state.setdefault(kept.state, []).append(page)
        doubted = {state: self.in_doubt(state, pages, index) for state, pages in by_state.items()}
        if len(stale) >= MANY_FILES and self.cache_folder:
            self.store.put({self.listing_key(self.tree.state): index.listing})
        return [self.judge_again(each, doubted[each.kept.state] if each.kept else None, index) for each in stale]

    def refresh(self, stale: list[Stale]) -> list[Judged]:
        from gptad_lint.project.name_index import NameIndex

        ask, project = partial(self.ask, stale), self.tree.project
        stored = self.cache_folder and look_up(NameIndex, self.cache_folder, project, ask)
        found = stored or consult(NameIndex, ":memory:", project, ask)
        self.store.put({each.key: Kept(self.tree.state, judged) for each, judged in zip(stale, found, strict=True)})
        return found

    def of(self, pages: Sequence[ScoredPage]) -> Iterator[tuple[ScoredPage, Judged]]:
        stale = []
        for page in filter(names_of, pages):
            path = page.source.path
            key = digest(self.version, path, page.source.form, page.content, self.tree.content_at(path))
            if (kept := self.store.get(key, Kept)) and kept.state == self.tree.state:
                yield page, kept.judged
            else:
                stale.append(Stale(page, key, kept))
        if stale:
            yield from zip((each.page for each in stale), self.refresh(stale), strict=True)
