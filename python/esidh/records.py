"""The results of jobs, as plain records."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Record: TypeAlias = dict[str, Any]


class Records(list[Record]):
    """A list of flat dictionaries that all have the same keys: `pandas.DataFrame(records)`.

    A figure that a row lacks is None, and the `keys` are there even if every row lacks them. `details` has
    the program's whole JSON, with the CPU and the warnings.
    """

    def __init__(
        self,
        rows: Iterable[Mapping[str, Any]] = (),
        details: dict[str, Any] | None = None,
        keys: Iterable[str] = (),
    ) -> None:
        flat = [flattened(row) for row in rows]
        blank = dict.fromkeys(key for row in [*flat, keys] for key in row)
        super().__init__(blank | row for row in flat)
        self.details = details or {}


def _joined(outer: str, inner: str) -> str:
    """A ratio takes its object's name, and a unit stays at the end."""
    if not outer or inner == "ratio":
        return outer or inner
    return f"{outer.removesuffix('_ns')}_{inner}_ns" if outer.endswith("_ns") else f"{outer}_{inner}"


def flattened(row: Mapping[str, Any], outer: str = "") -> Record:
    """Joins the keys of nested objects by underscores, and splits each interval into `low` and `high`.

    A ratio or a median has those two keys even if the rounds were too few for an interval.
    """
    for figure, interval in [("ratio", "interval"), ("median_ns", "interval_ns")]:
        if figure in row and interval not in row:
            row = {**row, interval: (None, None)}
    flat: Record = {}
    for key, value in row.items():
        if isinstance(value, Mapping):
            flat |= flattened(value, _joined(outer, key))
        elif key in ("interval", "interval_ns"):
            for end, bound in zip(("low", "high"), value, strict=True):
                flat[_joined(outer, key.replace("interval", end))] = bound
        else:
            flat[_joined(outer, key)] = value
    return flat
