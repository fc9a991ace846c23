"""TOML files as typed records. msgspec checks them, and its complaints are reworded to name the file and the key."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from gptad_lint.core.errors import LintError, hint
from gptad_lint.core.files import display, read_text

Value = TypeVar("Value")
Name = Annotated[str, msgspec.Meta(min_length=1)]
COMPLAINT = re.compile(r"(.*?)(?: - at `\$\.?([^`]*)`)?", re.DOTALL)
TOML_TYPES = {"array": "a list", "object": "a table", "str": "a string", "float": "a number", "int": "a whole number",
              "bool": "true or false"}  # fmt: skip


class Record(msgspec.Struct, forbid_unknown_fields=True, rename="kebab", frozen=True):
    """A table with fixed keys."""


def read(file: Path) -> dict[str, Any]:
    import tomllib  # a run that finds no page may read no TOML

    try:
        return tomllib.loads(read_text(file))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise LintError(f"{display(file)}: not valid TOML: {error}") from error


def keys_at(shape: Any, path: str) -> list[str]:
    from msgspec import inspect

    info: Any = inspect.type_info(shape)
    for key in re.findall(r"[a-z][\w-]*", path):
        info = next(field.type for field in info.fields if field.encode_name == key)
        info = getattr(info, "item_type", info)
    return [field.encode_name for field in info.fields]


class Key(NamedTuple):
    """A place in a file."""

    file: Path
    name: str = ""

    def __truediv__(self, name: str) -> "Key":
        return Key(self.file, f"{self.name}.{name}".strip(".").replace(".[", "["))

    def fault(self, problem: object) -> LintError:
        return LintError(f"{display(self.file)}: {self.name}: {problem}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except LintError as error:
            raise self.fault(error) from error

    def convert(self, value: object, shape: type[Value]) -> Value:
        try:
            return msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            complaint = COMPLAINT.fullmatch(str(error))
            problem, path = complaint.groups("") if complaint else (str(error), "")
            key = self / re.sub(r"(?<=\[)\d+", lambda index: str(int(index[0]) + 1), path)
            if field := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", problem, re.DOTALL):
                key, missing = key / field[2], field[1].startswith("missing")
                problem = "is missing" if missing else f"unknown key; {hint(field[2], keys_at(shape, path))}"
            elif expected := re.match(r"Expected `(\w+)[^`]*`( of length)?", problem):
                problem = "must not be empty" if expected[2] else f"must be {TOML_TYPES[expected[1]]}"
            raise key.fault(problem) from error
