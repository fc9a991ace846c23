"""What every stage of a training run is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import torch

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.core.profile import DEFAULT_ENCODER, DEFAULT_MODEL
from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.detectors.repair.verifier import Verifier
from gptad_lint.model import backends, files
from gptad_lint.model.backends.onnx.network import OnnxNetwork
from gptad_lint.model.gpt2 import Gpt2Model
from gptad_lint.model.protocol import Hardware, Item
from gptad_lint.model.tokens import load_tokenizer
from training.config import Config
from training.processes import parallel_map
from training.store import Artifacts
from training.tagger.embeddings import Embeddings, narrowed, of_gpt2


def find_device(name: str) -> torch.device:
    kind, _, number = name.lower().partition(":")
    if kind not in ("cpu", "cuda") or (number and not number.isdecimal()):
        raise LintError(f'the device "{name}" is not cpu, cuda or cuda:N')
    if kind == "cuda" and int(number or 0) >= torch.cuda.device_count():
        raise LintError(f"PyTorch finds no device {name}")
    return torch.device(name.lower())


@dataclass
class Run:
    config: Config
    data: Path
    scowl: Path
    device: torch.device
    processes: int
    earlier_model: Path | None = None  # its networks are where training starts
    kept: tuple[str, ...] = ()  # the stages whose files are taken from that model, and not made again
    results: dict[str, Artifacts] = field(default_factory=dict)  # of the stages so far

    def __getitem__(self, stage: str) -> Artifacts:
        return self.results[stage]

    @property
    def earlier_or_shipped(self) -> Path:
        return self.earlier_model or MODEL_DATA

    @cached_property
    def gpt2_folder(self) -> Path:
        return files.locate(DEFAULT_MODEL)

    @cached_property
    def encoder_folder(self) -> Path:
        return files.locate(DEFAULT_ENCODER)

    @cached_property
    def embeddings(self) -> Embeddings:
        """They are stored, since a run may go on elsewhere, and another machine may find other directions."""
        tables, width = self["tables"], self.config.pretraining.word_width
        if not tables.has(name := f"embeddings-{width}"):
            tables.save(name, narrowed(of_gpt2(self.gpt2_folder), width))
        return tables.load(name)

    @cached_property
    def tags(self) -> TagSet:
        return TagSet.for_training()

    @cached_property
    def verifier(self) -> Verifier:
        """It has threads, which a fork would lose, so only the job of a process may ask for it."""
        hardware = Hardware(str(self.device), "auto")
        return Verifier(backends.load_encoder(self.encoder_folder, hardware, threads=1), self["verifier"].model)

    def drawn(self, own: list[Item], count: int, random: Random) -> list[Item]:
        """From what one group has, its share of `count`."""
        return random.sample(own, min(len(own), self.scaled(count // len(self.groups))))

    def gpt2_in_int8(self) -> Gpt2Model:
        """On the CPU, whatever the device, since that is how most users run it. It works in the calling thread."""
        network = OnnxNetwork(self.gpt2_folder, self["tables"].model)
        return Gpt2Model(network, load_tokenizer(self.gpt2_folder), lambda job, items, size: job(list(items)))

    @property
    def tagger_config(self) -> TaggerConfig:
        return TaggerConfig(self.tags.names, self.config.token_features, self.config.shape)

    @property
    def groups(self) -> range:
        return range(self.config.data.groups)

    @property
    def device_processes(self) -> int:
        """A forked process cannot use CUDA, so work on a GPU stays in this one."""
        return self.processes if self.device.type == "cpu" else 1

    def map(self, job: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
        return parallel_map(job, items, self.processes)

    def scaled(self, count: int) -> int:
        """As much smaller as a trial is."""
        return max(1, count // self.config.data.every)
