"""A sentence that starts in lower case, and a paragraph that ends with no mark."""

import re
from collections.abc import Iterator

from gptad_lint.checks.marks import LIKE_CODE, hidden_before, wrong
from gptad_lint.checks.outline import Neighbours, Outline, is_followed_by_prose
from gptad_lint.core.candidates import Candidate
from gptad_lint.core.dictionary import ordinary_words
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors.english import clauses
from gptad_lint.detectors.english.words import CLOSED
from gptad_lint.prose.sentences import BEFORE_NUMBERS, MAYBE_LAST, NEVER_LAST, OPENERS, MappedSentence

# No command or package has one of these names.
OPENING_WORDS = (
    {word.lower() for word in OPENERS}
    | clauses.CLAUSE_PRONOUNS
    | set("please otherwise since because here let's any both every most now only although".split())
) - {"i", "at", "do", "no", "on", "as"}
ABBREVIATED = NEVER_LAST | MAYBE_LAST | BEFORE_NUMBERS | {"sec", "temp", "doc", "app", "lib", "prod", "info", "spec"}
LAST_WORD = re.compile(rf"(?<![^\s(])(?P<word>[A-Za-z]{{2,30}}|{PLACEHOLDER})\)?\.\Z")
UNSPLIT = re.compile(r"(?<![^\s(])(?P<word>[a-z]{2,4})\. (?=[a-z])")  # the splitter takes these for abbreviations
FIRST_WORD = re.compile(rf"[a-z']+(?=,? [\w{PLACEHOLDER}])")
# A full stop would be taken for a part of an address. Code may have its own mark, as may a displayed formula.
# A tag or an emoji shows no text.
NEEDS_NO_FULL_STOP = re.compile(r"://|www\.|\w@\w|[.!?:;]`*\Z|(?:[>}]|\\\]|\$\$|\s\$)\Z")
SHORTEST_AFTER_ANOTHER, SHORTEST_ALONE = 4, 7  # words in a sentence that lacks its full stop


def capitalised(sentence: MappedSentence, at: int) -> Iterator[Candidate]:
    if (match := FIRST_WORD.match(sentence.text.text, at)) and match[0] in OPENING_WORDS:
        new = match[0].capitalize()
        yield Candidate(*match.span(), new, "capital", f'A sentence starts with a capital. Write "{new}".', (1.0,))


def ends_in_a_full_stop(sentence: MappedSentence) -> bool:
    match = LAST_WORD.search(sentence.text.text[-40:])
    return bool(match and match["word"].lower() not in ABBREVIATED) and sentence.text.text.count(" ") > 1


def lower_case_starts(sentence: MappedSentence, around: Neighbours, source: str) -> Iterator[Candidate]:
    own, before, _, earlier = around
    for match in UNSPLIT.finditer(sentence.text.text):
        is_word = match["word"] in ordinary_words() and match["word"] not in ABBREVIATED
        if is_word and not hidden_before(sentence, match.end(), source):
            yield from capitalised(sentence, match.end())
    if not earlier and before and before.kind == own.kind == "paragraph" and own.is_closed and sentence.scope == "full":
        earlier = before.sentences[-1]
    # After a sample or a formula, a paragraph may go on with the sentence before it.
    if earlier and ends_in_a_full_stop(earlier) and source[earlier.text.ends[-1] : sentence.text.starts[0]].isspace():
        yield from capitalised(sentence, 0)


def lacks_its_full_stop(sentence: MappedSentence, around: Neighbours, outline: Outline) -> bool:
    text, source, own = sentence.text.text, outline.document.source, around.own
    if own.kind != "paragraph" or sentence is not own.sentences[-1] or sentence.text.ends[-1] != own.end:
        return False
    words = text.lower().split()
    is_code = text[-1] == PLACEHOLDER and not NEEDS_NO_FULL_STOP.search(source, sentence.text.starts[-1], own.end)
    leads_on = words[-1] in CLOSED - {"it", "this", "them", "you"}
    if not (text[-1].isalnum() or is_code) or not text[0].isupper() or leads_on or ":" in text:
        return False
    if around.earlier_sentence:
        is_sentence = len(words) >= SHORTEST_AFTER_ANOTHER and around.earlier_sentence.text.text.count(" ") > 2
    else:  # it may be a caption, or a heading in bold
        has_a_clause = not clauses.FINITE_VERBS.isdisjoint(words) or not clauses.CLAUSE_PRONOUNS.isdisjoint(words)
        starts_its_line = source[own.start - 1 : own.start] in ("", "\n")
        is_sentence = (
            len(words) >= SHORTEST_ALONE and has_a_clause and starts_its_line and outline.closes_its_paragraphs
        )
    return is_sentence and not LIKE_CODE.search(text) and is_followed_by_prose(around, source)


def check(sentence: MappedSentence, outline: Outline) -> Iterator[Candidate]:
    if outline.document.is_terse(sentence) or sentence.block.kind not in ("paragraph", "item"):
        return
    around, end = outline.around(sentence), len(sentence.text.text)
    yield from lower_case_starts(sentence, around, outline.document.source)
    if lacks_its_full_stop(sentence, around, outline):
        yield wrong(end, end, ".", "The paragraph ends with no mark. Add a full stop.")
