"""What can be said for an edit without running GPT-2 again."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from gptad_lint.core.candidates import Scope
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors.repair import confusions, english
from gptad_lint.detectors.repair.edits import ARTICLES, Edit
from gptad_lint.detectors.repair.lexicon import UNLISTED, Lexicon
from gptad_lint.detectors.repair.reading import Reading
from gptad_lint.detectors.repair.tags import FAINTEST, TAG

KINDS = (
    "other", "spell", "near", "alike", "derived", "delete", "swap", "later", "join", "split", "gerund",
    "infinitive", *english.FORMS, "repeat", "a/an", "=", "+the", "+a", "+", "-article", "agreement",
    "apostrophe", "preposition",
)  # fmt: skip


class Screened(NamedTuple):
    """One of the screen's opinions. All but `chance` and `share` are logits."""

    tag: float
    chance: float  # of this edit's tag
    wrong: float  # that this unit is wrong in any way
    share: float  # of that, the part that is this tag's
    wrong_before: float
    wrong_after: float
    worst_before: float  # within three units
    worst_after: float
    worst: float  # in the sentence
    mean: float


class Counts(NamedTuple):
    """Log counts in the training docs, of n-grams that touch some words."""

    rarest_word: float
    pair_before: float
    pair_after: float
    rarest_pair: float
    triple_before: float
    triple_after: float
    best_inner_triple: float
    mean_triple: float


class Neighbours(NamedTuple):
    count_before: float
    count_after: float


class Spelling(NamedTuple):
    old_rarity: float
    old_unlisted: bool
    old_projects: float
    old_length: float
    new_rarity: float
    new_projects: float
    distance: int
    relative_distance: float
    growth: int
    same_first: bool
    same_last: bool
    same_letters: bool
    same_undoubled: bool
    same_consonants: bool
    one_starts_other: bool
    this_fix_seen: float
    any_fix_seen: float
    lag: float
    has_prefix: bool
    has_suffix: bool
    is_compound: bool


class Place(NamedTuple):
    first: bool
    units_before: float
    units_after: float
    closed: bool
    capitalised: bool
    capital_after: bool
    capital_before: bool
    code_before: bool
    code_after: bool
    hyphen_before: bool
    hyphen_after: bool
    word_before: bool
    word_after: bool
    in_quotation: int
    quoted_alone: bool
    old_elsewhere: bool  # in this sentence
    new_elsewhere: bool
    units: int
    code_share: float
    new_article_fits: bool
    old_article_fits: bool
    terse: bool
    fragment: bool


class Known(NamedTuple):
    """What our own tables of English say."""

    listed: bool
    confused: bool
    said_two_ways: bool  # the word after an article
    either_number: bool  # the subject of a verb


PARTS = {
    "kind": KINDS,
    "planted": Screened._fields,
    "real": Screened._fields,
    "old": Counts._fields,
    "neighbours": Neighbours._fields,
    "new": Counts._fields,
    "spelling": Spelling._fields,
    "place": Place._fields,
    "known": Known._fields,
}
NAMES = tuple(f"{part}.{name}" for part, names in PARTS.items() for name in names)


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
    if old in english.PREPOSITIONS and new in english.PREPOSITIONS:
        return "preposition"
    return "apostrophe" if old.replace("'", "") == new.replace("'", "") else "="


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-5), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def screen_evidence(edit: Edit, chances: np.ndarray, wrong: list[float]) -> Screened:
    here, chance = wrong[edit.first], float(chances[edit.first, TAG[edit.tag]])
    if edit.repeat:  # either copy may be the one that the screen picks
        chance = float(chances[2 * edit.first - edit.last : edit.last, TAG["delete"]].max())
    chance = max(chance, FAINTEST)
    before, after = wrong[max(0, edit.first - 3) : edit.first] or [0], wrong[edit.first + 1 : edit.first + 4] or [0]
    return Screened(
        tag=logit(chance),
        chance=chance,
        wrong=logit(here),
        share=chance / max(here, chance, 1e-5),
        wrong_before=logit(before[-1]),
        wrong_after=logit(after[0]),
        worst_before=logit(max(before)),
        worst_after=logit(max(after)),
        worst=logit(max(wrong)),
        mean=logit(sum(wrong) / len(wrong)),
    )


def count_evidence(left: list[str], middle: list[str], right: list[str], lexicon: Lexicon) -> tuple[Counts, Neighbours]:
    one, two, three = lexicon.log_counts([*left, *middle, *right]).tolist()
    start, end = len(left), len(left) + len(middle)
    crossing = three[start : end + 2]
    counts = Counts(
        rarest_word=min(one[start:end], default=0),
        pair_before=two[start],
        pair_after=two[end],
        rarest_pair=min(two[start : end + 1]),
        triple_before=three[start],
        triple_after=three[end + 1],
        best_inner_triple=max(crossing[1:-1], default=0),
        mean_triple=sum(crossing) / len(crossing),
    )
    return counts, Neighbours(count_before=one[start - 1] if left else 12, count_after=one[end])


