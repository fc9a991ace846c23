"""Sentence case and title case. Where style guides differ on a word, or it may be a name, it is left alone."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby, pairwise

from gptad_lint.core.candidates import Candidate
from gptad_lint.core.dictionary import english_words, ordinary_words
from gptad_lint.core.text import PLACEHOLDER, Unit, is_plain, units
from gptad_lint.detectors.english.casings import shipped_casings

NAME_SHARE = (
    0.5  # of a word's uses in the training docs. From there on it is a name, unless the project says otherwise.
)
# Some guides give these a capital in a title, and some do not.
MINOR_WORDS = frozenset(
    """a about above across after against along among an and around as at before behind below beside between beyond but
    by de down during for from if in inside into like near nor of off on once onto or out outside over past per since so
    than the through to toward towards under until up upon versus via vs with within without yet""".split()
)
Usage = Mapping[str, bool]  # whether the project has a word or a pair as a name, where its prose says. In lower case.
ABBREVIATION, COMPOUND = re.compile(r"\(([A-Z]{2,8})s?\)"), re.compile(r"\b\w+(?:-\w+)+")
BARRIER = re.compile(f'{re.escape(PLACEHOLDER)}|"')
LONGEST = 300  # characters. A longer heading is a paragraph that was underlined by mistake.
STARTS_AFRESH = re.compile(r"""(?:\A[\W\d]*|[:.?!|/>→–—]\s*|\s-\s|["'(\[]|\d\)?\s)\Z""")


def phrases_in(heading: str) -> Iterator[str]:
    """What is worth asking the project about."""
    words = [unit.text.lower().removesuffix("'s") for unit in units(heading)]
    yield from (word for word in words if word.isascii() and word.isalpha())
    yield from (" ".join(pair) for pair in pairwise(words) if all(word.isascii() and word.isalpha() for word in pair))


def is_common(word: str, written: str, usage: Usage, in_code: Collection[str]) -> bool:
    if word in usage:
        return not usage[word]
    return word in english_words() and shipped_casings().name_share(word) < NAME_SHARE and written not in in_code


def spelled_out(heading: str) -> range:
    """The words that the abbreviation after them stands for, as in "Content Security Policy (CSP)"."""
    if match := ABBREVIATION.search(heading):
        before = list(re.finditer(r"\w+", heading[: match.start()]))[-len(match[1]) :]
        if "".join(word[0][0] for word in before) == match[1]:
            return range(before[0].start(), match.start())
    return range(0)


def lowered(heading: str, usage: Usage, in_code: Collection[str]) -> Iterator[Unit]:
    found = units(heading)
    words = ["", *(unit.text.lower().removesuffix("'s") for unit in found), ""]
    compounds = (match for match in COMPOUND.finditer(heading) if match[0] in in_code)  # such as "Set-Cookie"
    spared = {*spelled_out(heading), *(at for match in compounds for at in range(*match.span()))}
    for at, unit in enumerate(found, 1):
        before, word, after = words[at - 1 : at + 2]
        is_in_a_name = usage.get(f"{before} {word}") or usage.get(f"{word} {after}") or unit.start in spared
        is_label = len(word) == 1 and (word != "a" or not after.isalpha())  # as in "Plan A"
        if not is_plain(unit, heading) or unit.text.islower() or is_in_a_name or is_label or word.startswith("i'"):
            continue
        is_first = STARTS_AFRESH.search(heading[: unit.start])
        if not is_first and is_common(word.partition("'")[0], unit.text, usage, in_code):
            yield unit._replace(text=unit.text.lower())


def raised(heading: str, in_code: Collection[str]) -> Iterator[Unit]:
    """A heading of one word that the page's code has is the name of that."""
    found = units(heading)
    for unit in found if len(found) > 1 or heading not in in_code else ():
        is_compound = "-" in heading[unit.start - 1 : unit.start] or (
            heading[unit.end : unit.end + 1] == "-" and heading[unit.start :].split()[0] in in_code
        )
        is_quoted = heading.count('"', 0, unit.start) % 2
        is_major = unit.text not in MINOR_WORDS and len(unit.text) > 1 and unit.text in ordinary_words()
        if is_major and is_plain(unit, heading) and not is_compound and not is_quoted:
            yield unit._replace(text=unit.text.capitalize())


def check(heading: str, case: str, usage: Usage, in_code: Collection[str]) -> Iterator[Candidate]:
    """One candidate for all the words between pieces of code and quotation marks, since no edit may touch those."""
    if len(heading) > LONGEST:
        return
    recased = lowered(heading, usage, in_code) if case == "sentence" else raised(heading, in_code)
    for _, group in groupby(recased, lambda unit: len(BARRIER.findall(heading, 0, unit.start))):
        changes, letters = list(group), list(heading)
        for text, start, end in changes:
            letters[start:end] = text
        start, end = changes[0].start, changes[-1].end
        new = "".join(letters[start:end])
        yield Candidate(start, end, new, "heading-case", f'Headings here are in {case} case. Write "{new}".', (1.0,))
