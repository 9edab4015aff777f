"""Draws each NAME.json of the current folder as NAME.svg, .pdf and .png, then removes it.

The program embeds this file and runs it in a temporary folder. It computes every number; this file only
decides how they look. Exit status 3 means that matplotlib is missing. Status 4 means that it or Python is too
old, and the last line printed then names which, with its version.
"""

from __future__ import annotations

import json
import math
import os
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

if sys.version_info < (3, 10):  # noqa: UP036
    print("Python", sys.version.split()[0])
    sys.exit(4)

if not os.access(os.environ.get("MPLCONFIGDIR") or os.environ.get("HOME", ""), os.W_OK):
    os.environ["MPLCONFIGDIR"] = str(Path("matplotlib-config").resolve())
os.environ["MPLBACKEND"] = "agg"

try:
    import matplotlib
    from matplotlib.collections import LineCollection
    from matplotlib.colors import to_rgb
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
    from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
except ImportError:
    sys.exit(3)

if not hasattr(Figure, "set_layout_engine"):  # It came with matplotlib 3.6.
    print("matplotlib", matplotlib.__version__)
    sys.exit(4)

Json = dict[str, Any]
Axes = Any
Legend = list[tuple[Any, str]]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
DARK, GREY = "#222222", "#8a8a8a"
COLOURS = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY, DARK]
PHASE_COLOURS = [BLUE, RED, SKY, ORANGE]
PHASES = {"alice_keygen": "gen A", "bob_keygen": "gen B", "alice_derive": "agree A", "bob_derive": "agree B"}
# All text is 8 pt. These are its line and its average character, in inches.
LINE, CHARACTER = 0.15, 0.064
# The starts of operations' names, their label and their colour. The last takes the rest.
ACTIVITIES = [
    (("ladder", "comb"), "secret point", GREEN),
    (("multiply",), "multiplication", RED),
    (("evaluate", "polynomials", "resultant", "merge"), "evaluation", SKY),
    (("construct", "codomain", "baby", "giant", "rest", "curve"), "isogeny", DARK),
    (("",), "other", PURPLE),
]
STYLE = {
    "font.size": 8,
    "axes.titlesize": 8,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "esidh",
    "pdf.fonttype": 42,
}


def plain(text: str, longest: int = 64) -> str:
    """Text from a user's file: cut short, and never read as mathematics."""
    return (text if len(text) <= longest else text[: longest - 1] + "…").replace("$", r"\$")


def folded(text: str, inches: float) -> str:
    return plain(textwrap.fill(text[:300], max(int(inches / CHARACTER), 8), break_on_hyphens=False), 400)


def legend_shape(legend: Legend, inches: float) -> tuple[int, float]:
    """The most columns that fit the width, and the height that the legend then has."""
    entry = 0.5 + CHARACTER * max(min(len(label), 40) for _, label in legend)
    rows = math.ceil(len(legend) / max(int(inches / entry), 1))
    return math.ceil(len(legend) / rows), LINE * rows + 0.08


def add_legend(owner: Any, legend: Legend, inches: float, **place: Any) -> None:
    columns, _ = legend_shape(legend, inches)
    handles = [handle for handle, _ in legend]
    key = owner.legend(handles, [""] * len(legend), ncol=columns, borderaxespad=0, **place)
    # Set afterwards, since a legend drops labels that start with an underscore.
    for text, (_, label) in zip(key.get_texts(), legend, strict=True):
        text.set_text(plain(label, min(40, int((inches - 0.5) / CHARACTER))))


def make_figure(drawing: Json, height: float, legend: Legend) -> Any:
    """A figure of the drawing's width for panels of this height, with the title and the legend above them."""
    width = drawing["inches"]
    title = folded(drawing["title"], width / 1.2)
    title_height = 0.05 + LINE * len(title.splitlines())
    head = title_height + legend_shape(legend, width)[1]
    whole = height + head
    figure = Figure(figsize=(width, whole))
    figure.set_layout_engine("constrained", w_pad=0.04, h_pad=0.04, rect=(0, 0, 1, height / whole))
    figure.text(0.5, 1 - 0.04 / whole, title, ha="center", va="top", fontweight="bold")
    add_legend(figure, legend, width, loc="upper center", bbox_to_anchor=(0.5, 1 - title_height / whole))
    return figure


def set_ticks(axis: Any, ticks: list[float]) -> None:
    axis.set_ticks(ticks)
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())


