"""Block rules for markdown-it: its own, made to note their lines, and those that site generators add."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from gptad_lint.prose import evidence, limits
from gptad_lint.prose.blocks import Block, Kind, Parsed, Sample
from gptad_lint.prose.formats import sphinx
from gptad_lint.prose.formats.markdown import embedded
from gptad_lint.prose.formats.markdown.inline import Lenient
from gptad_lint.prose.mapped import Mapped

Rule = Callable[[StateBlock, int, int, bool], bool]
INTERRUPTS = ["paragraph", "reference", "blockquote"]
HASHES = re.compile(r"^#+|[ \t]#+[ \t]*$")
CELL_BORDERS = re.compile(r"(?P<keep>\\.|``.{1,500}?``|`[^`]{1,500}`|\{\{.{0,500}?\}\})|\|")
TITLED_BOX = re.compile(r"""(?:!!!|\?\?\?\+?)[ \t]*[\w-][\w \t-]*+(?:"(.*)"\s*$)?|===[+!]*[ \t]+"(.*)"\s*$""")
HANGING = re.compile(r"\[\^[^\]\s]+\]:[ \t]*|:[ \t]+(?=\S)")  # a footnote, or a definition
DIRECTIVE = re.compile(r"(:{3,}|`{3,}|~{3,})[ \t]*\{([\w:-]+)\}[ \t]*")
CONTAINER = re.compile(
    r":{3,}[ \t]*(?:[\w.-]+(?:\[(.*)\]|[ \t]+([^{]*))?)?(?:\{.*\})?\s*$|/{3,}(?:[ \t]+[\w-]+(?:[ \t]*\|(.*))?)?\s*$"
)
MACHINERY = re.compile(
    r"-+8<-+(?:[ \t].*)?$|\([\w:. -]+\)=\s*$|\[\[?_?toc_?\]\]?\s*$|\*\[[^\]]+\]:"
    r"|\+\+\+(?:\s*\{.*)?\s*$|\{:.*\}\s*$|<<< |@include:",
    re.IGNORECASE,
)
DOXYGEN_TITLE = re.compile(r"[\\@](?:mainpage|(?:page|(?:sub)*section|paragraph|defgroup|addtogroup|ingroup) +\S+)(.*)")
COMMENT_AND_TEXT = re.compile(r"(?:(?><!--.*?-->)[ \t]*)++[^\s<]")
DEFINITION = re.compile(r"\s{0,3}:[ \t]+\S")
# A sentence can start with "import" or "export" too.
MODULE_CODE = re.compile(
    r"""import\s+(?:["']|(?:type\s+)?(?:[\w$]+\s*,\s*)?(?:[\w$]+|\*\s+as\s+\w+|\{[^{}]*\})\s*from\s*["'])"""
    r"""|export\s+(?:[{*]|(?:const|let|var)\s+(?:[{\[]|[\w$]+\s*[=:])"""
    r"""|default\s+(?:[{(\[<]|[\w$.]+[ \t]*(?:[(;\n]|=>|\Z))"""
    r"""|(?:default\s+)?(?:async\s+)?(?:function[\s*]*[\w$]*\s*\(|class\s+[\w$]*\s*(?:\{|extends\s)))"""
)
FENCE = re.compile(r"`{3,}|~{3,}")
LANGUAGE = re.compile(r"[`~]{3,}[ \t]*(?:\{(?:code|code-block|code-cell|sourcecode)\}[ \t]*|\{[ \t]*\.?)?([\w+#-]+)")
# Each opener, with its closer.
FORMULAS = {
    r"\$\$(?=[ \t]*\n|(?:[^$\n]|\n(?![ \t]*\n)){1,2000}\$\$)": r"\$\$(?:[ \t]*[({][^\n]*[)}])?",
    r"\\\[[ \t]*\n": r"\\\]",
    r"\\begin\{\w+\*?\}": (
        r"(?m)\\end\{(?:equation|align|gather|multline|eqnarray|alignat|flalign)\*?\}|^\\end\{\w+\}"
    ),
    r"[\\@]f\[": r"[\\@]f\]",
    r"-+8<-+[ \t]*\n": r"-+8<-+",  # a list of snippets, which holds no paragraph either
}
COMMENTS_AND_CODE = {
    r"<!--": r"-->",
    r"\{\s*/\*": r"\*/\s*\}",
    r"\{#-?\s": r"#\}",
    r"%%[ \t]*\n": r"%%",
    r"[\\@](?:code|verbatim|dot|msc|startuml|\w+only)\b": r"[\\@]end(?:code|verbatim|dot|msc|uml|\w+only)\b",
}
PAIRS = [(re.compile(opener), re.compile(closer)) for opener, closer in (FORMULAS | COMMENTS_AND_CODE).items()]


@dataclass
class Notes:
    source: str
    mdx: bool
    parsed: Parsed = field(default_factory=Parsed)
    blocks: list[Block] = field(default_factory=list)  # still holding inline markup
    unclosed: set[re.Pattern[str]] = field(default_factory=set)  # closers that the rest of the file lacks


def begin(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def line_text(state: StateBlock, line: int) -> Mapped:
    return Mapped.at(state.src[begin(state, line) : state.eMarks[line]], begin(state, line))


def note(state: StateBlock, text: Mapped, kind: Kind) -> None:
    state.env["notes"].blocks.append(Block(text, kind))


def note_title(state: StateBlock, text: Mapped, match: re.Match[str]) -> None:
    if match.lastindex:
        note(state, text[match.start(match.lastindex) : match.end(match.lastindex)], "label")


def note_lines(state: StateBlock, first: int, last: int) -> None:
    lines = [line_text(state, line) for line in range(first, last)]
    if DEFINITION.match(state.src, state.eMarks[last - 1]) and all(each.text.count(" ") < 4 for each in lines):
        for term in lines:  # several may stand on top of one definition
            note(state, term, "label")
    else:
        note(state, Mapped.join(lines), "item" if state.listIndent >= 0 else "paragraph")


def note_glossary(state: StateBlock, line: int, last: int) -> None:
    margin = min((state.sCount[each] for each in range(line, last) if not state.isEmpty(each)), default=0)
    while (line := state.skipEmptyLines(line)) < last:
        if state.sCount[line] > margin:
            descend(state, line, last, state.sCount[line])
        else:
            text = line_text(state, line)
            note(state, text[2:] if text.text.startswith(": ") else text, "item" if text.text[0] == ":" else "heading")
            state.line = line
        line = max(state.line, line + 1)


def note_heading(state: StateBlock, first: int, last: int) -> None:
    note(state, line_text(state, first).sub(HASHES, ""), "heading")


def note_underlined(state: StateBlock, first: int, last: int) -> None:
    note(state, Mapped.join(line_text(state, line) for line in range(first, last - 1)), "heading")


def note_table(state: StateBlock, first: int, last: int) -> None:
    for line in (first, *range(first + 2, last)):
        for cell in line_text(state, line).split(CELL_BORDERS):
            note(state, cell.strip(), "label" if line == first else "cell")


def descend(state: StateBlock, first: int, last: int, indent: int) -> None:
    """Parse lines as a container's body. It ends early at a line that is indented less."""
    saved = state.blkIndent, state.lineMax, state.level
    state.blkIndent, state.lineMax, state.level, state.line = indent, last, state.level + 2, first
    state.md.block.tokenize(state, first, last)
    state.blkIndent, state.lineMax, state.level = saved


def after_options(state: StateBlock, line: int, last: int) -> int:
    if line < last and line_text(state, line).text.strip() == "---":
        ends = (end + 1 for end in range(line + 1, last) if line_text(state, end).text.strip() == "---")
        return next(ends, line)
    while line < last and sphinx.OPTION.match(line_text(state, line).text):
        line += 1
    return line


def indented_lines(state: StateBlock, fence: int, first: int, last: int) -> list[Mapped]:
    """With what indentation they have beyond that of the line `fence`."""
    starts = (min(begin(state, line), state.bMarks[line] + state.tShift[fence]) for line in range(first, last))
    return [Mapped.at(state.src[at : state.eMarks[line]], at) for line, at in enumerate(starts, first)]


def note_directive(state: StateBlock, first: int, last: int) -> None:
    """A fence from line `first` up to `last` may be a MyST directive with prose in it."""
    opening = line_text(state, first)
    if not (match := DIRECTIVE.match(opening.text)):
        return
    end = last - (last > first + 1 and line_text(state, last - 1).text.startswith(match[1]))
    shape, argument = sphinx.shape(match[2]), opening[match.end() :]
    body = after_options(state, first + 1, end)
    sphinx.check_directive(opening, match.span(2), state.env["notes"].parsed)
    if line_text(state, min(body, last - 1)).text.startswith(("#|", "//|", "%%|")):  # the options of a Quarto cell
        shape = "code"
    if match[2] in ("eval-rst", "csv-table"):
        from gptad_lint.prose.formats import rst

        lines = indented_lines(state, first, body, end)
        (rst.add_lines if match[2] == "eval-rst" else rst.add_csv)(lines, state.env["notes"].parsed)
    if shape == "version" and (version := sphinx.VERSION.match(argument.text)):
        argument = argument[version.end() :]
    if shape == "title" or sphinx.starts_with_prose(shape, argument.text):
        note(state, argument, "label" if shape == "title" else "paragraph")
    options = Mapped.join(line_text(state, line) for line in range(first + 1, body))
    if alt := sphinx.ALT_OPTION.search(options.text):
        note(state, options[alt.start(1) : alt.end(1)], "label")
    if shape == "unknown" and match[2] != "eval-rst":
        state.env["notes"].parsed.doubtful.append((begin(state, first), state.eMarks[last - 1]))
    if match[2] == "glossary":
        note_glossary(state, body, end)
    elif shape != "code" and match[2] not in ("eval-rst", "csv-table"):
        descend(state, body, end, state.blkIndent)
    state.line = last


def note_fence(state: StateBlock, first: int, last: int) -> None:
    opening, parsed = line_text(state, first).text, state.env["notes"].parsed
    mark = FENCE.match(opening)
    is_closed = mark and last > first + 1 and line_text(state, last - 1).text.startswith(mark[0])
    directive = DIRECTIVE.match(opening)
    if not is_closed and (not directive or sphinx.shape(directive[2]) == "code"):
        body = Mapped.join(line_text(state, line) for line in range(first, last))
        evidence.read_unclosed(body, parsed)
        if mark and last >= state.lineMax and any(evidence.stray_paragraphs(body)):
            parsed.fault(body, (0, len(opening)), "This fence is never closed, so the rest of the page is code.")
    else:
        if language := LANGUAGE.match(opening):
            parsed.samples.append(Sample(Mapped.join(indented_lines(state, first, first + 1, last - 1)), language[1]))
        note_directive(state, first, last)


def noting(rule: Rule, take_note: Callable[[StateBlock, int, int], None]) -> Rule:
    def wrapped(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        matched = rule(state, line, end, silent)
        if matched and not silent:
            take_note(state, line, state.line)
        return matched

    return wrapped


def guard_limits(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    limits.check_time()
    # Past its own limit, markdown-it drops the rest of the file without a word. A list takes two of its levels.
    limits.check_depth(state.level / 2)
    return False


def html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """To CommonMark, a line that starts with a comment is a whole block. Its writer goes on with the sentence."""
    is_prose = COMMENT_AND_TEXT.match(state.src, begin(state, line), state.eMarks[line])
    return not is_prose and rules_block.html_block(state, line, end, silent)


def container(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """MkDocs admonitions and tabs, footnotes, definitions, colon fences, and lines that only steer a generator."""
    if state.is_code_block(line) or state.src[begin(state, line) : begin(state, line) + 1] not in "!?=[:/-(*+{<@%\\":
        return False
    text = line_text(state, line)
    box, hanging, directive, fence = (rule.match(text.text) for rule in (TITLED_BOX, HANGING, DIRECTIVE, CONTAINER))
    fence = fence or DOXYGEN_TITLE.match(text.text)
    comment = text.text.startswith("% ") and not silent  # in mid-paragraph, it is a wrapped percentage
    if not (box or hanging or directive or fence or comment or MACHINERY.match(text.text)):
        return False
    if silent:
        return True
    state.line = line + 1
    if box:
        note_title(state, text, box)
        body = state.skipEmptyLines(line + 1)
        if body < end and state.sCount[body] > state.sCount[line]:
            descend(state, body, end, min(state.sCount[body], state.sCount[line] + 4))
    elif hanging:
        saved = state.tShift[line], state.sCount[line]
        state.tShift[line] += hanging.end()
        state.sCount[line] += 4
        descend(state, line, end, state.sCount[line])
        state.tShift[line], state.sCount[line] = saved
    elif directive:
        closers = (
            last + 1
            for last in range(line + 1, end)
            if re.fullmatch(rf"{directive[1]}:*\s*", line_text(state, last).text)
        )
        note_directive(state, line, next(closers, line + 1))
    elif fence:
        note_title(state, text, fence)
    elif comment:
        state.env["notes"].parsed.comment(text)
    state.line = max(state.line, line + 1)
    return True


def module_code_end(source: str, position: int) -> int:
    """An import or export runs to the first blank line outside braces."""
    stop = re.compile(r"\{|\n[ \t]*\n|\n?\Z")
    while (found := stop.search(source, position)) and found[0] == "{":
        position = embedded.braces_end(source, found.start()) or found.end()
    return found.start() if found else position


def opaque_end(notes: Notes, start: int) -> int | None:
    """Where the code, comment, formula or lone tag that starts here ends."""
    source = notes.source
    if MODULE_CODE.match(source, start):
        return module_code_end(source, start)
    tag = embedded.tag_at(source, start)
    closer, inside, is_formula = embedded.template_code_closer(source, start), start, False
    if tag and tag.opens and tag.name in ("pre", "script", "style", "svg", "textarea", "codeblock"):
        closer = embedded.closer("html", tag.name)
    for opener, its_closer in PAIRS:
        if match := opener.match(source, start):
            closer, inside, is_formula = its_closer, match.end(), opener.pattern in FORMULAS
    if closer and closer not in notes.unclosed:
        if not (match := closer.search(source, inside)):
            notes.unclosed.add(closer)
        elif not is_formula or not any(evidence.stray_paragraphs(Mapped.at(source[inside : match.start()]))):
            return match.end()  # and not the opener of the next formula
    if match := embedded.template_tag(source, start):
        return match.end()
    if tag and (notes.mdx or "\n\n" in source[start : tag.end]):
        return tag.end
    return embedded.braces_end(source, start) if notes.mdx and source[start] == "{" else None


def opaque(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start, notes = begin(state, line), state.env["notes"]
    if state.is_code_block(line) or state.src[start : start + 1] not in tuple("<{$\\-ie@%"):
        return False
    # Wrapping can leave a word or a value alone on a line, in the middle of a sentence.
    if silent and re.match(
        r"[ie]|\{(?![%#/]|\{[<%])|\{%\s*\$|\{\{<\s*(?:param|ref|relref)\b", state.src[start : start + 16]
    ):
        return False
    if (stop := opaque_end(notes, start)) is None:
        return False
    last = line
    while last < end and state.eMarks[last] < stop:
        last += 1
    if last == end or (last == line and state.src[stop : state.eMarks[last]].strip()):
        return False
    if not silent:
        if state.src.startswith(("<!--", "{/*", "{ /*", "{#"), start):
            notes.parsed.comment(Mapped.at(state.src[start:stop], start))
        if (tag := embedded.tag_at(state.src, start)) and (alt := embedded.alt_text(state.src, start, tag)):
            note(state, Mapped.at(state.src[alt], alt.start), "label")
        note(state, Mapped.at(state.src[stop : state.eMarks[last]], stop), "paragraph")
        state.line = last + 1
    return True


@cache
def parser(mdx: bool) -> MarkdownIt:
    md = Lenient("commonmark", {"maxNesting": 2 * limits.DEEPEST + 8}).enable("table")
    ruler = md.block.ruler
    for name, rule, take_note, interrupts in (
        ("table", rules_block.table, note_table, ["paragraph", "reference"]),
        ("fence", rules_block.fence, note_fence, [*INTERRUPTS, "list"]),
        ("html_block", html_block, note_lines, INTERRUPTS),
        ("heading", rules_block.heading, note_heading, INTERRUPTS),
        ("lheading", rules_block.lheading, note_underlined, []),
        ("paragraph", rules_block.paragraph, note_lines, []),
    ):
        ruler.at(name, noting(rule, take_note), {"alt": interrupts})
    ruler.before("table", "guard_limits", guard_limits, {"alt": INTERRUPTS})
    ruler.after("fence", "container", container, {"alt": INTERRUPTS})
    ruler.after("fence", "opaque", opaque, {"alt": INTERRUPTS})
    md.disable(["code", "html_block"] if mdx else [])
    md.block.ruler.getRules("")  # builds the lists of rules, which a second thread would otherwise find half built
    return md
