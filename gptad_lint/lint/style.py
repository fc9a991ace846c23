"""The findings of a team's own rules. They depend on its settings, so they have a result of their own."""

from collections.abc import Iterator

from gptad_lint.core.files import digest
from gptad_lint.detectors.style import StyleChecker, StyleRules
from gptad_lint.detectors.style.terms import PatternClock
from gptad_lint.lint.cache import Cache
from gptad_lint.lint.page_result import PageResult
from gptad_lint.lint.page_scorer import ScoredPage
from gptad_lint.project.names import inside_sentences, key_for
from gptad_lint.project.settings import Choices
from gptad_lint.project.vocabulary import Vocabulary


def rules_for(choices: Choices, result: PageResult, words: Vocabulary) -> StyleRules:
    names = tuple((name, usual) for name in result.names if (usual := words.usual_spelling(name)))
    case = choices.heading_case if choices.heading_case != "any" else None
    in_headings = ((phrase, words.is_name(phrase)) for phrase in result.in_headings if case == "sentence")
    known = tuple((phrase, is_name) for phrase, is_name in in_headings if is_name is not None)
    return StyleRules(choices.terms, choices.dialect, names, case, known)


def names_to_look_up(choices: Choices, result: PageResult) -> Iterator[str]:
    if "name-case" not in choices.disabled:
        yield from map(key_for, result.names)
    if choices.heading_case == "sentence":
        yield from map(inside_sentences, result.in_headings)


def style_result(
    rules: StyleRules, scored: ScoredPage, store: Cache, version: bytes, clock: PatternClock
) -> PageResult:
    source = scored.source
    key = digest(version, source.form, scored.content, rules)
    if source.lines is None and (stored := store.get(key, PageResult)):
        return stored
    from gptad_lint.lint.assembler import assemble

    page = source.page(data := source.read())
    checker = StyleChecker(rules, clock, lambda: page.document.words_in_code)
    result = assemble(page, [checker.detect(each.unmapped, each.block.kind == "heading") for each in page.sentences])
    if source.lines is None and digest(data) == scored.content:
        store.put({key: result})
    return result
