"""What the directives and roles of docutils, Sphinx and common extensions hold. reST and MyST share them."""

import re
from typing import Literal

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.blocks import Parsed, Span
from gptad_lint.prose.mapped import Cut, Mapped

Shape = Literal["code", "body", "title", "version", "signature", "unknown"]
_SHAPES: dict[Shape, str] = {
    # Nothing in these is prose.
    "code": """code code-block sourcecode code-cell code-tab math raw include literalinclude toctree index highlight
        doctest testcode testsetup testcleanup testoutput graphviz digraph graph inheritance-diagram productionlist
        autosummary parsed-literal image meta role default-role default-domain unicode date sectnum target-notes
        section-numbering tabularcolumns sectionauthor moduleauthor codeauthor currentmodule ipython jupyter-execute
        jupyter-input jupyter-output plot mermaid uml plantuml prompt console shell terminal program-output
        command-output bibliography tikz blockdiag seqdiag nbinput nboutput raw-cell exec runblock argparse
        restructuredtext-test-directive try_examples tab-set-code substitution-code-block
        asis awk bash bibtex c cpp csharp css cypher d2 d3 diff dockerfile dot embed fortran fsharp glue go groovy
        haskell html ini ipython3 java javascript js json julia kotlin latex lua make maxima mysql node octave ojs perl
        php powershell psql py pyodide python python3 r rcpp rscript ruby rust sage sas sass scala scss sed sh sparql
        sql stan stata swift tex toml ts typescript typst vega vega-lite verbatim webr webr-r xml yaml zsh""",
    # Prose starts on the directive's own line.
    "body": """note warning tip hint important caution danger error attention seealso todo epigraph highlights
        pull-quote compound header footer glossary hlist acks line-block replace impl-detail""",
    # The argument is a title.
    "title": """admonition topic sidebar rubric table list-table csv-table flat-table contents centered title tab
        group-tab tab-item dropdown card grid-item-card collapse margin""",
    # Prose follows a version number.
    "version": """versionadded versionchanged versionremoved deprecated deprecated-removed version-added
        version-changed version-removed version-deprecated""",
    # The argument is a signature, a file or a class, and the body is prose. So it is for any name with a domain.
    "signature": """attribute autoattribute autoclass autodata autodecorator autoexception autofunction automethod
        automodule autoproperty class classmethod cmdoption confval container cssclass currentmodule data decorator
        describe div envvar exception figure figure-md function grid grid-item ifconfig method module object only option
        program property rst-class staticmethod tab-set tabs toggle""",
}
SHAPES = {name: shape for shape, names in _SHAPES.items() for name in names.split()}
# The usual names of boxes that hold prose, in any generator.
BOXES = frozenset(
    """abstract admonition alert attention bug callout caution check danger details error example failure hint important
    info note question quote seealso success tab tip todo warning""".split()
)
# Those that every Sphinx project has, and that are written often. A name that is nearly one of them is a slip.
USUAL_DIRECTIVES = frozenset(
    """admonition attention attribute autoattribute autoclass autodata autoexception autofunction automethod automodule
    autosummary caution class classmethod code code-block container contents csv-table currentmodule danger deprecated
    doctest envvar error exception figure function glossary highlight hint image important include index list-table
    literalinclude math method module note option parsed-literal rubric seealso sidebar sourcecode table testcode tip
    toctree topic versionadded versionchanged versionremoved warning""".split()
)
USUAL_ROLES = frozenset(
    """abbr any attr class code command const data doc download envvar exc file func guilabel kbd keyword math
    menuselection meth mod numref obj option pep program ref rfc samp term""".split()
)
SAMPLES = frozenset("code code-block sourcecode code-cell code-tab".split())  # whose argument is a language
SHORTEST_SLIP = 4  # letters. Extensions have many short names that are nearly the same.
ALT_OPTION = re.compile(r"^[ \t]*:(?:alt|description):[ \t]+(\S.*(?:\n[ \t]+[^:\s].*)*)", re.MULTILINE)
WORDS = re.compile(r"\s*(?:[A-Za-z][a-z',]*\s+){3}[a-z]")
OPTION = re.compile(r"\s*:[^:`\s][^:`]*:(\s|$)")
VERSION = re.compile(r"\s*\S+(\s+\d[\d.]*(?!\S))?\s*")
TITLED_ROLES = frozenset({"ref", "doc", "term", "numref", "download", "any"})
EXPLICIT_TITLE = re.compile(r"(?<=\S)\s+<[^<>]+>\Z")


def shape(directive: str) -> Shape:
    name = directive.lower()
    return SHAPES.get(name) or ("signature" if ":" in name else "unknown")


def starts_with_prose(shape: Shape, argument: str) -> bool:
    """The argument of an unknown directive may be a file or a name, or the start of its text."""
    return shape in ("body", "version") or (shape == "unknown" and bool(WORDS.match(argument)))


def check_name(text: Mapped, span: Span, usual: frozenset[str], what: str, parsed: Parsed) -> None:
    """A longer name that starts or ends with a usual one is an extension's: "tabs", "autoclasses", "xref"."""
    from rapidfuzz.distance import OSA

    name = text.text[slice(*span)].lower()
    for meant in sorted(usual) if len(name) >= SHORTEST_SLIP else ():
        is_longer = name.endswith(meant) or (name.startswith(meant) and name[len(meant) :] != meant[-1])
        is_other = len(name) == len(meant) <= 5 and sorted(name) != sorted(meant)
        if OSA.distance(name, meant) <= 1 + (len(meant) > 11) and not is_other and (not is_longer or len(meant) > 9):
            parsed.fault(text, span, f'There is no {what} "{name}". Did you mean "{meant}"?', (*span, meant), name)
            return


def check_directive(text: Mapped, span: Span, parsed: Parsed) -> None:
    if shape(text.text[slice(*span)]) == "unknown":
        check_name(text, span, USUAL_DIRECTIVES, "directive", parsed)


def check_role(text: Mapped, span: Span, parsed: Parsed) -> None:
    if text.text[slice(*span)].lower() not in USUAL_ROLES:
        check_name(text, span, USUAL_ROLES, "role", parsed)


def role_cuts(role: str, text: str, whole: tuple[int, int], content: tuple[int, int]) -> list[Cut]:
    """A role is a placeholder, unless it is a cross-reference with a title of its own."""
    target = EXPLICIT_TITLE.search(text[content[0] : content[1]])
    if target and role.strip(":").split(":")[-1] in TITLED_ROLES:
        return [(whole[0], content[0], ""), (content[0] + target.start(), whole[1], "")]
    return [(*whole, PLACEHOLDER)]
