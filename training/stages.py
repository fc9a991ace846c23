"""The stages of training, and what each depends on."""

import shutil
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import DATA
from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.core.rules import FAMILIES
from gptad_lint.detectors.repair import families, reranker
from training import generation, mechanics, splits
from training.config import Config
from training.data.rows import file_of
from training.reranker import candidates, fit
from training.run import Run
from training.store import Artifacts, digest_of_files
from training.tables import build
from training.tagger import fine_tuning, pretraining, quantizing

DATA_PARTS = ("train.clean", "train.pairs", "train.live", "train.hard", "train.comments", "dev.pairs")


class Stage(NamedTuple):
    run: Callable[[Run, Artifacts], None]
    sections: tuple[str, ...]  # of the config, apart from those that its earlier stages read
    after: tuple[str, ...] = ()  # the stages whose results it reads
    inputs: tuple[str, ...] = ()  # the keys of `describe_inputs`


STAGES = {
    "tables": Stage(build.run, ("data", "token_features"), inputs=("data", "scowl", "english", "gpt2")),
    "generation": Stage(generation.run, ("data", "generation"), inputs=("gpt2",)),
    "splits": Stage(splits.run, ("splits",), ("tables", "generation"), ("written", "tags")),
    "pretraining": Stage(pretraining.run, ("shape", "pretraining"), ("splits",), ("earlier tagger",)),
    "mechanics": Stage(mechanics.run, (), ("splits",), ("mechanics",)),
    "fine-tuning": Stage(fine_tuning.run, ("fine_tuning",), ("pretraining", "mechanics")),
    "quantizing": Stage(quantizing.run, (), ("fine-tuning",)),
}
for family in reversed(FAMILIES):  # the quicker first
    STAGES[f"{family}-candidates"] = Stage(
        partial(candidates.run, family),
        (f"candidates.{family}", f"prefilter.{family}"),
        ("fine-tuning",),
        (f"{family} features",),
    )
    STAGES[f"{family}-reranker"] = Stage(partial(fit.run, family), (f"reranker.{family}",), (f"{family}-candidates",))


def section(config: Config, name: str) -> object:
    """Such as "shape", or "reranker.words"."""
    table, _, family = name.partition(".")
    return getattr(config, table)[family] if family else getattr(config, table)


def describe_inputs(run: Run) -> dict[str, object]:
    data = [file_of(run.data, part) for part in DATA_PARTS]
    of_mechanics = [file_of(run.data, f"train.{part}") for part in mechanics.PARTS]
    if missing := [file for file in data + of_mechanics if not file.is_file()]:
        raise LintError(f"there is no {missing[0]}; build it with python -m training.data")
    if not any(run.scowl.glob("english-words.*")):
        raise LintError(f"{run.scowl} lacks SCOWL's word lists; install them, or give their folder as --scowl")
    return {
        "data": digest_of_files(data),
        "mechanics": digest_of_files(of_mechanics),
        "scowl": digest_of_files(run.scowl.iterdir()),
        "english": digest_of_files((DATA / "english").glob("*.txt")),
        "written": digest_of_files(splits.WRITTEN.glob("*.txt")),
        "earlier tagger": run.earlier_model and digest_of_files([run.earlier_model / "tagger.safetensors"]),
        "gpt2": DEFAULT_MODEL.revision,
        "tags": run.tags.names,
        **{
            f"{name} features": (*each.feature_names, *reranker.LATER_FEATURES)
            for name, each in families.STAGES.items()
        },
    }


def train(run: Run, work: Path, until: str | None = None, redo: str | None = None) -> None:
    """`work`/model exists only when all the stages of the latest run have finished."""
    inputs, model = describe_inputs(run), work / "model"
    if model.exists():
        shutil.rmtree(model)
    for name, stage in STAGES.items():
        made_from: dict[str, object] = {
            "config": {each: section(run.config, each) for each in stage.sections},
            "stages": {earlier: run[earlier].id for earlier in stage.after},
            "inputs": {key: inputs[key] for key in stage.inputs},
        }
        run.results[name] = artifacts = Artifacts(work, name, made_from, afresh=name == redo)
        if artifacts.has("done"):
            print(f"{name}: found in {artifacts.folder}", flush=True)
        else:
            started = time.monotonic()
            with torch.no_grad():
                stage.run(run, artifacts)
            artifacts.save("done", True)
            print(f"{name}: took {time.monotonic() - started:.0f} s", flush=True)
        if name == until and len(run.results) < len(STAGES):
            return
    for artifacts in run.results.values():
        shutil.copytree(artifacts.model, model, dirs_exist_ok=True)
    print(f"The model is in {model}", flush=True)
