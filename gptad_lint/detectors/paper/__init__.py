"""The six detectors of "Detecting Anomalies on Texts using GPT-2". Equation numbers are the paper's."""

from gptad_lint.detectors.protocol import Family, Reader
from gptad_lint.model.protocol import Model, Needs


def load(model: Model) -> Reader:
    from gptad_lint.detectors.paper.reader import PaperReader

    return PaperReader(model)


FAMILY = Family(Needs(pinned_gpt2=False), load, lambda verdict, scores, profile: range(len(scores)))
RULES: tuple[str, ...] = ("unlikely-word",)
