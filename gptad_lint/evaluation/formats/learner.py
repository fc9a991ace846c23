"""The formats of the public learner corpora: M2, token TSV, Lang-8 entries and CoLA."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from gptad_lint.core.errors import LintError
from gptad_lint.core.rules import FAMILIES
from gptad_lint.evaluation.formats import Line, MalformedError
from gptad_lint.evaluation.items import Error, Item, differences, from_text, from_tokens

M2_EDIT = re.compile(r"A (-?\d+) (-?\d+)\|\|\|([^|]*)\|\|\|.*\|\|\|(\d+)\s*")
TOKEN = re.compile(r"([^\t]+)\t *(c|i|NA)\s*", re.IGNORECASE)
LANG8 = re.compile(r"(\d+)\t\d+\t[^\t]*\t\d+\t([^\t]*)(?:\t([^\t]*).*)?")
COLA = re.compile(r"[^\t]*\t([01])\t[*?]*\t([^\t]*\S)\s*")


def of_a_learner(tokens: Sequence[str], bad: bool, errors: list[Error] | None) -> Item:
    """Their teachers marked punctuation and capitals too."""
    return from_tokens(tokens, bad, errors)._replace(families=FAMILIES)


def parsed(pattern: re.Pattern[str], lines: list[Line], expected: str) -> Iterator[re.Match[str]]:
    for number, line in lines:
        if line.strip():
            if not (match := pattern.fullmatch(line)):
                raise MalformedError(number, f"expected {expected}")
            yield match


def m2(lines: list[Line], annotator: int) -> Iterator[Item | None]:
    sentences: list[tuple[list[str], list[Error]]] = []
    annotators = {0}
    for number, line in lines:
        if line.startswith("S ") or line.strip() == "S":
            sentences.append((line.split()[1:], []))
        elif sentences and (edit := M2_EDIT.fullmatch(line)):
            start, end, kind, who = int(edit[1]), int(edit[2]), edit[3], int(edit[4])
            annotators.add(who)
            if kind.lower() != "noop" and not 0 <= start <= end <= len(sentences[-1][0]):
                raise MalformedError(number, "the edit lies outside its sentence")
            if kind.lower() != "noop" and who == annotator:
                sentences[-1][1].append((start, end, kind))
        elif line.strip():
            raise MalformedError(number, 'expected "S sentence" or "A start end|||kind|||correction|||...|||annotator"')
    if annotator not in annotators:
        raise LintError(f" has no annotator {annotator}, only {', '.join(map(str, sorted(annotators)))}")
    for tokens, errors in sentences:
        yield of_a_learner(tokens, bool(errors), errors) if tokens else None


def token_table(lines: list[Line]) -> Iterator[Item]:
    for is_sentence, rows in groupby(lines, lambda line: bool(line[1].strip())):
        if is_sentence:
            matches = list(parsed(TOKEN, list(rows), 'a word, a tab, and "c" or "i"'))
            errors = [(index, index + 1, "") for index, match in enumerate(matches) if match[2].lower() == "i"]
            yield of_a_learner([match[1].strip().replace('\\"', '"') or "-" for match in matches], bool(errors), errors)


def lang8(lines: list[Line]) -> Iterator[Item | None]:
    for match in parsed(LANG8, lines, "a count of corrections, a serial, a URL, an index and a sentence, between tabs"):
        tokens, bad = match[2].split(), int(match[1]) > 0
        errors = differences(tokens, match[3].split()) if bad and match[3] else []
        yield of_a_learner(tokens, bad, errors) if tokens else None


def cola(lines: list[Line]) -> Iterator[Item]:
    for match in parsed(COLA, lines, "a source, 0 or 1, a mark and a sentence, between tabs"):
        yield from_text(match[2], match[1] == "0", None)
