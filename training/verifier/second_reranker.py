"""The stage that learns how the first reranker's logits should change, once the verifier gives the tags."""

from gptad_lint.core.rules import ErrorFamily
from gptad_lint.detectors.repair.deep_pass import FIRST_LOGIT
from gptad_lint.detectors.repair.ensemble import Ensemble
from gptad_lint.detectors.repair.feature_table import FeatureTable
from training.reranker import fit
from training.run import Run
from training.store import Artifacts

# The starts of the names of the features that it reads. It has too few sentences to learn all of them again.
READ = (
    "real.", "synthetic.", "kind.", "known.", "project.", "rescoring.clipped", "lead.",
    "place.terse", "place.fragment", "spelling.old_unlisted", "spelling.lag",
)  # fmt: skip


def run(family: ErrorFamily, run: Run, own: Artifacts) -> None:
    groups = run["verified"].parts("rescored", run.groups)
    of_family = [[case for case in group if case.example.family == family] for group in groups]
    table = fit.TABLES[family](run, family, run.config.second_reranker[family], of_family)
    first = Ensemble.load(run["default"].model / f"{family}-reranker.safetensors", table.features.names)

    def as_read(features: FeatureTable) -> FeatureTable:
        names = tuple(name for name in features.names if name.startswith(READ))
        return FeatureTable(names, features.columns(names)).with_columns({FIRST_LOGIT: first.logits(features)})

    table.change_features(as_read)
    fit.fitted(run, own, table).save(own.model / f"{family}-second-reranker.safetensors", run.config)
