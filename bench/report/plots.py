"""Draws each NAME.json of the current folder as NAME.svg, .pdf and .png, then removes it.

The program embeds this file and runs it in a temporary folder. It computes every number; this file only
decides how they look. Exit status 3 means that matplotlib is missing or too old.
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

if not os.access(os.environ.get("MPLCONFIGDIR") or os.environ.get("HOME", ""), os.W_OK):
    os.environ["MPLCONFIGDIR"] = str(Path("matplotlib-config").resolve())
os.environ["MPLBACKEND"] = "agg"

try:
    import matplotlib
    from matplotlib.colors import to_rgb
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch
    from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
except ImportError:
    sys.exit(3)

Json = dict[str, Any]
Axes = Any

WIDTH = 10.0  # Inches.
# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
DARK, GREY = "#222222", "#8a8a8a"
VARIANTS = {"sidh": DARK, "naive": ORANGE, "parallel": GREEN, "crt": BLUE}
PHASES = {
    "alice_keygen": ("Alice: key generation", BLUE),
    "bob_keygen": ("Bob: key generation", RED),
    "alice_derive": ("Alice: agreement", SKY),
    "bob_derive": ("Bob: agreement", ORANGE),
}
# The starts of operations' names, their label and their colour. The last takes the rest.
ACTIVITIES = [
    (("ladder", "comb"), "secret point", GREEN),
    (("multiply",), "multiplication", RED),
    (("evaluate",), "evaluation", SKY),
    (("construct", "codomain"), "isogeny", DARK),
    (("",), "other", PURPLE),
]
STYLE = {
    "font.size": 9,
    "axes.titlesize": 10,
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


def make_figure(title: str, height: float, legend: list[tuple[Any, str]], columns: int) -> Any:
    """A figure for panels of this height, with the title and the legend above them."""
    title = textwrap.fill(title[:300], 110)
    title_height = 0.15 + 0.2 * len(title.splitlines())
    head = title_height + 0.1 + 0.2 * math.ceil(len(legend) / columns)
    figure = Figure(figsize=(WIDTH, height + head))
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.07, rect=(0, 0, 1, height / (height + head)))
    top = 1 - 0.1 / (height + head)
    figure.text(0.5, top, plain(title, 400), ha="center", va="top", fontsize=11, fontweight="bold")
    key = figure.legend(
        [handle for handle, _ in legend],
        [""] * len(legend),
        loc="upper center",
        bbox_to_anchor=(0.5, 1 - title_height / (height + head)),
        borderaxespad=0,
        ncol=columns,
        handlelength=2.6,
    )
    # Set afterwards, since a legend drops labels that start with an underscore.
    for text, (_, label) in zip(key.get_texts(), legend, strict=True):
        text.set_text(plain(label, 40))
    return figure


def panel_grid(figure: Any, count: int) -> list[Axes]:
    columns = min(count, 2)
    return [figure.add_subplot(math.ceil(count / columns), columns, i + 1) for i in range(count)]


def set_ticks(axis: Any, ticks: list[float]) -> None:
    axis.set_ticks(ticks)
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())


def curve_styles(curves: list[Json]) -> dict[tuple[str, str], Json]:
    """The colour tells the variant; the marker and the tint tell the other options."""
    spare = [RED, PURPLE, SKY, BLUE, GREEN, ORANGE, DARK]
    others = sorted({curve["name"] for curve in curves} - set(VARIANTS))
    colours = VARIANTS | {name: spare[i % len(spare)] for i, name in enumerate(others)}
    used = {(curve["name"], curve["options"]) for curve in curves}
    styles = {}
    for name, colour in colours.items():
        for i, options in enumerate(sorted({options for _, options in used})):
            tint = 0.45 * (i % 2)
            shade = [part + tint * (1 - part) for part in to_rgb(colour)]
            if (name, options) in used:
                styles[name, options] = {"color": shade, "marker": "os^D"[i % 4], "markersize": 4.5}
    return styles


def scaling_panel(axes: Axes, panel: Json, styles: dict[tuple[str, str], Json], top: float) -> None:
    cores, values = {1}, [1.0]
    for curve in panel["curves"]:
        style = styles[curve["name"], curve["options"]]
        if simulated := sorted(curve["simulated"]):
            x, y = zip(*simulated, strict=True)
            axes.plot(x, y, "--", linewidth=1, markerfacecolor="white", **(style | {"markersize": 3}))
        if measured := sorted(curve["measured"]):
            x, y, low, high = zip(*measured, strict=True)
            axes.plot(x, y, "-", linewidth=1.8, zorder=3, **style)
            axes.vlines(x, low, high, color=style["color"], linewidth=1, zorder=3)
            axes.plot(x + x, low + high, "_", color=style["color"], zorder=3)
        cores.update(point[0] for point in simulated + measured)
        values += [value for point in simulated + measured for value in point[1:]]
    most = max(2, *cores)
    axes.plot([1, most], [1, most], ":", color=GREY)
    if most > 8:
        axes.set_xscale("log")
        axes.set_yscale("log")
        set_ticks(axes.yaxis, [0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64])
    if len(cores) > 10:
        cores = {k for k in cores if k <= 4 or k & (k - 1) == 0}
    set_ticks(axes.xaxis, sorted(map(float, cores)))
    axes.set_ylim(0.93 * min(values), 1.08 * top)
    axes.set_title(plain(panel["title"], 48))
    axes.set_xlabel("cores")
    axes.set_ylabel(f"speed-up over\n{plain(panel['baseline'], 42)}")
    axes.grid()


def scaling(drawing: Json) -> Any:
    panels = drawing["panels"]
    curves = [curve for panel in panels for curve in panel["curves"]]
    styles = curve_styles(curves)
    legend = [(Line2D([], [], **style), name + options) for (name, options), style in styles.items()]
    legend += [
        (Line2D([], [], color=GREY, linewidth=1.8), "measured, 95% interval"),
        (Line2D([], [], color=GREY, linewidth=1, linestyle="--"), "simulated"),
        (Line2D([], [], color=GREY, linestyle=":"), "ideal"),
    ]
    height = 3.7 * math.ceil(len(panels) / 2) + (1.2 if len(panels) == 1 else 0)
    longest = max(len(label) for _, label in legend[:-3])
    columns = 7 if longest <= 8 else 6 if longest <= 19 else 4
    figure = make_figure(f"Speed-up of a full exchange: {drawing['machine']}", height, legend, columns)
    top = max([2.0] + [max(point[1:]) for c in curves for point in c["measured"] + c["simulated"]])
    for axes, panel in zip(panel_grid(figure, len(panels)), panels, strict=True):
        scaling_panel(axes, panel, styles, top)
    return figure


def throughput(drawing: Json) -> Any:
    colours = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY, DARK]
    lines = [
        (name, sorted(points), {"color": colours[i % 7], "marker": "os^D"[i % 4]})
        for i, (name, points) in enumerate(drawing["curves"].items())
    ]
    lines += [
        (name, [[1, rate]], {"color": GREY, "marker": "x+"[i % 2], "linestyle": ""})
        for i, (name, rate) in enumerate(drawing["peers"])
    ]
    legend = [(Line2D([], [], **style), name) for name, _, style in lines]
    figure = make_figure(f"Measured throughput: {drawing['machine']}", 4.2, legend, 4)
    axes = figure.add_subplot()
    for _, points, style in lines:
        axes.plot(*zip(*points, strict=True), **style)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_ylim(bottom=0)
    axes.set_xlabel("cores")
    axes.set_ylabel("exchanges per second")
    axes.grid()
    return figure


def phases(drawing: Json) -> Any:
    panels = drawing["panels"]
    height = (0.9 + 0.21 * max(len(panel["bars"]) for panel in panels)) * math.ceil(len(panels) / 2)
    legend = [(Patch(color=colour), label) for label, colour in PHASES.values()]
    figure = make_figure(f"Time per phase, measured: {drawing['machine']}", height, legend, 4)
    for axes, panel in zip(panel_grid(figure, len(panels)), panels, strict=True):
        bars = panel["bars"]
        groups = sorted({bar["group"] for bar in bars})
        places = [i + 0.6 * groups.index(bar["group"]) for i, bar in enumerate(bars)]
        for i, (_, colour) in enumerate(PHASES.values()):
            starts = [sum(bar["ms"][:i]) for bar in bars]
            drawn = axes.barh(places, [bar["ms"][i] for bar in bars], left=starts, color=colour)
        axes.bar_label(drawn, [f"{sum(bar['ms']):.3g}" for bar in bars], padding=3, fontsize=8)
        axes.set_yticks(places, [plain(bar["label"], 42) for bar in bars], fontsize=8)
        axes.set_ylim(places[-1] + 0.7, -0.7)
        axes.set_xlim(0, 1.14 * max(sum(bar["ms"]) for bar in bars))
        axes.set_title(plain(panel["title"], 36))
        axes.set_xlabel("milliseconds")
        axes.grid(axis="x")
    return figure


def published(drawing: Json) -> Any:
    pairs = drawing["pairs"]
    theirs = {"marker": "D", "color": ORANGE, "markersize": 6, "linestyle": ""}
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
    figure = make_figure(drawing["title"], 0.7 + 0.21 * len(pairs), legend, 5)
    axes = figure.add_subplot()
    for place, pair in enumerate(pairs):
        axes.plot(pair["published"], place, **theirs)
        if "ours" in pair:
            style = ours.get(pair["source"], unlabelled)
            axes.plot([pair["published"], pair["ours"]], [place, place], color="#cccccc", zorder=1)
            axes.plot(pair.get("interval", []), [place] * len(pair.get("interval", [])), "|-", color=BLUE)
            axes.plot(pair["ours"], place, markersize=5, **style)
    values = [pair[key] for pair in pairs for key in ("published", "ours") if key in pair]
    logarithmic = 0 < 20 * min(values) < max(values)
    if logarithmic:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.set_xlabel("value, as in the table" + (" (logarithmic)" if logarithmic else ""))
    axes.set_yticks(range(len(pairs)), [plain(pair["label"], 72) for pair in pairs], fontsize=8)
    axes.set_ylim(len(pairs) - 0.4, -0.6)
    axes.grid()
    return figure


def timeline_panel(axes: Axes, panel: Json, unit: float) -> float:
    """Returns the time at which the last task ends."""
    end: float = max(start + length for _, start, length, _ in panel["tasks"]) or 1
    # Thousands of tasks are each thinner than a pixel, so a core is a picture of what it does at even steps.
    steps = 3000
    lanes = [[(1.0, 1.0, 1.0)] * steps for _ in range(panel["cores"])]
    for core, start, length, name in panel["tasks"]:
        colour = next(colour for starts, _, colour in ACTIVITIES if name.startswith(starts))
        first, last = round(start / end * steps), round((start + length) / end * steps)
        lanes[core][first:last] = [to_rgb(colour)] * (last - first)
    for core, lane in enumerate(lanes):
        axes.imshow(
            [lane], extent=(0, end * unit, core + 0.4, core - 0.4), aspect="auto", interpolation="none"
        )
    for name, start in panel["phases"].items():
        axes.axvline(start * unit, color=DARK, linewidth=0.6)
        label = PHASES[name][0].replace("key generation", "keygen") if name in PHASES else plain(name, 20)
        place = {"xycoords": ("data", "axes fraction"), "xytext": (1, 2), "textcoords": "offset points"}
        axes.annotate(label, (start * unit, 1), fontsize=7, **place)
    axes.set_ylim(panel["cores"] - 0.5, -0.5)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set_ylabel("core")
    axes.set_title(plain(panel["title"], 90), pad=15, loc="left")
    return end * unit


def timeline(drawing: Json) -> Any:
    panels = drawing["panels"]
    heights = [min(0.3 + 0.22 * panel["cores"], 4) for panel in panels]
    legend = [(Patch(color=colour), label) for _, label, colour in ACTIVITIES]
    figure = make_figure("What each core does, simulated", sum(heights) + len(panels), legend, 5)
    column = figure.subplots(len(panels), squeeze=False, gridspec_kw={"height_ratios": heights})[:, 0]
    bare = all(set(panel["phases"]) == {"chain"} for panel in panels)
    ends = [timeline_panel(*pair, 1e3 if bare else 1e-3) for pair in zip(column, panels, strict=True)]
    for axes, end in zip(column, ends, strict=True):
        # One scale shows which schedule is shorter, unless it would squeeze some too much.
        axes.set_xlim(0, max(ends) if max(ends) < 2 * min(ends) else end)
        axes.set_xlabel("cost units" if bare else "milliseconds")
    return figure


def primes(drawing: Json) -> Any:
    points = drawing["points"]
    gammas = sorted({gamma for _, _, gamma in points})
    colours = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY]
    # With more values of gamma than colours, neighbouring values share one.
    size = math.ceil(len(gammas) / len(colours))
    groups = [gammas[first : first + size] for first in range(0, len(gammas), size)]
    legend = []
    for group, colour in zip(groups, colours, strict=False):
        label = f"gamma {group[0]}" + (f" to {group[-1]}" if len(group) > 1 else "")
        legend.append((Line2D([], [], marker="o", linestyle="", color=colour), label))
    figure = make_figure(drawing["title"], 4, legend, 6)
    axes = figure.add_subplot()
    for group, colour in zip(groups, colours, strict=False):
        bits, costs, _ = zip(*(point for point in points if point[2] in group), strict=True)
        axes.scatter(bits, costs, s=16, color=colour, alpha=0.7, rasterized=len(points) > 2000)
    if drawing["best"]:
        axes.annotate(plain(drawing["best"]), points[0][:2], xytext=(4, -12), textcoords="offset points")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("bits of p")
    axes.set_ylabel(plain(drawing["cost"]))
    axes.grid()
    return figure


KINDS: dict[str, Callable[[Json], Any]] = {
    "scaling": scaling,
    "throughput": throughput,
    "phases": phases,
    "published": published,
    "timeline": timeline,
    "primes": primes,
}


def draw(path: Path) -> None:
    drawing = json.loads(path.read_bytes())
    figure = KINDS[drawing["kind"]](drawing)
    figure.savefig(path.with_suffix(".png"), dpi=150)
    figure.set_layout_engine("none")  # The other formats keep this layout, which is slow to find.
    figure.savefig(path.with_suffix(".svg"), metadata={"Date": None})
    figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})
    path.unlink()


def main() -> int:
    if not hasattr(Figure, "set_layout_engine"):
        return 3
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
