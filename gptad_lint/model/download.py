"""Fetch a model from Hugging Face."""

import io
from pathlib import Path
from typing import Any

from huggingface_hub import constants, hf_hub_download, snapshot_download
from tqdm import tqdm

from gptad_lint.core.errors import LintError
from gptad_lint.core.profile import DEFAULT_MODEL, ModelName
from gptad_lint.core.progress import Listener, Progress

GPT2_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
DATA_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]  # neither code nor pickles


def reporter(message: str, listener: Listener) -> Any:
    """The client reports only to progress bars. This one draws nothing, and tells the listener."""

    class Reporter(tqdm):
        monitor_interval = 0

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            if self.unit == "B" and self.total:
                listener(Progress("download", message, self.n, self.total))

    return Reporter


def download(model: ModelName, listener: Listener) -> Path:
    size = " (550 MB)" if model == DEFAULT_MODEL else ""
    listener(Progress("notice", f"Downloading {model.name}{size} into {constants.HF_HUB_CACHE}. This happens once."))
    options = {"revision": model.revision, "tqdm_class": reporter(f"Downloading {model.name}", listener)}
    try:
        if model == DEFAULT_MODEL:
            paths = [hf_hub_download(model.name, name, **options) for name in GPT2_FILES]
            return Path(str(paths[0])).parent
        # The weights come last, so that a snapshot that has them has the rest.
        for patterns in (DATA_FILES[:-1], DATA_FILES):
            folder = snapshot_download(model.name, allow_patterns=patterns, ignore_patterns="*/*", **options)
    except Exception as error:  # the client raises its HTTP library's errors as well as its own
        reason = str(error).strip().split("\n")[0] or type(error).__name__
        raise LintError(f"cannot download the model {model.name}: {reason}") from error
    return Path(str(folder))
