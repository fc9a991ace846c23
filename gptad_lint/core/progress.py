"""How long work tells its caller where it stands."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Progress(NamedTuple):
    """`done` and `total` count files in a check, sentences in a measurement and bytes in a download."""

    stage: Literal["check", "measure", "download", "notice"]
    message: str
    done: float = 0
    total: float = 0


Listener = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    pass
