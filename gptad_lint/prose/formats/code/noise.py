"""What stands in comments and is not prose: pragmas, licences, and code that is commented out."""

import re

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.inline import BACKTICKS


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{'|'.join(patterns)})")


KEYS = """type pragma fmt isort ruff pylint pyright mypy flake8 pyre pytype yapf cython distutils coding vim? ex go lint
    rubocop standard typed frozen_string_literal encoding tslint deno-lint codespell cspell spell-checker renovate
    yaml-language-server CHECKSTYLE steep doctest tag end""".split()
TOOLS = r"""eslint jshint jslint jscs stylelint prettier biome istanbul [cv]8 shellcheck yamllint noinspection IWYU
    clang-format clang-tidy cppcheck LCOV NOLINT NOPMD webpack[A-Z] @ts- @flow @jsx \$Flow [#@]__\w+__""".split()
PRAGMA = any_of(
    rf"(?:{'|'.join(KEYS)}):",
    rf"(?:{'|'.join(TOOLS)})\S*(?:\s|$)(?![a-z]+ [a-z]+ [a-z]+ )",  # unless a sentence is about the tool
    r"-\*-|[#@]\s*source\w*URL|<(?:reference|amd|editor-fold)|\+build|\+k8s|#(?:end)?region",
    r":\w+:?\s*[^\s`]*$|schema \S+$",
    r"(?:globals?|exported) [\w$]+(?:[:,].*)?$|(?i:noqa|nosec|nolint|nosonar)",
    r"SPDX-|©|(?i:copyright\s*(?:\(c\)|©|\d|:|(?-i:[A-Z]))|\(c\) *\d|all rights reserved|authors?:)",
)
LICENCE_PHRASES = """licensed under, licensed to, permission is hereby, permission to use, without any warrant,
    without warrant, "as is", free software, redistribution and use, redistributions of source,
    redistributions in binary, general public license, copy of the license, copy of the mpl, license file,
    copyright notice, copyright holder, copyright owner, specific prior written, source code is governed by,
    under the terms of the"""
LICENCE = re.compile("|".join(r"\s+".join(each.split()) for each in LICENCE_PHRASES.split(",")), re.IGNORECASE)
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
# Javadoc's and HTML's inline markup, which may run on into the next line.
IN_A_SENTENCE = re.compile(r"\{@[^}]*\}?|<(code|tt)>.*?(?:</\1>|$)|</?(?:a|b|i|em|strong)(?:>|\s[^>]*>?)")
STRING_OR_COMMENT = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|\s(?://|#)\s.*""")
RUN_OF_WORDS = re.compile(r"(?<!\S)(?:[A-Za-z][a-z']*,? +){4}[A-Za-z]")
WORD = re.compile(r"\W{0,2}[^\W\d_][^\W\dA-Z_]*(?:['’-]\w+)*\W{0,3}|\W*[A-Z]+s?\W*")


def is_code(line: str) -> bool:
    bare = IN_A_SENTENCE.sub("it", BACKTICKS.sub("it", line[:300]))
    return bool(CODE.match(bare)) and not RUN_OF_WORDS.search(STRING_OR_COMMENT.sub("", bare))


def is_prose(paragraph: str) -> bool:
    """Most of its parts are words."""
    parts = [part for part in paragraph.split() if PLACEHOLDER not in part]
    return 2 * sum(bool(WORD.fullmatch(part[:60])) for part in parts) >= len(parts) and not LICENCE.search(paragraph)
