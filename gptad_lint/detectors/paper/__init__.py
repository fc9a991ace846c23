"""The six detectors of "Detecting Anomalies on Texts using GPT-2". Equation numbers are the paper's."""

from gptad_lint.detectors.protocol import Family, Pipeline
from gptad_lint.model.protocol import Model, Needs


def load(model: Model) -> Pipeline:
    from gptad_lint.detectors.paper.pipeline import PaperPipeline

    return PaperPipeline(model)


FAMILY = Family(Needs(pinned_gpt2=False), load, lambda detection, scores, profile: range(len(scores)))
RULES: tuple[str, ...] = ("unlikely-word",)
