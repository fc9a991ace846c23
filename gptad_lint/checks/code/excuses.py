"""What a file itself can say for a name that its project would call wrong."""

import re
from collections import Counter
from functools import cached_property

from gptad_lint.checks.code.lexicon import lexicon
from gptad_lint.checks.code.near_misses import is_plural
from gptad_lint.checks.code.occurrences import Occurrence
from gptad_lint.checks.code.spelling import misspelling_in
from gptad_lint.core.dictionary import english_words, ordinary_words
from gptad_lint.core.names import NAME, Verdict, parts_of
from gptad_lint.core.rules import REAL_WORD
from gptad_lint.prose import changelogs, inline, language
from gptad_lint.prose.document import Document
from gptad_lint.prose.mentions import ABOUT_WORDS, EXCUSED_LINE

NEARBY = 200  # characters on either side
# A name that a sample declares, assigns, loops over or takes as a parameter.
DEFINITION = re.compile(
    rf"""\b(?:def|class|function|func|fn|const|let|var|val|type|interface|struct|enum|trait|as|for|module)\s+({NAME})
       | ^[ \t>.]*(?:\$|self\.|this\.|@)?({NAME})(?:,\ ?\w+)*(?::\ [\w\[\], |.]+)?\ (?::=|=)\s
       | \b[A-Z][\w<>\[\]]*\ ({NAME})\ ?[=;,)(]
       | \b(?:def|function|func|fn|lambda)\b[^()\n:]{{0,80}}\(([^()]{{0,500}})\)
       | \bfor\ ([\w, ]{{1,100}})\ in\b | \(([^()]{{0,200}})\)\ => | ({NAME})\ =>
       | \b(?:const|let|var)\ [\[{{]([^=]{{0,200}})[\]}}]\ =""",
    re.VERBOSE | re.MULTILINE,
)
HISTORY = re.compile(
    r"(?i)\b(?:renam|deprecat|remov|supersed|former|no longer|now (?:called|named|spelled)|used to be|old\b|legacy"
    r"|obsolete|alias\b|replaced|changed)|->"
)
REFUSAL = re.compile(r"(?i)\b(?:wrong|invalid|unknown)")
CONTRAST = r"(?i:\b(?:instead of|rather than|(?:and|but) not)|, not)\b(?: \w+){0,2}\W+"  # before the name it rejects
SIC = re.compile(inline.SIC)
LINE_END = re.compile("\n")
SENTENCE_BREAK = re.compile(r"[.!?]\s|\n\s*(?:\n|[-*+] )")
FEWEST_NAMES = 4  # that share a part, for it to be the name of something, though it is nearly a word
QUOTATION = re.compile(r"""["'<>\n]""")
BEFORE_A_LABEL = re.compile(
    r"""(?:\A\s*(?:\.\. |\[|\()|\]\(|\]: |\{#|\b(?:id|name|href)=["']|:(?:ref|doc|term):`(?:[^`<]*<)?)[^\s)\]"'`]*\Z"""
)
BEFORE_A_PERSON = re.compile(r"""(?i)(?:(?<!\S)[(\[]?@|(?:authors?|user|name|by|thanks to)\b["']?[:=]? ?["'`]?)\Z""")
IN_A_KEY, FIRST_NAME = re.compile(r"(?<!\w)[@#][\w:-]*\Z"), re.compile(r"\b([A-Z][a-z]+) \Z")
OTHER_LANGUAGE = re.compile(r"""\blang=["']?(?!en\b)[a-z]|translate=["']?no|(?i:\b(?:ipsum|dolore?|consectetur)\b)""")


