"""The table of detectors. Importing it imports no numeric library."""

from gptad_lint.detectors import repair
from gptad_lint.detectors.paper import baseline, cosine, frequency, frequency_youden, position, position_youden
from gptad_lint.detectors.protocol import Detector

DETECTORS: dict[str, Detector] = {
    "repair": repair,
    "baseline": baseline,
    "frequency": frequency,
    "frequency-youden": frequency_youden,
    "cosine": cosine,
    "position": position,
    "position-youden": position_youden,
}
