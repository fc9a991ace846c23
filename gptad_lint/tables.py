"""TOML tables whose every key and value is checked."""

import difflib
import math
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, NoReturn

from gptad_lint.errors import LintError
from gptad_lint.files import display, read_text


def hint(word: str, choices: Collection[str]) -> str:
    close = difflib.get_close_matches(word.lower(), choices, 1)
    return f'did you mean "{close[0]}"?' if close else f"choose from {', '.join(choices)}"


class Table:
    def __init__(self, values: dict[str, Any], file: Path, prefix: str = "") -> None:
        self.values, self.file, self.prefix = values, file, prefix

    @classmethod
    def read(cls, file: Path) -> "Table":
        try:
            return cls(tomllib.loads(read_text(file)), file)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise LintError(f"{display(file)}: not valid TOML: {error}") from error

    def fail(self, key: str, problem: str) -> NoReturn:
        raise LintError(f"{display(self.file)}: {self.prefix}{key}: {problem}")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                self.fail(key, f"unknown key; {hint(key, keys)}")

    def choose(self, key: str, value: str, choices: Collection[str]) -> str:
        if value.lower() not in choices:
            self.fail(key, f'"{value}" is not known; {hint(value, choices)}')
        return value.lower()

    def string(self, key: str, choices: Collection[str] = ()) -> str | None:
        value = self.values.get(key)
        if value is not None and not (isinstance(value, str) and value):
            self.fail(key, "must be a string, and not an empty one")
        return self.choose(key, value, choices) if value and choices else value

    def strings(self, key: str, choices: Collection[str] = ()) -> list[str]:
        values = self.values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            self.fail(key, "must be a list of strings")
        return [self.choose(key, value, choices) for value in values] if choices else values

    def check_number(self, key: str, value: object, bounds: tuple[float, float]) -> float:
        """Bounds that are integers ask for an integer."""
        low, high = bounds
        whole = isinstance(low, int)
        if isinstance(value, bool) or not isinstance(value, int if whole else int | float) or not low <= value <= high:
            limits = (
                "" if math.isinf(low) else f" of {low:g} or more" if math.isinf(high) else f" from {low:g} to {high:g}"
            )
            self.fail(key, f"must be a {'whole ' * whole}number{limits}")
        return value

    def number(self, key: str, bounds: tuple[float, float]) -> float:
        return self.check_number(key, self.values[key], bounds)

    def numbers(self, key: str, bounds: tuple[float, float]) -> list[float]:
        if not isinstance(self.values[key], list):
            self.fail(key, "must be a list of numbers")
        return [self.check_number(key, value, bounds) for value in self.values[key]]

    def table(self, key: str) -> "Table":
        if not isinstance(values := self.values.get(key, {}), dict):
            self.fail(key, "must be a table")
        return Table(values, self.file, f"{self.prefix}{key}.")

    def tables(self, key: str) -> list["Table"]:
        values = self.values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            self.fail(key, f"must be a list of tables, each under [[{self.prefix}{key}]]")
        return [Table(value, self.file, f"{self.prefix}{key}[{index}].") for index, value in enumerate(values, 1)]
