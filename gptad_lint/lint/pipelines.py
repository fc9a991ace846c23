"""The loaded models of a session, and what its cached results depend on."""

import threading
from functools import cached_property

from gptad_lint.core.errors import LintError
from gptad_lint.core.profile import DEFAULT_MODEL, Profile
from gptad_lint.core.progress import Listener, Progress
from gptad_lint.detectors import DETECTORS
from gptad_lint.detectors.protocol import Pipeline
from gptad_lint.lint import versions
from gptad_lint.model import backends, files
from gptad_lint.model.protocol import Hardware, Request

LONG_JOB = 750  # sentences
TRIAL = "This sentense need the the whole model."


class Pipelines:
    def __init__(self, request: Request, listener: Listener) -> None:
        self.request, self.listener = request, listener
        self.loading = threading.Lock()
        self.loaded: dict[object, tuple[Pipeline, Hardware]] = {}
        self.has_advised = False

    @cached_property
    def detector_version(self) -> bytes:
        return versions.of_detecting()

    @cached_property
    def parsing_version(self) -> bytes:
        return versions.of_parsing()

    def request_for(self, sentences: int) -> Request:
        """Its device stays `auto` only where a GPU is to be tried."""
        request = self.request
        if request.device != "auto" or request.precision == "fp16":  # only a GPU has that
            return request
        return (
            request
            if request.precision != "int8" and backends.is_gpu_worth_it(sentences)
            else request._replace(device="cpu")
        )

    @cached_property
    def numeric_path(self) -> tuple[str, str]:
        """Where `auto` picks by the size of each job, the GPU and the CPU share their cached results."""
        device, precision, _ = self.request
        if device == "auto" and precision != "fp16" and (precision == "int8" or not backends.may_use_gpu()):
            device = "cpu"
        return device.partition(":")[0], precision

    def load(self, profile: Profile, request: Request) -> tuple[Pipeline, Hardware]:
        family = DETECTORS[profile.detector].FAMILY
        if family.needs.pinned_gpt2 and not files.is_pinned_gpt2(profile.model):
            others = ", ".join(name for name, each in DETECTORS.items() if not each.FAMILY.needs.pinned_gpt2)
            raise LintError(
                f"the {profile.detector} detector was trained on {DEFAULT_MODEL.name} at its pinned revision, and "
                f"cannot use {profile.model.name}. These work with any model, through --detector: {others}"
            )
        if profile.encoder:
            if not family.load_deep:
                raise LintError(f'the {profile.detector} detector takes no second opinion, so remove "encoder"')
            backends.check_for_encoder()
        encoder = profile.encoder and files.verified_encoder(profile.encoder, self.listener)
        folder = files.verified(profile.model, self.listener)

        def on_device(device: str) -> tuple[Pipeline, Hardware]:
            model, hardware = backends.load(folder, request._replace(device=device))
            if encoder and family.load_deep:
                return family.load_deep(model, backends.load_encoder(encoder, hardware, request.threads)), hardware
            return family.load(model), hardware

        if request.device != "auto":
            return on_device(request.device)
        try:
            pipeline, hardware = on_device("auto")
            pipeline.measure([TRIAL])
        except Exception as error:  # a GPU can say that it is available, and then fail in any way
            reason = str(error.__cause__ or error).strip().partition("\n")[0]
            pipeline, hardware = on_device("cpu")
            self.listener(Progress("notice", f"Using the CPU, since the GPU failed: {reason}"))
        return pipeline, hardware

    def advise(self, sentences: int) -> None:
        is_long = sentences >= LONG_JOB and self.request.device == "auto"
        if is_long and not self.has_advised and (advice := backends.gpu_advice()):
            self.has_advised = True
            self.listener(Progress("notice", advice))

    def get(self, profile: Profile, sentences: int) -> tuple[Pipeline, Hardware]:
        """For a job of this size. The detectors of one family share a pipeline, whatever their thresholds."""
        with self.loading:
            self.advise(sentences)
            request = self.request_for(sentences)
            models = files.identity(profile.model, self.listener), profile.encoder
            key = DETECTORS[profile.detector].FAMILY, models, request
            if key not in self.loaded:
                self.loaded[key] = self.load(profile, request)
            return self.loaded[key]
