"""A term that a team avoids."""

from typing import NamedTuple


class Term(NamedTuple):
    key: str
    use: str | None = None  # what to write instead
    message: str = ""
    inflect: bool = False
    regex: bool = False
    is_off: bool = False  # it takes back an earlier term with this key
