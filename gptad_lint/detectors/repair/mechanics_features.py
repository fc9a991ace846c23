"""The edit features for commas, hyphens and capitals."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gptad_lint.core.candidates import Scope
from gptad_lint.core.dictionary import UNLISTED
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors.english import clauses, words
from gptad_lint.detectors.english.clauses import CLAUSE_PRONOUNS, CLAUSE_STARTS, FINITE_VERBS
from gptad_lint.detectors.repair import features
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.kinds import KINDS, capitals, commas, hyphens
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.tagger import REAL, SYNTHETIC, TagProbabilities

TAGS = tuple(kind.tag for kind in KINDS if kind.family == "mechanics")
VERB_REACH = 4  # units after a comma, in which a new clause would mostly have its verb


class Around(NamedTuple):
    """Of any edit."""

    first: bool
    units_before: float
    units_after: float
    fragment: bool
    in_brackets: bool
    in_quotation: int
    code_before: bool
    code_after: bool
    capital_before: bool
    capital_after: bool
    capitalised_share: float  # of the sentence's words. It is high in a title.
    determiner_before: bool
    verb_expected: bool
    preposition_before: bool
    closed_after: bool
    mark_after: bool
    kind_of_name_after: bool
    wrong_word_nearby: float  # a logit. A wrong word can look like a missing comma.


class Comma(NamedTuple):
    ends_opener: bool = False
    ends_clause: bool = False
    stretch: float = 0  # its length, since the last mark
    stretch_has_verb: bool = False
    stretch_has_subordinator: bool = False
    commas_before: int = 0
    commas_after: int = 0
    pronoun_after: bool = False
    clause_start_after: bool = False
    verb_after: bool = False
    verb_soon: bool = False
    conjunction_later: bool = False  # as in a series of clauses
    optional_after: bool = False
    that_after: bool = False
    then_after: bool = False
    joining_adverb_after: bool = False
    aside: bool = False


class Hyphen(NamedTuple):
    """The counts are logarithms, from the training docs."""

    parts: int = 0
    hyphenated: float = 0
    open: float = 0
    closed: float = 0  # as one word
    first_part_hyphenated: float = 0  # less its count in all
    last_part_hyphenated: float = 0
    prefix: bool = False
    number: bool = False
    code: bool = False
    capitalised: bool = False
    adverb: bool = False
    participle: bool = False
    particle: bool = False


class Case(NamedTuple):
    old_share: float = 0
    new_share: float = 0
    lower_share: float = 0
    odds: float = 0  # of the new form against the old, as a logarithm
    projects: float = 0
    level: float = 0
    length: float = 0
    old_is_lower: bool = False
    new_is_upper: bool = False
    new_is_title: bool = False
    starts_sentence: bool = False
    new_elsewhere: bool = False
    is_closed: bool = False


PARTS = {
    "kind": TAGS,
    "synthetic": features.Tagged._fields,
    "real": features.Tagged._fields,
    "old": features.NgramCounts._fields,
    "neighbours": features.Neighbours._fields,
    "new": features.NgramCounts._fields,
    "place": Around._fields,
    "comma": Comma._fields,
    "hyphen": Hyphen._fields,
    "case": Case._fields,
}
NAMES = tuple(f"{part}.{name}" for part, names in PARTS.items() for name in names)


def around(edit: Edit, context: Context, scope: Scope, wrong_words: np.ndarray) -> Around:
    sentence, first = context.sentence, edit.first
    written = [unit.text for unit in sentence.units]
    before, after = "".join(written[first - 1 : first]), "".join(written[edit.last : edit.last + 1])
    start = sentence.units[first].start
    return Around(
        first=first == 0,
        units_before=math.log1p(first),
        units_after=math.log1p(len(written) - edit.last),
        fragment=scope == "fragment",
        in_brackets=sentence.text.count("(", 0, start) > sentence.text.count(")", 0, start),
        in_quotation=sentence.text.count('"', 0, start) % 2,
        code_before=before == PLACEHOLDER,
        code_after=after == PLACEHOLDER,
        capital_before=first > 1 and before[0].isupper(),
        capital_after=after[:1].isupper(),
        capitalised_share=sum(each[0].isupper() for each in written[1:]) / len(written),
        determiner_before=before.lower() in words.DETERMINERS,
        verb_expected=before.lower() in words.MODALS or before.lower() == "to",
        preposition_before=before.lower() in words.PREPOSITIONS,
        closed_after=after.lower() in words.CLOSED,
        mark_after=not hyphens.is_part(after),
        kind_of_name_after=after.removesuffix("s") in words.KINDS_OF_NAME,
        wrong_word_nearby=features.logit(wrong_words[max(0, first - 2) : edit.last + 2].max()),
    )


def comma_features(edit: Edit, context: Context) -> Comma:
    text = context.sentence.words
    before = (
        text[: edit.last] if edit.tag == commas.MissingComma.tag else commas.through_comma(context.sentence, edit.first)
    )
    stretch, rest, role = clauses.since_last_mark(before), text[edit.last :], clauses.role_of_comma(before)
    following = rest[0]
    return Comma(
        ends_opener=role == "opener",
        ends_clause=role == "clause",
        stretch=math.log1p(len(stretch)),
        stretch_has_verb=not FINITE_VERBS.isdisjoint(stretch),
        stretch_has_subordinator=not clauses.SUBORDINATORS.isdisjoint(stretch),
        commas_before=min(2, before.count(",")),
        commas_after=min(2, rest.count(",")),
        pronoun_after=following in CLAUSE_PRONOUNS,
        clause_start_after=following in CLAUSE_STARTS,
        verb_after=following in FINITE_VERBS,
        verb_soon=not FINITE_VERBS.isdisjoint(rest[:VERB_REACH]),
        conjunction_later=(",", "and") in pairwise(rest),
        optional_after=following in commas.OPTIONAL_BEFORE,
        that_after=following == "that",
        then_after=following == "then",
        joining_adverb_after=following in commas.JOINING_ADVERBS,
        aside=following in commas.ASIDES or before[-1] in commas.ASIDES,
    )


def hyphen_features(edit: Edit, context: Context) -> Hyphen:
    lexicon, parts = context.lexicon, [part for part in edit.new if part != "-"]
    first, last = parts[0], parts[-1]
    singles, pairs, _ = lexicon.log_counts([first, "-", last, "".join(parts)])
    return Hyphen(
        parts=len(parts),
        hyphenated=lexicon.log_hyphenated_count(*parts[-2:]),
        open=lexicon.log_pair_count(*parts[-2:]),
        closed=singles[3],
        first_part_hyphenated=pairs[1] - singles[0],
        last_part_hyphenated=pairs[2] - singles[2],
        prefix=first in hyphens.PREFIXES,
        number=first.isdigit(),
        code=PLACEHOLDER in parts,
        capitalised=context.sentence.units[edit.last - 1].text[0].isupper(),
        adverb=first.endswith("ly"),
        participle=last.endswith(("ed", "ing")),
        particle=last in words.PARTICLES,
    )


def case_features(edit: Edit, context: Context) -> Case:
    sentence, lexicon, (new,) = context.sentence, context.lexicon, edit.new
    old, word = capitals.without_possessive(sentence.units[edit.first].text), new.lower()
    shares = lexicon.casings.shares(word) or {word: 1}
    old_share, new_share = shares.get(old, 0), shares.get(new, 0)
    return Case(
        old_share=old_share,
        new_share=new_share,
        lower_share=shares.get(word, 0),
        odds=math.log((new_share + capitals.LEAST_NAME_SHARE) / (old_share + capitals.LEAST_NAME_SHARE)),
        projects=math.log1p(lexicon.casings.projects(word)),
        level=lexicon.entry(word).level / UNLISTED,
        length=math.log(len(word)),
        old_is_lower=old.islower(),
        new_is_upper=new.removesuffix("s").isupper(),
        new_is_title=new.istitle(),
        starts_sentence=capitals.starts_a_sentence(sentence, edit.first),
        new_elsewhere=any(unit.text == new for unit in sentence.units),
        is_closed=word in words.CLOSED,
    )


def edit_features(context: Context, scope: Scope, edits: list[Edit], probabilities: TagProbabilities) -> FeatureTable:
    wrong = {head: probabilities.of_any_error(head, "mechanics").tolist() for head in (SYNTHETIC, REAL)}
    wrong_words, rows = probabilities.of_any_error(REAL, "words"), []
    for edit in edits:
        rule = context.tags.kind(edit.tag).rule
        parts: dict[str, Iterable[float]] = features.shared_parts(context, edit, probabilities, wrong) | {
            "kind": [edit.tag == tag for tag in TAGS],
            "place": around(edit, context, scope, wrong_words),
            "comma": comma_features(edit, context) if rule == "comma" else Comma(),
            "hyphen": hyphen_features(edit, context) if rule == "hyphen" else Hyphen(),
            "case": case_features(edit, context) if rule == "capital" else Case(),
        }
        rows.append([number for part in PARTS for number in parts[part]])
    return FeatureTable(NAMES, np.array(rows, np.float32))
