"""Draws each NAME.json of the current folder as NAME.svg, .pdf and .png, then removes it.

The program embeds these files and runs them in a temporary folder. It computes every number; they only
decide how they look. Exit status 3 means that matplotlib is missing. Status 4 means that it or Python is too
old, and the last line printed then names which, with its version.
"""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path

if sys.version_info < (3, 10):  # noqa: UP036
    print("Python", sys.version.split()[0])
    sys.exit(4)

if not os.access(os.environ.get("MPLCONFIGDIR") or os.environ.get("HOME", ""), os.W_OK):
    os.environ["MPLCONFIGDIR"] = str(Path("matplotlib-config").resolve())
os.environ["MPLBACKEND"] = "agg"

try:
    import matplotlib
    from matplotlib.figure import Figure
except ImportError:
    sys.exit(3)

if not hasattr(Figure, "set_layout_engine"):  # It came with matplotlib 3.6.
    print("matplotlib", matplotlib.__version__)
    sys.exit(4)

sys.path.insert(0, str(Path(__file__).parent))
import canvas
import charts
import schedules

KINDS = [charts.cores, charts.phases, charts.published, charts.primes, schedules.timeline, schedules.strategy]


def draw(path: Path) -> None:
    drawing = json.loads(path.read_bytes())
    figure = next(kind for kind in KINDS if kind.__name__ == drawing["kind"])(drawing)
    figure.savefig(path.with_suffix(".png"), dpi=200)
    figure.set_layout_engine("none")  # The other formats keep this layout, which is slow to find.
    figure.savefig(path.with_suffix(".svg"), metadata={"Date": None})
    figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})
    path.unlink()


def main() -> int:
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(canvas.STYLE)
    status = 0
    for path in sorted(Path().glob("*.json")):
        try:
            draw(path)
        except (ArithmeticError, ValueError) as error:  # Extreme data must not cost the other figures.
            print(f"{path.stem}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
