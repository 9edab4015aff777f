"""Reads the figures of a stored run, as `esidh report` computes them from its samples."""

import csv
import functools
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "results"

Row = dict[str, str]


@functools.cache
def _tables(run: str) -> dict[str, list[Row]]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [os.environ.get("ESIDH", ROOT / "build/bin/esidh"), "report", RESULTS / run, "--out", folder],
            env=os.environ | {"ESIDH_PYTHON": "true"},  # This one draws nothing, which is far quicker.
            capture_output=True,
            check=True,
        )
        return {
            file.stem: list(csv.DictReader(file.read_text(encoding="utf-8").splitlines()))
            for file in Path(folder).glob("*.csv")
        }


def rows(run: str, table: str, *labels: str) -> list[Row]:
    """The rows of one of its tables that have these labels among their cells. An empty one fits any."""
    return [row for row in _tables(run).get(table, []) if set(labels) - {""} <= set(row.values())]


def summary(run: str, cores: int, *labels: str) -> Row:
    """The first of our rows with these labels on so many cores."""
    return next(row for row in rows(run, "summary", *labels) if row["cores"] == str(cores))


def over(run: str, peer: str, *labels: str) -> Row:
    """The ratios of our first row with these labels over the peer whose name has this part."""
    return next(row for row in rows(run, "peers", *labels) if peer in row["over"])


def ratio(row: Row, column: str, has_interval: bool = False) -> str:
    """It is empty where the run had too few rounds for that figure."""
    if row.get(f"{column} source", "") == "":
        return ""
    text = f"{float(row[column]):.2f}"
    if has_interval and row.get(f"{column} low"):
        text += f" ({float(row[f'{column} low']):.2f}-{float(row[f'{column} high']):.2f})"
    return text


def time(row: Row) -> str:
    return f"{float(row['total']):#.3g}".rstrip(".")
