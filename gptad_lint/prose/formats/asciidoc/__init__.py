"""AsciiDoc, a line at a time. Includes are never followed."""

import re
from collections import deque

from gptad_lint.prose import evidence, limits
from gptad_lint.prose.blocks import Kind, Parsed, Sample
from gptad_lint.prose.formats.asciidoc.inline import add_prose
from gptad_lint.prose.mapped import Mapped

DELIMITER = re.compile(r"(?P<mark>[-.+/=*_])(?P=mark){3,}|--|[|,:!]={3,}|```")
CODE_STYLES = frozenset("source listing literal pass stem latexmath asciimath comment".split())
PROSE_STYLES = frozenset(
    """note tip important warning caution quote verse example sidebar abstract partintro normal discrete float appendix
    glossary bibliography preface horizontal qanda loweralpha upperalpha lowerroman arabic square circle tabs""".split()
)
ATTRIBUTES = re.compile(r"\[(?:\[[^\]]*\]|\s*(?P<style>[\w-]*)(?![\w=-])[^\[\]]*|[^\[\]]*)\]")
LANGUAGE = re.compile(r"\[(?:source[^,\]]*)?, ?([\w+#-]+)[,\]]")
SETTING = re.compile(r":!?(?P<name>[\w-]+)!?:(?:\s+|$)")
MACRO = re.compile(r"(?P<name>[a-z][\w-]*)::\S*?\[(?P<inside>.*)\]")
ALT = re.compile(r'(?:^|\balt=)(?:"([^"]*)"|([^,="]+)(?:,|$))')
CAPTION = re.compile(r'\b(?:title|caption)=(?:"([^"]*)"|([^,"\]]+))')
UNDERLINE = re.compile(r"([-=~^+])\1+")
HEADING = re.compile(r"(?:={1,6}|#{1,6}) +")
TITLE = re.compile(r"\.(?=[^\s.])")
ITEM = re.compile(r"\s*(?:\*+|-|\.+|\d+\.|<(?:\d+|\.)>) +(?:\[[ x*]\] +)?")
TERM = re.compile(r"\s*(\S.*?)(?::{2,4}|;;)(?: +|$)")
LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +|> ")
CELL_START = r"(?<!\\)(?:(?<!\S)(?:[\d.]+[+*])?[<^>]?(?:\.[<^>])?[adehlmsv]?)?\|"


