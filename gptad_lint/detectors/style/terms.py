"""Find the terms that a team avoids."""

import re
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gptad_lint.core.dictionary import english_words
from gptad_lint.core.errors import LintError
from gptad_lint.core.terms import Term
from gptad_lint.core.text import Unit, plain
from gptad_lint.detectors.english.inflection import inflect, irregular_verbs
from gptad_lint.detectors.english.words import PARTICLES, PREPOSITIONS

# A pattern may take this long at once, and earns more with the text that it reads. A sound one needs a hundredth.
SPARE_SECONDS, SECONDS_A_CHARACTER = 1.0, 20e-6
WORD_CHARACTER = re.compile(r"[\w-]")


class Match(NamedTuple):
    found: Unit
    term: Term  # with the key and the wording in the form that stands there
    is_sure: bool = True  # whether the wording has only one such form


class Form(NamedTuple):
    term: Term
    is_sure: bool = True


def forms_of(phrase: str) -> dict[str, list[str]]:
    """By their names, each with its likeliest spelling first. In "log in", it is the first word that changes."""
    words = phrase.split()
    at = 0 if words[-1] in PARTICLES | PREPOSITIONS else len(words) - 1
    found: dict[str, list[str]] = {}
    spellings = list(inflect(words[at]))
    if words[at] in irregular_verbs():  # docs mostly need the participle, which is the last
        spellings.reverse()
    for form, name in sorted(spellings, key=lambda pair: pair[0].lower() not in english_words()):
        found.setdefault(name, []).append(" ".join([*words[:at], form, *words[at + 1 :]]))
    return found


def inflected(term: Term) -> Iterator[Form]:
    wordings = forms_of(term.use) if term.use else {}
    has_two_pasts = any(word in irregular_verbs() for word in (term.use or "").split()) and len(set(wordings["ed"])) > 1
    for name, keys in forms_of(term.key).items():
        use = wordings[name][0] if wordings else None
        yield from (Form(term._replace(key=key, use=use), name != "ed" or not has_two_pasts) for key in keys)


@lru_cache(maxsize=16)  # most pages of a run have the same terms
def prepared(terms: tuple[Term, ...]) -> tuple[dict[str, Form], re.Pattern[str], list[Term]]:
    """The plain ones by their keys, a pattern for all of those, and the terms that are patterns themselves."""
    latest = [term for term in {plain(term.key).lower(): term for term in terms}.values() if not term.is_off]
    forms = [form for term in latest if term.inflect for form in inflected(term)]
    by_key = {form.term.key.lower(): form for form in (*forms, *(Form(term) for term in latest if not term.regex))}
    longest_first = "|".join(map(re.escape, sorted(by_key, key=len, reverse=True)))
    return by_key, re.compile(rf"(?<![\w-])(?:{longest_first})(?![\w-])", re.IGNORECASE), [t for t in latest if t.regex]


class PatternClock:
    """How much time each pattern has left. One run has one, so a slow pattern cannot hold it up page after page."""

    def __init__(self) -> None:
        self.left: dict[str, float] = {}

    def matches(self, term: Term, text: str) -> list[Match]:
        import regex  # unlike `re`, it can be stopped

        pattern, started = regex.compile(term.key, regex.IGNORECASE), time.thread_time()
        allowed = min(SPARE_SECONDS, self.left.get(term.key, SPARE_SECONDS)) + SECONDS_A_CHARACTER * len(text)
        try:
            found = list(pattern.finditer(text, overlapped=True, timeout=max(allowed, 0)))
        except TimeoutError as error:
            raise LintError(
                f"the pattern '{term.key}' in [terms] is too slow; a repeat in a repeat can do that"
            ) from error
        self.left[term.key] = allowed - (time.thread_time() - started)
        return [
            Match(
                Unit(each[0], *each.span()), term._replace(key=each[0].lower(), use=term.use and each.expand(term.use))
            )
            for each in found
            if each[0].strip() and is_whole(text, *each.span())
        ]


def is_whole(text: str, start: int, end: int) -> bool:
    """Whether it neither starts nor ends inside a word."""
    edges = (text[max(0, at - 1) : at + 1] for at in (start, end) if 0 < at < len(text))
    return not any(all(map(WORD_CHARACTER.match, edge)) for edge in edges)


def matches(terms: tuple[Term, ...], text: str, clock: PatternClock) -> Iterator[Match]:
    by_key, any_key, patterns = prepared(terms)
    for match in any_key.finditer(text) if by_key else ():
        if form := by_key.get(match[0].lower()):
            yield Match(Unit(match[0], *match.span()), *form)
    for term in patterns:
        yield from clock.matches(term, text)
