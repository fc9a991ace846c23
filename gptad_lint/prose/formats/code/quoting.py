"""The comments of languages in which only strings can hide one. Pygments' lexers misread their raw strings, their
interpolation or their nested comments."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats.code.found import Found, cannot_parse

CHARACTER = r"'(?:[^'\\\n]|\\[^'\n]{1,9}|\\')'"
ESCAPE = r"\\(?s:.)"
NESTED_COMMENT = re.compile(r"/\*|\*/")
CLOSERS = {"(": ")", "{": "}"}


def in_csharp(opener: str) -> str:
    quotes = opener.lstrip("$@")
    if len(quotes) >= 3:
        return f"(?P<end>{quotes})"
    escape = '""' if "@" in opener else ESCAPE
    return rf'{escape}|(?P<end>")' + (r"|\{\{|(?P<code>\{)" if "$" in opener else "")


def in_kotlin(opener: str) -> str:
    return r"(?P<code>\$\{)|" + ('(?P<end>"{3,})' if len(opener) == 3 else rf'{ESCAPE}|(?P<end>")')


def in_swift(opener: str) -> str:
    hashes = "#" * opener.count("#")
    return rf"(?P<code>\\{hashes}\()|\\{hashes}(?s:.)|(?P<end>{opener.lstrip('#')}{hashes})"


def in_dart(opener: str) -> str:
    return f"(?P<end>{opener[1:]})" if opener[0] == "r" else rf"{ESCAPE}|(?P<code>\$\{{)|(?P<end>{opener})"


def with_escapes(opener: str) -> str:
    return f"{ESCAPE}|(?P<end>{opener})"


def without_escapes(opener: str) -> str:
    """But for PostgreSQL's strings that start with E. A doubled quote reads as two strings, which does no harm."""
    return with_escapes("'") if opener[0] in "Ee" else f"(?P<end>{re.escape(opener)})"


class Syntax(NamedTuple):
    string: str  # what opens one
    inside: Callable[[str], str]  # for an opener, a pattern of its escapes, of where `code` starts, and of its `end`
    others: str = CHARACTER  # what else can hold a quote, or the mark of a comment
    line_comment: str = "//.*"
    nests: bool = True  # whether a block comment may hold another


ADDRESS = r"""url\([^"')]*\)|\\."""
SQL = Syntax(r"""\b[Ee]'|['"]""", without_escapes, r"`[^`\n]*`|\[[\w ']*\]|^[ \t]*\\.*", "--.*", nests=False)
# Where a language has dialects, the first that fits the file counts.
SYNTAXES = {
    "csharp": [
        Syntax(
            r'\$*"{3,}|(?:\$@?|@\$?)?"', in_csharp, rf"{CHARACTER}|^[ \t]*#(?:\w*region|error|warning).*", nests=False
        )
    ],
    "kotlin": [Syntax('"""|"', in_kotlin, rf"{CHARACTER}|`[^`\n]*`")],
    "swift": [Syntax('#*(?:"""|")', in_swift, r"#/(?s:.*?)/#")],
    "dart": [Syntax(r"(?:\br)?(?:\"{3}|'{3}|[\"'])", in_dart, "^#!.*")],
    "css": [Syntax("[\"']", with_escapes, ADDRESS, "(?!)", nests=False)],
    "scss": [Syntax("[\"']", with_escapes, ADDRESS, nests=False)],
    "sql": [SQL, SQL._replace(string="[\"']", inside=with_escapes), SQL._replace(string=SQL.string + r"|\$\w*\$")],
}


@cache
def tokens_of(syntax: Syntax) -> re.Pattern[str]:
    comments = rf"(?P<line>{syntax.line_comment})|(?P<block>/\*)"
    return re.compile(f"{syntax.others}|{comments}|(?P<string>{syntax.string})|(?P<bracket>[(){{}}])", re.MULTILINE)


class Scanner:
    """Each method starts just after an opener, and gives where its construct ends."""

    def __init__(self, source: str, syntax: Syntax) -> None:
        self.source, self.syntax, self.token = source, syntax, tokens_of(syntax)
        self.comments: list[Span] = []

    def block_comment(self, start: int) -> int:
        depth = 1
        for mark in NESTED_COMMENT.finditer(self.source, start) if self.syntax.nests else ():
            if not (depth := depth + (1 if mark[0] == "/*" else -1)):
                return mark.end()
        if self.syntax.nests or (end := self.source.find("*/", start)) < 0:
            raise UncheckableError("has a comment that is never closed")
        return end + 2

    def string(self, opener: re.Match[str], depth: int) -> int:
        inside, at = re.compile(self.syntax.inside(opener[0])), opener.end()
        while token := inside.search(self.source, at):
            if token.lastgroup == "end":
                return token.end()
            at = self.code(token.end(), CLOSERS[token[0][-1]], depth + 1) if token.lastgroup else token.end()
        raise cannot_parse(self.source, opener.start())

    def code(self, start: int, closer: str = "", depth: int = 0) -> int:
        """With a closer, it stands in a string, where a format such as "dd//MM" is no comment."""
        limits.check_depth(depth)
        at, brackets = start, 0
        while token := self.token.search(self.source, at):
            limits.check_time()
            at = token.end()
            if token["string"]:
                at = self.string(token, depth)
            elif token["bracket"]:
                if token[0] == closer and not brackets:
                    return at
                brackets += 1 if token[0] in CLOSERS else -1
            elif token["line"] and closer:
                at = token.start() + 2
            elif token["line"] or token["block"]:
                at = self.block_comment(at) if token["block"] else at
                self.comments.append((token.start(), at))
        if closer:
            raise cannot_parse(self.source, start)
        return len(self.source)


def scan(source: str, name: str) -> Found:
    failures = []
    for syntax in SYNTAXES[name]:
        try:
            (scanner := Scanner(source, syntax)).code(0)
        except UncheckableError as error:
            failures.append(error)
        else:
            return Found(scanner.comments)
    raise failures[0]
