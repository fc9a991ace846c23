"""What is not prose in any format: addresses, and code in backticks."""

import re

from gptad_lint.prose.mapped import Mapped

BACKTICKS = re.compile(r"(?<!`)(`{1,3})(?!`).{1,2000}?(?<!`)\1(?!`)", re.DOTALL)
URL_PART = r"[^\s<>()\"]"
ADDRESS = re.compile(
    rf"""(?<![\w.+-])(?:
        (?:[a-z][a-z0-9+.-]{{1,20}}://|www\.|mailto:)(?:{URL_PART}|\({URL_PART}{{0,200}}\))+(?<![.,;:!?'*\]])
      | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
    )""",
    re.VERBOSE | re.IGNORECASE,
)


def mask_code(text: str) -> Mapped:
    """A sentence of a corpus, as the linter would have extracted it."""
    return Mapped.at(text).sub(BACKTICKS).tidy().sub(ADDRESS)
