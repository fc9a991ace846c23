"""Each detector's name, with the module that applies its thresholds."""

from gptad_lint.detectors.measured import Method
from gptad_lint.detectors.paper import baseline, cosine, frequency, frequency_youden, position, position_youden
from gptad_lint.detectors.repair import method as repair

METHODS: dict[str, Method] = {
    "repair": repair,
    "baseline": baseline,
    "frequency": frequency,
    "frequency-youden": frequency_youden,
    "cosine": cosine,
    "position": position,
    "position-youden": position_youden,
}
