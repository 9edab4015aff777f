"""Writes table files that are hard to fit on a page. Each figure is a number of its own, from 700001 up."""

import itertools
import json
from pathlib import Path
from typing import Any

NUMBERS = itertools.count(700001)
MARKUP = r"[x] *a* <b>&$\oops{$_|#%~^ é中"


def figure(interval: bool = False) -> dict[str, Any]:
    cell = {"value": next(NUMBERS), "decimals": 0, "source": "measured"}
    return cell | ({"interval": [1, 999999]} if interval else {})


def write(name: str, headings: list[str], rows: list[list[Any]], **keys: Any) -> None:
    cells = [{"cells": [{"text": c} if isinstance(c, str) else c for c in row]} for row in rows]
    table = {"format": 1, "kind": "table", "id": name, "title": name, "headings": headings, "rows": cells}
    Path(f"awkward-{name}.json").write_text(json.dumps(table | keys), encoding="utf-8")


pairs = [f"{k} cores, {whose}" for k in range(20) for whose in ("paper", "ours")]
write("broad", ["set", *pairs], [["p", *(figure(i % 2 == 1) for i in range(40))] for _ in range(30)])
write("long", ["row", "ms"], [[f"row {i}", figure()] for i in range(900)], notes=["A note. " * 60] * 12)
names = ["W" * 128, "中" * 12, MARKUP, "many words " * 12, "a-b_c/" * 20]
write("names", [*names, "ms"], [[*names, figure()], [*reversed(names), figure()]], title=MARKUP)
write("prose", ["claim", "why", "ms"], [["Some words. " * 9, "More. " * 70, figure(True)] for _ in range(20)])
product = "*".join(f"{k}^{k}" for k in range(2, 60)) + "-2^3^(4+1)"
write("powers", ["prime", "ms"], [[{"text": product, "expressions": [product]}, figure()]])
write("empty", ["only"], [])
print(next(NUMBERS) - 700001)
