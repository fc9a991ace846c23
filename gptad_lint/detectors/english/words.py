"""The classes of words that several modules use. `data/english/word_classes.txt` says what each holds."""

import re

from gptad_lint.detectors.english.tables import pairs, word_class, word_classes

INSERTABLE = word_classes()["insertable"]
CLOSED = word_class("closed")
MODALS = word_class("modals")
AUXILIARIES = MODALS | {"do", "does", "did"}
PREPOSITIONS = word_class("prepositions")
PARTICLES = word_class("particles")
DETERMINERS = word_class("determiners")
AGREEING = word_class("agreeing")
SUBJECT_PRONOUNS = word_class("subject pronouns")
OBJECT_PRONOUNS = word_class("object pronouns")
OMITTED_IN_TERSE_TEXT = word_class("omitted in terse text")
BEFORE_A_NAME = word_class("before a name")
RUNNING_A_COMMAND = word_class("running a command")
KINDS_OF_NAME = word_class("kinds of name")
NOT_COUNTED = word_class("never plural") | word_class("seldom plural")
MASS_NOUNS = NOT_COUNTED | word_class("mostly uncounted")
INDEFINITE_ARTICLES = ("a", "an")
ARTICLES = ("the", *INDEFINITE_ARTICLES)
OTHER_NUMBER = {one: other for pair in pairs("verb_numbers.txt") for one, other in (pair, pair[::-1])}

EITHER_NUMBER = re.compile(
    r"(?i:\w*ware|\w*data|\w*media|series|species|means|staff|team|crew|personnel|none)|[A-Z]\w*[A-Z]\w*s"
)
BETWEEN_SUBJECT_AND_VERB = re.compile(r"\w+ly|also|often|always|never|still|then|now|which|that|\W+")


def takes_either_number(words_before: list[str]) -> bool:
    """Whether a verb after these words may be singular or plural: "the data are", "middleware run", "DevTools is"."""
    subject = next((word for word in reversed(words_before) if not BETWEEN_SUBJECT_AND_VERB.fullmatch(word)), "")
    return bool(EITHER_NUMBER.fullmatch(subject))
