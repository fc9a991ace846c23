"""The work folder, which lets a run that was stopped go on, and the processes that fill it."""

import multiprocessing
import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from gptad_lint.core.files import write_atomically

_jobs: list[Callable[[Any], Any]] = []  # reaches the workers by fork, with no pickling


def _call(item: Any) -> Any:
    return _jobs[-1](item)


class Work:
    def __init__(self, data: Path, folder: Path, scowl: Path, every: int, processes: int) -> None:
        self.data, self.scowl, self.every, self.processes = data, scowl, every, processes
        self.folder, self.out = folder, folder / "data"
        self.out.mkdir(parents=True, exist_ok=True)

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def keep(self, name: str, result: object) -> None:
        write_atomically(self.folder / name, pickle.dumps(result))

    def __getitem__(self, name: str) -> Any:
        return pickle.loads((self.folder / name).read_bytes())

    def map(self, job: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
        _jobs.append(job)
        with multiprocessing.get_context("fork").Pool(self.processes) as pool:
            return pool.map(_call, items, 1)

    def make(self, name: str, count: int, job: Callable[[int], Any]) -> list[Any]:
        """The result of `job` for each number below `count`. Each is kept, and is not worked out again."""
        missing = [index for index in range(count) if not self.has(f"{name}-{index}")]
        self.map(lambda index: self.keep(f"{name}-{index}", job(index)), missing)
        return [self[f"{name}-{index}"] for index in range(count)]
