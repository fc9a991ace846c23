"""The words of a sentence whose letter case may be a slip."""

import re
from collections.abc import Iterator

from gptad_lint.core.candidates import Sentence
from gptad_lint.core.dictionary import english_words, ordinary_words
from gptad_lint.core.text import PLACEHOLDER, Unit, touches_code, units
from gptad_lint.detectors.english.casings import shipped_casings
from gptad_lint.detectors.english.words import BEFORE_A_NAME, KINDS_OF_NAME, RUNNING_A_COMMAND

NAME = re.compile(r"(?![A-Z]+s?\Z)[A-Za-z]{3,30}")  # not all in capitals, and no plural such as "ARGs"
NAME_SHARE = 0.8  # of its uses in the training docs, for an ordinary word to be doubted: "python", but not "windows"
# Beside one of these, a name in lower case is what one types.
BEFORE_A_COMMAND = BEFORE_A_NAME.union(
    RUNNING_A_COMMAND,
    "call import importing imports install installing installs npm pip require update upgrade yarn".split(),
)
AFTER_A_COMMAND = KINDS_OF_NAME | frozenset(
    """add apply build cli commit compose config dependency exec executable get group image init install namespace
    process pull push rebase repository run serve shell start test up user""".split()
)


def may_lack_its_capital(name: Unit, before: str, after: str) -> bool:
    if name.text in english_words() and shipped_casings().name_share(name.text) < NAME_SHARE:
        return False
    is_command = before.lower() in BEFORE_A_COMMAND or after.removesuffix("s") in AFTER_A_COMMAND
    return not (is_command or after.startswith(("-", ":", PLACEHOLDER)) or after[:1].isdigit())


def names_in(sentence: Sentence) -> Iterator[Unit]:
    """Those whose case means something: not in a heading, and not where a sentence or a quotation starts.

    Terse text, such as a comment, may have any name in lower case.
    """
    text, found = sentence.text, units(sentence.text) if sentence.scope != "fragment" else []
    for index, unit in enumerate(found[1:], 1):
        if not NAME.fullmatch(word := unit.text.removesuffix("'s")):
            continue
        name = Unit(word, unit.start, unit.start + len(word))
        before, after = found[index - 1].text, "".join(each.text for each in found[index + 1 : index + 2])
        if word.islower():
            is_suspect = sentence.scope == "full" and may_lack_its_capital(name, before, after)
        else:
            is_usual = shipped_casings().shares(word.lower()).get(word, 0) >= NAME_SHARE  # whatever the project writes
            is_suspect = word.lower() not in ordinary_words() and not is_usual
        is_inside = before[-1] not in "\"':.!?-" and unit.start > 2
        if is_suspect and is_inside and not touches_code(unit, text):
            yield name
