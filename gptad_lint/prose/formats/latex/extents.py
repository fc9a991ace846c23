"""Where LaTeX's groups, formulas and verbatim text end."""

import re

from gptad_lint.prose import limits

BRACES = re.compile(r"\\(?:url|href|path)\{[^{}\n]*\}|\\verb\*?([^\w\s]).*?\1|\\.|%.*|[{}]")
RAW_BRACES = re.compile(r"\\.|[{}]")  # in an address, a percent sign starts no comment
OPTION = re.compile(r"[ \t]*\[(?:[^\[\]{}\n]|\n(?![ \t]*\n)|\{(?:[^{}]|\{[^{}]*+\})*+\}|\[[^\[\]]*+\])*+\]|<[\d+,|-]+>")
OPENS = re.compile(r"[ \t]*(?:%.*)?\n?[ \t]*\{")
# The last mark of a displayed formula, before whatever only labels or spaces it.
FINAL_MARK = re.compile(
    r"(?<!\\)(?<!\\right)[.,;](?:\s|\\[,;!\\]|\}|\\(?:q?quad|nonumber|notag|qedhere)\b|\\(?:label|tag|end)\{[^{}]*\}"
    r"|\\\]|\$\$)*+\Z"
)
LONGEST_ENDING = 200  # characters after that mark


class Groups:
    """It remembers the groups that are never closed, so that each costs one search."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.ends: dict[int, int | None] = {}

    def end_of(self, start: int, is_raw: bool = False) -> int | None:
        """Of the group whose brace stands there."""
        if start in self.ends and not is_raw:
            return self.ends[start]
        opened = []
        for token in (RAW_BRACES if is_raw else BRACES).finditer(self.source, start):
            if token[0] == "{":
                opened.append(token.start())
            elif token[0] == "}":
                self.ends[opened.pop()] = token.end()
                if not opened:
                    return token.end()
        limits.check_time()
        self.ends |= dict.fromkeys(opened)
        return None

    def after_options(self, at: int) -> int:
        while option := OPTION.match(self.source, at):
            at = option.end()
        return at

    def argument(self, at: int, is_raw: bool = False) -> tuple[int, int] | None:
        """The next in braces, with them."""
        opening = OPENS.match(self.source, self.after_options(at))
        end = opening and self.end_of(opening.end() - 1, is_raw)
        return (opening.end() - 1, end) if opening and end else None


def final_mark(source: str, start: int, end: int) -> int | None:
    mark = FINAL_MARK.search(source, max(start + 2, end - LONGEST_ENDING), end)
    return mark.start() if mark else None