class Excuses:
    def __init__(self, document: Document, verdicts: list[Verdict], is_foreign: bool) -> None:
        self.document, self.source, self.is_foreign = document, document.source, is_foreign
        self.names_with = Counter(verdict.word for verdict in verdicts)

    @cached_property
    def defined(self) -> set[str]:
        lists = (" ".join(groups) for groups in DEFINITION.findall(self.document.text))
        return {name for each in lists for name in re.findall(NAME, each)}

    @cached_property
    def is_changelog(self) -> bool:
        return changelogs.may_tell_of_changes(self.source, self.document.parsed.blocks)

    def around(self, found: Occurrence, edge: re.Pattern[str] = LINE_END) -> tuple[str, str]:
        """What stands before it and after it, up to the nearest edges."""
        before = self.source[max(0, found.start - NEARBY) : found.start]
        return edge.split(before)[-1], edge.split(self.source[found.end : found.end + NEARBY])[0]

    def is_spoken_of(self, found: Occurrence, verdict: Verdict) -> bool:
        """As a mistake, or as the old name of the right one."""
        line = " ".join(self.around(found))
        if ABOUT_WORDS.search(line) or EXCUSED_LINE.search(line):
            return True
        sentence = " ".join(self.around(found, SENTENCE_BREAK)) if found.is_inline else line
        is_beside = re.search(rf"(?<![\w-]){re.escape(verdict.new)}(?![\w-])", sentence)
        if is_beside and found.is_inline:
            is_rejected = re.search(rf"{CONTRAST}(?:[\w:]+\W+)?\Z", self.around(found, SENTENCE_BREAK)[0] + " ")
            return bool(is_rejected or HISTORY.search(sentence) or REFUSAL.search(sentence))
        return self.is_changelog and bool(HISTORY.search(sentence))

    def is_in_another_language(self, found: Occurrence) -> bool:
        line, quoted = " ".join(self.around(found)), found.text.join(self.around(found, QUOTATION))
        return bool(OTHER_LANGUAGE.search(line)) or language.is_english(quoted) is False

    def is_in_a_string(self, found: Occurrence) -> bool:
        """Whether it is one of several words in a string."""
        before, after = self.around(found)
        is_quoted = any(before.count(mark) % 2 and mark in after for mark in "\"'")
        has_a_neighbour = re.search(r"[A-Za-z] \Z", before) or re.match(" [a-z]", after)
        return is_quoted and bool(has_a_neighbour) and found.text[1:].islower() and found.text.isalpha()

    def is_a_label(self, found: Occurrence) -> bool:
        """Whether it is the name of a place, or points to one, so that a link would break if it alone were changed."""
        return found.where != "path" and bool(BEFORE_A_LABEL.search(self.around(found)[0]))

    def is_a_person(self, found: Occurrence) -> bool:
        """A handle, or a name with a capital beside another that no dictionary has."""
        before, after = self.around(found)
        if BEFORE_A_PERSON.search(before):
            return True
        beside = re.findall(r"([^\W\d_]+)\.? \Z", before) + re.findall(r"\A (?:(?:de[nr]?|v[ao]n) )?([^\W\d_]+)", after)
        return found.text.istitle() and any(word.istitle() and word.lower() not in english_words() for word in beside)

    def is_no_word_of_its_sentence(self, found: Occurrence) -> bool:
        """But a name of the file's own, a quoted slip, a part of a citation or an anchor, or a surname."""
        before, after = self.around(found)
        word, names = found.text.lower(), self.document.names
        if (
            word in names
            or word.removesuffix("s") in names
            or SIC.search(f"{before} {after}")
            or IN_A_KEY.search(before)
        ):
            return True
        if before.endswith(('"', "“")) and after.startswith(('"', "”")):
            return True
        first_name = FIRST_NAME.search(before)
        return found.text.istitle() and first_name is not None and first_name[1].lower() not in ordinary_words()

    def may_be_meant(self, found: Occurrence, verdict: Verdict) -> bool:
        """Of a name that is made of words."""
        if self.is_changelog or found.text in self.defined:
            return True
        if "-" in found.text and not self.around(found)[0].endswith("-"):  # no option, but an anchor or a package
            return True
        last, meant = parts_of(found.text)[-1], parts_of(verdict.new)[-1]
        before, after = self.around(found)
        is_another_ones = after.startswith(("(", "=")) or before.endswith((".", "-"))  # and no noun or variable
        return verdict.selector == REAL_WORD and (found.is_bare or (is_plural(last, meant) and not is_another_ones))

    def excuse(self, found: Occurrence, verdict: Verdict) -> bool:
        if self.is_spoken_of(found, verdict):
            return True
        if found.where == "prose" and self.is_no_word_of_its_sentence(found):
            return True
        if found.where == "path":
            return found.is_inline and self.is_changelog
        if not verdict.word:
            return self.may_be_meant(found, verdict)
        if verdict.word == found.text.lower() and verdict.word not in lexicon().repairs and self.is_a_person(found):
            return True
        if self.names_with[verdict.word] >= FEWEST_NAMES and verdict.word not in lexicon().repairs:
            return True
        is_own = verdict.selector == "identifier" and found.text in self.defined and not misspelling_in(found.text)
        return is_own or self.is_foreign or self.is_in_another_language(found)
