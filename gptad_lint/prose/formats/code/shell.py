"""The comments of a shell script.

Only quotes, expansions and here-documents can hide a hash, so this follows those and needs no grammar.
"""

import re
from typing import NamedTuple

from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats.code.found import Found, cannot_parse

# What matters wherever expansions are made. What has no group is only passed over.
EXPANSIONS = r"""\\(?s:.) | \$\$ | `(?:[^`\\]|\\(?s:.))*+`
    | (?P<arithmetic>\$\(\() | (?P<substitution>\$\() | (?P<parameter>\$\{)"""
QUOTES = r"""\$'(?:[^'\\]|\\(?s:.))*+' | '[^']*+' | (?P<string>") | (?P<unclosed>['`])"""
IN_STRING = re.compile(rf'{EXPANSIONS} | (?P<end>")', re.VERBOSE)
IN_PARAMETER = re.compile(rf"{EXPANSIONS} | {QUOTES} | (?P<end>\}})", re.VERBOSE)
IN_PARENTHESES = re.compile(rf"{EXPANSIONS} | {QUOTES} | (?P<parentheses>\() | (?P<end>\))", re.VERBOSE)
IN_COMMANDS = re.compile(
    rf"""\\[ \t]\# | {EXPANSIONS} | {QUOTES} | <<<
      | (?<![^\s;&|(])(?P<comment>\#.*)
      | <<(?P<strips_tabs>-)?[ \t]*(?P<delimiter>(?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|()<>'"\\])++)
      | (?<![^\s;&|(])(?P<keyword>case(?=\s+\S.*?\sin\b)|esac(?![^\s;&|)<>]))
      | (?<![^\s;&|(])(?P<condition>\(\() | [?*+@!](?P<parentheses>\()
      | (?P<subshell>\() | (?P<end>\)) | (?P<line_end>\n)""",
    re.VERBOSE,
)
QUOTING = re.compile(r"""\\(.)|["']""")


class HereDocument(NamedTuple):
    start: int
    last_line: re.Pattern[str]


class Scanner:
    """Each method starts just after an opener, and reads past its closer."""

    def __init__(self, source: str) -> None:
        self.source, self.position = source, 0
        self.comments: list[Span] = []
        self.waiting: list[HereDocument] = []  # their text starts on the next line

    def next_token(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        limits.check_time()
        token = pattern.search(self.source, self.position)
        self.position = token.end() if token else len(self.source)
        return token

    def enter(self, token: re.Match[str], depth: int) -> None:
        limits.check_depth(depth)
        match token.lastgroup:
            case "string":
                self.skip(IN_STRING, depth)
            case "parameter":
                self.skip(IN_PARAMETER, depth)
            case "parentheses":
                self.skip(IN_PARENTHESES, depth)
            case "arithmetic" | "condition":  # in these, "<<" is a shift
                self.position -= 1
                self.skip(IN_PARENTHESES, depth)
            case "substitution" | "subshell":
                self.read_commands(depth)
            case "unclosed":
                raise cannot_parse(self.source, token.start())

    def skip(self, pattern: re.Pattern[str], depth: int) -> None:
        start = self.position
        while token := self.next_token(pattern):
            if token["end"]:
                return
            self.enter(token, depth + 1)
        raise cannot_parse(self.source, start)

    def await_here_document(self, token: re.Match[str]) -> None:
        delimiter = QUOTING.sub(lambda quoted: quoted[1] or "", token["delimiter"])
        margin = r"\t*" if token["strips_tabs"] else ""
        self.waiting.append(
            HereDocument(token.start(), re.compile(rf"(?m)^{margin}{re.escape(delimiter)}(?:$|(?=\)))"))
        )

    def skip_here_documents(self) -> None:
        for start, last_line in self.waiting:
            if not self.next_token(last_line):
                raise cannot_parse(self.source, start)
        self.waiting = []

    def read_commands(self, depth: int) -> None:
        start, open_cases = self.position, 0
        while token := self.next_token(IN_COMMANDS):
            match token.lastgroup:
                case "comment":
                    self.comments.append(token.span())
                case "delimiter":
                    self.await_here_document(token)
                case "line_end":
                    self.skip_here_documents()
                case "keyword":
                    open_cases = max(0, open_cases + (1 if token[0] == "case" else -1))
                case "end" if depth and not open_cases:  # in a case, it ends a pattern
                    return
                case _:
                    self.enter(token, depth + 1)
        if depth:
            raise cannot_parse(self.source, start)


def scan(source: str) -> Found:
    scanner = Scanner(source)
    scanner.read_commands(depth=0)
    return Found(scanner.comments)
