"""Tell English sentences from others, by their script and their words."""

import re
from collections.abc import Sequence

from gptad_lint.core.dictionary import english_words

WORD = re.compile(r"(?<![\w./-])[^\W\d_]+(?![\w/-]|\.\w)")
# Only words that no neighbouring language uses much.
ENGLISH = frozenset(
    """the and with that this these those are be been were from which you your it its can will not have has when
    if there their they how what should would must more than only each into does use used using
    of to is for by or""".split()
)
SHARED = frozenset("of to is for by or".split())  # but for these, which Dutch, Danish or Polish have too
FOREIGN = frozenset(
    """der die das den dem des und ist sind nicht ein eine einen mit von zu auf für sie wird werden oder auch im bei wie
    le la les un une du de et est sont pas pour dans avec sur que qui vous nous ce cette ces au aux ou par se il en à
    el los las una del y es por para con como su lo más este esta puede o os um uma não são da dos em na ao você é
    di che è non per gli della sono questo si e het een van voor niet zijn dat op te je wordt deze naar kan worden
    dit ik ook bij uit geen moet wel als
    och att är som på av för med inte og ikke til er det å af nie się jest w z że aby lub jak ve bir bu için ile
    yang dan untuk ini dengan dari anda ke ja ei että az és egy hogy și să în cu este của và là các""".split()
)


def is_english(text: str) -> bool | None:
    """True for English, False for another language, None for too little to go by."""
    words = WORD.findall(text.replace(" et al.", ""))
    english = sum(word.lower() in ENGLISH for word in words)
    other_script = sum(len(word) for word in words if max(word) > "\u024f")
    if other_script > max(0.3 * sum(map(len, words)), 3 * english):
        return False
    foreign = sum(word in FOREIGN for word in [*map(str.lower, words[:1]), *words[1:]])
    if english >= 2 and english > foreign and 8 * english >= len(words):
        return True
    # Capitalised words are left out, since names are unknown in any language.
    plain = [word.lower() for word in words[:1] if word.istitle()] + [word for word in words if word.islower()]
    unknown = [word for word in plain if word not in english_words() or word in FOREIGN]
    english -= sum(word.lower() in SHARED for word in words)
    signs = foreign + sum(not word.isascii() for word in unknown)
    if len(unknown) >= 2 and signs > english and len(unknown) >= 0.4 * len(plain):
        return False
    if len(unknown) >= 4 and len(unknown) > 0.7 * len(plain):
        return False
    return True if len(plain) >= 4 and len(unknown) <= 0.25 * len(plain) and signs <= english else None


def in_english(sentences: Sequence[str]) -> list[bool]:
    """A sentence that could be either counts as English, unless its page is plainly in another language."""
    guesses = [is_english(text) for text in sentences]
    page = 4 * guesses.count(True) >= guesses.count(False)
    return [page if each is None else each for each in guesses]
