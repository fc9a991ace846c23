"""The stage that proposes edits for the labelled sentences, trains the prefilter, and rescores what passes it."""

from collections.abc import Iterator
from random import Random

import numpy as np

from gptad_lint.core.rules import ErrorFamily
from gptad_lint.detectors.repair import candidates, prefilter, reranker, rescoring
from gptad_lint.detectors.repair.ensemble import Ensemble
from gptad_lint.detectors.repair.families import STAGES
from gptad_lint.detectors.repair.feature_table import FeatureTable
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.model import weights
from training import mechanics
from training.reranker import ensembles
from training.reranker.cases import Case, Mark, case_of, context_of, fragment_of
from training.run import Run
from training.store import Artifacts
from training.tables.build import lexicons

RESCORED_AT_ONCE = 500  # sentences whose states are held in memory


def propose(run: Run, family: ErrorFamily, group: int, lexicon: Lexicon) -> Iterator[Case | None]:
    """The tagger and the lexicon have never seen the group's errors, as they will not have seen a user's."""
    config, labelled = run.config.candidates[family], mechanics.labelled_in(run, group)
    for example, predictions in zip(labelled, run["fine-tuning"].part("predictions", group), strict=True):
        if example.family != family:
            continue
        context, random = context_of(example, lexicon, run.tags), Random(example.text)
        if random.random() < config.shares.get(example.origin, 1):
            yield case_of(example, context, predictions.restored(run.tags))
        is_cut = random.random() < config.fragment_shares.get(example.origin, 1)
        if is_cut and (fragment := fragment_of(example, context, random)):
            yield case_of(fragment, context_of(fragment, lexicon, run.tags), None)


def fit_prefilter(run: Run, family: ErrorFamily, own: Artifacts) -> Ensemble:
    cases = [case for group in own.parts("proposed", run.groups) for case in group]
    is_right = np.concatenate([case.marks for case in cases]) == Mark.RIGHT
    origins = np.repeat([case.example.origin for case in cases], [len(case.edits) for case in cases])
    table = FeatureTable.stack([case.features for case in cases])
    dataset = ensembles.Dataset(table, is_right, np.ones(len(is_right)), origins)
    return ensembles.fit("prefilter", dataset, run.config.prefilter[family], own.folder, run.device)


def sifted(case: Case, fitted: Ensemble) -> Case:
    """With only the edits that pass its family's prefilter."""
    least = STAGES[case.example.family].least_probability
    return case.only(prefilter.passing(case.edits, prefilter.probabilities(fitted, case.features), least))


def rescore(run: Run, cases: list[Case]) -> list[Case]:
    tables, model = run["tables"].model, run.gpt2_in_int8()
    scorer = model.scorer(weights.read_arrays(tables / "shortlist.safetensors")["tokens"])
    lexicon, planned, rescored = Lexicon.load(tables), [], []
    for case in cases:
        context = context_of(case.example, lexicon, run.tags)
        edited = [candidates.edited_text(context, edit) for edit in case.edits]
        planned.append((case, rescoring.plan(case.example.text, edited, model.tokenizer)))
    planned.sort(key=lambda pair: len(pair[1].queries.tree.tokens))  # trees of one size run together
    for first in range(0, len(planned), RESCORED_AT_ONCE):
        some = planned[first : first + RESCORED_AT_ONCE]
        for (case, plan), answers in zip(some, scorer([plan.queries for _, plan in some]), strict=True):
            table = reranker.with_rescoring(case.features, plan.features(answers), case.edits)
            rescored.append(case._replace(features=table))
    return rescored


def run(family: ErrorFamily, run: Run, own: Artifacts) -> None:
    by_group = lexicons(run)

    def proposed(group: int) -> list[Case]:
        return list(filter(None, propose(run, family, group, by_group.without(group))))

    def rescored(group: int) -> list[Case]:
        passed = (sifted(case, fitted) for case in own.part("proposed", group))
        return rescore(run, [case for case in passed if case.edits])

    own.make_parts("proposed", run.groups, proposed, run.processes)
    fitted = fit_prefilter(run, family, own)
    fitted.save(own.model / f"{family}-prefilter.safetensors", run.config)
    own.make_parts("rescored", run.groups, rescored, run.processes)
