"""The rule and the message for an edit. A message gives the reason where the words nearby show it."""

from gptad_lint.detectors.repair import english, mistakes
from gptad_lint.detectors.repair.edits import ARTICLES, Edit
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.reading import Reading

SINGULAR_VERBS = frozenset("is was has does doesn't isn't hasn't wasn't".split())
PLURAL_VERBS = frozenset("are were have do don't aren't haven't weren't".split())
BE = frozenset("am is are was were be been being".split())
HAVE = frozenset("has have had having".split())
SHORT_FOR = {
    "it's": "it is", "you're": "you are", "they're": "they are", "we're": "we are", "who's": "who is",
    "let's": "let us",
}  # fmt: skip
TAKES_ONE = frozenset("a an each every another one".split())
TAKES_MANY = frozenset("these those many several both few two three four".split())


def misspelled(old: str, new: str) -> str:
    return f'"{old}" looks misspelled. Use "{new}".'


def subject_of(before: list[str], is_plural: bool, lexicon: Lexicon) -> str:
    """The word before a verb, if it has the number wanted and nothing else can be the subject."""
    lower = [word.lower() for word in before]
    if not before or not before[-1].isalpha() or lower[-1] in english.CLOSED | {"here"}:
        return "The subject"
    looks_plural = lower[-1].endswith("s") and "base" in lexicon.forms(lower[-1]).values()
    is_alone = len(before) <= 3 and english.CLOSED.intersection(lower[:-1]) <= {
        "the",
        "a",
        "an",
        "this",
        "these",
        "your",
    }
    is_noun = not lower[-1].endswith(("ly", "ed")) and not any(word.endswith("ing") for word in lower[:-1])
    return f'"{before[-1]}"' if is_alone and is_noun and looks_plural == is_plural else "The subject"


def form_reason(edit: Edit, old: str, new: str, before: list[str], lexicon: Lexicon) -> str:
    """What goes before 'use' in the message, if anything."""
    last = before[-1].lower() if before else ""
    if last in english.MODALS | {"to"} and (edit.tag == "base" or new in ("be", "have", "do")):
        return f'"{before[-1]}" takes the plain form of a verb' * (last != "to" or not old.endswith("s"))
    is_agreement = {old, new} <= SINGULAR_VERBS | PLURAL_VERBS and (old in PLURAL_VERBS) != (new in PLURAL_VERBS)
    if is_agreement and last not in ("i", "you"):
        is_plural = new in PLURAL_VERBS
        return f"{subject_of(before, is_plural, lexicon)} is {'plural' if is_plural else 'singular'}"
    if {old, new} in ({"this", "these"}, {"that", "those"}):
        return f"It stands for {'more than one' if new.endswith('se') else 'one'}"
    if (last in TAKES_ONE and edit.tag == "base" and old[-1] == "s") or (last in TAKES_MANY and edit.tag == "s"):
        return f'"{before[-1]}" takes a {"plural" if edit.tag == "s" else "singular"}'
    if last in HAVE | BE and (edit.tag == "ed" or old in english.BASES):
        return f'"{before[-1]}" takes the past participle here'
    return {"adverb": "An adverb is needed", "adjective": "An adjective is needed"}.get(edit.tag, "")


def explain(edit: Edit, reading: Reading, lexicon: Lexicon) -> tuple[str, str]:
    start, end, new = edit.change(reading)
    old, new = reading.text[start:end].strip(), new.strip()
    both, before = {old.lower(), new.lower()}, [unit.text for unit in reading.units[: edit.first]]
    if edit.repeat:
        return "repeated-word", f'"{old}" is repeated. Remove one.'
    if not edit.new:
        return "extra-word", f'"{old}" seems left over. Remove it.'
    if edit.first == edit.last:
        return "missing-word", f'A word seems to be missing. Add "{" ".join(edit.new)}".'
    if edit.tag in ("swap", "later"):
        return "word-order", f'These words seem the wrong way round. Use "{new}".'
    if new.lower() in mistakes.NEVER_PLURAL and (old.lower(), "s") in english.inflect(new.lower()):
        return "spelling" if edit.tag == "spell" else "word-form", f'"{new}" has no plural, so do not write "{old}".'
    if edit.tag == "spell":
        return "spelling", misspelled(old, new)
    if edit.tag in ("join", "split"):
        return "spelling", f'Write "{new}" as {"one word" if edit.tag == "join" else "two words"} here.'
    if both <= {*ARTICLES}:
        return "article", f'Use "{new}" before a {"vowel" if new.lower() == "an" else "consonant"} sound.'
    if edit.tag in ("gerund", "infinitive") and before:
        return "word-form", f'After "{before[-1]}", use "{new}", not "{old}".'
    if edit.tag in (*english.FORMS, "derived") or both <= english.AGREEMENT | BE | HAVE | SINGULAR_VERBS | PLURAL_VERBS:
        reason = form_reason(edit, old.lower(), new.lower(), before, lexicon)
        return "word-form", f'{reason}, so use "{new}".' if reason else f'Use "{new}" here, not "{old}".'
    if old.lower() in SHORT_FOR:
        return "wrong-word", f'"{old}" is short for "{SHORT_FOR[old.lower()]}". Use "{new}".'
    if new.lower() in SHORT_FOR:
        return "wrong-word", f'This means "{SHORT_FOR[new.lower()]}", so use "{new}".'
    return "wrong-word", f'"{old}" looks like the wrong word. Use "{new}".'
