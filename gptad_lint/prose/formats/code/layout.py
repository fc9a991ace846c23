"""Find the paragraphs of one docstring or comment. Writers mix the styles, so one reader knows them all."""

import re
from collections import deque
from collections.abc import Callable

from gptad_lint.prose import evidence, limits
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.formats import sphinx
from gptad_lint.prose.formats.code import markup, noise, tags
from gptad_lint.prose.mapped import Mapped

FENCES = [
    (re.compile(rf"\s*(?:{opener})", re.IGNORECASE), re.compile(closer, re.IGNORECASE))
    for opener, closer in (
        (r"```(?!.*```)", r"```"),
        (r"~~~\w+|~~~$", r"~~~"),
        (r"[\\@](?:code|verbatim|dot|msc|startuml)\b|[\\@]f\[", r"[\\@](?:end\w+|f\])"),
        (r"(?:<(?:p|blockquote)>\s*)*<pre\b", r"</pre>"),
        (r"<code>\s*$", r"</code>"),
        (r"\{@(?:snippet|code\s*$)", r"^\s*\}\s*$"),
        (r"\{\{\{", r"\}\}\}"),  # Scaladoc
        (r"\|\[", r"\]\|"),  # gtk-doc
        (r"\$\$\s*$", r"^\s*\$\$\s*$"),
    )
]
SILENCER = re.compile(r" ?gptad-lint\s*:", re.IGNORECASE)  # indented, or after marks of its own, it is an example
DOCSTRING_SILENCER = re.compile(r"\.\. gptad-lint\s*:", re.IGNORECASE)  # readers see all else in a docstring
BLOCK_ELEMENT = re.compile(r"\s*</?(?:p|[uod]l|li|d[td]|table|t[rdh]|blockquote|h\d)\b", re.IGNORECASE)
RULE = re.compile(r"\s*([-=~*#^_/+])\1{2,}\s*$")
TABLE = re.compile(r"\s*(?:\+[-=]{2,}|={2,} +={2,}|\|.*\|\s*$)")
HEADING = re.compile(r"(?:#{1,6}|={1,6}) +")
BULLET = re.compile(r"\s*(?:[-*+•]|\(?\d{1,2}[.)]|#\.)[ \t]+")
LABEL = re.compile(r"\s*[\w+:*&]+?::[ \t]+(?=\S)")  # of an entry in one of RDoc's lists
REMINDER = re.compile(r"\s*(?:TODO|FIXME|XXX|HACK|BUG|NOTE|NB|SAFETY)\b(?:\([^()]*\))?:?[ \t]*")
EXPLICIT = re.compile(r"\s*\.\. +(?:([\w:-]+)::[ \t]*)?")
LINK_DEFINITION = re.compile(r"\s*\[[^\]]+\]:\s*\S+\s*$")
LITERAL_MARK = re.compile(r"(?<!\S)::\s*\Z|(?<=:):\s*\Z")


def indent(line: Mapped) -> int:
    margin = line.text[: len(line.text) - len(line.text.lstrip())]
    return len(margin.expandtabs(4))


def is_rest_of_a_tag(line: str) -> bool:
    """A type or a signature may run on over several lines. A description may also start on the next."""
    return bool(line.strip()) and not tags.TAG.match(line) and not noise.RUN_OF_WORDS.search(line)


