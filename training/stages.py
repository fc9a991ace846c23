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
from gptad_lint.core.profile import DEFAULT_ENCODER, DEFAULT_MODEL
from gptad_lint.core.rules import FAMILIES
from gptad_lint.detectors.repair import families, reranker
from gptad_lint.detectors.repair.single_pass import FORECASTER
from gptad_lint.detectors.repair.verifier import ADAPTERS
from gptad_lint.model.weights import TAGGER_GRAPH
from training import generation, mechanics, splits
from training.config import Config
from training.data.rows import file_of
from training.reranker import candidates, fit, forecaster
from training.run import Run
from training.store import Artifacts, digest_of_files
from training.tables import brown, build
from training.tagger import distilling, fine_tuning, pretraining, quantizing
from training.verifier import second_reranker, teaching, tuning, verified

DATA_PARTS = ("train.clean", "train.pairs", "train.live", "train.hard", "train.comments", "dev.pairs")


class Stage(NamedTuple):
    run: Callable[[Run, Artifacts], None]
    sections: tuple[str, ...]  # of the config, apart from those that its earlier stages read
    after: tuple[str, ...] = ()  # the stages whose results it reads
    inputs: tuple[str, ...] = ()  # the keys of `describe_inputs`


OF_THE_DEFAULT = ("quantizing", *(f"{family}-{stage}" for family in FAMILIES for stage in ("candidates", "reranker")))
TAGGER_FILES = ("tagger.safetensors", TAGGER_GRAPH, "shortlist.safetensors")
# The stages that can be kept from an earlier model, each with its files.
KEEPABLE = {
    "default": (
        *TAGGER_FILES,
        *(f"{family}-{network}.safetensors" for family in FAMILIES for network in ("prefilter", "reranker")),
    ),
    "verifier": (ADAPTERS,),
    "second-rerankers": tuple(f"{family}-second-reranker.safetensors" for family in FAMILIES),
    "distilling": TAGGER_FILES,
    "forecaster": (FORECASTER,),
}


def gather(stage: str, run: Run, own: Artifacts) -> None:
    made = {file.name: file for earlier in STAGES[stage].after for file in run[earlier].model.iterdir()}
    for name in KEEPABLE[stage]:
        shutil.copyfile(made[name], own.model / name)


def keep(stage: str, run: Run, own: Artifacts) -> None:
    for name in KEEPABLE[stage]:
        shutil.copyfile(run.earlier_or_shipped / name, own.model / name)


STAGES = {
    "tables": Stage(build.run, ("data", "token_features"), inputs=("data", "scowl", "english", "gpt2")),
    "generation": Stage(generation.run, ("data", "generation"), inputs=("gpt2",)),
    "splits": Stage(splits.run, ("splits",), ("tables", "generation"), ("written", "tags")),
    "mechanics": Stage(mechanics.run, (), ("splits",), ("mechanics",)),
    "pretraining": Stage(pretraining.run, ("shape", "pretraining"), ("splits",), ("earlier tagger",)),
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
STAGES["default"] = Stage(partial(gather, "default"), (), OF_THE_DEFAULT)
STAGES["verifier"] = Stage(tuning.run, ("verifier",), ("mechanics",), ("encoder", "earlier verifier"))
STAGES["verified"] = Stage(verified.run, ("verified",), ("default", "verifier", "mechanics"))
for family in reversed(FAMILIES):
    STAGES[f"{family}-second-reranker"] = Stage(
        partial(second_reranker.run, family), (f"second_reranker.{family}",), ("verified",)
    )
STAGES["second-rerankers"] = Stage(
    partial(gather, "second-rerankers"), (), tuple(f"{family}-second-reranker" for family in FAMILIES)
)
STAGES["teaching"] = Stage(teaching.run, ("teaching",), ("default", "verifier", "mechanics"))
STAGES["distilling"] = Stage(distilling.run, ("shape", "pretraining", "distilling"), ("teaching",))
STAGES["forecaster"] = Stage(
    forecaster.run, ("forecaster",), ("default", "distilling", "mechanics"), ("words features",)
)
SHIPPED = ("tables", *KEEPABLE)  # the stages whose files make up the model. A later one's replace an earlier one's.


def needed(kept: tuple[str, ...]) -> dict[str, Stage]:
    """In their order, and without those that only a kept stage reads."""
    stages = STAGES | {name: Stage(partial(keep, name), (), (), (f"kept {name}",)) for name in kept}
    wanted = set(SHIPPED)
    for name, stage in reversed(stages.items()):
        wanted.update(stage.after if name in wanted else ())
    return {name: stage for name, stage in stages.items() if name in wanted}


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
    brown.require_corpus()
    return {
        "data": digest_of_files(data),
        "mechanics": digest_of_files(of_mechanics),
        "scowl": digest_of_files(run.scowl.iterdir()),
        "english": digest_of_files((DATA / "english").glob("*.txt")),
        "written": digest_of_files(splits.WRITTEN.glob("*.txt")),
        "earlier tagger": run.earlier_model and digest_of_files([run.earlier_model / "tagger.safetensors"]),
        "earlier verifier": run.config.verifier.earlier_passes and digest_of_files([run.earlier_or_shipped / ADAPTERS]),
        "gpt2": DEFAULT_MODEL.revision,
        "encoder": DEFAULT_ENCODER.revision,
        "tags": run.tags.names,
        **{
            f"kept {stage}": digest_of_files(run.earlier_or_shipped / name for name in KEEPABLE[stage])
            for stage in run.kept
        },
        **{
            f"{name} features": (*each.feature_names, *reranker.LATER_FEATURES)
            for name, each in families.STAGES.items()
        },
    }


def train(run: Run, work: Path, until: str | None = None, redo: str | None = None) -> None:
    """`work`/model exists only when all the stages of the latest run have finished."""
    inputs, stages, model = describe_inputs(run), needed(run.kept), work / "model"
    if skipped := {until, redo} - {None, *stages}:
        raise LintError(f"with --keep, there is no stage {skipped.pop()}")
    if model.exists():
        shutil.rmtree(model)
    for name, stage in stages.items():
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
        if name == until and len(run.results) < len(stages):
            return
    for name in SHIPPED:
        shutil.copytree(run[name].model, model, dirs_exist_ok=True)
    print(f"The model is in {model}", flush=True)
