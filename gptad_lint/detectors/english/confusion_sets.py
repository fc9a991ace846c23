"""Words that writers take for each other. Each is right somewhere, so only its sentence can tell."""

from gptad_lint.detectors.english.inflection import bases, inflected_like
from gptad_lint.detectors.english.tables import pairs, partners
from gptad_lint.detectors.english.words import CLOSED

FUNCTION_WORDS = partners("function_word_sets.txt")
LOOKALIKES = partners("lookalikes.txt")
DERIVATIONS = partners("derivations.txt")
ENDINGS = [(one.lstrip("-"), other.lstrip("-")) for one, other in pairs("derivational_endings.txt")]
SHORTEST_DERIVED = 5  # letters; in a shorter word, an ending is there by chance


def lookalikes(word: str) -> list[str]:
    """What the word may be a slip for. Some of these are no words."""
    found = list(LOOKALIKES.get(word, ()))
    for base in bases(word):
        if base != word and base in LOOKALIKES and base not in CLOSED:
            others = (other for other in LOOKALIKES[base] if other.isalpha() and other not in CLOSED)
            found += inflected_like(word, base, others)
    return list(dict.fromkeys(found))


def derivations(word: str) -> list[str]:
    """The same word as another part of speech. Some of these are no words."""
    found = list(DERIVATIONS.get(word, ()))
    for pair in ENDINGS:
        for old, new in (pair, pair[::-1]):
            stem = word.removesuffix(old)
            if word.endswith(old) and len(stem) + min(len(old), len(new)) >= SHORTEST_DERIVED:
                found.append(stem + new)
    for base in bases(word):  # "it responses" and "was successed"
        if base != word:
            found += inflected_like(word, base, DERIVATIONS.get(base, ()))
    return list(dict.fromkeys(found))
