"""The features of an edit to words that need no GPT-2: what the tagger, the lexicon and the sentence say of an edit."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from gptad_lint.core.candidates import Scope
from gptad_lint.core.dictionary import UNLISTED
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors.english import Phrase
from gptad_lint.detectors.english.articles import article_for, is_said_two_ways
from gptad_lint.detectors.english.coinages import Formation, formation
from gptad_lint.detectors.english.confusion_sets import DERIVATIONS, FUNCTION_WORDS
from gptad_lint.detectors.english.words import takes_either_number
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.kinds import KINDS
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.sentence import TokenizedSentence
from gptad_lint.detectors.repair.tagger import FAINTEST, REAL, SYNTHETIC, TagProbabilities

CATEGORIES = tuple(category for kind in KINDS if kind.family == "words" for category in kind.categories())
NEARBY = 3  # units
# Features are clipped to these, since a value further out says no more, and would only stretch their scale.
LEAST_PROBABILITY, MOST_PROBABILITY = 1e-5, 1 - 1e-4
MOST_DISTANCE, MOST_GROWTH, MOST_LAG = 4, 2, 10
SENTENCE_START_COUNT = 12  # as a log count, about that of the commonest words


class Tagged(NamedTuple):
    """What one of the tagger's heads says. All but `chance` and `share` are logits."""

    tag: float
    chance: float  # of this edit's tag
    wrong: float  # that this unit is wrong in any way
    share: float  # of that, the part that is this tag's
    wrong_before: float
    wrong_after: float
    worst_before: float  # within `NEARBY` units
    worst_after: float
    worst: float  # in the sentence
    mean: float


class NgramCounts(NamedTuple):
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
    "kind": CATEGORIES,
    "synthetic": Tagged._fields,
    "real": Tagged._fields,
    "old": NgramCounts._fields,
    "neighbours": Neighbours._fields,
    "new": NgramCounts._fields,
    "spelling": Spelling._fields,
    "place": Place._fields,
    "known": Known._fields,
}
NAMES = tuple(f"{part}.{name}" for part, names in PARTS.items() for name in names)


def logit(chance: float) -> float:
    chance = min(max(chance, LEAST_PROBABILITY), MOST_PROBABILITY)
    return math.log(chance / (1 - chance))


def tagger_features(edit: Edit, of_its_tag: np.ndarray, wrong: list[float]) -> Tagged:
    """Of a repeat, either copy may be the one that the tagger picks."""
    here = wrong[edit.first]
    chance = float(of_its_tag[edit.first_with_copy : edit.last].max() if edit.is_repeat else of_its_tag[edit.first])
    chance = max(chance, FAINTEST)
    before = wrong[max(0, edit.first - NEARBY) : edit.first] or [0]
    after = wrong[edit.first + 1 : edit.first + 1 + NEARBY] or [0]
    return Tagged(
        tag=logit(chance),
        chance=chance,
        wrong=logit(here),
        share=chance / max(here, chance),
        wrong_before=logit(before[-1]),
        wrong_after=logit(after[0]),
        worst_before=logit(max(before)),
        worst_after=logit(max(after)),
        worst=logit(max(wrong)),
        mean=logit(sum(wrong) / len(wrong)),
    )


def ngram_features(left: Phrase, middle: Phrase, right: Phrase, lexicon: Lexicon) -> tuple[NgramCounts, Neighbours]:
    one, two, three = lexicon.log_counts([*left, *middle, *right]).tolist()
    start, end = len(left), len(left) + len(middle)
    crossing = three[start : end + 2]
    counts = NgramCounts(
        rarest_word=min(one[start:end], default=0),
        pair_before=two[start],
        pair_after=two[end],
        rarest_pair=min(two[start : end + 1]),
        triple_before=three[start],
        triple_after=three[end + 1],
        best_inner_triple=max(crossing[1:-1], default=0),
        mean_triple=sum(crossing) / len(crossing),
    )
    return counts, Neighbours(count_before=one[start - 1] if left else SENTENCE_START_COUNT, count_after=one[end])


