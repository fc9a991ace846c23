"""Whether a sentence alone shows an edit to be right, so that it may be made without asking.

Confidence cannot: GPT-2 prefers "tree" to "trie" as firmly as "receive" to "recieve".
"""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from gptad_lint.core.candidates import FixSafety
from gptad_lint.detectors.english.coinages import coined_from, formation
from gptad_lint.detectors.english.inflection import bases
from gptad_lint.detectors.english.tables import word_class
from gptad_lint.detectors.english.words import ARTICLES, BEFORE_A_NAME, CLOSED, KINDS_OF_NAME
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.lexicon import EVERYDAY, Lexicon
from gptad_lint.detectors.repair.misspellings import Misspellings
from gptad_lint.detectors.repair.sentence import TokenizedSentence

NEVER_DOUBLED, DOUBLED_AFTER_A_CLAUSE = word_class("never doubled"), word_class("doubled after a clause")
CLAUSE_OPENERS, SUBJECT_STARTS = word_class("clause openers"), word_class("subject starts")
FUNCTION_WORDS = CLOSED | word_class("other function words")
LOGIC = word_class("logic")
WIDELY_USED = 15  # projects that must have the repair of a word that is not very long
RIVAL = 0.1  # the confidence at which another repair of the same place counts
# Lengths in letters. The longer a word, the less likely that a name is one slip from it by chance.
SHORT, MEDIUM, LONG, VERY_LONG = 5, 7, 8, 9
STEM = 4
VOWELS = set("aeiou")
KEYBOARD = ("qwertyuiop", "asdfghjkl", "xcvbnm")  # without "z", which names put for "s" on purpose


def undoubled(word: str) -> str:
    return re.sub(r"(.)\1|(?<=[^e])e(?=ing$)", r"\1", word)


def is_one_letter_mistyped(word: str, new: str) -> bool:
    """Of two words that differ in one letter. Names end in "d", "s" and "x", and swap in rare consonants."""
    typed, meant = next(pair for pair in zip(word, new, strict=True) if pair[0] != pair[1])
    is_beside = any(typed + meant in row or meant + typed in row for row in KEYBOARD)
    if word[-1] != new[-1]:
        return len(word) >= LONG and is_beside and typed not in "dsx"
    is_easy = is_beside or {typed, meant} <= VOWELS
    return (len(word) >= MEDIUM and is_easy) or (len(word) >= LONG and typed not in "kqwxyz")


def is_slip_of_the_hand(word: str, new: str) -> bool:
    """Whether the word differs as a slip does. Names play with the ends and the sounds: "rsync", "dockerd", "flickr",
    "skaffold". The shorter the word, the fewer kinds of slip count."""
    distance = OSA.distance(word, new)
    if word[0] != new[0] or re.search("[^aeiour]r$", word):
        return False
    if distance > 1:
        return distance == 2 and len(word) >= VERY_LONG and word[:2] == new[:2] and word[-1] == new[-1]
    if word.startswith(new) or new.startswith(word):
        return len(word) >= LONG and (word[-1] == word[-2] or (len(word) < len(new) and new[-1] not in "ds"))
    shortest = SHORT - 1 if new in FUNCTION_WORDS else SHORT  # where one of those fits, a name seldom does
    if sorted(word) == sorted(new) or undoubled(word) == new:
        return len(word) >= shortest
    return len(word) > shortest if len(word) != len(new) else is_one_letter_mistyped(word, new)


def loses_a_clue(word: str, new: str, lexicon: Lexicon) -> bool:
    """Whether the repair drops a consonant that another word would explain, as "contiguous" does in "contingous"."""
    dropped = [each for each in set(word) - VOWELS if undoubled(word).count(each) > new.count(each)]
    others = (other for other, distance in lexicon.near(word).items() if distance <= 2 and other[:STEM] == word[:STEM])
    return any(other.count(each) > new.count(each) for other in others for each in dropped)


def is_only_repair(word: str, new: str, lexicon: Lexicon, misspellings: Misspellings) -> bool:
    def is_stem(part: str) -> bool:
        return len(part) >= STEM and lexicon.is_usual(part)

    is_derived = formation(word, is_stem).has_affix or coined_from(word, is_stem)
    is_coinage = is_derived and undoubled(word) != undoubled(new)  # "emiting" has a stem and an ending too
    is_compound = formation(word, lambda part: lexicon.entry(part).level <= EVERYDAY).is_compound  # "oneline"
    is_role = bool(re.search(r"\w{4}ees?$", word))  # "callee", "pointees"
    is_meant = is_coinage or is_compound or is_role or any(map(misspellings.is_spared, bases(word)))
    is_common = lexicon.is_listed(new) and lexicon.entry(new).projects >= (2 if len(word) >= VERY_LONG else WIDELY_USED)
    is_slip = word.isalpha() and is_slip_of_the_hand(word, new) and not loses_a_clue(word, new, lexicon)
    return is_slip and is_common and not is_meant