def curve_style(index: int) -> Json:
    return {"color": COLOURS[index % len(COLOURS)], "marker": "os^Dv"[index % 5], "markersize": 4}


def draw_curve(axes: Axes, curve: Json, style: Json) -> None:
    measured, simulated = curve["measured"], curve["simulated"]
    if simulated:
        # A simulation has equal cores, so it goes on from those.
        x, y, _, _ = zip(*(curve["equal"] or measured)[-1:], *simulated, strict=True)
        axes.plot(x, y, "--", linewidth=0.9, markerfacecolor="white", **(style | {"markersize": 3}))
    for points, look in (measured, {}), (curve["equal"], {"marker": "x", "linestyle": ""}):
        if points:
            x, y, low, high = zip(*points, strict=True)
            axes.plot(x, y, linewidth=1.4, zorder=3, **(style | look))
            axes.vlines(x, low, high, color=style["color"], linewidth=0.8, zorder=3)


def cores_panel(axes: Axes, panel: Json, ideal: bool, inches: float) -> None:
    points = [
        p for curve in panel["curves"] for kind in ("measured", "simulated", "equal") for p in curve[kind]
    ]
    for index, curve in enumerate(panel["curves"]):
        draw_curve(axes, curve, curve_style(index))
    counts = {point[0] for point in points}
    values = [value for point in points for value in point[1:]]
    most = max([2, *counts])
    if most > 8:
        axes.set_xscale("log")
    if len(counts) > 8:
        counts = {k for k in counts if k <= 4 or k & (k - 1) == 0}
    set_ticks(axes.xaxis, sorted(map(float, counts)))
    if ideal:
        diagonal = [1 + (most - 1) * step / 100 for step in range(101)]
        axes.plot(diagonal, diagonal, ":", color=GREY)
        axes.set_ylim(0.93 * min([1.0, *values]), 1.05 * max([2.0, *values]))
    else:
        axes.set_ylim(bottom=0)
    axes.set_xlabel("cores")
    axes.set_ylabel(folded(panel["axis"], 1.35))
    axes.grid()
    add_legend(axes, series_legend(panel), inches - 0.7, loc="lower left", bbox_to_anchor=(0, 1.01))


def series_legend(panel: Json) -> Legend:
    return [(Line2D([], [], **curve_style(i)), curve["name"]) for i, curve in enumerate(panel["curves"])]


def cores(drawing: Json) -> Any:
    panels = drawing["panels"]
    kinds: dict[str, tuple[Json, str]] = {
        "measured": ({"linewidth": 1.4}, "measured"),
        "equal": ({"marker": "x", "markersize": 4, "linestyle": ""}, "equal cores"),
        "simulated": ({"linewidth": 0.9, "linestyle": "--"}, "simulated"),
    }
    legend = [
        (Line2D([], [], color=GREY, **look), label)
        for kind, (look, label) in kinds.items()
        if any(curve[kind] for panel in panels for curve in panel["curves"])
    ]
    if drawing["ideal"]:
        legend.append((Line2D([], [], color=GREY, linestyle=":"), "ideal"))
    columns = 2 if len(panels) > 1 and drawing["inches"] >= 6 else 1
    rows = math.ceil(len(panels) / columns)
    inches = drawing["inches"] / columns
    key_height = max(legend_shape(series_legend(panel), inches - 0.7)[1] for panel in panels)
    figure = make_figure(drawing, rows * (max(2.0, 0.5 * inches) + key_height), legend)
    for index, panel in enumerate(panels):
        cores_panel(figure.add_subplot(rows, columns, index + 1), panel, drawing["ideal"], inches)
    return figure


def figure_of_rows(drawing: Json, labels: list[str], legend: Legend) -> tuple[Any, Axes]:
    """A figure with one row for each label, the first at the top."""
    folds = [folded(label[:80], 0.45 * drawing["inches"]) for label in labels]
    lines = max(len(fold.splitlines()) for fold in folds)
    figure = make_figure(drawing, 0.55 + (0.03 + 0.9 * LINE * lines) * len(labels), legend)
    axes = figure.add_subplot()
    axes.set_yticks(range(len(labels)), folds)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.xaxis.set_major_locator(MaxNLocator(nbins=int(1.2 * drawing["inches"]), steps=[1, 2, 5, 10]))
    return figure, axes


