import pytest

from gptad_lint.core.errors import LintError
from gptad_lint.core.profile import DEFAULT_MODEL, LEVELS
from gptad_lint.core.rules import RULES
from gptad_lint.detectors import DETECTORS
from gptad_lint.project.profiles import SHIPPED, Profiles, shipped_names

profiles = Profiles(DETECTORS)


@pytest.mark.parametrize("name", DETECTORS)
def test_each_detector_has_a_shipped_profile_and_known_rules(name):
    assert profiles.for_detector(name).detector == name
    assert set(DETECTORS[name].RULES) <= RULES.keys()


@pytest.mark.parametrize("name", shipped_names())
def test_shipped_profiles_are_whole_and_survive_being_written(name, tmp_path):
    profile = profiles.read(SHIPPED / f"{name}.toml")
    assert profile.model == DEFAULT_MODEL
    assert profile.thresholds("sentence").keys() == DETECTORS[profile.detector].PARAMETERS.keys()
    (tmp_path / "copy.toml").write_text(profiles.dumps(profile, "A copy."))
    copy = profiles.read(tmp_path / "copy.toml")
    assert [copy.thresholds(level) for level in LEVELS] == [profile.thresholds(level) for level in LEVELS]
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
        ('extends = "default"\n[token]\nthreshold = true', "token.threshold: must be a number"),
        ('extends = "cosine"\n[sentence]\nk = 11', "sentence.k: must be a whole number from 1 to 10"),
        ('extends = "default"\n[fix]\ntreshold = 1', 'fix.treshold: unknown key; did you mean "threshold"?'),
        ('extends = "default"\ntuning = 1', "tuning: must be a table"),
        ('extends = ""', "extends: must not be empty"),
        ('extends = "cosine"\n[tuning.token]\nk = [2.5]', "tuning.token.k: must be a whole number"),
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
