"""Profiles: a model, a detector and its thresholds."""

import json
import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from gptad_lint.detectors import PARAMETERS, Thresholds
from gptad_lint.errors import LintError
from gptad_lint.model.files import DEFAULT_MODEL, ModelName
from gptad_lint.tables import Table, hint

FORMAT = 1
LEVELS = ("sentence", "token")
OBJECTIVES = ("balanced_accuracy", "f1", "f05")
PACKAGE = Path(__file__).parent
SHIPPED = PACKAGE / "rules" if (PACKAGE / "rules").is_dir() else PACKAGE.parent / "rules"  # in a wheel, or a checkout


@dataclass(frozen=True)
class Profile:
    detector: str
    model: ModelName = DEFAULT_MODEL
    levels: dict[str, Thresholds] = field(default_factory=dict)
    fix_threshold: float = 1.0
    grids: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    objectives: dict[str, str] = field(default_factory=dict)
    tuned_on: tuple[str, ...] = ()  # fingerprints of corpora

    def thresholds(self, level: str) -> Thresholds:
        """Tokens are held to the sentence's thresholds, where they have none of their own."""
        return self.levels["sentence"] | self.levels.get(level, {})


def shipped_names() -> list[str]:
    return sorted(file.stem for file in SHIPPED.glob("*.toml"))


def find(name: str, folder: Path) -> Path | None:
    if name.lower() in shipped_names():
        return SHIPPED / f"{name.lower()}.toml"
    return path if (path := folder / os.path.expanduser(name)).is_file() else None


def not_found(name: str) -> str:
    return f'there is no profile or file "{name}"; {hint(name, shipped_names())}'


def for_detector(detector: str) -> Profile:
    return read(SHIPPED / f"{'default' if detector == 'repair' else detector}.toml")


def starting_point(table: Table, seen: tuple[Path, ...]) -> Profile:
    """What the file leaves unsaid comes from the profile it extends, or else from its detector's."""
    detector, parent = table.string("detector", PARAMETERS), table.string("extends")
    if parent:
        file = find(parent, table.file.parent) or table.fail("extends", not_found(parent))
        if file.resolve() in seen:
            table.fail("extends", "the profiles extend each other in a circle")
        base = read(file, seen)
        return base if detector in (None, base.detector) else replace(for_detector(detector or ""), model=base.model)
    if not detector:
        table.fail("detector", 'is missing; name one, or a profile in "extends"')
    return Profile(detector) if table.file.parent == SHIPPED else for_detector(detector)


def read(file: Path, seen: tuple[Path, ...] = ()) -> Profile:
    table = Table.read(file)
    if table.values.get("format", FORMAT) != FORMAT:
        table.fail("format", f"this release reads format {FORMAT} only; upgrade gptad-lint")
    table.allow("format", "extends", "detector", "model", "revision", "tuned-on", "fix", "tuning", *LEVELS)
    base = starting_point(table, (*seen, file.resolve()))
    bounds = PARAMETERS[base.detector]
    levels, grids, objectives = dict(base.levels), dict(base.grids), dict(base.objectives)
    tuning, fix = table.table("tuning"), table.table("fix")
    tuning.allow(*LEVELS)
    fix.allow("threshold")
    for level in LEVELS:
        given, search = table.table(level), tuning.table(level)
        given.allow(*bounds)
        search.allow("objective", *bounds)
        levels[level] = levels.get(level, {}) | {key: given.number(key, bounds[key]) for key in given.values}
        grids[level] = grids.get(level, {}) | {
            key: search.numbers(key, bounds[key]) for key in bounds if key in search.values
        }
        objectives[level] = search.string("objective", OBJECTIVES) or objectives.get(level, "f05")
    model = ModelName.parse(name, file.parent) if (name := table.string("model")) else base.model
    return Profile(
        base.detector,
        model._replace(revision=table.string("revision") or model.revision),
        levels,
        fix.number("threshold", (0.0, 1.0)) if fix.values else base.fix_threshold,
        grids,
        objectives,
        (*base.tuned_on, *table.strings("tuned-on")),
    )


def choose(file: Path | None, detector: str | None, model: str | None) -> Profile:
    """The profile in `file`, or the default, with what the command line says on top."""
    profile = read(file or SHIPPED / "default.toml")
    if detector and detector != profile.detector:
        profile = replace(for_detector(detector), model=profile.model)
    return replace(profile, model=ModelName.parse(model, Path.cwd())) if model else profile


def named(name: str | None) -> Path | None:
    """The file that `--profile` means."""
    if name and not (file := find(name, Path.cwd())):
        raise LintError(f"--profile: {not_found(name)}")
    return file if name else None


def dumps(profile: Profile, comment: str) -> str:
    def value(item: object) -> str:
        return json.dumps(item, ensure_ascii=False)

    lines = [
        *(f"# {line}" for line in comment.splitlines()),
        f"format = {FORMAT}",
        f"detector = {value(profile.detector)}",
    ]
    lines.append(f"model = {value(profile.model.name)}")
    if profile.model.revision:
        lines.append(f"revision = {value(profile.model.revision)}")
    lines.append(f"tuned-on = {value(profile.tuned_on)}  # lets --eval warn of figures on these same corpora")
    for level in LEVELS:
        lines += ["", f"[{level}]", *(f"{key} = {number!r}" for key, number in profile.thresholds(level).items())]
    if profile.detector == "repair":
        lines += ["", "[fix]", f"threshold = {profile.fix_threshold!r}"]
    for level in LEVELS:
        lines += ["", f"[tuning.{level}]", f"objective = {value(profile.objectives[level])}"]
        lines += [f"{key} = {value(numbers)}" for key, numbers in profile.grids[level].items()]
    return "\n".join(lines) + "\n"
