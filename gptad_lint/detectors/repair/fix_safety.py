"""Whether a sentence alone shows an edit to be right, so that it may be made without asking.

Confidence cannot: GPT-2 prefers "tree" to "trie" as firmly as "receive" to "recieve".
"""

import re
from typing import Literal

from rapidfuzz.distance import OSA

from gptad_lint.detectors.repair import english
from gptad_lint.detectors.repair.edits import EVERYDAY, Edit
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.reading import Reading
from gptad_lint.detectors.repair.slips import Slips

Proof = Literal["known", "only"] | None
# No clause ends with one of these and no name is made of two, so English never doubles them.
NEVER_DOUBLED = frozenset("the an its their your our and than we they also because".split())
# These can be doubled where a clause ends: "what it is is", "the host to connect to to get it".
DOUBLED_AFTER_A_CLAUSE = frozenset(
    "is are was were has have will can should would could must be to of with from".split()
)
OPENS_A_CLAUSE = frozenset(
    """what whatever where wherever which who whom how why when if as that all than to thing things point problem fact
    reason i you we they he she it""".split()
)
ARTICLES = ("the", "a", "an")
SUBJECT_STARTS = frozenset("i you we they it this these the a an your our".split())
GRAMMAR_WORDS = english.CLOSED | frozenset("should would could when where while after about other".split())
WIDELY_USED = 15  # projects
RIVAL = 0.1  # the confidence at which another repair of the same place counts
LOGIC = frozenset("or not xor bitwise logical boolean operator operators".split())  # "bitwise and and or"
VOWELS = set("aeiou")
KEYBOARD = ("qwertyuiop", "asdfghjkl", "xcvbnm")


def undoubled(word: str) -> str:
    return re.sub(r"(.)\1|(?<=[^e])e(?=ing$)", r"\1", word)


def is_slip_of_the_hand(word: str, new: str) -> bool:
    """Whether the word differs as a slip does. Names play with the ends and the sounds: "rsync", "dockerd", "flickr",
    "skaffold". The shorter the word, the fewer kinds of slip count."""
    distance, is_long = OSA.distance(word, new), len(word) >= 8
    if word[0] != new[0] or re.search("[^aeiour]r$", word):
        return False
    if distance > 1:
        return distance == 2 and len(word) >= 9 and word[:2] == new[:2] and word[-1] == new[-1]
    if word.startswith(new) or new.startswith(word):
        return is_long and (word[-1] == word[-2] or (len(word) < len(new) and new[-1] not in "ds"))
    is_grammar = new in GRAMMAR_WORDS  # where one of those fits, a name seldom does
    if sorted(word) == sorted(new) or undoubled(word) == new:
        return len(word) >= 5 - is_grammar
    if len(word) != len(new):
        return len(word) >= 6 - is_grammar
    typed, meant = next(pair for pair in zip(word, new, strict=True) if pair[0] != pair[1])
    is_beside = any(typed + meant in row or meant + typed in row for row in KEYBOARD)
    if word[-1] != new[-1]:
        return is_long and is_beside and typed not in "dsx"
    return (len(word) >= 7 and (is_beside or {typed, meant} <= VOWELS)) or (is_long and typed not in "kqwxyz")


def loses_a_clue(word: str, new: str, lexicon: Lexicon) -> bool:
    """Whether the repair drops a consonant that another word would explain, as "contiguous" does in "contingous"."""
    dropped = [each for each in set(word) - VOWELS if undoubled(word).count(each) > new.count(each)]
    others = (other for other, distance in lexicon.near(word).items() if distance <= 2 and other[:4] == word[:4])
    return any(other.count(each) > new.count(each) for other in others for each in dropped)


def is_only_repair(word: str, new: str, lexicon: Lexicon, slips: Slips) -> bool:
    def is_stem(part: str) -> bool:
        return len(part) >= 4 and lexicon.is_usual(part)

    is_derived = any(english.derivations(word, is_stem)[:2]) or english.coined_from(word, is_stem)
    is_coinage = is_derived and undoubled(word) != undoubled(new)  # "emiting" has a stem and an ending too
    is_compound = english.derivations(word, lambda part: lexicon.entry(part).level <= EVERYDAY)[2]  # "oneline"
    is_role = bool(re.search(r"\w{4}ees?$", word))  # "callee", "pointees"
    is_meant = is_coinage or is_compound or is_role or any(map(slips.is_spared, english.bases(word)))
    is_common = lexicon.is_listed(new) and lexicon.entry(new).projects >= (2 if len(word) >= 9 else WIDELY_USED)
    is_slip = word.isalpha() and is_slip_of_the_hand(word, new) and not loses_a_clue(word, new, lexicon)
    return is_slip and is_common and not is_meant


