"""Tell a changelog from other pages, by what it holds."""

import re
from collections.abc import Iterable

from gptad_lint.prose.blocks import Block

TITLE_NEAR_THE_TOP = r"(?im)\A(?:.*\n){{0,12}}?\W*(?:title: \W?)?(?:{})\b.{{0,40}}$"
LOG_TITLE = re.compile(TITLE_NEAR_THE_TOP.format("change ?log|changes|history|news|release (?:notes|history)"))
GUIDE_TITLE = re.compile(TITLE_NEAR_THE_TOP.format(r"what's new|upgrad\w+|migrat\w+"))
VERSION_HEADING = re.compile(r"\W*(?:[A-Za-z]+ )?\[?v?\d+\.\d+")
RELEASE_HEADING = re.compile(r"(?i)\W*(?:(?:version |release |v)\d+\.\d|\d+\.\d+\S*(?:\Z|\W+\d)|unreleased\b)")
FEWEST_VERSIONS = 3  # headings that are versions, for a page to be a changelog whatever its title
TOP = 2000  # characters


def count_headings(blocks: Iterable[Block], pattern: re.Pattern[str]) -> int:
    return sum(bool(pattern.match(text.text)) for text, kind in blocks if kind == "heading")


def is_changelog(source: str, blocks: Iterable[Block]) -> bool:
    """A page whose sections are numbered, as in "2.1 Options", is none."""
    releases = count_headings(blocks, RELEASE_HEADING)
    return releases >= (1 if LOG_TITLE.match(source[:TOP]) else FEWEST_VERSIONS)


def may_tell_of_changes(source: str, blocks: Iterable[Block]) -> bool:
    """A wider test, which a guide to upgrading meets too."""
    has_the_title = LOG_TITLE.match(source[:TOP]) or GUIDE_TITLE.match(source[:TOP])
    return bool(has_the_title) or count_headings(blocks, VERSION_HEADING) >= FEWEST_VERSIONS
