"""Find a model's files on disk, and fetch them the first time."""

import json
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.profile import DEFAULT_ENCODER, DEFAULT_MODEL, ModelName
from gptad_lint.core.progress import Listener, ignore
from gptad_lint.model import integrity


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


def locate(model: ModelName, listener: Listener = ignore) -> Path:
    if not (folder := Path(model.name) if model.is_local else on_disk(model)):
        from gptad_lint.model.download import download

        folder = download(model, listener)
    if not folder.is_dir():
        raise LintError(f"there is no model folder {model.name}")
    if not is_complete(folder):
        raise LintError(
            f"the model {model.name} lacks config.json, a tokenizer or safetensors weights (pickles are never loaded)"
        )
    return folder


def identity(model: ModelName, listener: Listener) -> str:
    """Changes whenever the weights may have."""
    if model == DEFAULT_MODEL:
        return str(model)
    folder = locate(model, listener)
    files = sorted(file for file in folder.iterdir() if file.is_file())
    return repr([str(folder), *((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files)])


def is_pinned_gpt2(model: ModelName) -> bool:
    """A local copy counts, for machines with no network."""
    if not model.is_local:
        return model == DEFAULT_MODEL
    return integrity.is_sound(locate(model) / integrity.WEIGHTS)


def verified(model: ModelName, listener: Listener) -> Path:
    """The model's folder. A pinned model's files must be the pinned ones, since damaged weights still give answers."""
    folder = locate(model, listener)
    if pinned := integrity.PINNED.get(model):
        for name in pinned.files:
            if not integrity.is_sound(folder / name, model):
                file = (folder / name).resolve()  # the client would link it again, if it is kept outside the folder
                raise LintError(
                    f"{pinned.title}'s {name} is damaged; delete {file}, and the next run downloads it again"
                )
    return folder


def verified_encoder(encoder: ModelName, listener: Listener) -> Path:
    """Our adapters fit no other than the pinned one, or a local copy of that."""
    if encoder == DEFAULT_ENCODER:
        return verified(encoder, listener)
    names = integrity.PINNED[DEFAULT_ENCODER].files
    if not encoder.is_local or not all(integrity.is_sound(locate(encoder) / name, DEFAULT_ENCODER) for name in names):
        wanted = f"{DEFAULT_ENCODER.name} at revision {DEFAULT_ENCODER.revision}"
        raise LintError(f"the encoder must be {wanted}, or a folder with a copy of that, and {encoder.name} is not")
    return Path(encoder.name)