class Layout:
    def __init__(self, parsed: Parsed, style: str, is_docstring: bool) -> None:
        self.parsed, self.style = parsed, style
        self.silencer = DOCSTRING_SILENCER if is_docstring else SILENCER
        self.unclosed: set[re.Pattern[str]] = set()  # closers that the rest of the text lacks
        self.lines: deque[Mapped] = deque()
        self.run: list[Mapped] = []
        self.kind: Kind = "note"  # of that run
        self.margin = 0  # of the last line that opened a paragraph
        self.holds_prose = False  # whether lines indented under that one go on with its prose
        self.entries: int | None = None  # in a section of parameters or the like, how far their names are indented
        self.is_numpy = False

    def flush(self, kind: Kind | None = None) -> None:
        text, self.run = Mapped.join(self.run), []
        markup.add_prose(text.sub(LITERAL_MARK, ""), kind or self.kind, self.style, self.parsed)
        self.kind = "note"
        if text.text.rstrip().endswith("::"):
            self.skip_deeper(self.margin)

    def skip_while(self, holds: Callable[[Mapped], object]) -> None:
        while self.lines and holds(self.lines[0]):
            self.lines.popleft()

    def skip_deeper(self, margin: int) -> None:
        self.skip_while(lambda line: not line.text.strip() or indent(line) > margin)

    def open(self, line: Mapped, start: int = 0, holds_prose: bool = True) -> None:
        self.flush()
        self.run, self.margin, self.holds_prose = [line[start:]], indent(line), holds_prose

    def skip_past(self, closer: re.Pattern[str]) -> None:
        """With no closer, the lines are judged one by one like any others, and none of them is fixed."""
        if closer not in self.unclosed and any(closer.search(line.text) for line in self.lines):
            self.skip_while(lambda line: not closer.search(line.text))
            self.lines.popleft()
        elif closer not in self.unclosed:
            self.unclosed.add(closer)
            self.parsed.doubt(Mapped.join(self.lines))

    def fence(self, line: Mapped) -> bool:
        for opener, closer in FENCES:
            if opening := opener.match(line.text):
                self.flush()
                if not closer.search(line.text, opening.end()):
                    self.skip_past(closer)
                return True
        return False

    def read_reason(self, line: Mapped) -> bool:
        """The prose at the end of a line that is otherwise meant for a tool."""
        self.flush()
        if (start := noise.start_of_reason(line.text)) is not None:
            self.open(line, start)
            self.kind = "note" if line.text[start].isupper() else "label"  # which may be the end of a sentence
            self.parsed.doubt(line)
        return start is not None

    def tagged(self, line: Mapped) -> bool:
        if not (tag := tags.TAG.match(line.text)) or tag[1] in tags.IN_A_SENTENCE:
            return False
        if (start := tags.start_of_prose(tag)) is not None:
            self.open(line, start)
            if tag[1].lower() in tags.TITLED:
                self.flush("label")
        elif tag[1].lower().startswith("example"):  # it runs to the next tag
            self.flush()
            self.skip_while(lambda each: not tags.TAG.match(each.text))
        elif not self.read_reason(line):
            self.skip_while(lambda each: is_rest_of_a_tag(each.text))
        return True

    def explicit(self, line: Mapped) -> bool:
        """A field or a directive of reST."""
        if (field := tags.FIELD.match(line.text)) and field[1].lower() not in tags.TYPE_FIELDS:
            self.open(line, field.end())
        elif directive := None if field else EXPLICIT.match(line.text):
            shape = sphinx.shape(directive[1] or "code")
            version = sphinx.VERSION.match(line.text, directive.end()) if shape == "version" else None
            self.open(line, (version or directive).end() if shape in ("body", "version") else len(line.text))
            if shape in ("code", "unknown"):
                self.skip_deeper(indent(line))
            self.skip_while(lambda each: sphinx.OPTION.match(each.text) and indent(each) > indent(line))
        elif field:
            self.flush()
            self.skip_while(lambda each: each.text.strip() and indent(each) > indent(line))
        return bool(field or directive)

    def title(self, line: Mapped) -> bool:
        following = self.lines[0] if self.lines else Mapped.at("")
        is_underlined = not self.run and RULE.match(following.text)
        name = tags.section(line.text) if is_underlined or line.text.rstrip().endswith(":") else None
        heading = HEADING.match(line.text) if not self.run else None
        if not (name or heading or (is_underlined and len(line.text.split()) < 7)):
            return False
        self.open(
            line, heading.end() if heading else 0, holds_prose=name in tags.PROSE_SECTIONS and "example" not in name
        )
        self.flush("label")
        self.is_numpy = bool(is_underlined)
        self.entries = None
        if name in tags.ENTRY_SECTIONS:
            self.entries = indent(line if is_underlined or not following.text.strip() else following)
        return True

    def starts_a_description(self, text: str) -> bool:
        """Under "Returns:", one may come with no type before it. Its indentation does not make it code."""
        return not (self.run or BULLET.match(text) or noise.is_code(text)) and bool(noise.RUN_OF_WORDS.search(text))

    def entry(self, line: Mapped) -> bool:
        """The name and type of a parameter, a result or an exception."""
        if self.entries is None or indent(line) > self.entries:
            return False
        if indent(line) < self.entries:
            self.entries = None
        elif not self.is_numpy:
            name = tags.GOOGLE_ENTRY.match(line.text)
            if name and not noise.RUN_OF_WORDS.search(name[0]):
                self.open(line, name.end())
            elif self.starts_a_description(line.text):
                self.open(line, 0)
            else:
                return False
        else:
            name_part, colon, rest = line.text.partition(" : ")
            has_body = bool(self.lines and self.lines[0].text.strip() and indent(self.lines[0]) > self.entries)
            if not colon and not has_body and noise.RUN_OF_WORDS.search(name_part):
                return False
            is_described = colon and rest[:1].isupper() and noise.RUN_OF_WORDS.search(rest)  # as under "See Also"
            self.open(line, len(name_part) + len(colon) if is_described else len(line.text))
        return self.entries is not None

    def is_indented_code(self, line: Mapped) -> bool:
        deeper = indent(line) - self.margin
        after_colon = self.run and self.run[-1].text.rstrip().endswith(":") and line.text.startswith("\t")
        if after_colon:
            return True
        if self.run or BULLET.match(line.text) or BLOCK_ELEMENT.match(line.text):
            return False
        return deeper >= (8 if self.holds_prose else 2)

    def skip_indented_code(self, line: Mapped) -> None:
        """Writers indent quotations, definitions and the text between examples too. Those are read, but not fixed."""
        self.flush()
        self.lines.appendleft(line)
        while self.lines and (not self.lines[0].text.strip() or indent(self.lines[0]) >= indent(line)):
            paragraph = [self.lines.popleft()]
            while paragraph[-1].text.strip() and self.lines and indent(self.lines[0]) >= indent(line):
                paragraph.append(self.lines.popleft())
            text = Mapped.join(paragraph).strip()
            if evidence.is_sentence(text.text) and not any(noise.is_code(each.text) for each in paragraph):
                markup.add_prose(text.sub(LITERAL_MARK, ""), "note", self.style, self.parsed)
                self.parsed.doubt(text)

    def read_line(self, line: Mapped) -> None:
        text = line.text
        if self.silencer.match(text):
            self.flush()
            self.parsed.comment(line.strip())
        elif text.lstrip().startswith(">>>") or TABLE.match(text):
            self.flush()
            self.skip_while(lambda each: each.text.strip())
        elif not text.strip() or noise.EXPECTATION.match(text) or RULE.match(text) or LINK_DEFINITION.match(text):
            self.flush()
        elif self.fence(line) or self.tagged(line):
            return
        elif noise.PRAGMA.match(text) and not tags.FIELD.match(text):
            self.read_reason(line)
        elif self.explicit(line) or self.title(line) or self.entry(line):
            return
        elif self.is_indented_code(line):
            self.skip_indented_code(line)
        elif noise.is_code(BULLET.sub("", text, 1)) and not self.goes_on(text):
            self.flush()
        elif mark := BULLET.match(text) or REMINDER.match(text) or LABEL.match(text):
            self.open(line, mark.end())
        elif self.run:
            self.run.append(line)
        else:
            self.open(line, holds_prose=self.holds_prose and indent(line) > 0)

    def goes_on(self, text: str) -> bool:
        """Whether a line that looks like code is the wrapped end of a sentence."""
        last = self.run[-1].text.rstrip() if self.run else ""
        return bool(last) and last[-1] not in ".:?!" and len(last) > 40 and text.rstrip()[-1] not in ";{}"

    def read(self, text: Mapped) -> None:
        self.lines = deque(text.lines())
        while self.lines:
            limits.check_time()
            self.read_line(self.lines.popleft())
        self.flush()
