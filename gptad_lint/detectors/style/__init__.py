"""A team's own rules, which need no model: its terms, its dialect, its headings, and how it writes names."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from gptad_lint.core.candidates import Candidate, Detection, Sentence
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.core.rules import STYLE
from gptad_lint.core.terms import Term
from gptad_lint.core.text import Unit, touches_code, units
from gptad_lint.detectors.style import headings, terms
from gptad_lint.detectors.style.names import names_in
from gptad_lint.detectors.style.substitution import Substitution, substitute

ARTICLE = re.compile(r"[Aa]n? ")
NEARBY = 100  # characters on either side of a change, in which it could bring about another finding


class StyleRules(NamedTuple):
    terms: tuple[Term, ...] = ()
    dialect: str | None = None
    names: tuple[tuple[str, str], ...] = ()  # each as this page has it, and as the project does
    heading_case: str | None = None
    in_headings: tuple[tuple[str, bool], ...] = ()  # their words and pairs, and whether the project has each as a name


@cache
def spellings_for(dialect: str) -> dict[str, str]:
    rows = map(str.split, (MODEL_DATA / "dialects.txt").read_text("utf-8").splitlines())
    return {old: new for wanted, old, new in rows if wanted == dialect}


def candidate(change: Substitution, rule: str, message: str) -> Candidate:
    found = Candidate(change.start, change.end, change.new, rule, message, (1.0,))
    return replace(found, fix_safety="known") if change.is_safe else found


def start_of_wording(found: Candidate, sentence: str) -> int:
    """A candidate of these rules takes in the article before its wording, where that has to change too."""
    article = ARTICLE.match(sentence, found.start, found.end)
    return article.end() if article and found.rule in STYLE and ARTICLE.match(found.new or "") else found.start


class StyleChecker:
    def __init__(self, rules: StyleRules, clock: terms.PatternClock, in_code: Callable[[], Collection[str]]) -> None:
        """`in_code` gives the words that the page's code has."""
        self.rules, self.clock, self.in_code = rules, clock, in_code
        self.names, self.dialect, self.is_name = dict(rules.names), rules.dialect or "", dict(rules.in_headings)

    def by_terms(self, text: str, found: list[Unit]) -> Iterator[Candidate]:
        # A term may end inside a run of marks, as "e.g." does before a comma, but not inside a name such as "a.json".
        inside_names = {at for unit in found if unit.text[0].isalnum() for at in range(unit.start + 1, unit.end)}
        for old, term, is_sure in terms.matches(self.rules.terms, text, self.clock):
            if not inside_names.isdisjoint((old.start, old.end)) or touches_code(old, text):
                continue
            if not term.use:
                message = f'Avoid "{old.text}". {term.message}'.strip()
                yield Candidate(old.start, old.end, None, "term", message, (1.0,))
            elif change := substitute(text, old, term.key, term.use):
                message = f'Write "{change.wording}", not "{old.text}". {term.message}'.strip()
                yield candidate(change._replace(is_safe=change.is_safe and is_sure), "term", message)

    def by_dialect(self, text: str, found: list[Unit]) -> Iterator[Candidate]:
        spellings = spellings_for(self.dialect) if self.dialect else {}
        for word, start, end in found:
            stem = word.removesuffix("'s")
            if (other := spellings.get(stem.lower())) and not touches_code(Unit(word, start, end), text):
                ending = word[len(stem) :]
                if change := substitute(text, Unit(word, start, end), stem.lower() + ending, other + ending):
                    yield candidate(change, "dialect", f'The {self.dialect.title()} spelling is "{change.wording}".')

    def by_names(self, sentence: Sentence, found: list[Unit]) -> Iterator[Candidate]:
        ends = {unit.start: unit.end for unit in found}
        for name, start, end in names_in(sentence) if self.names else ():
            if usual := self.names.get(name):
                new = usual + sentence.text[end : ends[start]]
                yield Candidate(start, ends[start], new, "name-case", f'This project writes "{usual}".', (1.0,))

    def is_final(self, text: str, change: Candidate) -> bool:
        """Whether the rules leave the new words alone. If not, two of them pull against each other."""
        before, new = text[max(0, change.start - NEARBY) : change.start], change.new or ""
        changed = before + new + text[change.end : change.end + NEARBY]
        again = [*self.by_terms(changed, found := units(changed)), *self.by_dialect(changed, found)]
        return not any(other.start < len(before + new) and len(before) < other.end for other in again)

    def detect(self, sentence: Sentence, is_heading: bool) -> Detection:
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
        if is_heading and self.rules.heading_case:
            kept += headings.check(text, self.rules.heading_case, self.is_name, self.in_code())
        return Detection(text, tuple(kept), is_by_rule=True) if kept else Detection()
