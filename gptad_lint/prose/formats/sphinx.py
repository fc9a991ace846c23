"""What the directives and roles of docutils, Sphinx and common extensions hold. reST and MyST share them."""

import re
from typing import Literal

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.mapped import Cut

Shape = Literal["code", "body", "title", "version", "signature"]
_SHAPES: dict[Shape, str] = {
    # Nothing in these is prose.
    "code": """code code-block sourcecode code-cell code-tab math raw include literalinclude toctree index highlight
        doctest testcode testsetup testcleanup testoutput graphviz digraph graph inheritance-diagram productionlist
        autosummary parsed-literal image meta role default-role default-domain unicode date sectnum target-notes
        section-numbering tabularcolumns sectionauthor moduleauthor codeauthor currentmodule ipython jupyter-execute
        jupyter-input jupyter-output plot mermaid uml plantuml prompt console shell terminal program-output
        command-output bibliography tikz blockdiag seqdiag nbinput nboutput raw-cell exec runblock argparse
        restructuredtext-test-directive try_examples tab-set-code substitution-code-block""",
    # Prose starts on the directive's own line.
    "body": """note warning tip hint important caution danger error attention seealso todo epigraph highlights
        pull-quote compound header footer glossary hlist acks line-block replace impl-detail""",
    # The argument is a title.
    "title": """admonition topic sidebar rubric table list-table csv-table flat-table contents centered title tab
        group-tab tab-item dropdown card grid-item-card collapse margin""",
    # Prose follows a version number.
    "version": """versionadded versionchanged versionremoved deprecated deprecated-removed version-added
        version-changed version-removed version-deprecated""",
}
SHAPES = {name: shape for shape, names in _SHAPES.items() for name in names.split()}
OPTION = re.compile(r"\s*:[^:`\s][^:`]*:(\s|$)")
VERSION = re.compile(r"\s*\S+(\s+\d[\d.]*(?!\S))?\s*")
TITLED_ROLES = frozenset({"ref", "doc", "term", "numref", "download", "any"})
EXPLICIT_TITLE = re.compile(r"(?<=\S)\s+<[^<>]+>\Z")


def shape(directive: str) -> Shape:
    """Any other directive is taken to have a signature or a file name for its argument, and prose for its body."""
    return SHAPES.get(directive.lower(), "signature")


def role_cuts(role: str, text: str, whole: tuple[int, int], content: tuple[int, int]) -> list[Cut]:
    """A role is a placeholder, unless it is a cross-reference with a title of its own."""
    target = EXPLICIT_TITLE.search(text[content[0] : content[1]])
    if target and role.strip(":").split(":")[-1] in TITLED_ROLES:
        return [(whole[0], content[0], ""), (content[0] + target.start(), whole[1], "")]
    return [(*whole, PLACEHOLDER)]