def spelling_evidence(edit: Edit, old: str, lexicon: Lexicon) -> Spelling:
    new = "".join(edit.new).lower()
    was, becomes = lexicon.entry(old), lexicon.entry(new)
    distance = OSA.distance(old, new) if old and new else 0
    fixes = lexicon.swaps.get(old, {})
    prefixed, suffixed, compound = [False] * 3 if lexicon.is_listed(old) else english.derivations(old, lexicon.is_usual)

    def single(word: str) -> str:
        return re.sub(r"(.)\1", r"\1", word)

    def consonants(word: str) -> str:
        return re.sub("[aeiouy]", "", single(word))

    return Spelling(
        old_rarity=was.level / UNLISTED,
        old_unlisted=was.level == UNLISTED,
        old_projects=math.log1p(was.projects),
        old_length=math.log1p(len(old)),
        new_rarity=becomes.level / UNLISTED,
        new_projects=math.log1p(becomes.projects),
        distance=min(distance, 4),
        relative_distance=distance / max(len(old), 1),
        growth=max(-2, min(2, len(new) - len(old))),
        same_first=old[:1] == new[:1],
        same_last=old[-1:] == new[-1:],
        same_letters=sorted(old) == sorted(new),
        same_undoubled=single(old) == single(new),
        same_consonants=consonants(old) == consonants(new),
        one_starts_other=old.startswith(new) or new.startswith(old),
        this_fix_seen=math.log1p(fixes.get(new, 0)),
        any_fix_seen=math.log1p(sum(fixes.values())),
        lag=min(edit.lag, 10),
        has_prefix=prefixed,
        has_suffix=suffixed,
        is_compound=compound,
    )


def place_evidence(edit: Edit, words: list[str], reading: Reading, scope: Scope) -> Place:
    first, last, unit = edit.first, edit.last, reading.units[edit.first]
    before = words[first - 1] if first else ""
    after = reading.units[last].text if last < len(words) else ""
    article = english.article_for(after)
    return Place(
        first=first == 0,
        units_before=math.log1p(first),
        units_after=math.log1p(len(words) - last),
        closed=words[-1][-1] in ".?!:",
        capitalised=unit.text[0].isupper() and first > 0,
        capital_after=after[:1].isupper(),
        capital_before=first > 1 and reading.units[first - 1].text[0].isupper(),
        code_before=before == PLACEHOLDER,
        code_after=after == PLACEHOLDER,
        hyphen_before=before == "-",
        hyphen_after=after == "-",
        word_before=before.isalpha(),
        word_after=after.isalpha(),
        in_quotation=reading.text.count('"', 0, unit.start) % 2,
        quoted_alone=before[-1:] in ('"', "'") and after[:1] in ('"', "'"),
        old_elsewhere=words.count(words[first]) > 1,
        new_elsewhere=bool(edit.new) and edit.new[0] in words,
        units=last - first,
        code_share=words.count(PLACEHOLDER) / len(words),
        new_article_fits=article is not None and edit.new == (article,),
        old_article_fits=article is not None and words[first:last] == [article],
        terse=scope == "terse",
        fragment=scope == "fragment",
    )


def known_evidence(edit: Edit, old: str, its_kind: str, reading: Reading) -> Known:
    new, written = "".join(edit.new), [unit.text for unit in reading.units]
    following = next((text for text in written[edit.last :] if text.strip("\"'([*")), PLACEHOLDER)
    is_agreement = its_kind == "agreement" or (its_kind in ("s", "base") and "s" in (old[-1], new[-1]))
    return Known(
        listed=edit.listed,
        confused=new in confusions.SMALL_WORDS.get(old, ()) or new in confusions.KIN.get(old, ()),
        said_two_ways=its_kind == "a/an" and english.is_said_two_ways(following),
        either_number=is_agreement and english.takes_either_number(written[: edit.first]),
    )


def evidence(reading: Reading, scope: Scope, edits: list[Edit], chances: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    """For each edit, a row of the numbers in `NAMES`."""
    wrong = (1 - chances[:, :, TAG["keep"]]).T.tolist()
    words = [unit.text.lower() for unit in reading.units]
    rows = []
    for edit in edits:
        left, right = words[max(0, edit.first - 2) : edit.first], words[edit.last : edit.last + 2]
        old_counts, neighbours = count_evidence(left, words[edit.first : edit.last], right, lexicon)
        old = "".join(words[edit.first : edit.last])
        its_kind = kind(edit, old)
        parts: dict[str, Iterable[float]] = {
            "kind": [its_kind == name for name in KINDS],
            "planted": screen_evidence(edit, chances[:, 0], wrong[0]),
            "real": screen_evidence(edit, chances[:, 1], wrong[1]),
            "old": old_counts,
            "neighbours": neighbours,
            "new": count_evidence(left, [word.lower() for word in edit.new], right, lexicon)[0],
            "spelling": spelling_evidence(edit, old, lexicon),
            "place": place_evidence(edit, words, reading, scope),
            "known": known_evidence(edit, old, its_kind, reading),
        }
        rows.append([number for part in PARTS for number in parts[part]])
    return np.array(rows, np.float32)
