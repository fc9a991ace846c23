"""Spaces and marks that are plainly wrong wherever they stand."""

import re
from collections.abc import Callable, Iterator

from gptad_lint.core.candidates import Candidate
from gptad_lint.core.dictionary import english_words, ordinary_words
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.detectors.english import clauses
from gptad_lint.detectors.english.words import ARTICLES, CLOSED, PREPOSITIONS
from gptad_lint.prose.document import Document
from gptad_lint.prose.sentences import BEFORE_NUMBERS, MAYBE_LAST, NEVER_LAST, OPENERS, MappedSentence

LIKE_CODE = re.compile(r"[={}\\|<>^]|\w\(\w*\)(?<!\(s\))|\A[#$%/]|::")
NEARBY = 60  # characters on either side of a mark, in which code or a quotation excuses it
WORD = rf"(?<![\w./-])(?P<word>[A-Za-z][A-Za-z0-9'-]*+|\d++|{PLACEHOLDER})"
NAMES = {",": "comma", ".": "full stop", ";": "semicolon", ":": "colon", "?": "question mark", "!": "exclamation mark"}
# Beside one of these, a mark is spoken of, and not used: "split on , and ;".
BEFORE_A_MENTION = PREPOSITIONS | {*ARTICLES, *"and or use uses using is are like single character symbol dot".split()}
AFTER_A_MENTION = re.compile(r" (?:characters?|symbols?|signs?|operators?|separat\w+|director\w+|folder|[^\w\s]\s)")
SPACE_BEFORE = re.compile(
    rf"""{WORD}[)"]?(?P<space> )(?P<mark>[,;](?= [\w{PLACEHOLDER}"(])|[.?!](?=\)?\Z| [A-Z])|:\Z)"""
)
SPACE_IN_BRACKETS = re.compile(rf"(?<= \()(?P<first> )?[\w{PLACEHOLDER}][^()]{{0,200}}?(?P<last> )?\)")
NO_SPACE_AFTER = re.compile(
    rf"(?<![^\s(]){WORD}(?P<mark>[,.])(?P<next>[A-Za-z][a-z]+|{PLACEHOLDER})(?=\ [\w{PLACEHOLDER}]|\.?\Z)"
)
NO_SPACE_BEFORE_ASIDE = re.compile(r"(?<= )(?P<word>[a-z]{3,30})\((?=[a-z]+ [a-z]+[ )])")
DOUBLED = re.compile(rf"""{WORD}[)"]?(?P<marks>\.\.|,,|,\.|\.,|\.:|;;|;\.|,;|\?\.|!\.)(?=\ |\Z)""")
APART = re.compile(rf"""{WORD}[)"]?(?P<marks>, ,|\. [.?])(?= [A-Za-z]|\Z)""")
RUN_ON = re.compile(
    rf"(?<= )(?P<word>[a-z]+|{PLACEHOLDER}) (?:(?:The|This|These|There|It|If|You|We|They) [a-z{PLACEHOLDER}]|However,)"
)
BEFORE_A_TITLE = frozenset(
    "called named titled see read click select choose says say said message error warning note section like".split()
)
SHORTEST_RUN_ON = 4  # words before the missing full stop
ABBREVIATION = re.compile(
    r"""(?<![^\s(])(?P<short>(?:[Ee]\.\ ?g|[Ii]\.\ ?e)(?!\.)|[Ee]\.\ g\.|[Ii]\.\ e\.|(?:[Ee]g|[Ii]e)\.
                           |(?:(?<=\()|(?<=,\ ))(?:eg|ie))(?=[,:]?(?:\ |\Z))""",
    re.VERBOSE,
)
ET_CETERA = re.compile(r"(?<=[\w,] )(?<!the )etc(?=\)|[,;] | (?!dir|folder)[a-z])")
CAPITAL_AFTER_COMMA = re.compile(
    rf"(?<=[a-z{PLACEHOLDER})]), (?P<word>The|This|These|That|There|It|If|You|We|They|When|All|An?|Then|Please|Your)"
    rf" (?P<next>[a-z]+|{PLACEHOLDER})"
)
LOWER_CASE_I = re.compile(
    r"(?<!\S)i(?='(?:m|ve|d|ll) | (?:am|think|guess|want|believe|hope|don't|recommend|suggest|would|were|know|like) )"
    r"|(?<=\b[Cc]an )i(?= [a-z]{2})|(?<=\b[Dd]o )i(?= [a-z]{2})|(?<=\b[Ss]hould )i(?= [a-z]{2})"
)
Check = Callable[[MappedSentence, Document], Iterator[Candidate]]


