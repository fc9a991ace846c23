"""A labelled sentence, from text with character offsets or from a list of tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from gptad_lint.core.rules import ErrorFamily
from gptad_lint.core.text import PLACEHOLDER, STRAIGHT, units
from gptad_lint.prose.inline import mask_code

Error = tuple[int, int, str]  # start, end, kind
CLOSING = re.compile(r"[.,;:!?%)\]}]+|n't|'(?:s|m|d|re|ve|ll)|'", re.IGNORECASE)
OPENING = frozenset("([{$£€")


class Item(NamedTuple):
    text: str
    bad: bool
    words: list[tuple[int, int]]
    wrong: dict[int, str] | None  # the index and kind of each wrong word; None where words have no labels
    kinds: frozenset[str] = frozenset()
    details: dict[str, str] | None = None  # what `--mistakes` says of it, where that is more than its text
    families: tuple[ErrorFamily, ...] = ("words",)  # of the errors that it was read for


def rejoin(tokens: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """The sentence as it would be typed, and where each token stands in it."""
    text, spans, glue, quoted = "", [], True, False
    for written in tokens:
        token = '"' if written in ("``", "''") else written.translate(STRAIGHT)
        quoted ^= token == '"'
        if not (glue or CLOSING.fullmatch(token) or (token == '"' and not quoted)):
            text += " "
        spans.append((len(text), len(text) + len(token)))
        text += token
        glue = token in OPENING or (token == '"' and quoted)
    return text, spans


def labelled(text: str, words: list[tuple[int, int]], bad: bool, errors: Iterable[Error] | None) -> Item:
    """Errors are spans of words. A missing word is laid to the following one, or to the last."""
    if errors is None:
        return Item(text, bad, words, None)
    wrong, kinds = {}, set()
    for start, end, kind in errors:
        first = min(start, len(words) - 1)
        wrong.update(dict.fromkeys(range(first, max(end, first + 1)), kind))
        kinds.add(kind)
    return Item(text, bad, words, wrong, frozenset(kinds - {""}))


def from_tokens(tokens: Sequence[str], bad: bool, errors: Iterable[Error] | None) -> Item:
    return labelled(*rejoin(tokens), bad, errors)


def from_text(text: str, bad: bool, errors: Iterable[Error] | None) -> Item:
    """Here errors are spans of characters."""
    masked = mask_code(text)
    found = units(masked.text)
    words = [(unit.start, unit.end) for unit in [unit for unit in found if unit.text != PLACEHOLDER] or found]
    starts, ends = [masked.starts[start] for start, _ in words], [masked.ends[end - 1] for _, end in words]
    if errors is not None:
        errors = [(bisect_right(ends, start), bisect_right(starts, end - 1), kind) for start, end, kind in errors]
    return labelled(masked.text, words, bad, errors)


def differences(bad: Sequence[str], good: Sequence[str], kind: str = "") -> list[Error]:
    changes = SequenceMatcher(None, bad, good, autojunk=False).get_opcodes()
    return [(start, end, kind) for change, start, end, _, _ in changes if change != "equal"]


def from_pair(bad: str, good: str, kind: str) -> Item:
    old = units(bad)
    edges = [*(unit.start for unit in old), len(bad)]
    changes = differences([unit.text for unit in old], [unit.text for unit in units(good)], kind)
    return from_text(bad, True, [(edges[start], edges[end], kind) for start, end, _ in changes])


def look_tokenised(texts: Sequence[str]) -> bool:
    return 2 * sum(bool(re.search(r" [.?!]$", text)) for text in texts) > len(texts)
