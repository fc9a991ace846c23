"""Wrong words where the detector cannot judge: before code, which it never sees, in headings, and after "I"."""

import re
from collections.abc import Iterator

from gptad_lint.core.candidates import Candidate
from gptad_lint.core.dictionary import ordinary_words
from gptad_lint.core.text import PLACEHOLDER, match_case
from gptad_lint.detectors.english.articles import article_for, is_said_two_ways, wrong_article
from gptad_lint.detectors.english.casings import shipped_casings
from gptad_lint.detectors.english.tables import pairs
from gptad_lint.detectors.english.words import CLOSED, KINDS_OF_NAME
from gptad_lint.prose.sentences import MappedSentence

# Inside a sentence, a capital "A" is a name.
ARTICLE = re.compile(rf"(?<![^\s(])(?P<article>an?|\AAn?|An) (?=(?P<next>[A-Za-z]+(?![\w.])|{PLACEHOLDER}))")
# The first word of a piece of code. One that starts with a mark, as in "--force" or "~module.Name", has no plain sound.
CODE_START = re.compile(r"(?::[\w:]+:|\[)?`+(?P<word>[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]*)")
VOWEL_SOUNDED_LETTERS = "aefhilmnorsx"  # "an eff", "an aitch"
LETTER_OR_WORD = "fhlmnrsux"  # what starts with one of these has one sound if it is spelled out, and another if not
MOSTLY_CAPITALS = 0.7  # the share of an abbreviation's uses, for it to be read letter by letter
SHORTEST_WORD = 3  # letters. "Re" and "us" are seldom the words that they look like.
PHRASAL_VERBS = dict(pairs("phrasal_verbs.txt"))
NOUN_FOR_VERB = re.compile(
    rf"(?i)\bhow (?:to|(?:do|can) (?:I|you|we)) (?P<asked>{'|'.join(PHRASAL_VERBS)})(?![\w/-])"
    rf"|\A(?P<told>{'|'.join(PHRASAL_VERBS)})(?= (?:(?:to|with) )?(?:the|an?|your) )"
)
# Docs so seldom say "I" that the detector has not learned its verb. "I is the identity" and "you and I are" are right.
NOT_AM = re.compile(
    r"(?:\A|\b(?i:if|when|because|but|since|so|while) )I (?P<verb>are|is(?= (?:not )?(?:able|sure|\w{2,}ing)\b))\b(?!')"
)


def article_for_code(word: str) -> str | None:
    """Where all readers would start it with the same sort of sound."""
    lower = word.lower()
    if lower[0] not in LETTER_OR_WORD and not lower.startswith(("eu", "ew", "on")):
        return "an" if lower[0] in VOWEL_SOUNDED_LETTERS else "a"
    if len(lower) >= SHORTEST_WORD and lower in ordinary_words():
        return None if is_said_two_ways(lower) else article_for(lower)
    is_spelled_out = shipped_casings().shares(lower).get(word.upper(), 0) >= MOSTLY_CAPITALS
    if is_spelled_out and len(word) > 2 and not re.search("[aeiouy]", lower) and not is_said_two_ways(word.upper()):
        return "an"
    return None


def right_article(match: re.Match[str], sentence: MappedSentence, source: str) -> str | None:
    following, at = match["next"], match.start("next")
    if following == PLACEHOLDER:
        code = CODE_START.match(source, sentence.text.starts[at], sentence.text.ends[at])
        return article_for_code(code["word"]) if code else None
    # The detector judges a whole sentence, and in a comment of a few words, "a" is often a variable.
    if (sentence.block.kind, sentence.scope) != ("heading", "fragment"):
        return None
    is_plain = following.lower() in ordinary_words() and following.lower() not in CLOSED
    return article_for(following) if is_plain and not is_said_two_ways(following) else None


def articles(sentence: MappedSentence, source: str) -> Iterator[Candidate]:
    text = sentence.text.text
    for match in ARTICLE.finditer(text):
        before = text[max(0, match.start() - 20) : match.start()].lower().split()
        is_a_label = match["article"] == "a" and not KINDS_OF_NAME.isdisjoint(before[-1:])  # "option a"
        right = right_article(match, sentence, source)
        if right and right != match["article"].lower() and not is_a_label:
            new = match_case(right, match["article"])
            yield Candidate(*match.span("article"), new, "article", wrong_article(new), (1.0,))


def nouns_for_verbs(sentence: MappedSentence) -> Iterator[Candidate]:
    for match in NOUN_FOR_VERB.finditer(sentence.text.text) if sentence.scope == "fragment" else ():
        place = "asked" if match["asked"] else "told"
        verb, particle = PHRASAL_VERBS[match[place].lower()].split()
        new = f"{match[place][: len(verb)]} {match[place][len(verb) :]}"
        yield Candidate(*match.span(place), new, "spelling", f'As a verb, "{verb} {particle}" is two words.', (1.0,))


def verbs_after_i(sentence: MappedSentence) -> Iterator[Candidate]:
    for match in NOT_AM.finditer(sentence.text.text):
        yield Candidate(*match.span("verb"), "am", "word-form", 'After "I", use "am".', (1.0,))


def check(sentence: MappedSentence, source: str) -> Iterator[Candidate]:
    yield from articles(sentence, source)
    yield from nouns_for_verbs(sentence)
    yield from verbs_after_i(sentence)
