"""What can be said for an edit without running GPT-2 again."""

import math
import re

import numpy as np
from rapidfuzz.distance import OSA

from gptad_lint.detectors.repair import english
from gptad_lint.detectors.repair.edits import ARTICLES, Edit
from gptad_lint.detectors.repair.lexicon import UNLISTED, Lexicon
from gptad_lint.detectors.repair.screen import Reading
from gptad_lint.detectors.repair.tags import TAG
from gptad_lint.text import PLACEHOLDER

KINDS = (
    "spell", "near", "delete", "swap", "join", "split", *english.FORMS,
    "repeat", "a/an", "=", "+the", "+a", "+", "-article", "agreement", "apostrophe",
)  # fmt: skip


def kind(edit: Edit, old: str) -> str:
    new = "".join(edit.new)
    if edit.repeat:
        return "repeat"
    if edit.tag[0] == "+":
        return {"+the": "+the", "+a": "+a", "+an": "+a"}.get(edit.tag, "+")
    if edit.tag == "delete" and old in (*ARTICLES, "the"):
        return "-article"
    if edit.tag[0] != "=":
        return edit.tag
    if old in ARTICLES and new in ARTICLES:
        return "a/an"
    if old in english.AGREEMENT and new in english.AGREEMENT:
        return "agreement"
    return "apostrophe" if old.replace("'", "") == new.replace("'", "") else "="


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-5), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def screen_evidence(edit: Edit, chances: np.ndarray) -> list[float]:
    wrong = (1 - chances[:, TAG["keep"]]).tolist()
    here, chance = wrong[edit.first], float(chances[edit.first, TAG[edit.tag]])
    if edit.repeat:  # either copy may be the one that the screen picks
        chance = float(chances[2 * edit.first - edit.last : edit.last, TAG["delete"]].max())
    before, after = wrong[max(0, edit.first - 3) : edit.first] or [0], wrong[edit.first + 1 : edit.first + 4] or [0]
    others = before[-1], after[0], max(before), max(after), max(wrong), sum(wrong) / len(wrong)
    return [logit(chance), chance, logit(here), chance / max(here, chance, 1e-5), *map(logit, others)]


def count_evidence(edit: Edit, words: list[str], lexicon: Lexicon) -> list[float]:
    left, right = words[max(0, edit.first - 2) : edit.first], words[edit.last : edit.last + 2]

    def around(middle: list[str]) -> list[float]:
        one, two, three = lexicon.log_counts([*left, *middle, *right]).tolist()
        start, end = len(left), len(left) + len(middle)
        crossing = three[start : end + 2]
        return [
            min(one[start:end], default=0), two[start], two[end], min(two[start : end + 1]), three[start],
            three[end + 1], max(crossing[1:-1], default=0), sum(crossing) / len(crossing),
            one[start - 1] if left else 12, one[end],
        ]  # fmt: skip

    old, new = around(words[edit.first : edit.last]), around([word.lower() for word in edit.new])
    return [*old, *new[:-2]]


def spelling_evidence(edit: Edit, old: str, lexicon: Lexicon) -> list[float]:
    new = "".join(edit.new).lower()
    was, becomes = lexicon.entry(old), lexicon.entry(new)
    distance = OSA.distance(old, new) if old and new else 0
    fixes = lexicon.swaps.get(old, {})
    derived = [False] * 3 if lexicon.is_listed(old) else english.derivations(old, lexicon.is_usual)

    def single(word: str) -> str:
        return re.sub(r"(.)\1", r"\1", word)

    def consonants(word: str) -> str:
        return re.sub("[aeiouy]", "", single(word))

    return [
        was.level / UNLISTED, was.level == UNLISTED, math.log1p(was.projects), math.log1p(len(old)),
        becomes.level / UNLISTED, math.log1p(becomes.projects), min(distance, 4), distance / max(len(old), 1),
        max(-2, min(2, len(new) - len(old))), old[:1] == new[:1], old[-1:] == new[-1:], sorted(old) == sorted(new),
        single(old) == single(new), consonants(old) == consonants(new), old.startswith(new) or new.startswith(old),
        math.log1p(fixes.get(new, 0)), math.log1p(sum(fixes.values())), min(edit.lag, 10), *derived,
    ]  # fmt: skip


def place_evidence(edit: Edit, words: list[str], reading: Reading) -> list[float]:
    first, last, unit = edit.first, edit.last, reading.units[edit.first]
    before = words[first - 1] if first else ""
    after = reading.units[last].text if last < len(words) else ""
    article = english.article_for(after)
    tokens = reading.last_tokens[first] - (reading.last_tokens[first - 1] if first else -1)
    return [
        first == 0, math.log1p(first), math.log1p(len(words) - last), words[-1][-1] in ".?!:",
        unit.text[0].isupper() and first > 0, after[:1].isupper(),
        first > 1 and reading.units[first - 1].text[0].isupper(),
        before == PLACEHOLDER, after == PLACEHOLDER, before == "-", after == "-", before.isalpha(), after.isalpha(),
        reading.text.count('"', 0, unit.start) % 2, before[-1:] in ('"', "'") and after[:1] in ('"', "'"),
        words.count(words[first]) > 1, bool(edit.new) and edit.new[0] in words, min(tokens, 5), last - first,
        words.count(PLACEHOLDER) / len(words), article is not None and edit.new == (article,),
        article is not None and words[first:last] == [article],
    ]  # fmt: skip


def evidence(reading: Reading, edits: list[Edit], chances: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    """One row of numbers for each edit."""
    words = [unit.text.lower() for unit in reading.units]
    rows = []
    for edit in edits:
        old = "".join(words[edit.first : edit.last])
        its_kind = kind(edit, old)
        rows.append([
            *(its_kind == name for name in KINDS),
            *screen_evidence(edit, chances),
            *count_evidence(edit, words, lexicon),
            *spelling_evidence(edit, old, lexicon),
            *place_evidence(edit, words, reading),
        ])  # fmt: skip
    return np.array(rows, np.float32)
