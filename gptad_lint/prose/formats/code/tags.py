"""The tags, fields and sections of Javadoc, JSDoc, Doxygen, YARD, reST, NumPy and Google style."""

import re

TAG = re.compile(r"\s*[@\\](!?[A-Za-z]+|\w+(?=: ))(?:\[[a-z, ]+\])?(?P<colon>:)?(?:[ \t]+|$|(?=\{))")
# After these come a type, a name and then prose. Where the exception has a type, that is its name.
NAMED = frozenset(
    """param arg argument property prop tparam typeparam template retval option yieldparam typedef keyword kwarg ivar
    cvar field slot""".split()
)
# After these come a name and then a title.
TITLED = frozenset("defgroup addtogroup weakgroup page section subsection subsubsection paragraph".split())
THROWN = frozenset("throws throw exception raise raises".split())
DESCRIBING = frozenset(
    """return returns result yield yields yieldreturn brief short details deprecated note remark remarks summary desc
    description classdesc fileoverview overview todo warning attention pre post bug apinote implnote implspec
    treturn title receiver constructor""".split()
)
IN_A_SENTENCE = frozenset("a b c e em p ref link".split())  # wrapping can put these first on a line
FIELD = re.compile(r"\s*:([A-Za-z]+)(?:[ \t](?:[^:`]|:\S)*)?:(?:[ \t]+|$)")
TYPE_FIELDS = frozenset("type rtype vartype ytype kwtype meta author copyright license version".split())
ENTRY_SECTIONS = frozenset(
    """args arguments attributes methods other_parameters params parameters keyword_args keyword_arguments kwargs raises
    receives returns return see_also warns yields yield classes functions""".split()
)
PROSE_SECTIONS = frozenset("example examples note notes todo warning warnings references usage hint tip".split())
GOOGLE_ENTRY = re.compile(r"\s*[*\\]*[\w.`~:\[\], |]+?(?: ?\((?:[^()]|\([^()]*\))*\))?(?<! ):(?:[ \t]+|$)")
PARAMETER = re.compile(r"\s*(?:\[(?:[^\[\]]|\[[^\]]*\])*\]|\S+)")
ANNOTATIONS = re.compile(r"(?:\([^()]*\) ?)+: *")
DASH = re.compile(r"\s*(?:[-:]\s)?\s*")


def after_type(line: str, at: int) -> int:
    """JSDoc's braces nest, and so do YARD's brackets."""
    start = len(line) - len(line[at:].lstrip())
    if line[start : start + 1] not in ("{", "[") or line.startswith("{@", start):
        return at
    depth = 0
    for index in range(start, len(line)):
        depth += (line[index] in "{[") - (line[index] in "}]")
        if not depth:
            return index + 1
    return len(line)


def start_of_prose(tag: re.Match[str]) -> int | None:
    """Where in its line a tag's description starts. None if the tag has no prose."""
    line, name = tag.string, tag[1].lower()
    if tag["colon"] and name not in TYPE_FIELDS:  # epydoc's "@return:", or one of gtk-doc's parameters
        return annotations.end() if (annotations := ANNOTATIONS.match(line, tag.end())) else tag.end()
    if name in TITLED:
        return found.end() if (found := PARAMETER.match(line, tag.end())) else len(line)
    if name not in NAMED | THROWN | DESCRIBING:
        return None
    at = after_type(line, tag.end())
    is_optional = name in NAMED and line[tag.end() :].startswith("[") and line[at:].lstrip().startswith("-")
    if (name in NAMED and not is_optional) or (name in THROWN and at == tag.end()):
        at = after_type(line, found.end()) if (found := PARAMETER.match(line, at)) else at
    if name == "option" and (found := PARAMETER.match(line, at)):
        at = found.end()
    return dash.end() if (dash := DASH.match(line, at)) else at


def section(title: str) -> str | None:
    name = title.strip().removesuffix(":").lower().replace(" ", "_")
    return name if name in ENTRY_SECTIONS | PROSE_SECTIONS else None