def phases(drawing: Json) -> Any:
    bars = drawing["bars"]
    parts = list(zip(drawing["parts"], PHASE_COLOURS, strict=False))
    legend = [(Patch(color=colour), label) for label, colour in parts]
    figure, axes = figure_of_rows(drawing, [bar["label"] for bar in bars], legend)
    for i, (_, colour) in enumerate(parts):
        starts = [sum(bar["ms"][:i]) for bar in bars]
        drawn = axes.barh(range(len(bars)), [bar["ms"][i] for bar in bars], left=starts, color=colour)
    axes.bar_label(drawn, [bar["total"] for bar in bars], padding=2)
    axes.set_xlim(0, (1 + 0.9 / drawing["inches"]) * max(sum(bar["ms"]) for bar in bars))
    axes.set_xlabel("milliseconds, measured")
    axes.grid(axis="x")
    return figure


def published(drawing: Json) -> Any:
    pairs = drawing["pairs"]
    theirs = {"marker": "D", "color": ORANGE, "markersize": 5, "linestyle": ""}
    ours = {
        "measured": {"marker": "o", "color": BLUE},
        "simulated": {"marker": "o", "color": BLUE, "markerfacecolor": "white"},
        "counted": {"marker": "s", "color": GREEN},
    }
    unlabelled = {"marker": "o", "color": GREY}
    legend = [(Line2D([], [], **theirs), "published")]
    for source in sorted({pair["source"] for pair in pairs if "ours" in pair}):
        handle = Line2D([], [], linestyle="", markersize=5, **ours.get(source, unlabelled))
        legend.append((handle, f"ours, {source}" if source else "ours"))
    figure, axes = figure_of_rows(drawing, [pair["label"] for pair in pairs], legend)
    for place, pair in enumerate(pairs):
        axes.plot(pair["published"], place, **theirs)
        if "ours" in pair:
            style = ours.get(pair["source"], unlabelled)
            axes.plot([pair["published"], pair["ours"]], [place, place], color="#cccccc", zorder=1)
            axes.plot(pair.get("interval", []), [place] * len(pair.get("interval", [])), "|-", color=BLUE)
            axes.plot(pair["ours"], place, markersize=4, **style)
    values = [pair[key] for pair in pairs for key in ("published", "ours") if key in pair]
    logarithmic = 0 < 20 * min(values) < max(values)
    if logarithmic:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.set_xlabel("as in the table")
    axes.grid()
    return figure


def timeline_panel(axes: Axes, panel: Json, unit: float, inches: float) -> float:
    """Returns the time at which the last task ends."""
    end: float = max(start + length for _, start, length, _ in panel["tasks"]) or 1
    # Thousands of tasks are each thinner than a pixel, so a core is a picture of what it does at even steps.
    steps = 3000
    strips = [[(1.0, 1.0, 1.0)] * steps for _ in range(panel["cores"])]
    for core, start, length, name in panel["tasks"]:
        colour = next(colour for starts, _, colour in ACTIVITIES if name.startswith(starts))
        first, last = round(start / end * steps), round((start + length) / end * steps)
        strips[core][first:last] = [to_rgb(colour)] * (last - first)
    for core, strip in enumerate(strips):
        axes.imshow(
            [strip], extent=(0, end * unit, core + 0.4, core - 0.4), aspect="auto", interpolation="none"
        )
    for name, start in panel["phases"].items():
        axes.axvline(start * unit, color=DARK, linewidth=0.6)
        label = PHASES.get(name, plain(name, 20))
        place = {"xycoords": ("data", "axes fraction"), "xytext": (1, 2), "textcoords": "offset points"}
        axes.annotate(label, (start * unit, 1), **place)
    axes.set_ylim(panel["cores"] - 0.5, -0.5)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_ylabel("core")
    axes.set_title(folded(panel["title"], inches - 0.6), pad=13, loc="left")
    return end * unit


def timeline(drawing: Json) -> Any:
    panels = drawing["panels"]
    heights = [min(0.25 + 0.14 * panel["cores"], 2.5) for panel in panels]
    legend = [(Patch(color=colour), label) for _, label, colour in ACTIVITIES]
    figure = make_figure(drawing, sum(heights) + 0.9 * len(panels), legend)
    column = figure.subplots(len(panels), squeeze=False, gridspec_kw={"height_ratios": heights})[:, 0]
    bare = all(set(panel["phases"]) == {"chain"} for panel in panels)
    unit = 1e3 if bare else 1e-3
    ends = [timeline_panel(*pair, unit, drawing["inches"]) for pair in zip(column, panels, strict=True)]
    for axes, end in zip(column, ends, strict=True):
        # One scale shows which schedule is shorter, unless it would squeeze some too much.
        axes.set_xlim(0, max(ends) if max(ends) < 2 * min(ends) else end)
        axes.set_xlabel("cost units" if bare else "milliseconds")
    return figure


