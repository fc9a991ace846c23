"""The findings on names and paths. They depend on the project's other files, so they have a result of their own."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gptad_lint.core.files import decode, digest
from gptad_lint.core.findings import Finding
from gptad_lint.core.names import NAME, Suspect, Verdict, folded
from gptad_lint.lint.cache import Cache
from gptad_lint.lint.name_verdicts import NameVerdicts
from gptad_lint.lint.page_result import PageResult
from gptad_lint.lint.page_scorer import ScoredPage
from gptad_lint.lint.sources import Page
from gptad_lint.project.paths import Paths
from gptad_lint.project.settings import Choices
from gptad_lint.project.tree import Tree

CHANGELOG = re.compile(r"(?i)change-?(?:log|s\b|set)|history|news|release|upgrad|migrat")  # its names may be old ones
Verdicts = dict[Path, list[Verdict]]  # by page


def is_excused(tree: Tree, page: Path, suspect: Suspect, verdict: Verdict) -> bool:
    """A file's name is the project's own. Another library's may be nearly one of ours, though it is not misspelled."""
    if verdict.word:
        return folded(suspect.text) in tree.in_paths
    if CHANGELOG.search(f"{page.parent.name}/{page.name}"):
        return True
    steps = [folded(step) for step in re.findall(NAME, suspect.module)]
    return suspect.module in sys.stdlib_module_names or (bool(steps) and tree.in_paths.isdisjoint(steps))


def judge(tree: Tree, pages: Sequence[ScoredPage], store: Cache, cache_folder: Path | None, version: bytes) -> Verdicts:
    """Paths are looked up each time, as a file may be untracked."""
    found: Verdicts = {}
    for page, judged in NameVerdicts(tree, store, cache_folder, version).of(pages):
        path, is_page = page.source.path, not page.source.form.is_code
        found[path] = [verdict for each, verdict in judged if not (is_page and is_excused(tree, path, each, verdict))]
    paths = Paths(tree.root)
    for page in pages:
        for where, text, *_ in page.result.suspects:
            if where == "path" and (meant := paths.meant(text, page.source.path)):
                found.setdefault(page.source.path, []).append(Verdict(where, text, "identifier", meant))
    return found


def wanted(verdicts: list[Verdict], suspects: list[Suspect], choices: Choices, found: list[Finding]) -> list[Verdict]:
    """A project's words may have the whole name, or its part that looks misspelled."""
    if not verdicts:
        return []
    confidences = {each.text: each.confidence for each in verdicts if each.where == "prose"}
    detected = Counter(each.text for each in found if each.fixable or each.score >= confidences.get(each.text, 0))
    undetected = {each.text for each in suspects if each.where == "prose" and each.times > detected[each.text]}
    news = (each for each in verdicts if each.confidence == 1 or each.text in undetected)
    return [each for each in news if not choices.has_word(each.text) and not choices.has_word(each.word)]


def code_result(verdicts: list[Verdict], scored: ScoredPage, store: Cache, version: bytes) -> PageResult:
    source = scored.source
    key = digest(version, source.form, scored.content, verdicts)
    if source.lines is None and (stored := store.get(key, PageResult)):
        return stored
    from gptad_lint.checks import code
    from gptad_lint.lint.assembler import Assembler
    from gptad_lint.prose.document import parse

    document = parse(decode(data := source.read()).text, source.form)  # its sentences are not needed
    assembler = Assembler(Page(source.name, document, []), source.lines)
    for fault in code.faults(document, verdicts, assembler.counts, scored.result.is_foreign):
        assembler.add_fault(fault)
    result = assembler.finish(with_suggestions=True)
    if source.lines is None and digest(data) == scored.content:
        store.put({key: result})
    return result
