"""A scratch repository in which commands are timed."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gptad_lint.prose import formats

COMMAND = str(Path(sys.executable).with_name("gptad-lint"))
AUTHOR = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.org")


class Run(NamedTuple):
    seconds: float
    megabytes: float  # of its largest process
    output: bytes


def middle_of(run: Callable[[], Run]) -> Run:
    """By time, of three. For the ratios that are held to a target."""
    return sorted(run() for _ in range(3))[1]


def row(case: str, seconds: float | None, result: str) -> None:
    print(f"| {case} | {'' if seconds is None else f'{seconds:.2f}'} | {result} |", flush=True)


class Tree:
    """It has a cache of its own."""

    def __init__(self, scratch: Path, device: str) -> None:
        self.root, self.device = Path(tempfile.mkdtemp(dir=scratch)), device
        self.env = os.environ | {"GPTAD_CACHE_DIR": tempfile.mkdtemp(dir=scratch)}

    def copy(self, folder: Path, copies: int = 1) -> "Tree":
        for copy in range(copies):
            shutil.copytree(folder, self.root / f"docs{copy}", copy_function=shutil.copyfile)
        self.git("init", "--quiet")
        self.git("add", ".")
        self.git("commit", "--quiet", "--message", "Add the docs")
        return self

    def clone(self, repository: Path) -> "Tree":
        self.git("clone", "--quiet", "--shared", str(repository.resolve()), ".")
        return self

    def pages(self) -> list[Path]:
        """From the smallest to the largest."""
        found = (path for path in self.root.rglob("*") if formats.is_page(path) and path.is_file())
        return sorted(found, key=lambda path: (path.stat().st_size, path))

    def usual_page(self) -> Path:
        pages = self.pages()
        return pages[len(pages) // 2]

    def run(self, *command: str, codes: tuple[int, ...] = (0, 1)) -> Run:
        with tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            process = subprocess.Popen(command, cwd=self.root, env=self.env, stdout=output)
            _, status, usage = os.wait4(process.pid, 0)
            seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
            if process.returncode not in codes:
                sys.exit(f"{' '.join(command)} exited with {process.returncode}")
            output.seek(0)
            return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024), output.read())

    def git(self, *arguments: str) -> None:
        self.run("git", *AUTHOR, *arguments, codes=(0,))

    def lint(self, *options: str) -> Run:
        return self.run(COMMAND, "--device", self.device, *options)

    def lint_afresh(self, *options: str) -> Run:
        shutil.rmtree(self.env["GPTAD_CACHE_DIR"])
        return self.lint(*options)

    def sentences(self, *options: str) -> list[list[str]]:
        """By file."""
        files = json.loads(self.lint("--show-prose", "--format", "json", *options).output)["files"]
        return [[sentence["text"].replace("…", "X") for sentence in file["sentences"]] for file in files]