class Scanner:
    def __init__(self, lines: list[Mapped], parsed: Parsed, kind: Kind = "paragraph", depth: int = 0) -> None:
        limits.check_depth(depth)
        self.lines = deque(lines)
        self.parsed, self.usual, self.depth = parsed, kind, depth
        self.run: list[Mapped] = []
        self.kind, self.style, self.language = kind, "", ""
        self.after_conditional = 0  # where the line after the latest one-line conditional starts
        self.last_item: int | None = None  # where the latest block starts, if it is an item of a list

    def flush(self) -> None:
        add_prose(text := Mapped.join(self.run), self.kind, self.parsed)
        if self.run:
            self.doubt_unless_prose(text)
            self.style = self.language = ""
        self.run, self.kind = [], self.usual

    def doubt_unless_prose(self, text: Mapped) -> None:
        if self.style and self.style not in PROSE_STYLES:
            self.parsed.doubt(text)

    def until(self, closer: str) -> tuple[list[Mapped], bool]:
        """The lines before the closer, and whether there was one."""
        found: list[Mapped] = []
        while self.lines:
            if (line := self.lines.popleft()).text.rstrip() == closer:
                return found, True
            found.append(line)
        return found, False

    def table(self, rows: Mapped, separator: str) -> None:
        starts = re.compile(CELL_START if separator in "|!" else rf"{separator}|\n")
        styles = ["", *(match[0][-2:-1] for match in starts.finditer(rows.text))]
        for style, cell in zip(styles, rows.split(starts), strict=True):
            if style not in ("l", "m"):
                first, *rest = cell.lines()
                Scanner([first.strip(), *rest], self.parsed, "cell", self.depth + 1).scan()

    def delimited(self, delimiter: str) -> None:
        body, is_closed = self.until(delimiter)
        if delimiter[0] in "|,:!" and delimiter[1] == "=":
            self.table(Mapped.join(body), delimiter[0])
        elif (delimiter == "--" or delimiter[0] in "=*_") and self.style not in CODE_STYLES:
            self.doubt_unless_prose(Mapped.join(body))
            Scanner(body, self.parsed, depth=self.depth + 1).scan()
        elif not is_closed:
            evidence.read_unclosed(Mapped.join(body), self.parsed)
        elif self.language:
            self.parsed.samples.append(Sample(Mapped.join(body), self.language))
        self.style = self.language = ""

    def setting(self, line: Mapped, match: re.Match[str]) -> None:
        lines = [line[match.end() :]]
        while lines[-1].text.endswith(" \\") and self.lines:
            lines[-1:] = lines[-1][:-2], self.lines.popleft()
        if match["name"] == "description":
            add_prose(Mapped.join(lines), "note", self.parsed)

    def read_attribute(self, pattern: re.Pattern[str], attributes: Mapped) -> None:
        if (value := pattern.search(attributes.text)) and value.lastindex:
            self.parsed.add(attributes[value.start(value.lastindex) : value.end(value.lastindex)], "label")

    def conditional(self, line: Mapped, content: Mapped) -> None:
        """Of several in a row in one sentence, a reader sees only one. The first stands for it."""
        is_rival = bool(self.run) and self.after_conditional == line.starts[0]
        self.after_conditional = line.ends[-1] + 1
        if is_rival:
            add_prose(content, "note" if evidence.is_sentence(content.text) else "label", self.parsed)
        else:
            self.read(content)

    def macro(self, line: Mapped, match: re.Match[str]) -> None:
        inside = line[match.start("inside") : match.end("inside")]
        if match["name"] in ("ifdef", "ifndef") and inside.text.strip():
            self.conditional(line, inside.strip())
        elif match["name"] in ("image", "video", "audio"):
            self.read_attribute(CAPTION, inside)
            if match["name"] == "image":
                self.read_attribute(ALT, inside)

    def is_underlined(self, title: str) -> bool:
        """Asciidoctor lets the line under a title be one longer or shorter. Any other opens a block."""
        under = self.lines[0].text.rstrip() if self.lines else ""
        return bool(UNDERLINE.fullmatch(under)) and abs(len(under) - len(title)) <= 1 and not title.endswith(":")

    def outside_a_run(self, line: Mapped) -> bool:
        """Whether the line was one of those that cannot stand inside a paragraph."""
        text = line.text
        if self.style in CODE_STYLES or (text[0].isspace() and not ITEM.match(text) and self.style != "normal"):
            self.until("")
            self.style = ""
        elif match := HEADING.match(text):
            add_prose(line[match.end() :], "heading", self.parsed)
            self.style = ""
        elif self.is_underlined(text):
            add_prose(line, "heading", self.parsed)
            self.parsed.unbreakable.append((line.starts[0], self.lines.popleft().ends[-1]))
            self.style = ""
        elif match := SETTING.match(text):
            self.setting(line, match)
        else:
            return False
        return True

    def read(self, line: Mapped) -> None:
        text = line.text
        if delimiter := DELIMITER.match(text) if text.startswith("```") else DELIMITER.fullmatch(text):
            self.flush()
            self.language = text[3:].strip() if text.startswith("```") else self.language
            self.delimited(delimiter[0])
        elif text.startswith("//"):
            self.parsed.comment(line)
        elif text in ("", "+", "'''", "<<<"):
            self.flush()
        elif match := ATTRIBUTES.fullmatch(text):
            self.flush()
            self.style = (match["style"] or self.style).lower()
            self.language = language[1] if (language := LANGUAGE.match(text)) else self.language
            self.read_attribute(CAPTION, line)
        elif match := MACRO.fullmatch(text):
            self.macro(line, match)
        elif not self.run and TITLE.match(text):
            add_prose(line[1:], "label", self.parsed)
        elif self.run or not self.outside_a_run(line):
            self.add_to_run(line)

    def add_to_run(self, line: Mapped) -> None:
        may_start = not self.run or self.kind == "item"
        if may_start and (match := ITEM.match(line.text) or TERM.match(line.text)):
            self.flush()
            self.kind = "item"
            if self.last_item is not None:  # a comment between two items would end the list
                self.parsed.unbreakable.append((self.last_item, line.ends[0]))
            self.last_item = line.starts[0]
            if match.lastindex:
                add_prose(line[match.start(1) : match.end(1)], "label", self.parsed)
        else:
            match = LABEL.match(line.text)
            self.last_item = self.last_item if self.run else None
        self.run.append(line[match.end() :] if match else line)

    def scan(self) -> None:
        while self.lines:
            limits.check_time()
            line = self.lines.popleft()
            self.read(line[: len(line.text.rstrip())])
        self.flush()


def parse(source: str, variant: str) -> Parsed:
    parsed = Parsed()
    Scanner(Mapped.at(source).lines(), parsed).scan()
    parsed.add_regions_by_layout(source)
    return parsed
