"""Find a model's files on disk, and fetch them the first time."""

import json
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from gptad_lint.errors import LintError

GPT2_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
GPT2_SHA256 = "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"  # of the pinned model.safetensors
DATA_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]  # neither code nor pickles


class ModelName(NamedTuple):
    name: str  # a Hugging Face id, or the absolute path of a folder
    revision: str | None = None

    @classmethod
    def parse(cls, name: str, folder: Path) -> "ModelName":
        if name in ("gpt2", DEFAULT_MODEL.name):  # a folder in a repository cannot stand in for the default
            return DEFAULT_MODEL
        path = folder / os.path.expanduser(name)
        is_id = re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", name) and not path.is_dir()
        return cls(name if is_id else os.path.abspath(path))

    @property
    def is_local(self) -> bool:
        return os.path.isabs(self.name)


DEFAULT_MODEL = ModelName("openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e")


def is_complete(folder: Path) -> bool:
    """A download that was cut short leaves a snapshot with files missing."""
    index = folder / "model.safetensors.index.json"
    weights = json.loads(index.read_bytes())["weight_map"].values() if index.is_file() else ["model.safetensors"]
    has_tokenizer = any((folder / name).is_file() for name in ("tokenizer.json", "vocab.json", "tokenizer.model"))
    return has_tokenizer and all(
        name.endswith((".json", ".safetensors")) and (folder / name).is_file() for name in ["config.json", *weights]
    )


def on_disk(model: ModelName) -> Path | None:
    """Looked up by the documented layout of Hugging Face's cache, since its client is slow to import."""
    from huggingface_hub import constants

    repository = Path(constants.HF_HUB_CACHE, f"models--{model.name.replace('/', '--')}")
    revision = model.revision or "main"
    reference = repository / "refs" / revision
    folder = repository / "snapshots" / (reference.read_text("utf-8").strip() if reference.is_file() else revision)
    return folder if is_complete(folder) else None


def download(model: ModelName) -> Path:
    import logging

    from huggingface_hub import constants, hf_hub_download, snapshot_download
    from huggingface_hub.utils import disable_progress_bars

    size = " (550 MB)" if model == DEFAULT_MODEL else ""
    print(
        f"Downloading {model.name}{size} into {constants.HF_HUB_CACHE}. This happens once.", file=sys.stderr, flush=True
    )
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    if not sys.stderr.isatty() or os.environ.get("PRE_COMMIT"):
        disable_progress_bars()
    try:
        if model == DEFAULT_MODEL:
            paths = [hf_hub_download(model.name, name, revision=model.revision) for name in GPT2_FILES]
            return Path(str(paths[0])).parent
        # The weights come last, so that a snapshot that has them has the rest.
        for patterns in (DATA_FILES[:-1], DATA_FILES):
            folder = snapshot_download(
                model.name, revision=model.revision, allow_patterns=patterns, ignore_patterns="*/*"
            )
    except Exception as error:  # the client raises its HTTP library's errors as well as its own
        reason = str(error).strip().split("\n")[0] or type(error).__name__
        raise LintError(f"cannot download the model {model.name}: {reason}") from error
    return Path(str(folder))


def locate(model: ModelName) -> Path:
    folder = Path(model.name) if model.is_local else on_disk(model) or download(model)
    if not folder.is_dir():
        raise LintError(f"there is no model folder {model.name}")
    if not is_complete(folder):
        raise LintError(
            f"the model {model.name} lacks config.json, a tokenizer or safetensors weights (pickles are never loaded)"
        )
    return folder


def identity(model: ModelName) -> str:
    """Changes whenever the weights may have."""
    if model == DEFAULT_MODEL:
        return str(model)
    folder = locate(model)
    files = sorted(file for file in folder.iterdir() if file.is_file())
    return repr([str(folder), *((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files)])


def is_pinned_gpt2(model: ModelName) -> bool:
    """A local copy counts, for machines with no network."""
    if not model.is_local:
        return model == DEFAULT_MODEL
    import hashlib

    weights = locate(model) / "model.safetensors"
    if not weights.is_file():
        return False
    with weights.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == GPT2_SHA256
