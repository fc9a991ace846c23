"""Take the inline markup out of one paragraph of a docstring or a comment."""

import re

from gptad_lint.core.text import PLACEHOLDER
from gptad_lint.prose.blocks import Kind, Parsed
from gptad_lint.prose.formats.code import noise
from gptad_lint.prose.mapped import Mapped

HAS_MARKUP = re.compile(r"[`*_|<&\[\\@{$]|\+\w")
HAS_REST = re.compile(r"``|:[\w.-]+:`|`_|\]_|\|\w")
REFERENCE = re.compile(
    r"""(?P<keep>(?P<ticks>`+).{1,2000}?(?P=ticks))
      | \{@(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}                         # Javadoc and JSDoc
      | (?<!\w)\[\*?(?!sic\])[\w.:!()/-]+\](?![(\[:\w])                   # Go and rustdoc
      | (?<![\w+])\+[\w.:\#?!]+\+(?!\w) | \{[\w.:\#]+\}                   # RDoc and YARD
      | (?<![\w*])[*&]{1,2}\w+(?![\w*;])(?![^*]{0,200}\w\*) | (?<!\w)__\w+__(?!\w)
      | (?<![\w.])@(?!(?:[pca]|ref)\b|f\$)\w+""",
    re.VERBOSE | re.DOTALL,
)


def add_prose(text: Mapped, kind: Kind, style: str, parsed: Parsed) -> None:
    """Each parser is imported only for a paragraph that has markup."""
    own = Parsed()
    if not HAS_MARKUP.search(text.text):
        own.add(text, kind)
    elif style == "rst" and HAS_REST.search(text.text):
        from gptad_lint.prose.formats.rst import inline as rst

        rst.add_prose(text, kind, own)
    else:
        from gptad_lint.prose.formats.markdown import inline as markdown

        references = ((*each.span(), PLACEHOLDER) for each in REFERENCE.finditer(text.text) if not each["keep"])
        markdown.add_prose(text.cut(references), kind, False, {}, own)
    parsed.blocks += [block for block in own.blocks if noise.is_prose(block.text.text)]
    parsed.pinned += own.pinned
