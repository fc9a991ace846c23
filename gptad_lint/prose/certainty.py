"""Whether some words are certainly the author's own English prose, used and not just quoted. Only those are edited."""

import re
from bisect import bisect_left

from gptad_lint.prose import language
from gptad_lint.prose.document import Document
from gptad_lint.prose.mapped import Cut
from gptad_lint.prose.sentences import MappedSentence

LIKE_CODE = re.compile(r"[={}\\|<>]|\w\(\w*\)(?<!\(s\))|;\Z|\A[#$%/]")
# The text of a link to another site, in Markdown, reST or HTML, before and after some place in it.
LINK_OPENS = re.compile(r"(?:\[|`|<a [^<>]*://[^<>]*>)[*_]*[A-Z][^\[\]`<>]*\Z")
LINK_CLOSES = re.compile(r"[^\[\]`<>]*(?:\]\(\w+://|<\w+://|</a>)")
NEARBY, FURTHER = 40, 300  # characters


def stands_in_a_phrase(source: str, start: int, end: int) -> bool:
    """Not alone between quotes, stars, brackets or tags, and not part of a hyphenated name."""
    before, after = source[max(0, start - 1) : start], source[end : end + 1]
    return "-" not in (before, after) and (not before.strip() or after.isspace())


def is_shown_beside_its_repair(source: str, cut: Cut) -> bool:
    """As in "from lenght to length", or in a wrong example with the right one under it."""
    start, end, new = cut
    near = source[max(0, start - NEARBY) : start], source[end : end + NEARBY]
    beside = *near[0].split()[-4:], *near[1].split()[:4]
    old = source[start:end].lower().split()
    if (
        len(set(old)) == len(old)
        and new.lower() != " ".join(old)
        and re.search(rf"(?i)\b{re.escape(new)}\b", " ".join(beside))
    ):
        return True
    mended = f"{near[0][-8:]}{new}{near[1][:8]}"
    return mended in source[max(0, start - FURTHER) : start] or mended in source[end : end + FURTHER]


def is_english(document: Document, sentence: MappedSentence, start: int) -> bool:
    """A long sentence may turn into another language on the way, so the words around the place count too."""
    text, at = sentence.text.text, bisect_left(sentence.text.starts, start)
    guesses = language.is_english(text[:FURTHER]), language.is_english(text[max(0, at - NEARBY) : at + NEARBY])
    return False not in guesses and (True in guesses or not document.foreign)


def is_in_a_cited_title(source: str, start: int, end: int) -> bool:
    """Someone else's title keeps its words, whatever the project's own terms are."""
    opens = LINK_OPENS.search(source, max(0, start - FURTHER), start + 1)
    return bool(opens and LINK_CLOSES.match(source, end, end + FURTHER))


def may_edit(document: Document, sentence: MappedSentence, cut: Cut) -> bool:
    start, end, _ = cut
    at = bisect_left(sentence.text.starts, start)
    return (
        not any(document.pinned[start:end])
        and not any(document.doubtful[start:end])
        and not LIKE_CODE.search(sentence.text.text[max(0, at - FURTHER) : at + FURTHER])
        and stands_in_a_phrase(document.source, start, end)
        and not is_shown_beside_its_repair(document.source, cut)
        and is_english(document, sentence, start)
    )
