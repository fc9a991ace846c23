"""A profile: a model, a detector and its thresholds."""

import math
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

Thresholds = dict[str, float]
LEVELS = ("sentence", "token")
OBJECTIVES = ("balanced_accuracy", "f1", "f05")


class Bounds(NamedTuple):
    """Integers ask for an integer."""

    low: float = -math.inf
    high: float = math.inf


PROBABILITY = Bounds(0.0, 1.0)


class Tunable(Protocol):
    """What a profile needs to know of a detector."""

    PROFILE: str  # the shipped profile that has its usual thresholds
    PARAMETERS: dict[str, Bounds]
    RULES: tuple[str, ...]


class ModelName(NamedTuple):
    name: str  # a Hugging Face id, or the absolute path of a folder
    revision: str | None = None

    @classmethod
    def parse(cls, name: str, folder: Path) -> "ModelName":
        if name in ("gpt2", DEFAULT_MODEL.name):  # a folder in a repository cannot stand in for the default
            return DEFAULT_MODEL
        if name == DEFAULT_ENCODER.name:
            return DEFAULT_ENCODER
        path = folder / os.path.expanduser(name)
        is_id = re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", name) and not path.is_dir()
        return cls(name if is_id else os.path.abspath(path))

    @property
    def is_local(self) -> bool:
        return os.path.isabs(self.name)


DEFAULT_MODEL = ModelName("openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e")
DEFAULT_ENCODER = ModelName("answerdotai/ModernBERT-base", "8949b909ec900327062f0ebf497f51aef5e6f0c8")


class Profile(NamedTuple):
    detector: str
    model: ModelName = DEFAULT_MODEL
    levels: Mapping[str, Thresholds] = {}
    fix_threshold: float = 1.0
    grids: Mapping[str, dict[str, list[float]]] = {}
    objectives: Mapping[str, str] = {}
    tuned_on: tuple[str, ...] = ()  # fingerprints of corpora
    encoder: ModelName | None = None  # for a second opinion

    def thresholds(self, level: str) -> Thresholds:
        """Tokens are held to the sentence's thresholds, where they have none of their own."""
        return self.levels["sentence"] | self.levels.get(level, {})
