"""Stage 2: the edits worth trying, from the tagger's tags and from a few rules."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gptad_lint.core.candidates import Scope
from gptad_lint.core.difference import difference
from gptad_lint.core.rules import ErrorFamily
from gptad_lint.detectors.english import phrase_rules, words
from gptad_lint.detectors.english.articles import article_for
from gptad_lint.detectors.english.tables import rows
from gptad_lint.detectors.repair.edits import Edit, Replacement
from gptad_lint.detectors.repair.kinds import capitals, confusion, presence, spelling
from gptad_lint.detectors.repair.kinds.base import Context
from gptad_lint.detectors.repair.tagger import REAL, SYNTHETIC, TagProbabilities

# The least probability of a tag that is followed up. The synthetic head expects more errors than real text has.
SYNTHETIC_FLOOR, REAL_FLOOR = 0.05, 0.02
SELDOM_USED = 40  # projects. The tagger has met a rarer word too little, so its look-alikes are always tried.
EXCLUSIVE_WORDS = [frozenset(row) for row in rows("exclusive_words.txt")]


def replacement(context: Context, edit: Edit) -> Replacement:
    return context.tags.kind(edit.tag).apply(edit, context.sentence)


def edited_text(context: Context, edit: Edit) -> str:
    return replacement(context, edit).applied_to(context.sentence.text)


def for_tag(context: Context, index: int, tag: str) -> Iterator[Edit]:
    kind = context.tags.kind(tag)
    if context.sentence.is_plain[index] or not kind.needs_a_plain_word:
        yield from kind.propose(context, index, tag)


def by_phrase_rules(context: Context) -> Iterator[Edit]:
    sentence = context.sentence
    for index, word in enumerate(sentence.words):
        for rule in phrase_rules.by_first_word().get(word, ()):
            end = index + len(rule.wrong)
            if sentence.words[index:end] != rule.wrong or not all(sentence.is_plain[index:end]):
                continue
            same, old, new = difference(rule.wrong, rule.right)
            first = index + same
            if (new or sentence.has_space_before(first)) and first < len(sentence.words):
                tag = context.tags.tag_for(old, new, context.lexicon)
                yield Edit(first, first + len(old), new, tag, is_listed=True)


def by_rules(context: Context) -> list[Edit]:
    """What is tried even in a heading, and whatever the tagger says."""
    found = [*presence.repeats(context.sentence), *by_phrase_rules(context)]
    for index in range(len(context.sentence.words)):
        if spelling.is_non_word(context, index):
            found += spelling.respellings(context, index)
            found += for_tag(context, index, spelling.Split.tag)
        found += capitals.names(context, index, capitals.SUSPECT_NAME_SHARE)
    return found


def by_grammar_rules(context: Context) -> Iterator[Edit]:
    """What is tried in every whole sentence."""
    sentence = context.sentence
    for index, word in enumerate(sentence.words):
        if word in words.INDEFINITE_ARTICLES and sentence.is_plain[index] and sentence.word_after(index):
            right = article_for(sentence.units[index + 1].text)
            if right and right != word:
                yield Edit(index, index + 1, (right,), f"={right}")
    for index, (word, following) in enumerate(pairwise(sentence.words)):
        if word != following and any({word, following} <= exclusive for exclusive in EXCLUSIVE_WORDS):
            yield from for_tag(context, index, presence.Deletion.tag)
            yield from for_tag(context, index + 1, presence.Deletion.tag)
    for index, word in enumerate(sentence.words):
        if context.lexicon.entry(word).projects < SELDOM_USED:
            yield from for_tag(context, index, confusion.Lookalike.tag)


def by_tagger(context: Context, probabilities: TagProbabilities) -> Iterator[Edit]:
    table = probabilities.table
    for index, tag in np.argwhere((table[:, SYNTHETIC] >= SYNTHETIC_FLOOR) | (table[:, REAL] >= REAL_FLOOR)).tolist():
        yield from for_tag(context, index, context.tags.names[tag])


def is_allowed(context: Context, edit: Edit, scope: Scope) -> bool:
    if (kind := context.tags.kind(edit.tag)).family == "mechanics":
        return kind.rule != "comma" or scope == "full"
    if len(edit.new) != 1:
        return True
    (new,) = edit.new
    if edit.first == edit.last:
        return scope != "terse" or new not in words.OMITTED_IN_TERSE_TEXT
    old = context.sentence.words[edit.first]
    return edit.last > edit.first + 1 or (old != new and not context.lexicon.are_variants(old, new))


def candidate_edits(
    context: Context, scope: Scope, ruled: list[Edit], probabilities: TagProbabilities
) -> dict[ErrorFamily, list[Edit]]:
    """Those that `by_rules` gave and all the others, with each distinct result once."""
    edits = list(ruled)
    if scope != "fragment":
        edits += [*by_grammar_rules(context), *by_tagger(context, probabilities)]
    by_result: dict[str, Edit] = {}
    for edit in edits:
        if is_allowed(context, edit, scope):
            by_result.setdefault(edited_text(context, edit), edit)
    by_result.pop(context.sentence.text, None)  # as from swapping two copies of a word
    by_family: dict[ErrorFamily, list[Edit]] = {}
    for edit in by_result.values():
        by_family.setdefault(context.tags.kind(edit.tag).family, []).append(edit)
    return by_family
