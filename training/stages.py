"""The stages of training, in order. Every seed is fixed."""

import multiprocessing
import pickle
import random
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save

from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.detectors.repair import decider, tags
from gptad_lint.detectors.repair.reading import BUCKETS, FEATURES, SCREEN_TRAINED_WITH, Reading, encode
from gptad_lint.model import files, weights
from gptad_lint.model.backends.onnx.network import OnnxNetwork
from gptad_lint.model.gpt2 import Gpt2Model
from gptad_lint.model.networks.screen import Screen
from gptad_lint.model.tokens import load_tokenizer
from training import brown, decision, dialects, examples, slips, states, tables, trials
from training.corrupt import Corrupter
from training.counts import Counts
from training.screen import Batch, batches, fit, predict
from training.states import Stored
from training.uses import Projects

SHARDS, FOLDS, EPOCHS, BATCH_UNITS = 8, 3, 3, 768
HELD_BACK = 12_000  # unlabelled sentences that the screen never sees, for the decider
_work: list[Callable[[Any], Any]] = []  # reaches the workers by fork, with no pickling


def _call(item: Any) -> Any:
    return _work[-1](item)


class Build:
    def __init__(self, data: Path, work: Path, scowl: Path, every: int, jobs: int) -> None:
        torch.set_grad_enabled(False)
        torch.set_num_threads(1)
        self.data, self.work, self.out, self.jobs = data, work, work / "data", jobs
        self.scowl = scowl
        self.out.mkdir(parents=True, exist_ok=True)
        self.clean, self.labelled = examples.clean(data)[::every], examples.labelled(data)[::every]
        seen = {each.text for each in self.labelled}
        rest = [each for each in self.clean if each.text not in seen]
        random.Random(0).shuffle(rest)
        self.held, self.to_corrupt = rest[: HELD_BACK // every], rest[HELD_BACK // every :]
        self.counts = Counts(self.clean, self.labelled, scowl)
        self.lexicon = self.counts.lexicon()
        self.folds = {repo: at % FOLDS for at, repo in enumerate(sorted({each.repo for each in self.labelled}))}
        self.model_folder = files.locate(DEFAULT_MODEL)
        self.tokenizer = load_tokenizer(self.model_folder)

    def in_parallel(self, work: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
        _work.append(work)
        with multiprocessing.get_context("fork").Pool(self.jobs) as pool:
            return pool.map(_call, items, 1)

    def model(self) -> OnnxNetwork:
        return OnnxNetwork(self.model_folder, self.out)

    def screen(self, name: str) -> Screen:
        screen = Screen(sum(BUCKETS), len(FEATURES), len(tags.NAMES)).eval()
        screen.load_state_dict(load_file(self.work / f"{name}.safetensors"), strict=name != "spread")
        return screen

    def keep(self, name: str, tensors: dict[str, torch.Tensor]) -> None:
        (self.work / f"{name}.safetensors").write_bytes(save(tensors))

    def synthetic_batches(self, rng: random.Random) -> list[Batch]:
        stores = [Stored.open(self.work / f"synthetic-{shard}") for shard in range(SHARDS)]
        return [batch for store in stores for batch in batches(store, range(len(store.starts) - 1), BATCH_UNITS, rng)]

    def write_tables(self) -> None:
        self.lexicon.save(self.out)
        slips.gather(self.clean, self.labelled, self.scowl).save(self.out)
        dialects.build(self.scowl, self.out / "dialects.txt")
        brown.build(self.out / "brown.txt")
        tables.write_shortlist(self.tokenizer, self.clean[::3], self.out / "shortlist.safetensors")
        sample = self.to_corrupt[:100]
        tables.write_calibration(self.model_folder, self.tokenizer, sample, self.out / "calibration.safetensors")

    def store_states(self) -> None:
        model = self.model()
        if not (self.work / "spread.safetensors").exists():
            sample = [encode(Reading.of(each.text), self.tokenizer, self.lexicon) for each in self.to_corrupt[:300]]
            self.keep("spread", states.spread_of(model, sample))

        def store(name: str) -> None:
            if name.startswith("synthetic"):
                corrupter = Corrupter(self.lexicon, shard := int(name.partition("-")[2]))
                chosen = [corrupter.corrupt(each) for each in self.to_corrupt[shard::SHARDS]]
            else:
                chosen = self.labelled if name == "real" else self.held
            states.store(chosen, self.work / name, model, self.tokenizer, self.screen("spread"), self.counts)

        names = ["real", *(f"synthetic-{shard}" for shard in range(SHARDS)), "held"]
        self.in_parallel(store, [name for name in names if not (self.work / name / "starts.npy").exists()])

    def train_screen(self) -> None:
        if not (self.work / "pre.safetensors").exists():
            rng, _ = random.Random(0), torch.manual_seed(0)
            screen = self.screen("spread")
            fit(screen, [self.synthetic_batches(rng) for _ in range(EPOCHS)], 2e-3, BATCH_UNITS, rng)
            self.keep("pre", screen.state_dict())

    def tune_screens(self) -> None:
        """On real errors. One screen leaves out each fold of projects, and the one that ships leaves out none."""

        def tune(fold: int) -> None:
            rng, _ = random.Random(fold), torch.manual_seed(fold)
            screen = self.screen("pre")
            chosen = [at for at, each in enumerate(self.labelled) if self.folds[each.repo] != fold]
            real = batches(Stored.open(self.work / "real"), chosen, BATCH_UNITS, rng)
            fit(screen, [real + rng.sample(self.synthetic_batches(rng), len(real) // 3)], 5e-4, BATCH_UNITS, rng)
            self.keep(f"ft{fold}", screen.state_dict())

        self.in_parallel(
            tune, [fold for fold in range(FOLDS + 1) if not (self.work / f"ft{fold}.safetensors").exists()]
        )
        halved = {name: value.half().numpy() for name, value in self.screen(f"ft{FOLDS}").state_dict().items()}
        weights.write(self.out / "screen.safetensors", halved, SCREEN_TRAINED_WITH)

    def propose(self, repo: str) -> list[trials.Case]:
        fold, lexicon = self.folds[repo], self.counts.lexicon(without=repo)
        screen, cases = self.screen(f"ft{fold}"), []
        for name, pool in (("real", self.labelled), ("held", self.held)):
            chosen = [at for at, each in enumerate(pool) if each.repo == repo]
            for at, chances in sorted(predict(screen, Stored.open(self.work / name), chosen).items()):
                cases.append(trials.propose(pool[at], fold, chances, self.tokenizer, lexicon))
        return [case for case in cases if case.edits]

    def write_committee(self, name: str, committee: decider.Committee, trained_with: weights.TrainedWith) -> None:
        arrays = {field: array.astype(np.float32) for field, array in committee._asdict().items()}
        weights.write(self.out / f"{name}.safetensors", arrays, trained_with)

    def try_repairs(self) -> None:
        if (self.work / "cases.pickle").exists():
            return
        cases = [case for part in self.in_parallel(self.propose, self.folds) for case in part]
        gate = decision.fit_gate(cases)
        passed = (case.only(decider.through_gate(gate.logits(case.evidence))) for case in cases)
        cases = [case for case in passed if case.edits]
        model = Gpt2Model(self.model(), self.tokenizer, lambda work, items, size: work(list(items)))
        scorer = model.scorer(weights.read(self.out / "shortlist.safetensors", weights.TrainedWith())["tokens"])
        parts = self.in_parallel(
            lambda part: trials.with_gains(cases[part::SHARDS], scorer, self.tokenizer), range(SHARDS)
        )
        (self.work / "cases.pickle").write_bytes(pickle.dumps((gate, [case for part in parts for case in part])))

    def train_decider(self) -> None:
        gate, cases = pickle.loads((self.work / "cases.pickle").read_bytes())
        self.write_committee("gate", gate, decider.GATE_TRAINED_WITH)
        fitted = decision.fit_decider(decision.Table(cases, Projects(self.data)))
        self.write_committee("decider", fitted, decider.DECIDER_TRAINED_WITH)

    def run(self) -> None:
        stages = self.write_tables, self.store_states, self.train_screen, self.tune_screens, self.try_repairs
        for stage in (*stages, self.train_decider):
            started = time.monotonic()
            stage()
            print(f"{stage.__name__} took {time.monotonic() - started:.0f} s", flush=True)
