"""A team's own rules, which need no model: its terms, its dialect, and how it writes names."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gptad_lint.core.candidates import Candidate, Detection, Sentence
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.core.rules import STYLE
from gptad_lint.core.text import CODE_AFTER, CODE_BEFORE, Unit, units
from gptad_lint.detectors.style.substitution import Substitution, substitute

NAME = re.compile(r"(?=[a-z]*[A-Z])(?![A-Z]+s?\Z)[A-Za-z]{3,30}")  # in both cases, and no plural such as "ARGs"
ARTICLE = re.compile(r"[Aa]n? ")
NEARBY = 100  # characters on either side of a change, in which it could bring about another finding


class StyleRules(NamedTuple):
    terms: tuple[tuple[str, str], ...] = ()
    dialect: str | None = None
    names: tuple[tuple[str, str], ...] = ()  # each as this page has it, and as the project does


@cache
def spellings_for(dialect: str) -> dict[str, str]:
    rows = map(str.split, (MODEL_DATA / "dialects.txt").read_text("utf-8").splitlines())
    return {old: new for wanted, old, new in rows if wanted == dialect}


@lru_cache(maxsize=16)  # most pages of a run have the same terms
def pattern_for(terms: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    longest_first = "|".join(re.escape(old) for old, _ in sorted(terms, key=lambda term: -len(term[0])))
    return re.compile(rf"(?<![\w-])(?:{longest_first})(?![\w-])", re.IGNORECASE)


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


def candidate(change: Substitution, rule: str, message: str) -> Candidate:
    found = Candidate(change.start, change.end, change.new, rule, message, (1.0,))
    return replace(found, fix_safety="known") if change.is_safe else found


def start_of_wording(found: Candidate, sentence: str) -> int:
    """A candidate of these rules takes in the article before its wording, where that has to change too."""
    article = ARTICLE.match(sentence, found.start, found.end)
    return article.end() if article and found.rule in STYLE and ARTICLE.match(found.new or "") else found.start


class StyleChecker:
    def __init__(self, rules: StyleRules) -> None:
        self.terms = {old.lower(): (old, new) for old, new in rules.terms}
        self.any_term = pattern_for(rules.terms)
        self.names, self.dialect = dict(rules.names), rules.dialect or ""

    def by_terms(self, text: str, found: list[Unit]) -> Iterator[Candidate]:
        # A term may end inside a run of marks, as "e.g." does before a comma, but not inside a name such as "a.json".
        inside_names = {at for unit in found if unit.text[0].isalnum() for at in range(unit.start + 1, unit.end)}
        for match in self.any_term.finditer(text) if self.terms else ():
            term = self.terms.get(match[0].lower())
            if not term or not inside_names.isdisjoint(match.span()) or not is_in_prose(text, *match.span()):
                continue
            if change := substitute(text, Unit(match[0], *match.span()), *term):
                yield candidate(change, "term", f'Write "{change.wording}", not "{match[0]}".')

    def by_dialect(self, text: str, found: list[Unit]) -> Iterator[Candidate]:
        spellings = spellings_for(self.dialect) if self.dialect else {}
        for word, start, end in found:
            stem = word.removesuffix("'s")
            if (other := spellings.get(stem.lower())) and is_in_prose(text, start, end):
                ending = word[len(stem) :]
                if change := substitute(text, Unit(word, start, end), stem.lower() + ending, other + ending):
                    yield candidate(change, "dialect", f'The {self.dialect.title()} spelling is "{change.wording}".')

    def by_names(self, sentence: Sentence, found: list[Unit]) -> Iterator[Candidate]:
        ends = {unit.start: unit.end for unit in found}
        for name, start, end in names_in(sentence, found) if self.names else ():
            if usual := self.names.get(name):
                new = usual + sentence.text[end : ends[start]]
                yield Candidate(start, ends[start], new, "name-case", f'This project writes "{usual}".', (1.0,))

    def is_final(self, text: str, change: Candidate) -> bool:
        """Whether the rules leave the new words alone. If not, two of them pull against each other."""
        before, new = text[max(0, change.start - NEARBY) : change.start], change.new or ""
        changed = before + new + text[change.end : change.end + NEARBY]
        again = [*self.by_terms(changed, found := units(changed)), *self.by_dialect(changed, found)]
        return not any(other.start < len(before + new) and len(before) < other.end for other in again)

    def detect(self, sentence: Sentence) -> Detection:
        """Of two findings that overlap, a term's says more than a dialect's, and that more than a name's."""
        text, found = sentence.text, units(sentence.text)
        kept: list[Candidate] = []
        taken: set[int] = set()
        for each in (*self.by_terms(text, found), *self.by_dialect(text, found), *self.by_names(sentence, found)):
            if taken.isdisjoint(span := range(each.start, each.end)):
                taken.update(span)
                kept.append(
                    each if not each.fix_safety or self.is_final(text, each) else replace(each, fix_safety=None)
                )
        return Detection(text, tuple(kept)) if kept else Detection()
