"""Parameters that a docstring or a doc comment describes, and that its function does not have."""

import re
from collections.abc import Iterator, Sequence

from gptad_lint.core.findings import Fault
from gptad_lint.prose.blocks import edit_in
from gptad_lint.prose.formats.code import signatures, tags
from gptad_lint.prose.formats.code.comments import Remark
from gptad_lint.prose.formats.code.found import Found
from gptad_lint.prose.formats.code.layout import indent
from gptad_lint.prose.formats.code.signatures import Signature
from gptad_lint.prose.mapped import Mapped

MENTIONS_PARAMETERS = re.compile(r"[:@](?:param|arg|key)|Arg|Param")
SPHINX_FIELD = re.compile(
    r"\s*:(?:param|parameter|arg|argument|key|keyword) (?:[^:\n]* )?[\\*]*(?P<name>[A-Za-z_]\w*):"
)
SECTION = re.compile(r"\s*(?:Args|Arguments|Params|(?:Other )?Parameters|Keyword Arg(?:ument)?s)(?P<colon>:)?\s*")
UNDERLINE = re.compile(r"\s*-{3,}\s*")
GOOGLE_ENTRY = re.compile(r"\s*[\\*]*(?P<name>[A-Za-z_]\w*)(?: ?\(.*\))?:(?:\s|$)")
NUMPY_ENTRY = re.compile(r"\s*(?P<names>[\\*]*[A-Za-z_]\w*(?:, ?[\\*]*[A-Za-z_]\w*)*) ?:(?:\s|$)")
NO_ENTRY = re.compile(r"(?i)notes?|examples?|returns?|raises?|yields?|warning|todo|default|none|see|kwargs|args")
NAME = re.compile(r"[A-Za-z_]\w*")
PARAMETER_TAG = re.compile(r"\s*@(?:param|arg|argument)\b")
TAGGED_NAME = re.compile(r"\s*\[?(?:\.\.\.)?(?P<name>[A-Za-z_$][\w$]*)(?![\w$<(-]|\.\.\.)(?: (?P<next>[\w$]+))?")
# With one of these, a comment describes something of its own, and not the code under it.
STANDS_ALONE = re.compile(r"@(?:callback|typedef|function|func|method|name|event|overload|type|signature|also|alias)\b")


def entries(lines: Sequence[Mapped], is_numpy: bool) -> Iterator[Mapped]:
    """The names in the section that these lines start."""
    margin = indent(lines[0]) if lines else 0
    for line, following in zip(lines, [*lines[1:], Mapped.at("")], strict=False):
        if indent(line) < margin or UNDERLINE.fullmatch(following.text):
            return
        if indent(line) > margin:
            continue
        if is_numpy and (entry := NUMPY_ENTRY.match(line.text)):
            yield from (line[slice(*name.span())] for name in NAME.finditer(line.text, *entry.span("names")))
        elif not is_numpy and (entry := GOOGLE_ENTRY.match(line.text)):
            yield line[slice(*entry.span("name"))]
        elif line.text.rstrip().endswith(":") or tags.section(
            line.text
        ):  # the title of another section, or the start of a list
            return


def in_docstring(docstring: Mapped) -> Iterator[Mapped]:
    """In the style of Sphinx, Google or NumPy. What is indented further is an example."""
    lines = [line for line in docstring.lines() if line.text.strip()]
    is_an_example = lines and lines[0].text.endswith("::")  # under the first line, its indentation does not show
    for index, line in enumerate(lines if not is_an_example else ()):
        if indent(line):
            continue
        if field := SPHINX_FIELD.match(line.text):
            yield line[slice(*field.span("name"))]
        elif (section := SECTION.fullmatch(line.text)) and index + 1 < len(lines):
            is_numpy = bool(UNDERLINE.fullmatch(lines[index + 1].text))
            if is_numpy or (section["colon"] and indent(lines[index + 1])):
                found = entries(lines[index + 1 + is_numpy :], is_numpy)
                yield from (name for name in found if not NO_ENTRY.fullmatch(name.text))


def in_doc_comment(comment: Mapped, signature: Signature) -> Iterator[Mapped]:
    """Of JSDoc or Javadoc. "size.width" describes a part of `size`, and some write a type with no braces."""
    for line in comment.lines() if not STANDS_ALONE.search(comment.text) else ():
        if tag := PARAMETER_TAG.match(line.text):
            has_type = line.text[tag.end() :].lstrip().startswith("{")
            name = TAGGED_NAME.match(line.text, tags.after_type(line.text, tag.end()) if has_type else tag.end())
            if name:
                is_a_type = not has_type and name["name"][0].isupper() and name["next"] in signature.names
                yield line[slice(*name.span("next" if is_a_type else "name"))]


def bare(name: str) -> str:
    """An underscore marks a parameter that is unused, or that has a keyword's name."""
    return name.strip("_$")


def unknown(documented: list[Mapped], signature: Signature) -> Iterator[Fault]:
    from rapidfuzz.distance import OSA

    described = {bare(name.text) for name in documented}
    left = [name for name in signature.names if bare(name) not in described and name not in ("self", "cls", "this")]
    known = set(map(bare, (*signature.names, *signature.others)))
    wrong = [name for name in documented if bare(name.text) not in known]
    for name in wrong:
        most_edits = 1 + (len(name.text) > 7)
        near = [each for each in left if len(each) > 3 and OSA.distance(each.lower(), name.text.lower()) <= most_edits]
        if signature.is_open and not near:
            continue
        meant = near or (left if len(wrong) == 1 else [])
        message, edit = f'There is no parameter "{name.text}".', None
        if len(meant) == 1:
            message += f' Did you mean "{meant[0]}"?'
            edit = edit_in(name, (0, len(name.text)), meant[0], "code") if near else None
        yield Fault(*name.span(0, len(name.text)), "parameter", message, edit)


def faults(source: str, remarks: Sequence[Remark], found: Found, grammar: str) -> Iterator[Fault]:
    """The remarks are in order."""
    find = signatures.BY_GRAMMAR.get(grammar.partition(":")[0])
    if not (find and found.root) or found.has_errors:
        return
    done = at_byte = 0
    for remark in remarks:
        is_documentation = remark.is_docstring or source.startswith("/**", remark.span[0])
        if is_documentation and MENTIONS_PARAMETERS.search(remark.text.text):
            at_byte, done = at_byte + len(source[done : remark.span[0]].encode()), remark.span[0]
            node = found.root.descendant_for_byte_range(at_byte, at_byte + 1)
            if node and (signature := find(node)):
                names = in_docstring(remark.text) if remark.is_docstring else in_doc_comment(remark.text, signature)
                yield from unknown(list(names), signature)
