"""Measuring, planning, searching and reproducing.

Each function takes its command's options as keywords, in the way of `run`.
"""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

from esidh._values import FilePath, Number
from esidh.parameters import GivenSet
from esidh.program import execute
from esidh.records import Record, Records, flattened

GivenSets: TypeAlias = GivenSet | Iterable[GivenSet] | None

# The program leaves out a figure that it does not have. The records have these keys all the same, so that a
# script does not depend on the length of a run or on the cores of the machine.
_BENCH_RATIOS = (
    "speedup",
    "speedup_equal_cores",
    "speedup_same_cores",
    "own_speedup",
    "capacity",
    "efficiency",
    "efficiency_equal_cores",
    "efficiency_unequal_cores",
)
_BENCH_KEYS = (
    *(ratio + end for ratio in _BENCH_RATIOS for end in ("", "_low", "_high")),
    *(f"total_{figure}_ns" for figure in ("p10", "median", "low", "high")),
    "clean_rounds",
    "crossing_ns",
    "predicted_total_ns",
    "predicted_speedup",
)
_PLAN_KEYS = ("cores", "time", "unit", "speedup")
_PRIME_KEYS = ("alice_bits", "variant", "predicted_ms", "full_plans", "make")
_JUDGED_KEYS = ("low", "high", "verdict", "cause", "seconds", "seconds_to_settle", "warnings")
_CLAIM_KEYS = (
    "ratio",
    "counted",
    "planned",
    *_JUDGED_KEYS,
    "authors",
    *(f"authors_{key}" for key in _JUDGED_KEYS),
)


def _without(row: Record, *keys: str) -> Record:
    return {key: value for key, value in row.items() if key not in keys}


def _bench_row(row: Record, rows: list[Record]) -> Record:
    measured = row.get("measured", {})
    flat = _without(row, "measured", "samples_ns", "control", "cells", "builtin_ns", "limb_products")
    flat["label"] = "measured" if measured else "simulated"
    if "predicted_ns" in row:
        flat["predicted_total_ns"] = sum(row["predicted_ns"].values())
    peers = {f"vs_{rows[each['row']]['peer']}": each for each in measured.get("vs_peers", [])}
    return flat | _without(measured, "vs_peers") | peers


def bench(params: GivenSets = None, **options: Any) -> Records:
    """Measures exchanges: `bench("p751", cores=[1, 2], seconds=5)`, or `kem`, `chain` or `operations`.

    There is a record for each combination of the lists. Its `label` is "simulated" for cores that the
    machine lacks. A measured one has `total_median_ns`, and `speedup` with the ends of its 95% interval in
    `speedup_low` and `speedup_high`. Both kinds have the simulated `predicted_speedup`. With `out`, the raw
    samples are stored, also after Ctrl-C.
    """
    result = execute(("bench",), {"params": params, **options})
    return Records((_bench_row(row, result["rows"]) for row in result["rows"]), result, _BENCH_KEYS)


def _plan_row(plan: Record, result: Record) -> Record:
    shared = {key: result[key] for key in ("label", "unit", "prime", "degree", "leaves") if key in result}
    is_exchange = "total" in plan
    phases = {
        key: _without(value, "operations", "fp2")
        for key, value in plan.items()
        if is_exchange and isinstance(value, dict)
    }
    own = _without(plan, "tasks", "format", "kind", "plans", "serial_strategy", *phases)
    total: Record = plan.get("total", {})
    return shared | own | total | _without(phases, "total")


def plan(params: GivenSets = None, **options: Any) -> Records:
    """Simulates exchanges, or with `prime` or `chain` one chain: `plan("p751", cores=range(1, 17))`.

    There is a record for each plan, with its `time` in `unit`, its `speedup` and its counts of operations.
    """
    result = execute(("plan",), {"params": params, **options})
    return Records((_plan_row(each, result) for each in result.get("plans", [result])), result, _PLAN_KEYS)


def trace(params: GivenSets = None, *, out: FilePath | None = None, **options: Any) -> Records:
    """The simulated schedules of the same plans, with a record for each task.

    That has its `plan`, `phase`, `core`, `operation`, `start_us` and `duration_us`. With `out`, the trace is
    also stored for Perfetto and `esidh report`.
    """
    with tempfile.TemporaryDirectory(prefix="esidh-") as folder:
        path = Path(folder, "trace.json") if out is None else Path(out)
        result = execute(("plan",), {"params": params, **options, "trace": path})
        events = json.loads(path.read_text(encoding="utf-8"))["traceEvents"]
    plans = {each["pid"]: each["args"]["name"] for each in events if each["name"] == "process_name"}
    tasks = (
        {"plan": plans[each["pid"]], "phase": each["cat"], "core": each["tid"] - 1, "operation": each["name"]}
        | {"start_us": each["ts"], "duration_us": each["dur"], **each.get("args", {})}
        for each in events
        if each["ph"] == "X"
    )
    return Records(tasks, result)


def search_primes(*, top: int | None = None, **options: Any) -> Records:
    """Finds, proves and ranks primes: `search_primes(level=570)`, or with `ells=3, bits="400..440"`.

    The best comes first, and `Parameters.make` takes its record. `details["best_sidh"]` is the record of the
    best SIDH prime at the same degrees, or None. `top` keeps only so many, and is quicker. With `out`, a
    search that was stopped resumes. Only with `out` does mpirun or Slurm split the search, and the file's
    name then shows the shard.
    """
    result = execute(("primes", "search"), {"top": top, **options})
    return Records(result["primes"][:top], {"best_sidh": None} | _without(result, "primes"), _PRIME_KEYS)


def check_prime(number: Number) -> Record:
    """Whether a number `is_prime` and was `proved` so, and its shape. `nearest` is None for a prime."""
    result = execute(("primes", "check", number), {}, keeps_refusal=True)
    result.setdefault("nearest", None)
    return result


def _table_row(headings: list[str], cells: list[Record]) -> Record:
    row: Record = {}
    for heading, cell in zip(headings, cells, strict=True):
        row[heading] = cell.get("value", cell.get("text"))
        if "value" in cell:
            row |= dict.fromkeys(f"{heading}_{key}" for key in ("source", "low", "high"))
        row |= flattened(_without(cell, "value", "text", "decimals"), heading)
    return row


def reproduce(tables: str | Iterable[str], *, out: FilePath, **options: Any) -> dict[str, Records]:
    """Remakes the papers' tables in a folder: `reproduce(["esidh-2", "esidh-claims"], out="paper")`.

    It gives each table's rows under its id, with the headings as keys. A figure also has a key that ends in
    `_source`, and two for its interval that end in `_low` and `_high`. Under "claims" is a record for each
    claimed speed-up, with its `verdict`. With `authors={1: ["p751.so", "p765.so"]}`, the eSIDH authors'
    builds run on so many cores too. A claim that they cover has `authors`, a ratio, and `authors_verdict`.
    """
    result = execute(("reproduce", tables), {"out": out, **options})
    made = {"claims": Records(result["claims"], _without(result, "claims", "tables"), _CLAIM_KEYS)}
    for table in result["tables"]:
        rows = (_table_row(table["headings"], row["cells"]) for row in table["rows"])
        made[table["id"]] = Records(rows, _without(table, "rows"))
    return made


def parameter_sets() -> Records:
    """The built-in sets."""
    return Records(execute(("params", "list"), {})["params"])


def info() -> Record:
    """Describes the build and the machine. `cpu_quota` is None where there is no quota."""
    result = execute(("info",), {})
    result.setdefault("cpu_quota", None)
    return result
