"""Org, a line at a time. No block is run, and no setup file or include is read."""

import re
from collections import deque
from collections.abc import Iterator

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed, Sample
from gptad_lint.prose.mapped import Cut, Mapped

HEADLINE = re.compile(
    r"(?P<stars>\*+) +(?:(?:TODO|DONE|NEXT|WAITING|CANCELL?ED) +)?(?:\[#\w\] *)?(?P<hidden>COMMENT\b)?"
)
TAGS = re.compile(r"[ \t]+:[\w@#%:]+:\Z| \[\d*(?:%|/\d*)\]")
BLOCK = re.compile(r"(?i)\s*#\+begin_(?P<name>\S+)(?: +(?P<language>\S+))?")
KEYWORD = re.compile(r"\s*#\+(?P<name>[^\s:\[]+)(?:\[.*?\])?:?[ \t]*")
DRAWER, ENVIRONMENT = re.compile(r"\s*:(?!END:)[\w-]+:"), re.compile(r"\s*\\begin\{([^{}]+)\}")
COMMENT = re.compile(r"\s*#(?: |\Z)")
# Fixed-width lines, planning, rules, and the borders of tables.
NOT_PROSE = re.compile(r"\s*(?::(?: |\Z)|:[\w+-]+:(?: |\Z)|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|-{5,}\Z|[|+]-|%%\()")
ITEM = re.compile(r"(?:\s*(?:[-+]|\d+[.)])|\s+\*)(?: +|\Z)(?:\[@\d+\] )?(?:\[[ X-]\] +)?(?:(?P<term>.*?) ::(?: +|\Z))?")
FOOTNOTE, CELL_BORDER = re.compile(r"\[fn:[\w-]+\] *"), re.compile(r"\|")
KEYWORD_KINDS: dict[str, Kind] = {"title": "label", "subtitle": "label", "caption": "note", "description": "note"}
CODE_BLOCKS = frozenset("src example export comment latex html ascii".split())
PROSE_BLOCKS = frozenset("quote center abstract note tip warning important theorem proof definition".split())
# Emphasis opens after one of the first, and closes before one of the second.
BEFORE, AFTER = r"""(?<![^\s({'"“‘—*/_+-])""", r"""(?![^\s.,;:!?')}\["”’—\\*/_+-])"""
INSIDE = r"(?:\S|\S[^\n]{0,500}?(?:\n[^\n]{0,500}?)??\S)"
CONSTRUCT = re.compile(
    rf"""\[\[(?:[^\[\]\\]|\\.)+\]\[(?P<text>(?:[^\]]|\](?!\])){{1,1000}})\]\]
      | \[fn:[\w-]*:(?P<note>(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*+\])++)\]
      | (?P<nothing>\[fn:[\w-]+\] | <<[^<>\n]+>> | \\\\$ | \\-)
      | (?P<formula>\\\[.{{1,2000}}?\\\] | \\\(.{{1,2000}}?\\\) | \$\$.{{1,2000}}?\$\$
          | (?<![\w$])\$(?![\s.,;])[^$]{{1,300}}(?<![\s.,])\$(?!\w) | \[cite[/:][^\]]*\] | \bcite[a-z]*:[\w&:,-]*\w)
      | {BEFORE}(?P<mark>[=~]){INSIDE}(?P=mark){AFTER} | \[\[[^\[\]]+\]\] | \{{\{{\{{.{{1,500}}?\}}\}}\}} | @@\w+:.*?@@
      | \b(?:src_\w+(?:\[[^\]\n]*\])?\{{[^\n]*?\}} | call_[\w-]+(?:\[[^\]\n]*\])?\([^()\n]*\))
      | [<\[]\d{{4}}-\d\d-\d\d[^>\]\n]*[>\]] | <[a-z]+:[^<>\n]+> | \b(?:file|id|doi|info|elisp):\S*\w
      | \\[A-Za-z]+(?:\{{[^{{}}]*\}})*""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
EMPHASIS = re.compile(rf"{BEFORE}([*/_+]){INSIDE}\1{AFTER}")


def cuts(text: Mapped, start: int, end: int, parsed: Parsed) -> Iterator[Cut]:
    for match in CONSTRUCT.finditer(text.text, start, end):
        limits.check_time()
        if match["text"]:
            yield from ((match.start(), match.start("text"), ""), (match.end("text"), match.end(), ""))
            yield from cuts(text, *match.span("text"), parsed)
            continue
        if match["note"]:
            add_prose(text[match.start("note") : match.end("note")], "paragraph", parsed)
        if match["formula"]:
            parsed.unseen.append(text.span(*match.span()))
        yield *match.span(), "" if match["note"] or match["nothing"] else PLACEHOLDER


def without_emphasis(text: Mapped) -> Mapped:
    edges = (edge for match in EMPHASIS.finditer(text.text) for edge in (match.start(), match.end() - 1))
    return text.cut((edge, edge + 1, "") for edge in edges)


def add_prose(text: Mapped, kind: Kind, parsed: Parsed) -> None:
    prose = text.cut(list(cuts(text, 0, len(text.text), parsed)))
    parsed.add(without_emphasis(without_emphasis(prose)), kind)  # twice, for bold italics


class Scanner:
    def __init__(self, source: str) -> None:
        self.lines, self.parsed = deque(Mapped.at(source).lines()), Parsed()
        self.run: list[Mapped] = []
        self.kind: Kind = "paragraph"
        self.item_margin: int | None = None
        self.unclosed: set[str] = set()  # the closers that the rest of the section lacks

    def flush(self) -> None:
        add_prose(Mapped.join(self.run), self.kind, self.parsed)
        self.run, self.kind, self.item_margin = [], "paragraph", None

    def up_to(self, closer: str) -> int | None:
        """How many lines come before it. Without it, or with a headline before it, an opener is plain text."""
        for count, line in enumerate(self.lines if closer not in self.unclosed else ()):
            if line.text.strip().lower() == closer:
                return count
            if HEADLINE.match(line.text):
                break
        self.unclosed.add(closer)
        return None

    def take(self, opening: Mapped, closer: str) -> Mapped | None:
        if (count := self.up_to(closer)) is None:
            return None
        *body, last = (self.lines.popleft() for _ in range(count + 1))
        self.parsed.regions.append((opening.starts[0], last.ends[-1]))
        return Mapped.join(body)

    def block(self, line: Mapped, block: re.Match[str]) -> None:
        name = block["name"].lower()
        if name in CODE_BLOCKS:
            if (body := self.take(line, f"#+end_{name}")) and body.text and name in ("src", "comment"):
                if name == "src":
                    self.parsed.samples.append(Sample(body, block["language"] or ""))
                else:
                    self.parsed.unseen.append((body.starts[0], body.ends[-1]))
        elif name not in PROSE_BLOCKS and (count := self.up_to(f"#+end_{name}")) is not None:
            self.parsed.doubtful.append((line.starts[0], self.lines[count].ends[-1]))

    def headline(self, line: Mapped, headline: re.Match[str]) -> None:
        """One that is marked as a comment is left out with all that is under it."""
        self.unclosed.clear()
        if not headline["hidden"]:
            return add_prose(line[headline.end() :].sub(TAGS, ""), "heading", self.parsed)
        end, ends_it = line.ends[-1], re.compile(rf"\*{{1,{len(headline['stars'])}}} ")
        while self.lines and not ends_it.match(self.lines[0].text):
            end = max([end, *self.lines.popleft().ends[-1:]])
        return self.parsed.unseen.append((line.starts[0], end))

    def keyword(self, line: Mapped, keyword: re.Match[str]) -> None:
        if kind := KEYWORD_KINDS.get(name := keyword["name"].lower()):
            add_prose(line[keyword.end() :], kind, self.parsed)
        elif name == "results":  # what a block has printed
            while self.lines and self.lines[0].text.strip()[:1] in ("|", "-", "["):
                self.lines.popleft()

    def element(self, line: Mapped) -> bool:
        """Whether the line is one of those that are no part of a paragraph."""
        text = line.text
        if text and not re.match(r"\s*[*#:|\\%SDC+-]", text):
            return False
        headline, block, keyword, environment = (each.match(text) for each in (HEADLINE, BLOCK, KEYWORD, ENVIRONMENT))
        is_row = text.lstrip().startswith("|")
        if text and not (headline or keyword or environment or is_row or COMMENT.match(text) or NOT_PROSE.match(text)):
            return False
        self.flush()
        if headline:
            self.headline(line, headline)
        elif block:
            self.block(line, block)
        elif keyword:
            self.keyword(line, keyword)
        elif environment or DRAWER.fullmatch(text):
            self.take(line, f"\\end{{{environment[1].lower()}}}" if environment else ":end:")
        elif COMMENT.match(text):
            self.parsed.unseen.append((line.starts[0], line.ends[-1]))
            self.parsed.comment(line.strip())
        elif is_row and not NOT_PROSE.match(text):
            for cell in line.split(CELL_BORDER):
                add_prose(cell.strip(), "cell", self.parsed)
        return True

    def add_to_run(self, line: Mapped) -> None:
        margin = len(line.text) - len(line.text.lstrip())
        item, footnote = ITEM.match(line.text), FOOTNOTE.match(line.text)
        if item or footnote or (self.item_margin is not None and margin <= self.item_margin):
            self.flush()
        if item:
            self.kind, self.item_margin = "note" if item["term"] else "item", margin
            add_prose(line[item.start("term") : item.end("term")] if item["term"] else line[:0], "label", self.parsed)
        self.run.append(line[mark.end() :] if (mark := item or footnote) else line)


def parse(source: str, variant: str) -> Parsed:
    scanner = Scanner(source)
    while scanner.lines:
        limits.check_time()
        line = scanner.lines.popleft()
        if not scanner.element(line := line[: len(line.text.rstrip())]):
            scanner.add_to_run(line)
    scanner.flush()
    scanner.parsed.add_regions_by_layout(source)
    return scanner.parsed
