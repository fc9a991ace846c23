"""The artifact store: a folder for each result of a stage, named for all that made it."""

import pickle
import shutil
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import msgspec

from gptad_lint.core.files import digest, write_atomically
from training.processes import parallel_map

KEY_LENGTH = 12  # hex digits


def digest_of_files(files: Iterable[Path]) -> str:
    """By name and content, so a folder may move."""
    return digest(*((file.name, digest(file.read_bytes())) for file in sorted(files))).hex()


class Artifacts:
    """One stage's results, for one config and one set of inputs."""

    def __init__(self, work: Path, stage: str, made_from: dict[str, object], afresh: bool = False) -> None:
        described = msgspec.json.format(msgspec.json.encode(made_from, order="sorted"))
        self.folder = work / f"{stage}-{digest(described).hex()[:KEY_LENGTH]}"
        self.model = self.folder / "model"  # the files that ship
        if afresh and self.folder.exists():
            shutil.rmtree(self.folder)
        self.model.mkdir(parents=True, exist_ok=True)
        if not self.has("id"):
            write_atomically(self.folder / "made-from.json", described)
            self.save("id", uuid.uuid4().hex)
        # Later stages are keyed by this, and not by the folder's name, so none outlives a result that is made again.
        self.id: str = self.load("id")

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def save(self, name: str, result: object) -> None:
        write_atomically(self.folder / name, pickle.dumps(result))

    def load(self, name: str) -> Any:
        return pickle.loads((self.folder / name).read_bytes())

    def make_parts(self, name: str, numbers: range, job: Callable[[int], Any], processes: int) -> None:
        """Store the result of `job` for each number, unless it is there already."""
        missing = [number for number in numbers if not self.has(f"{name}-{number}")]
        parallel_map(lambda number: self.save(f"{name}-{number}", job(number)), missing, processes)

    def part(self, name: str, number: int) -> Any:
        return self.load(f"{name}-{number}")

    def parts(self, name: str, numbers: range) -> list[Any]:
        return [self.part(name, number) for number in numbers]