def spelling_features(edit: Edit, old: str, lexicon: Lexicon) -> Spelling:
    new = "".join(edit.new).lower()
    was, becomes = lexicon.entry(old), lexicon.entry(new)
    distance = OSA.distance(old, new) if old and new else 0
    fixes = lexicon.observed_fixes.get(old, {})
    formed = Formation() if lexicon.is_listed(old) else formation(old, lexicon.is_usual)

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
        distance=min(distance, MOST_DISTANCE),
        relative_distance=distance / max(len(old), 1),
        growth=max(-MOST_GROWTH, min(MOST_GROWTH, len(new) - len(old))),
        same_first=old[:1] == new[:1],
        same_last=old[-1:] == new[-1:],
        same_letters=sorted(old) == sorted(new),
        same_undoubled=single(old) == single(new),
        same_consonants=consonants(old) == consonants(new),
        one_starts_other=old.startswith(new) or new.startswith(old),
        this_fix_seen=math.log1p(fixes.get(new, 0)),
        any_fix_seen=math.log1p(sum(fixes.values())),
        lag=min(edit.lag, MOST_LAG),
        has_prefix=formed.has_prefix,
        has_suffix=formed.has_suffix,
        is_compound=formed.is_compound,
    )


def place_features(edit: Edit, sentence: TokenizedSentence, scope: Scope) -> Place:
    words = sentence.words
    first, last, unit = edit.first, edit.last, sentence.units[edit.first]
    before = words[first - 1] if first else ""
    after = sentence.units[last].text if last < len(words) else ""
    article = article_for(after)
    return Place(
        first=first == 0,
        units_before=math.log1p(first),
        units_after=math.log1p(len(words) - last),
        closed=words[-1][-1] in ".?!:",
        capitalised=unit.text[0].isupper() and first > 0,
        capital_after=after[:1].isupper(),
        capital_before=first > 1 and sentence.units[first - 1].text[0].isupper(),
        code_before=before == PLACEHOLDER,
        code_after=after == PLACEHOLDER,
        hyphen_before=before == "-",
        hyphen_after=after == "-",
        word_before=before.isalpha(),
        word_after=after.isalpha(),
        in_quotation=sentence.text.count('"', 0, unit.start) % 2,
        quoted_alone=before[-1:] in ('"', "'") and after[:1] in ('"', "'"),
        old_elsewhere=words.count(words[first]) > 1,
        new_elsewhere=bool(edit.new) and edit.new[0] in words,
        units=last - first,
        code_share=words.count(PLACEHOLDER) / len(words),
        new_article_fits=article is not None and edit.new == (article,),
        old_article_fits=article is not None and words[first:last] == (article,),
        terse=scope == "terse",
        fragment=scope == "fragment",
    )


def known_features(edit: Edit, old: str, category: str, sentence: TokenizedSentence) -> Known:
    new, written = "".join(edit.new), [unit.text for unit in sentence.units]
    following = next((text for text in written[edit.last :] if text.strip("\"'([*")), PLACEHOLDER)
    is_agreement = category == "agreement" or (category in ("s", "base") and "s" in (old[-1], new[-1]))
    return Known(
        listed=edit.is_listed,
        confused=new in FUNCTION_WORDS.get(old, ()) or new in DERIVATIONS.get(old, ()),
        said_two_ways=category == "a/an" and is_said_two_ways(following),
        either_number=is_agreement and takes_either_number(written[: edit.first]),
    )


def shared_parts(
    context: Context, edit: Edit, probabilities: TagProbabilities, wrong: dict[int, list[float]]
) -> dict[str, Iterable[float]]:
    """Those that the edits of every family have. `wrong` is by the tagger's heads."""
    words, lexicon = context.sentence.words, context.lexicon
    left, right = words[max(0, edit.first - 2) : edit.first], words[edit.last : edit.last + 2]
    old_counts, neighbours = ngram_features(left, words[edit.first : edit.last], right, lexicon)
    new_counts, _ = ngram_features(left, tuple(word.lower() for word in edit.new), right, lexicon)
    return {
        "synthetic": tagger_features(edit, probabilities.of(edit.tag, SYNTHETIC), wrong[SYNTHETIC]),
        "real": tagger_features(edit, probabilities.of(edit.tag, REAL), wrong[REAL]),
        "old": old_counts,
        "neighbours": neighbours,
        "new": new_counts,
    }


def edit_features(context: Context, scope: Scope, edits: list[Edit], probabilities: TagProbabilities) -> FeatureTable:
    sentence, rows = context.sentence, []
    wrong = {head: probabilities.of_any_error(head, "words").tolist() for head in (SYNTHETIC, REAL)}
    for edit in edits:
        old = "".join(sentence.words[edit.first : edit.last])
        category = context.tags.kind(edit.tag).category(edit, old)
        parts = shared_parts(context, edit, probabilities, wrong) | {
            "kind": [category == name for name in CATEGORIES],
            "spelling": spelling_features(edit, old, context.lexicon),
            "place": place_features(edit, sentence, scope),
            "known": known_features(edit, old, category, sentence),
        }
        rows.append([number for part in PARTS for number in parts[part]])
    return FeatureTable(NAMES, np.array(rows, np.float32))
