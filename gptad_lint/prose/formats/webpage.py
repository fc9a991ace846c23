"""HTML, with any Jinja or Liquid tags in it."""

import html
import re
from html.parser import HTMLParser

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.formats.markdown import embedded, inline
from gptad_lint.prose.formats.markdown.doubts import doubts
from gptad_lint.prose.mapped import Mapped, line_starts

ENTITY = re.compile(r"&(?:#\d+|#[xX][\da-fA-F]+|[A-Za-z]\w*);?")
CONTENT = re.compile(r"""(?<=\s)content\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE)
COMMENT_END = re.compile(r"--!?>")
KINDS: dict[str, Kind] = inline.ELEMENT_KINDS | dict.fromkeys(["title", "button", "label", "legend"], "label")
IN_A_LINE = inline.INLINE_ELEMENTS - {"link"} | {"del", "ins"}
STAND_FOR_SOMETHING = embedded.CODE_ELEMENTS - inline.BLOCK_ELEMENTS | {"img", "input", "sub", "sup"}
LONGEST_PHRASE = 2000  # characters; a closing tag further on than this belongs to another element


def decoded(text: Mapped) -> Mapped:
    found = ((match, html.unescape(match[0])) for match in ENTITY.finditer(text.text))
    return text.cut((*match.span(), new) for match, new in found if len(new) <= 2 and new != match[0])


class Reader(HTMLParser):
    """The parser says where each thing starts. Text ends where the next thing does."""

    def __init__(self, text: Mapped, parsed: Parsed) -> None:
        super().__init__()
        self.text, self.parsed = text, parsed
        self.line_starts = line_starts(text.text)
        self.pieces: list[Mapped] = []
        self.kind: Kind = "paragraph"
        self.text_start: int | None = None
        self.hidden: list[str] = []  # the open elements of code, all of one name

    def here(self) -> int:
        limits.check_time()
        line, column = self.getpos()
        return self.line_starts[line - 1] + column

    def end_text(self, end: int) -> int:
        if self.text_start is not None:
            self.pieces.append(decoded(self.text[self.text_start : end]))
        self.text_start = None
        return end

    def end_block(self, next_kind: Kind = "paragraph") -> None:
        for part in Mapped.join(self.pieces, "").split(inline.BREAKS):
            self.parsed.add(part, self.kind)
        self.pieces, self.kind = [], next_kind

    def handle_data(self, data: str) -> None:
        if self.text_start is None and not self.hidden:
            self.text_start = self.here()

    def note_attribute(self, pattern: re.Pattern[str], tag: Mapped, kind: Kind) -> None:
        if (value := pattern.search(tag.text)) and value.lastindex:
            self.parsed.add(decoded(tag[value.start(value.lastindex) : value.end(value.lastindex)]), kind)

    def is_closed(self, tag: str, start: int) -> bool:
        return bool(embedded.closer("html", tag).search(self.text.text, start, start + LONGEST_PHRASE))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self.end_text(self.here())
        if self.hidden:
            if tag == self.hidden[0]:
                self.hidden.append(tag)
            return
        written = self.text[start : start + len(self.get_starttag_text() or "")]
        name = (dict(attrs).get("name") or dict(attrs).get("property") or "").lower() if tag == "meta" else ""
        self.note_attribute(
            *((CONTENT, written, "note") if name.endswith("description") else (embedded.ALT, written, "label"))
        )
        if name == "generator" and PLACEHOLDER not in written.text:
            self.parsed.skipped = "generated"
        is_foreign = tag in IN_A_LINE and embedded.FOREIGN.search(written.text) and self.is_closed(tag, start)
        if tag in STAND_FOR_SOMETHING or is_foreign:
            self.pieces.append(written.cut([(0, len(written.text), PLACEHOLDER)]))
        elif tag not in IN_A_LINE:
            self.end_block(self.kind if tag in ("p", "br") and self.kind != "label" else KINDS.get(tag, "paragraph"))
        if tag in embedded.CODE_ELEMENTS | {"sub", "sup"} or is_foreign:
            self.hidden = [tag]

    def handle_endtag(self, tag: str) -> None:
        self.end_text(self.here())
        if self.hidden:
            del self.hidden[: tag == self.hidden[0]]
        elif tag not in IN_A_LINE | STAND_FOR_SOMETHING and tag != "br":
            self.end_block()

    def handle_comment(self, data: str) -> None:
        start = self.end_text(self.here())
        if self.text.text.startswith("<!--", start) and not COMMENT_END.search(self.text.text, start):
            raise UncheckableError("has a comment that is never closed, so the rest cannot be read")
        self.parsed.comment(self.text[start : start + len(data) + len("<!---->")])

    def handle_decl(self, decl: str) -> None:
        self.end_text(self.here())

    handle_pi = unknown_decl = handle_decl  # type: ignore[assignment]


def parse(source: str, variant: str) -> Parsed:
    parsed = Parsed(doubtful=[*doubts(source)])
    reader = Reader(text := inline.without_templates(Mapped.at(source), parsed), parsed)
    try:
        reader.feed(text.text)
        reader.close()
    except AssertionError as error:  # how the parser refuses an odd declaration
        raise UncheckableError(f"is not valid HTML: {error}") from error
    reader.end_text(len(text.text))
    reader.end_block()
    if reader.hidden:
        raise UncheckableError(f"has a <{reader.hidden[0]}> that is never closed, so the rest cannot be read")
    parsed.add_regions_by_layout(source)
    return Parsed(skipped=parsed.skipped) if parsed.skipped else parsed
