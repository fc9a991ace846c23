"""Read the table `[terms]`."""

import math
import re
from typing import Any

from gptad_lint.core.terms import Term
from gptad_lint.core.text import plain
from gptad_lint.project.toml import Key, Name, Record

# A counted repeat is unrolled when it is compiled, and nested ones multiply.
COUNTED_REPEAT, MOST_REPEATS = re.compile(r"\{\s*(\d+)"), 10_000
GROUP_IN_USE = re.compile(r"\\(?:(\d+)|g<(\w+)>)")
# "C++", "e.g." and "file(s)" are plain terms.
LIKE_A_PATTERN = re.compile(r"\\[bdsw.]|\(\?|\w\|\w|\[[^\]]+\]|\.[*+]|\?\w|\w\)?\?\Z(?<=[s)]\?)|\A\^|\w\$\Z")


class StoredTerm(Record, frozen=True):
    use: Name | None = None
    message: Name | None = None
    inflect: bool = False
    regex: bool = False


def check_pattern(key: Key, term: Term) -> None:
    import regex  # few projects have a pattern

    if math.prod(max(1, int(count[:9])) for count in COUNTED_REPEAT.findall(term.key)) > MOST_REPEATS:
        raise key.fault(f"the counts of its repeats multiply to more than {MOST_REPEATS:,}")
    try:
        pattern = regex.compile(term.key)
    except (regex.error, RecursionError) as error:
        raise key.fault(f"not a valid pattern: {error}") from error
    if term.inflect:
        raise key.fault("a pattern cannot be inflected; write its forms into it")
    if pattern.fullmatch("", timeout=1):
        raise key.fault("the pattern matches empty text")
    groups = {*map(str, range(1, pattern.groups + 1)), *pattern.groupindex}
    has_other_escape = "\\" in GROUP_IN_USE.sub("", term.use or "")
    if has_other_escape or any("".join(each) not in groups for each in GROUP_IN_USE.findall(term.use or "")):
        raise (key / "use").fault("a backslash must name a group of the pattern, as in \\1")


def read_term(table: Key, name: str, value: Any) -> Term:
    key = table / name
    if value is False:
        return Term(name, is_off=True)
    stored = key.convert(value, StoredTerm) if isinstance(value, dict) else StoredTerm(key.convert(value, str))
    use = stored.use and plain(stored.use)
    if not plain(name) or use == "":
        raise table.fault("neither side may be empty")
    term = Term(name if stored.regex else plain(name), use, plain(stored.message or ""), stored.inflect, stored.regex)
    if term.regex:
        check_pattern(key, term)
    return term


def notice_for(table: Key, term: Term) -> str | None:
    if term.regex or term.is_off or not LIKE_A_PATTERN.search(term.key):
        return None
    return str((table / term.key).fault("is matched letter for letter. If it is a pattern, give it regex = true."))