def strategy_panel(axes: Axes, panel: Json, inches: float) -> None:
    """The point of curve i after j multiplications lies at (i - j, -i - j)."""
    last = panel["leaves"] - 1
    lines = [
        [(i - j + (1 if multiplies else -1), 1 - i - j), (i - j, -i - j)]
        for i, j, multiplies, _ in panel["edges"]
    ]
    colours = [COLOURS[core % len(COLOURS)] for *_, core in panel["edges"]]
    spacing = 72 * inches / panel["leaves"]  # This is the distance between two leaves, in points.
    axes.plot([-last, 0, last], [-last, 0, -last], color="#dddddd", linewidth=0.5, zorder=1)
    width = min(max(spacing / 2.5, 0.3), 1.6)
    axes.add_collection(
        LineCollection(lines, colors=colours, linewidths=width, rasterized=len(lines) > 20000)
    )
    if spacing > 4:
        x, y = zip(*((i - j, -i - j) for i in range(last + 1) for j in range(last + 1 - i)), strict=True)
        axes.scatter(x, y, s=min(spacing / 4, 5), color=GREY, linewidths=0, zorder=3)
    axes.set_aspect(1.4)
    axes.margins(0.02)
    axes.set_axis_off()
    axes.set_title(folded(panel["title"], inches - 0.2))


def strategy(drawing: Json) -> Any:
    panels = drawing["panels"]
    count = 1 + max(core for panel in panels for *_, core in panel["edges"])
    legend = []
    for core, colour in zip(range(count), COLOURS, strict=False):
        # With more cores than colours, the colours repeat.
        sharing = [str(each) for each in range(core, count, len(COLOURS))]
        label = "core " + ", ".join(sharing[:2]) + (", …" if len(sharing) > 2 else "")
        legend.append((Line2D([], [], color=colour), label))
    columns = min(len(panels), 2)
    rows = math.ceil(len(panels) / columns)
    inches = drawing["inches"] / columns
    lines = max(len(folded(panel["title"], inches - 0.2).splitlines()) for panel in panels)
    figure = make_figure(drawing, rows * (0.7 * inches + LINE * lines + 0.1), legend)
    for index, panel in enumerate(panels):
        strategy_panel(figure.add_subplot(rows, columns, index + 1), panel, inches)
    return figure


def primes(drawing: Json) -> Any:
    points = drawing["points"]
    gammas = sorted({gamma for _, _, gamma in points})
    colours = COLOURS[:-1]
    # With more values of gamma than colours, neighbouring values share one.
    size = math.ceil(len(gammas) / len(colours))
    groups = [gammas[first : first + size] for first in range(0, len(gammas), size)]
    legend = []
    for group, colour in zip(groups, colours, strict=False):
        label = f"gamma {group[0]}" + (f" to {group[-1]}" if len(group) > 1 else "")
        legend.append((Line2D([], [], marker="o", linestyle="", color=colour), label))
    figure = make_figure(drawing, max(2.4, 0.6 * drawing["inches"]), legend)
    axes = figure.add_subplot()
    for group, colour in zip(groups, colours, strict=False):
        bits, costs, _ = zip(*(point for point in points if point[2] in group), strict=True)
        axes.scatter(bits, costs, s=16, color=colour, alpha=0.7, rasterized=len(points) > 2000)
    if drawing["best"]:
        axes.annotate(plain(drawing["best"]), points[0][:2], xytext=(4, -12), textcoords="offset points")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("bits of p")
    axes.set_ylabel(folded(drawing["cost"], 1.9))
    axes.grid()
    return figure


KINDS: dict[str, Callable[[Json], Any]] = {
    "cores": cores,
    "phases": phases,
    "published": published,
    "timeline": timeline,
    "strategy": strategy,
    "primes": primes,
}


def draw(path: Path) -> None:
    drawing = json.loads(path.read_bytes())
    figure = KINDS[drawing["kind"]](drawing)
    figure.savefig(path.with_suffix(".png"), dpi=200)
    figure.set_layout_engine("none")  # The other formats keep this layout, which is slow to find.
    figure.savefig(path.with_suffix(".svg"), metadata={"Date": None})
    figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})
    path.unlink()


def main() -> int:
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(STYLE)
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