def wrong(start: int, end: int, new: str | None, message: str, is_sure: bool = False) -> Candidate:
    return Candidate(start, end, new, "punctuation", message, (1.0,), fix_safety="known" if is_sure else None)


def hidden_before(sentence: MappedSentence, at: int, source: str) -> str:
    """The markup between that character and the one before it."""
    return source[sentence.text.ends[at - 1] : sentence.text.starts[at]]


def is_real_space(sentence: MappedSentence, at: int, source: str) -> bool:
    """Whether the next character follows it directly. If not, an icon or a formula may stand between them."""
    written = source[sentence.text.starts[at] : sentence.text.ends[at]]
    return written.isspace() and not hidden_before(sentence, at + 1, source)


def space_before_a_mark(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    text = sentence.text.text
    for match in SPACE_BEFORE.finditer(text):
        at, mark, word = match.start("space"), match["mark"], match["word"]
        is_mention = word.lower() in BEFORE_A_MENTION or AFTER_A_MENTION.match(text, match.end())
        is_in_a_run = text[max(0, at - NEARBY) : at + NEARBY].count(f" {mark}") > 3  # a table, or ". . ."
        if not is_mention and not is_in_a_run and is_real_space(sentence, at, document.source):
            # "Run git add ." is no sentence that ends in a space.
            is_sure = mark == "," or (
                mark == "." and (word == PLACEHOLDER or hidden_before(sentence, at, document.source))
            )
            if mark != "." or word not in ("add", "build", "install", "cd", "code", "ls"):
                yield wrong(at, match.end(), mark, f"No space goes before a {NAMES[mark]}. Remove it.", bool(is_sure))


def space_in_brackets(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    """Some writers pad both sides, which is a style."""
    for match in SPACE_IN_BRACKETS.finditer(sentence.text.text):
        if bool(match["first"]) != bool(match["last"]):
            at = match.start("first" if match["first"] else "last")
            if is_real_space(sentence, at, document.source) and not (
                match["first"] and hidden_before(sentence, at, document.source)
            ):
                start, bracket = (at - 1, "(") if match["first"] else (at, ")")
                yield wrong(start, start + 2, bracket, "No space goes just inside a bracket. Remove it.")


def missing_spaces(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    for match in NO_SPACE_AFTER.finditer(sentence.text.text):
        word, mark, following, at = match["word"], match["mark"], match["next"], match.start("next")
        are_words = all(
            each == PLACEHOLDER or (len(each) > 1 and each.lower() in english_words()) for each in (word, following)
        )
        if mark == ".":
            is_prose = (
                following in OPENERS and (word.islower() or word == PLACEHOLDER) and match.end() < len(match.string) - 1
            )
        else:  # "read,write" may be a value
            is_prose = following.lower() in CLOSED or (word == PLACEHOLDER) != (following == PLACEHOLDER)
        if are_words and is_prose and not hidden_before(sentence, at, document.source).strip("*_`["):
            yield wrong(at - 1, at, f"{mark} ", f"A space goes after a {NAMES[mark]}. Add one.")
    for match in NO_SPACE_BEFORE_ASIDE.finditer(sentence.text.text):
        if match["word"] in ordinary_words() and not hidden_before(sentence, match.end() - 1, document.source):
            yield wrong(match.end() - 1, match.end(), " (", "A space goes before a bracket. Add one.")


def doubled_marks(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    for match in DOUBLED.finditer(sentence.text.text):
        word, marks, at = match["word"], match["marks"], match.start("marks")
        is_short_form = (
            word.lower() in NEVER_LAST | MAYBE_LAST | BEFORE_NUMBERS
            or word.lower() not in ordinary_words()
            or len(word) < 4
        )
        is_after_a_title = marks[0] in ".?!" and hidden_before(sentence, at + 1, document.source) not in ("", "**")
        may_be_right = (
            marks in (".,", ".:", "?.", "!.") and is_short_form and not (word == PLACEHOLDER and marks[0] == ".")
        )
        if not (may_be_right or is_after_a_title or word.isdigit() or word.lower() in BEFORE_A_MENTION):
            kept = marks[0] if marks[0] in "?!" else marks[1]
            yield wrong(at, at + 2, kept, f'One mark is enough here. Write "{kept}".', marks == ",,")


def marks_apart(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    for match in APART.finditer(sentence.text.text):
        start, end = match.span("marks")
        if is_real_space(sentence, start + 1, document.source) and not hidden_before(
            sentence, start + 1, document.source
        ):
            yield wrong(start, end, match["marks"][-1], f'One mark is enough here. Write "{match["marks"][-1]}".')


def run_on(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    """A capital with markup before it starts a title. One after a line break may start an item of a loose list."""
    text = sentence.text.text
    for match in RUN_ON.finditer(text) if sentence.scope == "full" else ():
        word, at = match["word"], match.end("word")
        gap = document.source[sentence.text.ends[at - 1] : sentence.text.starts[at + 1]]
        is_an_end = word == PLACEHOLDER or (word in ordinary_words() and word not in CLOSED | BEFORE_A_TITLE)
        if is_an_end and not gap.strip(" ") and text.count(" ", 0, at) >= SHORTEST_RUN_ON and text.endswith((".", ":")):
            yield wrong(at, at, ".", "A sentence seems to end here. Add a full stop.")


def abbreviations(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    for match in ABBREVIATION.finditer(sentence.text.text):
        if "\\" in document.source[slice(*sentence.text.span(*match.span("short")))]:  # LaTeX's thin space
            continue
        letters = re.sub("[. ]", "", match["short"])
        right = f"{letters[0]}.{letters[1]}."
        yield wrong(*match.span("short"), right, f'This abbreviation has two full stops. Write "{right}"')
    for match in ET_CETERA.finditer(sentence.text.text):
        yield wrong(*match.span(), "etc.", 'This abbreviation has a full stop. Write "etc."')


def capital_after_a_comma(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    """Either the comma is meant for a full stop, or the capital is a slip. Markup there would start a title."""
    text = sentence.text.text
    for match in CAPITAL_AFTER_COMMA.finditer(text) if sentence.scope == "full" else ():
        word, at = match["word"], match.start("word")
        gap = document.source[sentence.text.ends[match.start()] : sentence.text.starts[at]]
        before = tuple(text[max(0, match.start() - 4 * NEARBY) : match.start()].lower().replace(",", " ,").split())
        if not gap.isspace() or word == "A" or before[-1] in ("says", "said", "reads", "message"):
            continue
        is_opening = clauses.role_of_comma(before) != "other" or len(before) < 4 or before[0] in PREPOSITIONS
        if is_opening:
            message = f'"{word}" starts no sentence here. Write "{word.lower()}".'
            yield Candidate(at, at + len(word), word.lower(), "capital", message, (1.0,))
        else:
            yield wrong(
                match.start(), match.start() + 1, ".", "A sentence seems to end at this comma. Use a full stop."
            )


def lower_case_i(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    for match in LOWER_CASE_I.finditer(sentence.text.text):
        if not hidden_before(sentence, match.end(), document.source):  # in italics, it is a variable
            yield Candidate(*match.span(), "I", "capital", 'The pronoun "I" is always a capital.', (1.0,))


# A comment is often half code, and its writer may pass over niceties.
IN_COMMENTS: tuple[Check, ...] = (doubled_marks,)
IN_PAGES: tuple[Check, ...] = (
    *IN_COMMENTS, space_before_a_mark, space_in_brackets, missing_spaces, abbreviations, capital_after_a_comma,
    lower_case_i, marks_apart, run_on,
)  # fmt: skip


def check(sentence: MappedSentence, document: Document) -> Iterator[Candidate]:
    text = sentence.text.text
    for each in IN_COMMENTS if document.is_terse(sentence) else IN_PAGES:
        for found in each(sentence, document):
            is_quoted = text.count('"', max(0, found.start - 4 * NEARBY), found.start) % 2
            if not is_quoted and not LIKE_CODE.search(text[max(0, found.start - NEARBY) : found.end + NEARBY]):
                yield found