def of_misspelling(edit: Edit, sentence: TokenizedSentence, lexicon: Lexicon, misspellings: Misspellings) -> FixSafety:
    at, written = edit.first, [unit.text for unit in sentence.units]
    word, (new,) = sentence.words[at], edit.new
    before, after = (written[index] if 0 <= index < len(written) else "" for index in (at - 1, at + 1))
    is_beside_strange = any(
        each.isalpha() and each[1:].islower() and lexicon.is_strange(each.lower()) for each in (before, after)
    )
    is_labelled = before.lower() in BEFORE_A_NAME or (after in KINDS_OF_NAME and before.lower() == "the")
    # Only the first word can have a capital and be no name, unless it is too long to be like a slip by chance.
    opens_sentence = at == 0 and len(word) >= MEDIUM and not after[:1].isupper()
    is_long_known_slip = len(word) >= VERY_LONG and word in misspellings.repairs
    may_be_a_name = written[at] != word and not opens_sentence and not is_long_known_slip
    if lexicon.is_listed(word) or is_beside_strange or is_labelled or may_be_a_name:
        return None
    if word in misspellings.repairs:
        return "known" if misspellings.repairs[word] == new else None
    is_plain = written[at] == word or (len(word) >= LONG and OSA.distance(word, new) == 1)
    is_only = is_plain and before not in KINDS_OF_NAME and is_only_repair(word, new, lexicon, misspellings)
    return "only" if is_only else None


def is_in_first_clause(words_before: list[str]) -> bool:
    """Whether the sentence is too young to have a clause that ends here, as "hosts users connect to" does."""
    match words_before:
        case [subject]:
            return subject in SUBJECT_STARTS or subject not in CLAUSE_OPENERS | CLOSED
        case [first, second]:
            return first in SUBJECT_STARTS and second not in CLAUSE_OPENERS and not re.fullmatch(r"\w+ed|\W+", second)
    return False


def of_repeat(edit: Edit, sentence: TokenizedSentence) -> FixSafety:
    written = [unit.text for unit in sentence.units]
    size, start = edit.last - edit.first, edit.first_with_copy
    first, second = written[start : edit.first], written[edit.first : edit.last]
    is_tripled = second in (written[edit.last : edit.last + size], written[max(0, start - size) : start])
    if is_tripled or not "".join(second).islower() or (first != second and start > 0):
        return None
    following = "".join(written[edit.last : edit.last + 1])
    if second[-1] in ARTICLES and (following.lower() in CLOSED or following in ".,;:!?)"):
        return None  # with no noun to follow, the second copy stands for one
    if second == ["and"] and not LOGIC.isdisjoint(written):
        return None
    if (size == 1 and second[0] in NEVER_DOUBLED) or (size == 2 and second[1] in ARTICLES):
        return "known"
    words_before = [word.partition("'")[0] for word in sentence.words[:start]]
    is_too_early = size == 1 and second[0] in DOUBLED_AFTER_A_CLAUSE and is_in_first_clause(words_before)
    return "known" if is_too_early else None


def fix_safety(
    edit: Edit, rival: float, sentence: TokenizedSentence, lexicon: Lexicon, misspellings: Misspellings
) -> FixSafety:
    """`rival` is the highest confidence of any other edit at the same place."""
    others = sentence.words[: edit.first] + sentence.words[edit.last :]
    is_english = sum(map(lexicon.is_usual, others)) >= 2 and not CLOSED.isdisjoint(others)
    if rival >= RIVAL or not is_english:
        return None
    if edit.is_repeat:
        return of_repeat(edit, sentence)
    return of_misspelling(edit, sentence, lexicon, misspellings) if edit.tag == "spell" else None


def strongest_rival(index: int, edits: Sequence[Edit], confidences: Sequence[float]) -> float:
    own = edits[index]
    overlapping = (at for at, other in enumerate(edits) if own.first_with_copy < other.last and other.first < own.last)
    return max((confidences[at] for at in overlapping if at != index), default=0)
