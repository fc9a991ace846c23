"""A team's own rules, which need no model: its terms, its dialect, and how it writes names."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from gptad_lint.core.candidates import Candidate, Detection, Sentence
from gptad_lint.core.files import DATA
from gptad_lint.core.text import CODE_AFTER, CODE_BEFORE, Unit, units

NAME = re.compile(r"(?=[a-z]*[A-Z])(?![A-Z]+s?\Z)[A-Za-z]{3,30}")  # in both cases, and no plural such as "ARGs"


class StyleRules(NamedTuple):
    terms: tuple[tuple[str, str], ...] = ()
    dialect: str | None = None
    names: tuple[tuple[str, str], ...] = ()  # each as this page has it, and as the project does


@cache
def spellings_for(dialect: str) -> dict[str, str]:
    rows = map(str.split, (DATA / "dialects.txt").read_text("utf-8").splitlines())
    return {old: new for wanted, old, new in rows if wanted == dialect}


def cased_like(new: str, old: str) -> str:
    if new.lower() == old.lower():  # the case is what the term is about
        return new
    return new.upper() if old.isupper() and len(old) > 4 else new[0].upper() + new[1:] if old[0].isupper() else new


def is_in_prose(text: str, start: int, end: int) -> bool:
    return not CODE_BEFORE.search(text, max(0, start - 3), start) and not CODE_AFTER.match(text, end)


def names_in(sentence: Sentence, found: list[Unit]) -> Iterator[Unit]:
    """Those whose case means something: not in a heading, and not where a sentence or a quotation starts."""
    text = sentence.text
    for before, unit in zip(found, found[1:] if sentence.scope != "fragment" else (), strict=False):
        name = Unit(word := unit.text.removesuffix("'s"), unit.start, unit.start + len(word))
        is_inside = before.text[-1] not in '":.!?-' and unit.start > 2
        if NAME.fullmatch(word) and is_inside and is_in_prose(text, unit.start, unit.end):
            yield name


class StyleChecker:
    def __init__(self, rules: StyleRules) -> None:
        self.terms, self.names = {old.lower(): new for old, new in rules.terms}, dict(rules.names)
        self.dialect = rules.dialect or ""

    @cached_property
    def any_term(self) -> re.Pattern[str]:
        longest_first = "|".join(map(re.escape, sorted(self.terms, key=len, reverse=True)))
        return re.compile(rf"(?<![\w-])(?:{longest_first})(?![\w-])", re.IGNORECASE)

    def by_terms(self, text: str, found: list[Unit]) -> Iterator[Candidate]:
        starts, ends = {unit.start for unit in found}, {unit.end for unit in found}
        for match in self.any_term.finditer(text) if self.terms else ():
            start, end = match.span()
            new = cased_like(self.terms.get(match[0].lower(), match[0]), match[0])
            is_right = len(new) >= end - start and text.startswith(
                new, start
            )  # a term may be the start of its own repair
            if start in starts and end in ends and is_in_prose(text, start, end) and not is_right:
                yield Candidate(
                    start, end, new, "term", f'Write "{new}", not "{match[0]}".', (1.0,), fix_safety="known"
                )

    def by_dialect(self, text: str, found: list[Unit]) -> Iterator[Candidate]:
        """A capital inside a sentence may belong to a name, such as "Labour Party". That is reported, but not fixed."""
        spellings = spellings_for(self.dialect) if self.dialect else {}
        for word, start, end in found:
            stem = word.removesuffix("'s")
            if (other := spellings.get(stem.lower())) and is_in_prose(text, start, end):
                new = cased_like(other, stem) + word[len(stem) :]
                message = f'The {self.dialect.title()} spelling is "{new}".'
                yield Candidate(
                    start,
                    end,
                    new,
                    "dialect",
                    message,
                    (1.0,),
                    fix_safety="known" if word.islower() or not start else None,
                )

    def by_names(self, sentence: Sentence, found: list[Unit]) -> Iterator[Candidate]:
        ends = {unit.start: unit.end for unit in found}
        for name, start, end in names_in(sentence, found) if self.names else ():
            if usual := self.names.get(name):
                new = usual + sentence.text[end : ends[start]]
                yield Candidate(start, ends[start], new, "name-case", f'This project writes "{usual}".', (1.0,))

    def detect(self, sentence: Sentence) -> Detection:
        text, found = sentence.text, units(sentence.text)
        by_start: dict[int, Candidate] = {}
        for candidate in (*self.by_terms(text, found), *self.by_dialect(text, found), *self.by_names(sentence, found)):
            by_start.setdefault(candidate.start, candidate)
        return Detection(text, tuple(by_start.values())) if by_start else Detection()
