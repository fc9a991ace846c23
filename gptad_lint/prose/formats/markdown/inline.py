"""Take the markup out of one Markdown block, by noting what each of markdown-it's inline rules consumes."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.formats import sphinx
from gptad_lint.prose.formats.markdown import embedded, faults
from gptad_lint.prose.inline import BACKTICKS
from gptad_lint.prose.mapped import Cut, Mapped

Rule = Callable[[StateInline, bool], bool]
BREAK = "\uffff"  # a noncharacter: here one run of prose ends and another starts
BREAKS = re.compile(BREAK)
INLINE_ELEMENTS = frozenset(
    "a abbr b bdi bdo big cite dfn em font i link mark q s small span strike strong time u wbr".split()
)
BLOCK_ELEMENTS = frozenset(
    """address article aside blockquote br caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5
    h6 header hr li main nav ol option p section summary table tbody td tfoot th thead tr ul pre script style""".split()
)
ELEMENT_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], "heading"),
    **dict.fromkeys(["summary", "dt", "caption", "figcaption", "option"], "label"),
    **dict.fromkeys(["td", "th"], "cell"),
    **dict.fromkeys(["li", "dd"], "item"),
}
TEMPLATE_START = re.compile(
    rf"{BACKTICKS.pattern}|\\.|<(?:code|tt|kbd|samp)>[{{}}%#\s]*</|(?P<tag>\{{[{{%#])", re.DOTALL
)
COMMENT = re.compile(r"<!--.*?-->|\{\s*/\*.*?\*/\s*\}", re.DOTALL)
ROLE = re.compile(r"\{([\w:+.-]+)\}(`+)(.+?)\2", re.DOTALL)
LATEX_TEXT = re.compile(r"\\(?:emph|text(?:bf|it|sc)|underline)\{([^{}\\`*_]*)\}")
EMPTY_ELEMENT = re.compile(r"<(a|i|span)\s[^<>]*\b(?:href|class)=[^<>]*>\s*</\1>")  # an icon, or a link
# Template tags that steer, and leave nothing on the page. Any other may stand for words.
STEERING = re.compile(
    r"\{%-?\s*(?:end|[/#.]|(?:if\w*|unless|for|case|raw|set|assign|capture|block|with|load|import|from|do)\b)|\{#|\{\{[<%]\s*/"
)
UNDEFINED_REFERENCE = re.compile(r"\[([^\[\]]+)\](?:\[([^\[\]]*)\]|(?=\{[.#\w][^{}]*\}))")
INLINE_NOTE = re.compile(r"\^\[((?:[^\[\]]|\[[^\[\]]*\])+)\]")
_MATH_SIGN = r"(?=[^`]{0,200}?[\\^_=](?![\])]))"
EXTENSIONS = re.compile(
    rf"""(?P<placeholder>
        \$\$[^$]+\$\$ | \$`[^`]+`\$ | (?<!\w)\$(?!\s)(?:[^$`\\]|\\.)+(?<!\s)\$(?!\d)            # math
      | \\\((?:\w|{_MATH_SIGN}[^`]{{1,500}}?)\\\) | \\\[{_MATH_SIGN}[^`]{{1,500}}?\\\]
      | \+\+[\w"-]+(?:\+[\w"-]+)*\+\+                                                          # keys
      | \[[^\[\]]+\]\{{[^{{}}]*\blang=["']?(?!en\b)[^{{}}]*\}}                                   # another language
      | \[\[[^\[\]\n]+\]\]                                                                     # wiki links
      | [\\@](?:[pca]|ref|subpage|cite|copydoc)[ \n]+[\w:#~./()-]*[\w)](?:\ "[^"]*")?          # Doxygen
      | [\\@]f\$.{{1,500}}?[\\@]f\$
      | \\[A-Za-z]+\*?(?:\[[^\]]*\])?(?:\{{[^{{}}]*\}})+                                        # LaTeX
    ) | (?P<nothing>
        \[\^[^\]\s]+\] | ^\[(?:[ xX]|![A-Za-z]+)\](?=\s|$)                                     # notes, tasks, alerts
      | \{{(?::|\s*(?:[.\#][\w-]|[\w-]+=|data-))[^{{}}]*\}}                                      # attribute lists
      | (?<![\w:]):[a-z+][a-z0-9_+-]+:(?![\w`])                                                # emoji
      | \{{(?:\+\+|--|==|>>) | (?:\+\+|--|==|<<)\}}                                            # critic markup
      | [\\@](?:anchor|param(?:\[[a-z,]+\])?|tparam|retval)\ +\S+ | \\(?:b|e|em|brief|note|see)(?=\ )   # Doxygen
      | %%.+?%% | (?<!\S)\^[\w-]+$                                                             # Obsidian
      | ~~ | (?<!\S)(?:==|\^\^)(?=\w) | (?<=\w)(?:==|\^\^)(?!\w)
    )""",
    re.VERBOSE | re.DOTALL,
)


@dataclass
class Notes:
    text: Mapped
    mdx: bool
    parsed: Parsed
    cuts: list[Cut] = field(default_factory=list)
    delimiters: list[tuple[Token, int]] = field(default_factory=list)
    kinds: dict[int, Kind] = field(default_factory=dict)  # by the source offset of the tag that sets each
    captions: list[Mapped] = field(default_factory=list)


def note_escape(notes: Notes, state: StateInline, start: int) -> None:
    if state.tokens[-1].content != state.src[start : state.pos]:
        notes.cuts.append((start, state.pos, state.src[start + 1]))


def note_code(notes: Notes, state: StateInline, start: int) -> None:
    if state.src[start : state.pos].strip("`"):
        notes.cuts.append((start, state.pos, PLACEHOLDER))


def note_entity(notes: Notes, state: StateInline, start: int) -> None:
    notes.cuts.append((start, state.pos, html.unescape(state.src[start : state.pos])))


def note_emphasis(notes: Notes, state: StateInline, start: int) -> None:
    notes.delimiters += zip(state.tokens[start - state.pos :], range(start, state.pos), strict=True)


def note_link(notes: Notes, state: StateInline, start: int) -> None:
    label_end = parseLinkLabel(state, start, True)
    if label_end == start + 1:  # MyST fills in the target's title
        notes.cuts.append((start, state.pos, PLACEHOLDER))
    notes.cuts += (start, start + 1, ""), (label_end, state.pos, "")
    if state.src[label_end : state.pos] in ("]", "][]"):
        notes.parsed.pin(notes.text[start:label_end])


def note_image(notes: Notes, state: StateInline, start: int) -> None:
    label_end = parseLinkLabel(state, start + 1, False)
    notes.cuts.append((start, state.pos, PLACEHOLDER))
    if state.src[label_end : state.pos] not in ("]", "][]"):
        notes.captions.append(notes.text[start + 2 : label_end])


def noting(rule: Rule, note: Callable[[Notes, StateInline, int], None]) -> Rule:
    def wrapped(state: StateInline, silent: bool) -> bool:
        start, notes = state.pos, state.env["notes"]
        matched = rule(state, silent)
        # An image's description is parsed again as a string of its own.
        if matched and not silent and state.src is notes.text.text:
            note(notes, state, start)
        return matched

    return wrapped


def element(notes: Notes, text: str, start: int, tag: embedded.Tag) -> Cut:
    is_foreign = tag.name in INLINE_ELEMENTS and embedded.FOREIGN.search(text, start, tag.end)
    is_opaque = tag.opens and (is_foreign or tag.name in embedded.CODE_ELEMENTS)
    if is_opaque and (end := embedded.closer("html", tag.name).search(text, tag.end)):
        return start, end.end(), BREAK if tag.name in BLOCK_ELEMENTS else PLACEHOLDER
    if tag.name in BLOCK_ELEMENTS:
        if tag.opens and tag.name in ELEMENT_KINDS:
            notes.kinds[notes.text.starts[start]] = ELEMENT_KINDS[tag.name]
        return start, tag.end, BREAK
    if tag.name in INLINE_ELEMENTS or text[start + 1] == "/":
        return start, tag.end, ""
    # A component either wraps prose, or stands for something, as does <name> in a description of a command.
    wraps = tag.opens and embedded.closer("html", re.escape(tag.name)).search(text, tag.end, tag.end + 2000)
    return start, tag.end, " " if wraps else PLACEHOLDER


def extension_cuts(notes: Notes, text: str, start: int) -> list[Cut]:
    """The cuts for a construct that CommonMark lacks. The last one ends where the construct does."""
    if match := COMMENT.match(text, start) or INLINE_NOTE.match(text, start):
        return [(*match.span(), "")]
    if match := EMPTY_ELEMENT.match(text, start):
        return [(*match.span(), PLACEHOLDER)]
    if match := LATEX_TEXT.match(text, start):
        return [(start, match.start(1), ""), (match.end(1), match.end(), "")]
    if tag := embedded.tag_at(text, start):
        return [element(notes, text, start, tag)]
    if match := ROLE.match(text, start):
        return sphinx.role_cuts(match[1], text, match.span(), match.span(3))
    if match := EXTENSIONS.match(text, start):
        return [(*match.span(), PLACEHOLDER if match["placeholder"] else "")]
    if notes.mdx and text[start] == "{" and (end := embedded.braces_end(text, start)):
        return [(start, end, " " if text[start:end] in ("{' '}", '{" "}') else PLACEHOLDER)]
    return []


def extension(state: StateInline, silent: bool) -> bool:
    limits.check_time()
    start, notes = state.pos, state.env["notes"]
    if state.src is not notes.text.text or state.src[start] not in "<{$\\+[:~=^-@%":
        return False
    if silent and state.src[start] == "[":  # a bracket that a rule consumes would count as a link inside a link
        return False
    cuts = extension_cuts(notes, state.src, start)
    if not cuts or cuts[-1][1] > state.posMax:
        return False
    state.pos = cuts[-1][1]
    if not silent:
        notes.cuts += cuts
        if COMMENT.match(state.src, start):
            notes.parsed.comment(notes.text[start : state.pos])
        elif aside := INLINE_NOTE.match(state.src, start):
            notes.captions.append(notes.text[aside.start(1) : aside.end(1)])
        elif (tag := embedded.tag_at(state.src, start)) and (alt := embedded.alt_text(state.src, start, tag)):
            notes.captions.append(notes.text[alt])
    return True


def undefined_reference(state: StateInline, silent: bool) -> bool:
    """`[text][name]`, where a site generator supplies the name, or Pandoc's `[text]{.class}`."""
    notes = state.env["notes"]
    if not silent and state.src is notes.text.text and (match := UNDEFINED_REFERENCE.match(state.src, state.pos)):
        notes.cuts += (match.start(), match.start(1), ""), (match.end(1), match.end(), "")
        if match[2] == "":
            notes.parsed.pin(notes.text[match.start() : match.end()])
    return False


class Lenient(MarkdownIt):
    """Nothing is rendered, so every link is a link."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def parser() -> MarkdownIt:
    md = Lenient("commonmark", {"maxNesting": 30})
    for name, rule, note in (
        ("escape", rules_inline.escape, note_escape),
        ("backticks", rules_inline.backtick, note_code),
        ("emphasis", rules_inline.emphasis.tokenize, note_emphasis),
        ("link", rules_inline.link, note_link),
        ("image", rules_inline.image, note_image),
        ("autolink", rules_inline.autolink, note_code),
        ("html_inline", rules_inline.html_inline, note_code),
        ("entity", rules_inline.entity, note_entity),
    ):
        md.inline.ruler.at(name, noting(rule, note))
    md.inline.ruler.after("text", "extension", extension)
    md.inline.ruler.after("link", "undefined_reference", undefined_reference)
    md.inline.ruler2.disable("fragments_join")  # it would merge the tokens that tell used stars from unused ones
    for ruler in (md.inline.ruler, md.inline.ruler2):
        ruler.getRules("")  # as for the block rules
    return md


def stand_in(text: str, tag: re.Match[str]) -> str:
    if re.match(r"\{%-?\s*(else|elif|elsif|when)\b", tag[0]):
        return BREAK
    name = re.match(r"\{%-?\s*(\w+)", tag[0])
    wraps = name and re.compile(rf"\{{%-?\s*(?:end|/){name[1]}\b").search(text, tag.end(), tag.end() + 2000)
    return "" if wraps or STEERING.match(tag[0]) else PLACEHOLDER


def without_templates(text: Mapped, parsed: Parsed) -> Mapped:
    """Template tags are expanded before Markdown is parsed, so they can stand even in a link's address."""
    cuts: list[Cut] = []
    position = 0
    while match := TEMPLATE_START.search(text.text, position):
        limits.check_time()
        start, position = match.span()
        if not match["tag"]:
            continue
        closer = embedded.template_code_closer(text.text, start)
        if closer and (end := closer.search(text.text, start)):
            cuts.append((start, position := end.end(), "" if "comment" in end[0] else PLACEHOLDER))
        elif tag := embedded.template_tag(text.text, start):
            cuts.append((start, position := tag.end(), stand_in(text.text, tag)))
            if tag[0].startswith("{#"):
                parsed.comment(text[start:position])
    return text.cut(cuts)


def add_prose(text: Mapped, kind: Kind, mdx: bool, references: dict[str, object], parsed: Parsed) -> None:
    notes = Notes(without_templates(text, parsed) if "{" in text.text else text, mdx, parsed)
    md = parser()
    md.inline.parse(notes.text.text, md, {"notes": notes, "references": references}, [])
    used = [(at, at + 1, "") for token, at in notes.delimiters if token.type != "text" or not token.content]
    prose = notes.text.cut(notes.cuts + used)
    faults.check(notes.text, notes.cuts, prose, parsed)
    breaks = [notes.kinds.get(prose.starts[match.start()], kind) for match in BREAKS.finditer(prose.text)]
    for part, its_kind in zip(prose.split(BREAKS), [kind, *breaks], strict=True):
        parsed.add(part, its_kind)
    for caption in notes.captions:
        add_prose(caption, "label", mdx, references, parsed)
