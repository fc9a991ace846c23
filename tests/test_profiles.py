import pytest

from gptad_lint import profiles
from gptad_lint.detectors import PARAMETERS
from gptad_lint.errors import LintError
from gptad_lint.model.files import DEFAULT_MODEL


@pytest.mark.parametrize("name", profiles.shipped_names())
def test_shipped_profiles_are_whole_and_survive_being_written(name, tmp_path):
    profile = profiles.read(profiles.named(name))
    assert profile.model == DEFAULT_MODEL
    assert profile.thresholds("sentence").keys() == PARAMETERS[profile.detector].keys()
    (tmp_path / "copy.toml").write_text(profiles.dumps(profile, "A copy."))
    copy = profiles.read(tmp_path / "copy.toml")
    assert [copy.thresholds(level) for level in profiles.LEVELS] == [
        profile.thresholds(level) for level in profiles.LEVELS
    ]
    assert (copy.grids, copy.objectives, copy.fix_threshold) == (
        profile.grids,
        profile.objectives,
        profile.fix_threshold,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_extending_changes_only_what_is_named(folder, encoding):
    folder.write("sub/base.toml", 'extends = "Cosine"\r\n# café\r\n[sentence]\r\nk = 3\r\n'.encode(encoding))
    own = profiles.read(folder.write("own.toml", 'extends = "sub/base.toml"\n[sentence]\nloss = -0.5'))
    assert own.thresholds("sentence") == profiles.for_detector("cosine").thresholds("sentence") | {"k": 3, "loss": -0.5}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            'extends = "default"\n[sentence]\ntreshold = 0.5',
            'sentence.treshold: unknown key; did you mean "threshold"?',
        ),
        ('extends = "default"\n[sentence]\nthreshold = 5', "sentence.threshold: must be a number from 0 to 1"),
        ('extends = "default"\n[sentence]\nthreshold = nan', "sentence.threshold: must be a number from 0 to 1"),
        ('extends = "default"\n[token]\nthreshold = true', "token.threshold: must be a number from 0 to 1"),
        ('extends = "cosine"\n[tuning.token]\nk = [2.5]', "tuning.token.k: must be a whole number from 1 to 10"),
        ('detector = "basline"', 'detector: "basline" is not known; did you mean "baseline"?'),
        ('extends = "own.toml"', "extends: the profiles extend each other in a circle"),
        ('extends = "gone.toml"', 'extends: there is no profile or file "gone.toml"'),
        ("format = 2\nfuture = 1", "format: this release reads format 1 only"),
        ("", "detector: is missing"),
        ("detector = ", "not valid TOML"),
    ],
)
def test_faults_name_the_file_and_the_key(folder, content, message):
    with pytest.raises(LintError) as caught:
        profiles.read(folder.write("own.toml", content))
    assert f"own.toml: {message}" in str(caught.value)
