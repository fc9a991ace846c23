"""Names in code, and the questions about them that only the rest of the project can answer."""

import re
from typing import Literal, NamedTuple

SHORTEST_NAME, LONGEST_NAME = 4, 80  # characters. A shorter one is one slip from too many others.
NAME = r"[A-Za-z_][A-Za-z0-9_]*+(?:-[A-Za-z0-9_]++)*+"
PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")  # "URLs", "HTTP", "Client", "2"
# Where a name stands: in code, among English words in code, in a sentence, as a path, or as a directive or a role.
Where = Literal["code", "phrase", "prose", "path", "markup"]


class Suspect(NamedTuple):
    where: Where
    text: str
    times: int  # in its own file
    module: str = ""  # from which the file says that it comes


class Verdict(NamedTuple):
    """A suspect is wrong."""

    where: Where
    text: str
    selector: str
    new: str
    word: str = ""  # its part that is no word, if it has one
    confidence: float = 1.0  # under 1, it meets the profile's threshold, and gives way to the detector


class Usage(NamedTuple):
    """How often a project has one spelling of a name."""

    in_source: int = 0
    in_pages: int = 0
    files: int = 0

    @property
    def times(self) -> int:
        return self.in_source + self.in_pages


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in PART.findall(name)]


def folded(name: str) -> str:
    """The same for each way of writing it: "dry_run", "dryRun" and "DRY-RUN"."""
    return name.lower().replace("_", "").replace("-", "")
