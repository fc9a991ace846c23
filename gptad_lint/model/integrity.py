"""Whether a file is one of a pinned model's. Each is hashed once, and again only when it changes."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.files import digest
from gptad_lint.core.profile import DEFAULT_ENCODER, DEFAULT_MODEL, ModelName

WEIGHTS = "model.safetensors"


class Pinned(NamedTuple):
    title: str
    megabytes: int
    files: dict[str, str]  # with their SHA-256


PINNED = {
    DEFAULT_MODEL: Pinned(
        "GPT-2",
        550,
        {
            "config.json": "0daed7749b4f02b8f76240d5444551d7b08712dab4d0adb8239c56ba823bb7b4",
            "tokenizer.json": "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6",
            WEIGHTS: "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707",
        },
    ),
    DEFAULT_ENCODER: Pinned(
        "ModernBERT",
        600,
        {
            "config.json": "1609d59e627c33eaed524b4f01e546d42e84190a079a5a5ded84b212c41c324f",
            "tokenizer.json": "9fd55248d51d33976b324fc11592e28071da7d41e0e9401dfb7082e30574b7b1",
            WEIGHTS: "340ac08b74eef0d7bdec2d7981a6a3d4249bf0e6aab60634b72ad02c2b8023a9",
        },
    ),
}


def is_sound(file: Path, model: ModelName = DEFAULT_MODEL) -> bool:
    import hashlib

    from platformdirs import user_cache_path

    if not file.is_file():
        return False
    status, expected = file.stat(), PINNED[model].files[file.name]
    seen = digest(expected, file.resolve(), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    # Like the model, this belongs to the machine, and so is not kept with the results.
    mark = user_cache_path("gptad-lint", appauthor=False) / "verified" / seen.hex()
    with contextlib.suppress(OSError):
        if mark.exists():
            return True
    with file.open("rb") as opened:
        if hashlib.file_digest(opened, "sha256").hexdigest() != expected:
            return False
    with contextlib.suppress(OSError):
        mark.parents[1].mkdir(mode=0o700, parents=True, exist_ok=True)  # results may be kept here too
        mark.parent.mkdir(exist_ok=True)
        mark.touch()
    return True
