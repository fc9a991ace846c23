"""Non-words, and words that are wrongly joined or split."""

import re
from collections.abc import Iterator
from random import Random

from gptad_lint.detectors.english import Phrase, words
from gptad_lint.detectors.english.coinages import coined_from, formation
from gptad_lint.detectors.english.regional import americanise
from gptad_lint.detectors.repair import messages
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.kinds.base import Context, EditKind
from gptad_lint.detectors.repair.kinds.respelling import best_respellings
from gptad_lint.detectors.repair.kinds.synthesis import Change, SyntheticError, Usage, instead_of_word
from gptad_lint.detectors.repair.lexicon import EVERYDAY, LONGEST_WORD, Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording

KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
VOWELS = "aeiou"
SOUND_ALIKE = [
    ("ance", "ence"), ("ant", "ent"), ("able", "ible"), ("ie", "ei"), ("c", "s"), ("er", "or"), ("er", "ar"),
    ("ly", "ally"), ("tion", "sion"), ("ph", "f"), ("y", "i"),
]  # fmt: skip
FIRST_LETTER_SAFE = 0.9  # the share of typos that cannot touch it
STEM = 4  # letters that two words must share to be taken for forms of one
MANY_PROJECTS = 20  # each half of a compound that is split by mistake is a word that more projects than this use


def typo(sentence: Phrase, at: int, random: Random) -> Change:
    """A slip of the hand or of the ear. The weights are rough shares: a dropped letter is the commonest."""
    word = sentence[at]
    place = random.randrange(1 if random.random() < FIRST_LETTER_SAFE else 0, len(word))
    head, letter, tail = word[:place], word[place], word[place + 1 :]
    row = next((row for row in KEYBOARD if letter in row), "e")
    beside = random.choice(row[max(0, row.find(letter) - 1) : row.find(letter) + 2] or "e")
    vowel = random.choice(VOWELS)
    one, other = random.sample(random.choice(SOUND_ALIKE), 2)
    options = {
        head + tail: 35,  # dropped
        head + tail[:1] + letter + tail[1:]: 16,  # swapped
        head + letter * 2 + tail: 8,  # doubled
        head + letter + random.choice([beside, vowel, random.choice(word)]) + tail: 14,  # added
        head + (vowel if letter in VOWELS else beside) + tail: 14,  # changed
        head + tail[1:]: 3,  # two dropped
        re.sub(r"(.)\1", r"\1", word, count=1): 25,  # not doubled
        word.replace(one, other, 1): 25,  # spelled as it sounds
        word + "e": 0.1,  # so that there is always one
    }
    chosen = {each: weight for each, weight in options.items() if each != word and re.fullmatch(r"\w+('\w+)?", each)}
    (wrong,) = random.choices(list(chosen), list(chosen.values()))
    return Change(at, at + 1, (wrong,))


def is_non_word(context: Context, index: int) -> bool:
    word, lexicon = context.sentence.words[index], context.lexicon
    return (
        context.sentence.is_plain[index]
        and 1 < len(word) <= LONGEST_WORD
        and lexicon.is_strange(word)
        and not lexicon.is_inflected_jargon(word)
        and (americanise(word) == word or not lexicon.is_usual(americanise(word)))
    )


def respellings(context: Context, index: int) -> Iterator[Edit]:
    word, lexicon = context.sentence.words[index], context.lexicon
    stem = word.removesuffix("'s") if len(word) > STEM + 1 else word
    options = dict.fromkeys(lexicon.observed_fixes.get(word, ()), 1)
    options |= {other + word.removeprefix(stem): distance for other, distance in lexicon.near(stem).items()}
    # A coinage or a name is often two letters from some unrelated word.
    is_name = index > 0 and context.sentence.units[index].text[0].isupper()
    if is_name or formation(stem, lexicon.is_usual).has_affix:
        options = {other: edits for other, edits in options.items() if edits == 1 or other[:STEM] == word[:STEM]}
    if word not in lexicon.observed_fixes:
        root = coined_from(stem, lexicon.is_usual)[:STEM]
        options = {other: edits for other, edits in options.items() if other.startswith(root)}
    return best_respellings(context, index, options, Misspelling.tag)


class Misspelling(EditKind):
    """A non-word, for a word. It needs no tagger: `respellings` are tried for every non-word."""

    tag = "spell"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return len(old) == len(new) == 1 and not lexicon.is_listed(old[0]) and lexicon.is_strange(old[0])

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return Explanation("spelling", messages.no_plural(wording) or messages.misspelled(wording.old, wording.new))

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        # Each letter is a chance to slip. A slip in a word of two letters is mostly another word.
        if len(word) > 2 and usage.lexicon.is_usual(word):
            yield SyntheticError(1, typo, 0.002 * (len(word) - 2.5))


class Join(EditKind):
    """With the next word."""

    tag = "join"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return len(old) == 2 and new == ("".join(old),)

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        word, following = context.sentence.words[index], context.sentence.word_after(index)
        if following and context.lexicon.is_usual(word + following):
            yield Edit(index, index + 2, (word + following,), tag)

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return Explanation("spelling", f'Write "{wording.new}" as one word here.')

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        for at in range(2, len(word) - 1):
            entries = map(usage.lexicon.entry, (word[:at], word[at:]))
            if all(entry.level <= EVERYDAY and entry.projects > MANY_PROJECTS for entry in entries):
                # "The set up" is far commoner than "the data base".
                yield instead_of_word(f"{word[:at]} {word[at:]}", 0.04 if word[at:] in words.PARTICLES else 0.004)


def drop_space(sentence: Phrase, at: int, random: Random) -> Change | None:
    pair = sentence[at : at + 2]
    return Change(at, at + 2, ("".join(pair),)) if len(pair) == 2 and "".join(pair).isalpha() else None


class Split(EditKind):
    tag = "split"

    def describes(self, old: Phrase, new: Phrase, lexicon: Lexicon) -> bool:
        return len(new) == 2 and old == ("".join(new),)

    def propose(self, context: Context, index: int, tag: str) -> Iterator[Edit]:
        word, lexicon = context.sentence.words[index], context.lexicon
        for at in range(1, min(len(word), LONGEST_WORD)):
            halves = word[:at], word[at:]
            if all(map(lexicon.is_usual, halves)) and lexicon.log_pair_count(*halves) > 1:  # the docs have the pair
                yield Edit(index, index + 1, halves, tag)

    def explain(self, edit: Edit, wording: Wording, lexicon: Lexicon) -> Explanation:
        return Explanation("spelling", f'Write "{wording.new}" as two words here.')

    def word_errors(self, word: str, usage: Usage) -> Iterator[SyntheticError]:
        yield SyntheticError(1, drop_space, 0.0003)  # the result is a non-word, which takes little learning

    def pair_errors(self, first: str, second: str, usage: Usage) -> Iterator[SyntheticError]:
        if first + second in usage.lexicon.entries and usage.lexicon.is_usual(first + second):
            # "To setup" and "to login" are among the commonest errors in docs.
            yield SyntheticError(2, (first + second,), 0.25 if second in words.PARTICLES else 0.03)
