"""The types of `config.toml`, which explains each key."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import read_text
from gptad_lint.core.rules import ErrorFamily
from gptad_lint.detectors.repair.token_features import TokenFeatureConfig
from gptad_lint.model.weights import TaggerShape

DEFAULT_FILE = Path(__file__).with_suffix(".toml")
Count = Annotated[int, msgspec.Meta(ge=1)]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Data(Section, frozen=True):
    every: Count
    groups: Count
    fewest_projects: Count


class Generation(Section, frozen=True):
    shards: Count
    batches: Count
    batch_size: Count
    tokens: Count
    top_k: Count
    temperature: float


class Splits(Section, frozen=True):
    synthetic_sentences: int
    written_copies: int
    written_held_out: Count
    generated_copies: int
    joined_share: float


class Validation(Section, frozen=True):
    sentences: Count


class Schedule(Section, frozen=True):
    rate: float
    warm_up: Count
    report_every: Count
    steps: Count = 1
    steady: float = 0
    floor: float = 0
    streams: Count = 1
    batches: Count = 1
    compile: bool = False

    def share_of_rate(self, step: int) -> float:
        """It rises, stays, and then falls in a line. Steps count from 0."""
        return min((step + 1) / self.warm_up, 1, self.floor + (1 - step / self.steps) / (1 - self.steady))

    def with_steps(self, steps: int) -> "Schedule":
        return msgspec.structs.replace(self, steps=max(1, steps))


class Pretraining(Section, frozen=True):
    word_width: Count
    rows: Count
    row_length: Count
    terse_share: float
    masked_per_row: Count
    masked_weight: float
    schedule: Schedule


class FineTuning(Section, frozen=True):
    folds: Annotated[int, msgspec.Meta(ge=2)]
    fold_passes: Count
    last_passes: Count
    real_rows: Count
    synthetic_rows: Count
    row_length: Count
    synthetic_weight: float
    schedule: Schedule


class Verifier(Section, frozen=True):
    earlier_passes: int
    rank: Count
    frozen_layers: int
    held_out_groups: Count
    shares: dict[str, float]
    correct_share: float
    error_copies: Count
    misspelled_share: float
    synthetic_sentences: int
    everyday_share: float
    rows: Count
    row_length: Count
    compile: bool
    schedule: Schedule


class Verified(Section, frozen=True):
    shares: dict[str, float]


class Teaching(Section, frozen=True):
    published_sentences: int
    synthetic_sentences: int
    taught_share: float
    rehearsed_sentences: int


class Distilling(Section, frozen=True):
    passes: Count
    rows: Count
    row_length: Count
    synthetic_weight: float
    schedule: Schedule


class Candidates(Section, frozen=True):
    shares: dict[str, float]
    fragment_shares: dict[str, float]


class EnsembleTraining(Section, frozen=True):
    members: Count
    hidden: Count
    batch_size: Count
    noise: float
    weight_decay: float
    schedule: Schedule


class Reranker(Section, frozen=True):
    weights: dict[str, float]
    fold_members: Count
    ensemble: EnsembleTraining


class Forecaster(Section, frozen=True):
    correct_sentences: int
    synthetic_sentences: int
    labelled_sentences: int
    terse_share: float
    ensemble: EnsembleTraining


class Config(Section, frozen=True):
    data: Data
    token_features: TokenFeatureConfig
    shape: TaggerShape
    generation: Generation
    splits: Splits
    validation: Validation
    pretraining: Pretraining
    verifier: Verifier
    fine_tuning: FineTuning
    candidates: dict[ErrorFamily, Candidates]
    prefilter: dict[ErrorFamily, EnsembleTraining]
    reranker: dict[ErrorFamily, Reranker]
    verified: Verified
    second_reranker: dict[ErrorFamily, Reranker]
    teaching: Teaching
    distilling: Distilling
    forecaster: Forecaster

    def __post_init__(self) -> None:
        fewest = max(self.fine_tuning.folds, self.pretraining.schedule.streams, self.fine_tuning.schedule.streams)
        if self.data.groups < fewest:
            raise ValueError(f"data.groups must be at least {fewest}, so that each fold and each stream has one")
        if self.data.groups <= self.verifier.held_out_groups:
            raise ValueError("verifier.held_out_groups must be less than data.groups, so that it has one to learn from")
        if self.shape.width % (2 * self.shape.heads):
            raise ValueError("shape.width must be a multiple of twice shape.heads, for the rotary positions")


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    found = dict(base)
    for key, value in changes.items():
        is_table = isinstance(value, dict) and isinstance(base.get(key), dict)
        found[key] = merged(base[key], value) if is_table else value
    return found


def load(file: Path = DEFAULT_FILE, every: int | None = None) -> Config:
    """What `file` lacks comes from the default config."""
    try:
        table = merged(tomllib.loads(read_text(DEFAULT_FILE)), tomllib.loads(read_text(file)))
        return msgspec.convert(table if every is None else merged(table, {"data": {"every": every}}), Config)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise LintError(f"{file}: {error}") from error
