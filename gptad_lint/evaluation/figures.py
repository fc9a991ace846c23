"""The figures of `--eval` and `--tune`, as tables."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from gptad_lint.detectors import DETECTORS
from gptad_lint.report.terminal import make_console, printable, printable_path

Record = dict[str, Any]
COLUMNS = {
    "precision": "Prec.", "recall": "Recall", "f1": "F1", "f05": "F0.5", "auroc": "AUROC",
    "balanced_accuracy": "Bal.\nacc.", "false_alarm_rate": "False\nalarms",
    "recall_at_low_false_alarms": "Recall\nat 0.5%",
}  # fmt: skip
MOST_KINDS = 15
SHORT_COMMIT = 10  # digits of its id


def new_table(first: str, *numeric: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    for heading in numeric:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def cell(record: Record, name: str) -> Text:
    if record[name] is None:
        return Text("n/a", "dim")
    text, interval = Text(f"{100 * record[name]:.1f}"), record["intervals"][name]
    return text.append(f"\n±{50 * (interval[1] - interval[0]):.1f}", "dim") if interval else text


def figures(records: list[Record]) -> Table:
    table = new_table("Detector", *COLUMNS.values())
    for record in records:
        name = Text(
            record["detector"] + (" *" if record["tuned_on_these"] else ""),
            "bold" if record["detector"] in DETECTORS else "italic",
        )
        name.append("\n" + " ".join(f"{value:.3g}" for value in record["thresholds"].values()), "dim not bold")
        table.add_row(name, *(cell(record, column) for column in COLUMNS))
    return table


def kinds(records: list[Record]) -> Table:
    table = new_table("Recall by kind", "Count", *(record["detector"].replace("-", "-\n") for record in records))
    commonest = sorted(records[0]["recall_by_kind"].items(), key=lambda entry: -entry[1]["count"])
    for kind, entry in commonest[:MOST_KINDS]:
        recalls = (f"{100 * record['recall_by_kind'][kind]['recall']:.1f}" for record in records)
        table.add_row(Text(printable_path(kind)), f"{entry['count']:,}", *recalls)
    if len(commonest) > MOST_KINDS:
        table.caption = f"--format json has all {len(commonest)}"
    return table


def mistakes(record: Record) -> Iterator[Text]:
    for name, cases in record.get("mistakes", {}).items():
        if cases:
            yield Text(f"\nWorst {name.replace('_', ' ')} of {record['detector']}", "bold")
        for case in cases:
            word = f'"{printable(case["word"])}" in: ' if "word" in case else ""
            yield Text.assemble("- ", (word, "red"), printable(case["sentence"]))
            if "mended" in case:
                yield Text.assemble("  ", (printable(case["mended"]), "green"))
            if "commit" in case:
                yield Text(f"  {printable_path(case['path'])}, in {case['commit'][:SHORT_COMMIT]}", "dim")


def headline(record: Record) -> str:
    """For `--history`."""
    caught = round((record["recall"] or 0) * record["errors"])
    alarms = (record["false_alarm_rate"] or 0) * (record["count"] - record["errors"])
    return (
        f"{record['detector']} would have caught {caught:,} of {record['errors']:,} fixed errors, "
        f"and flags {round(alarms):,} of the mended sentences."
    )


def write(records: list[Record], corpora: list[Record], is_history: bool = False) -> None:
    console = make_console()
    console.width = max(console.width, 80 if console.is_terminal else 120)
    for (corpus, level), group in groupby(records, lambda record: (record["corpus"], record["level"])):
        rows = list(group)
        console.print(
            f"{printable_path(corpus)}: {rows[0]['count']:,} {level}s, {rows[0]['errors']:,} wrong", style="bold"
        )
        console.print(figures(rows), soft_wrap=False)
        detectors = [row for row in rows if row["detector"] in DETECTORS]
        if detectors[0]["recall_by_kind"]:
            console.print("", kinds(detectors), soft_wrap=False)
        for row in detectors:
            for line in mistakes(row):
                console.print(line)
        if is_history:
            console.print("", *map(headline, detectors), sep="\n", style="bold")
        console.print()
    console.print(
        "Percentages, with half the width of a 95% bootstrap interval. Thresholds stand under the names.", style="dim"
    )
    if any(record["tuned_on_these"] for record in records):
        console.print("* Tuned on these same sentences, so expect worse on others.", style="yellow")
    for each in corpora:
        for note in each["notes"]:
            console.print(f"{printable_path(each['corpus'])}: {note}")
