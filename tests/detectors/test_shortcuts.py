import json

import pytest

from gptad_lint.core.candidates import Sentence
from gptad_lint.core.files import DATA, MODEL_DATA
from gptad_lint.detectors.repair.choice import CONFIDENT
from gptad_lint.detectors.repair.single_pass import SinglePass
from gptad_lint.model import backends
from gptad_lint.model.protocol import Request
from gptad_lint.prose.inline import mask_code


class Counting(SinglePass):
    read = 0

    def rescore(self, doubted):
        self.read += sum(each.family == "words" for each in doubted)
        return super().rescore(doubted)


@pytest.fixture
def single_pass(gpt2_folder):
    return Counting(backends.load(gpt2_folder, Request("cpu"))[0], MODEL_DATA)


def test_gpt2_reads_less_for_a_higher_threshold_and_no_confidence_above_it_changes(single_pass):
    rows = map(json.loads, (DATA / "sample.jsonl").read_text("utf-8").splitlines())
    sentences = [Sentence(mask_code(row[side]).text, "full") for row in rows for side in ("bad", "good")]

    def confident(least):
        single_pass.read = 0
        analyses = single_pass.analyse(sentences, least)
        found = [[each for each in one.candidates if each.scores[0] >= CONFIDENT] for one in analyses]
        return found, single_pass.read

    (all_found, all_read), (found, read) = confident(0), confident(CONFIDENT)
    assert any(found) and found == all_found
    assert read < all_read
