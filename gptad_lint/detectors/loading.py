"""Build the detector that a profile names. Importing this imports torch."""

from functools import cache

from gptad_lint.detectors import PAPER
from gptad_lint.detectors.measured import Detector
from gptad_lint.errors import LintError
from gptad_lint.model import devices, files, predictions
from gptad_lint.model.machine import Hardware, Request
from gptad_lint.profiles import Profile


def hardware_for(profile: Profile, request: Request) -> Hardware:
    devices.prepare(request)
    return devices.choose(request, calibrated=profile.detector == "repair")


@cache  # profiles that differ in thresholds alone share one model
def load(repair: bool, model: files.ModelName, hardware: Hardware) -> Detector:
    """The repair detector, or the one that serves the paper's six."""
    if repair and not files.is_pinned_gpt2(model):
        raise LintError(
            f"the repair detector was trained on {files.DEFAULT_MODEL.name} at its pinned revision, and cannot use "
            f"{model.name}. These work with any model, through --detector: {', '.join(PAPER)}"
        )
    folder = files.locate(model)
    try:
        if repair:
            from gptad_lint.detectors.repair.detector import RepairDetector

            return RepairDetector(folder, hardware)
        from gptad_lint.detectors.paper.detector import PaperDetector

        return PaperDetector(predictions.load(folder, hardware))
    except LintError:
        raise
    except Exception as error:  # tokenizers and safetensors raise nothing narrower for a damaged file
        raise LintError(f"cannot load the model in {folder}: {str(error).strip().splitlines()[0]}") from error
