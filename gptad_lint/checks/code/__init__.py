"""Hold the names in a file against its project's own, and against English.

There are three steps, so that each can be cached for what it depends on: a file has suspects, its project gives
verdicts on them, and those become faults wherever the file has no excuse.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from gptad_lint.checks.code import near_misses
from gptad_lint.checks.code.excuses import Excuses
from gptad_lint.checks.code.imports import modules_of_names
from gptad_lint.checks.code.lexicon import lexicon
from gptad_lint.checks.code.occurrences import Occurrence, occurrences
from gptad_lint.checks.code.spelling import NO_APOSTROPHE, Misspelling, misspelling_in
from gptad_lint.core.findings import Edit, Fault
from gptad_lint.core.names import SHORTEST_NAME, Suspect, Verdict, Where, folded, parts_of
from gptad_lint.core.rules import REAL_WORD, SHORT_GUESS
from gptad_lint.project.name_index import NameIndex
from gptad_lint.prose.document import Document

JARGON_FILES = 3  # a word that is only near an English one is the project's own, if so many other files have it
LONG_WORD = 9  # letters. Little jargon is so long and yet one slip from a word, and slips are copied from file to file.
# The detector gives a word the benefit of the doubt where it has a capital, or where the project repeats it. What it
# misses gets these confidences, so that the default profile reports both, and "quiet" only the first.
KNOWN_IN_PROSE, GUESSED_IN_PROSE = 0.8, 0.65


@lru_cache(maxsize=100_000)
def is_no_word(name: str) -> bool:
    is_one_word = lexicon().is_well_known(name.lower()) and not NO_APOSTROPHE.fullmatch(name.lower())
    return len(name) > 1 and (len(parts_of(name)) > 1 or not is_one_word)


def misspelling_at(where: Where, name: str) -> Misspelling | None:
    """In a sentence, a capital may mean a name, so only a known misspelling counts there."""
    if where == "prose" and not name.isalpha():
        return None
    wrong = misspelling_in(name, in_a_phrase=where == "phrase" or (where == "prose" and name[1:].islower()))
    is_doubtful = where == "prose" and wrong and not wrong.is_known and not (name.islower() and misspelling_in(name))
    return None if is_doubtful else wrong


def is_suspect(where: Where, name: str, is_page: bool) -> bool:
    if where == "path" or misspelling_at(where, name):
        return True
    return is_page and len(folded(name)) > SHORTEST_NAME and is_no_word(name)


def is_undefined(fault: Fault, document: Document) -> bool:
    """Of a directive or a role. A page can define a role for itself."""
    return bool(fault.unless_defined) and f"role:: {fault.unless_defined}" not in document.source


def suspects(document: Document) -> list[Suspect]:
    if document.form.module == "commit":  # the rest of one is git's own text, and a diff
        return []
    found = Counter((each.where, each.text) for each in occurrences(document, is_no_word))
    modules = {} if document.form.is_code else modules_of_names(document.text)
    wanted = ("code", "phrase", "path", "prose") if document.form.reads_code else ("prose",)
    return [
        *(
            Suspect("markup", fault.unless_defined, 1)
            for fault in document.parsed.faults
            if is_undefined(fault, document)
        ),
        *(
            Suspect(where, name, times, modules.get(name, ""))
            for (where, name), times in found.items()
            if where in wanted and is_suspect(where, name, not document.form.is_code)
        ),
    ]


def judge(suspect: Suspect, index: NameIndex, own: str | None, is_page: bool) -> Verdict | None:
    """`own` is the id of the content that the index has for the suspect's file. Paths are not judged here."""
    if is_page and index.is_in_source(suspect.text):
        return None
    elsewhere = index.usage(suspect.text, apart_from=own)
    if suspect.where == "markup":
        return Verdict("markup", suspect.text, "markup", "") if elsewhere.files < JARGON_FILES else None
    may_be_a_slip = is_page and len(folded(suspect.text)) > SHORTEST_NAME
    near = near_misses.judge(suspect, elsewhere, index) if may_be_a_slip else None
    if not (wrong := misspelling_at(suspect.where, suspect.text)):
        return near
    files = max(elsewhere.files, index.usage(wrong.word, own).files)
    is_widespread = files >= (JARGON_FILES if len(wrong.word) < LONG_WORD else 2 * JARGON_FILES)
    if not wrong.is_known and (is_widespread or (is_page and suspect.times > near_misses.MOST_REPEATS)):
        return near
    if suspect.where == "prose":
        if not wrong.is_known and suspect.text.endswith("s") and index.is_in_source(suspect.text[:-1]):
            return None
        confidence = KNOWN_IN_PROSE if wrong.is_known else GUESSED_IN_PROSE
        return near or Verdict("prose", suspect.text, "spelling", wrong.new, wrong.word, confidence)
    is_a_name = near and near.selector != REAL_WORD and len(parts_of(suspect.text)) > 1
    selector = "code-spelling" if wrong.is_known or len(wrong.word) >= LONG_WORD else SHORT_GUESS
    if is_a_name or (near and near.word and selector == SHORT_GUESS):
        return near
    return Verdict(suspect.where, suspect.text, selector, wrong.new, wrong.word)


def message(verdict: Verdict) -> str:
    if verdict.selector == "spelling" and verdict.confidence < 1:
        return f'"{verdict.text}" looks misspelled. Use "{verdict.new}".'
    if verdict.selector == "spelling":
        return f'"{verdict.text}" looks misspelled. This project writes "{verdict.new}".'
    if verdict.selector.startswith("code-spelling"):
        return f'"{verdict.word}" looks misspelled. Did you mean "{verdict.new}"?'
    return f'The project has no "{verdict.text}". Did you mean "{verdict.new}"?'


def fault(found: Occurrence, verdict: Verdict, may_edit: bool) -> Fault:
    edit = Edit(found.start, found.end, verdict.new, "prose" if found.is_bare else "code")
    return Fault(
        found.start, found.end, verdict.selector, message(verdict), edit if may_edit else None, "", verdict.confidence
    )


def faults(
    document: Document, verdicts: list[Verdict], counts: Callable[[int, int], bool], is_foreign: bool
) -> Iterator[Fault]:
    """`counts` says whether a span is among the lines to check, and `is_foreign` whether the file is not in English.

    A source file gets one for each name. To change that name in one place would break the program, so it has no edit.
    """
    by_suspect, excuses = {(each.where, each.text): each for each in verdicts}, Excuses(document, verdicts, is_foreign)
    yield from (each for each in document.parsed.faults if ("markup", each.unless_defined) in by_suspect)
    texts = {each.text for each in verdicts}
    holders = occurrences(document, lambda name: name in texts or not texts.isdisjoint(re.split("[-_]", name)))
    found = [each for each in holders if (each.where, each.text) in by_suspect]
    done, reported = 0, set[str]()
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        verdict = by_suspect[each.where, each.text]
        if each.start < done or each.text in reported or not counts(each.start, each.end):
            continue
        if not excuses.excuse(each, verdict):
            is_a_name = document.form.is_code and not (each.is_bare or excuses.is_in_a_string(each))
            reported |= {each.text} if is_a_name else set()
            done = each.end
            yield fault(each, verdict, may_edit=not is_a_name and (each.is_bare or not excuses.is_a_label(each)))