def misspelling(edit: Edit, reading: Reading, lexicon: Lexicon, slips: Slips) -> Proof:
    at, written = edit.first, [unit.text for unit in reading.units]
    word, new = written[at].lower(), edit.new[0]
    before, after = (written[index] if 0 <= index < len(written) else "" for index in (at - 1, at + 1))
    beside_strange = any(
        each.isalpha() and each[1:].islower() and lexicon.is_strange(each.lower()) for each in (before, after)
    )
    is_labelled = before.lower() in english.BEFORE_A_NAME or (
        after in english.KINDS_OF_NAME and before.lower() == "the"
    )
    # Only the first word can have a capital and be no name, unless it is too long to be like a slip by chance.
    is_capitalised = written[at] != word and not (at == 0 and len(word) >= 7 and not after[:1].isupper())
    is_capitalised &= len(word) < 9 or word not in slips.repairs
    if lexicon.is_listed(word) or beside_strange or is_labelled or is_capitalised:
        return None
    if word in slips.repairs:
        return "known" if slips.repairs[word] == new else None
    is_plain = written[at] == word or (len(word) >= 8 and OSA.distance(word, new) == 1)
    return (
        "only"
        if is_plain and before not in english.KINDS_OF_NAME and is_only_repair(word, new, lexicon, slips)
        else None
    )


def is_in_first_clause(words_before: list[str]) -> bool:
    """Whether the sentence is too young to have a clause that ends here, as "hosts users connect to" does."""
    match words_before:
        case [subject]:
            return subject in SUBJECT_STARTS or subject not in OPENS_A_CLAUSE | english.CLOSED
        case [first, second]:
            return first in SUBJECT_STARTS and second not in OPENS_A_CLAUSE and not re.fullmatch(r"\w+ed|\W+", second)
    return False


def doubling(edit: Edit, reading: Reading) -> Proof:
    written = [unit.text for unit in reading.units]
    size, start = edit.last - edit.first, 2 * edit.first - edit.last
    first, second = written[start : edit.first], written[edit.first : edit.last]
    is_tripled = second in (written[edit.last : edit.last + size], written[max(0, start - size) : start])
    if is_tripled or not "".join(second).islower() or (first != second and start > 0):
        return None
    following = "".join(written[edit.last : edit.last + 1])
    if second[-1] in ARTICLES and (following.lower() in english.CLOSED or following in ".,;:!?)"):
        return None  # with no noun to follow, the second copy stands for one
    if second == ["and"] and not LOGIC.isdisjoint(written):
        return None
    if (size == 1 and second[0] in NEVER_DOUBLED) or (size == 2 and second[1] in ARTICLES):
        return "known"
    is_open = size == 1 and second[0] in DOUBLED_AFTER_A_CLAUSE
    return (
        "known"
        if is_open and is_in_first_clause([word.lower().partition("'")[0] for word in written[:start]])
        else None
    )


def proof(edit: Edit, rival: float, reading: Reading, lexicon: Lexicon, slips: Slips) -> Proof:
    """`rival` is the highest confidence of any other edit at the same place."""
    others = [unit.text.lower() for unit in (*reading.units[: edit.first], *reading.units[edit.last :])]
    if rival >= RIVAL or sum(map(lexicon.is_usual, others)) < 2 or english.CLOSED.isdisjoint(others):
        return None  # the last two leave too little to know the sentence for English
    if edit.repeat:
        return doubling(edit, reading)
    return misspelling(edit, reading, lexicon, slips) if edit.tag == "spell" else None


def rival_of(index: int, edits: list[Edit], scores: list[float]) -> float:
    own = edits[index]
    first = 2 * own.first - own.last if own.repeat else own.first
    overlapping = (at for at, other in enumerate(edits) if first < other.last and other.first < own.last)
    return max((scores[at] for at in overlapping if at != index), default=0)
