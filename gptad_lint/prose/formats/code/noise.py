"""What stands in comments and is not prose: pragmas, expected output, and code that is commented out."""

import re

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.inline import BACKTICKS


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{'|'.join(patterns)})")


KEYS = """type pragma fmt isort ruff pylint pyright mypy flake8 pyre pytype yapf cython distutils coding vim? ex go lint
    rubocop standard typed frozen_string_literal encoding tslint deno-lint codespell cspell spell-checker renovate
    yaml-language-server CHECKSTYLE steep doctest tag end ignore ignore_for_file swiftlint swiftformat
    luacheck phpcs credo scalastyle scalafix sqlfluff migrate""".split()
TOOLS = r"""eslint jshint jslint jscs stylelint prettier biome istanbul [cv]8 shellcheck yamllint noinspection IWYU
    clang-format clang-tidy cppcheck LCOV NOLINT NOPMD webpack[A-Z] @ts- @flow @jsx \$Flow [#@]__\w+__
    svelte-ignore ReSharper ktlint @phpstan- @psalm- @codeCoverage nocov""".split()
PRAGMA = any_of(
    rf"(?:{'|'.join(KEYS)}):",
    rf"(?:{'|'.join(TOOLS)})\S*(?:\s|$)(?![a-z]+ [a-z]+ [a-z]+ )",  # unless a sentence is about the tool
    r"=> |-\*-|[#@]\s*source\w*URL|<(?:reference|amd|editor-fold)|\+build|\+k8s|#(?:end)?region",
    r":\w+:?\s*[^\s`]*$|schema \S+$",
    r"(?:globals?|exported) [\w$]+(?:[:,].*)?$|(?i:noqa|nosec|nolint|nosonar)",
    r"SPDX-|©|(?i:copyright\s*(?:\(c\)|©|\d|:|(?-i:[A-Z]))|\(c\) *\d|all rights reserved|authors?:)",
)
# What a test holds against a tool's output: FileCheck's, rustc's, Go's, clang's, GCC's, mypy's and dtslint's marks.
EXPECTATION = any_of(
    r"(?:CHECK[\w-]*|[A-Z][\w-]*-(?:NEXT|NOT|DAG|SAME|LABEL|EMPTY)|RUN|REQUIRES|XFAIL|UNSUPPORTED|[ENW]|revealed):",
    r"~(?:[\^|v?]| *[A-Z])|\[[\w,]+\]~|@(?: |\[)|(?:\w+_)?ERROR(?:x|AUTO)? [\"`]|want [\"`]|\{ dg-|\$Expect|\^\?",
    r"[\w-]*expected-(?:error|warning|note|remark)|BUG: Diagnostic",
)
# The reason that is given after a pragma is prose. A list of words, as spell checkers and editors take, is not.
REASON = re.compile(r"(?<=\s)[A-Za-z][a-z']*,?(?: +[A-Za-z][a-z']*,?){2} +[A-Za-z]")
LIST_OF_WORDS = re.compile(
    r"(?i)spell|typos|\s*(?:vim?|ex|go|globals?|exported|authors?)\b|copyright|©|\(c\)|SPDX-|\+build"
)
NEXT_LINE_PRAGMA = re.compile(
    r"[- ]next-line|(?:disable-|ignore )next|NEXTLINE|@ts-|-ignore\b|shellcheck"
    r"|noinspection|\$Flow|-NEXT:|~[\^|v]|go:[a-z]"
)
NAME = r"[\w$@.:*&<>\[\]'\"-]+"
COMMANDS = "import|return|raise|throw|del|puts|echo|print|require|cd|rm|export|source|assert|use|set|sudo|pass|break"
CONDITION = r"(?:not )?\S+(?: (?:is|in|[<>=!]=?)(?: not)? \S+)?"
CODE = any_of(
    rf"{NAME}(?:,? +{NAME}){{0,3}}\s*(?:[-+*/|:]?=|<-|=>|<<)(?!=)",  # an assignment
    r"(?:\w+ ){0,2}[\w$.:!>-]+\(.*[,;:({)]\s*$|\.\w+\(",  # a call
    r"[\])}{]|.*[{;]\s*$",
    r"[$%>] \w|.*\s(?:&&|\|\||\\)(?:\s|$)",  # a shell's
    r"#\s*(?:include|define|if|endif|undef)|</?\w+[^<>]*>\s*$",
    r"""-? *["']?[a-z_][\w./-]*["']?:(?: +\S+)?\s*$|\[[\w."\[\]-]+\]\s*$""",  # a setting
    rf"from \S+ import |(?:{COMMANDS})(?: +(?!(?:the|an?|it|to|if|of)\b)\S+){{0,2}}(?<![.:])\s*$",
    rf"(?:for [\w,() ]+ in \S+|(?:if|elif|while) {CONDITION}|else|try|finally|except\b.*|class \w+):\s*$",
    r"(?:def|class|with) \w+[(.].*:\s*$",
)
# These are code however many keywords they string together.
STATEMENT = any_of(
    r"(?:(?:public|private|protected|static|final|abstract|const|export|async|pub|extern|unsigned) ){2}.*[;{]\s*$",
    r"(?:(?:public|private|export) )?(?:class|interface|struct|enum|impl|trait) [A-Z].*\{\s*$",
    r"(?:\} )?(?:(?:else )?if|for|while|switch|catch) ?\(.*\)\s*\{?\s*$",
)
# Javadoc's and HTML's inline markup, which may run on into the next line.
IN_A_SENTENCE = re.compile(r"\{@[^}]*\}?|<(code|tt)>.*?(?:</\1>|$)|</?(?:a|b|i|em|strong)(?:>|\s[^>]*>?)")
STRING_OR_COMMENT = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|\s(?://|#)\s.*""")
RUN_OF_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z][a-z']*,? +){4}[A-Za-z]")
WORD = re.compile(r"\W{0,2}[^\W\d_][^\W\dA-Z_]*(?:['’-]\w+)*\W{0,3}|\W*[A-Z]+s?\W*")


def is_code(line: str) -> bool:
    bare = IN_A_SENTENCE.sub("it", BACKTICKS.sub("it", line[:300]))
    if STATEMENT.match(bare):
        return True
    return bool(CODE.match(bare)) and not RUN_OF_WORDS.search(STRING_OR_COMMENT.sub("", bare))


def is_prose(paragraph: str) -> bool:
    """Most of its parts are words."""
    parts = [part for part in paragraph.split() if PLACEHOLDER not in part]
    return 2 * sum(bool(WORD.fullmatch(part[:60])) for part in parts) >= len(parts)


def start_of_reason(line: str) -> int | None:
    """Where the prose starts in a line that opens with a pragma or a tag."""
    reason = None if LIST_OF_WORDS.search(line[:80]) else REASON.search(line, len(line) - len(line.lstrip()) + 1)
    return reason.start() if reason else None
