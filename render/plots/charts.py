"""Figures of times and ratios."""

import math
from typing import Any

from canvas import (
    BLUE,
    COLOURS,
    DARK,
    GREEN,
    GREY,
    LINE,
    ORANGE,
    RED,
    SKY,
    Axes,
    Json,
    Legend,
    add_legend,
    folded,
    legend_shape,
    make_figure,
)
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator


def curve_style(index: int) -> Json:
    return {"color": COLOURS[index % len(COLOURS)], "marker": "os^Dv"[index % 5], "markersize": 4}


def draw_curve(axes: Axes, curve: Json, style: Json) -> None:
    measured, simulated = curve["measured"], curve["simulated"]
    if simulated:
        x, y, _, _ = zip(*simulated, strict=True)
        axes.plot(x, y, "--", linewidth=0.9, markerfacecolor="white", **(style | {"markersize": 3}))
    for points, look in (measured, {}), (curve["equal"], {"marker": "x", "linestyle": ""}):
        if points:
            x, y, low, high = zip(*points, strict=True)
            axes.plot(x, y, linewidth=1.4, zorder=3, **(style | look))
            axes.vlines(x, low, high, color=style["color"], linewidth=0.8, zorder=3)


def cores_panel(axes: Axes, panel: Json, ideal: bool, inches: float, height: float) -> None:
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
    axes.set_xticks(sorted(counts), [str(count) for count in sorted(counts)])
    axes.minorticks_off()
    if ideal:
        diagonal = [1 + (most - 1) * step / 100 for step in range(101)]
        axes.plot(diagonal, diagonal, ":", color=GREY)
        axes.set_ylim(0.93 * min([1.0, *values]), 1.05 * max([2.0, *values]))
        place = 0.2 + 0.8 * min(most, max([2.0, *values]))
        axes.text(place, place, "ideal ", ha="right", color=GREY)
    else:
        axes.set_ylim(bottom=0)
    axes.set_xlabel("cores")
    axes.set_ylabel(folded(panel["axis"], height + LINE))  # It may reach up beside the legend.
    axes.grid()
    add_legend(axes, series_legend(panel), inches - 0.15, loc="lower right", bbox_to_anchor=(1, 1.01))


def series_legend(panel: Json) -> Legend:
    return [(Line2D([], [], **curve_style(i)), curve["name"]) for i, curve in enumerate(panel["curves"])]


def cores(drawing: Json) -> Any:
    panels = drawing["panels"]
    kinds: dict[str, tuple[Json, str]] = {
        "measured": ({"linewidth": 1.4}, "measured"),
        "equal": ({"marker": "x", "markersize": 4, "linestyle": ""}, "equal cores"),
        "simulated": (
            {"linewidth": 0.9, "linestyle": "--", "marker": "o", "markersize": 3, "mfc": "white"},
            "simulated",
        ),
    }
    legend = [
        (Line2D([], [], color=GREY, **look), label)
        for kind, (look, label) in kinds.items()
        if any(curve[kind] for panel in panels for curve in panel["curves"])
    ]
    columns = 2 if len(panels) > 1 and drawing["inches"] >= 6 else 1
    rows = math.ceil(len(panels) / columns)
    inches = drawing["inches"] / columns
    key_height = max(legend_shape(series_legend(panel), inches - 0.15)[1] for panel in panels)
    height = min(max(2.0, 0.5 * inches), max(1.5, 5.2 / rows))  # Several panels should still fit a page.
    figure = make_figure(drawing, rows * (height + key_height), legend, rows * key_height)
    for index, panel in enumerate(panels):
        cores_panel(figure.add_subplot(rows, columns, index + 1), panel, drawing["ideal"], inches, height)
    return figure


def figure_of_rows(drawing: Json, labels: list[str], legend: Legend) -> tuple[Any, Axes]:
    """A figure with one row for each label, the first at the top."""
    folds = [folded(label[:80], 0.55 * drawing["inches"]) for label in labels]
    lines = max(len(fold.splitlines()) for fold in folds)
    figure = make_figure(drawing, 0.55 + (0.03 + 0.9 * LINE * lines) * len(labels), legend)
    axes = figure.add_subplot()
    axes.set_yticks(range(len(labels)), folds)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.xaxis.set_major_locator(MaxNLocator(nbins=int(1.2 * drawing["inches"]), steps=[1, 2, 5, 10]))
    return figure, axes


def phases(drawing: Json) -> Any:
    bars = drawing["bars"]
    parts = list(zip(drawing["parts"], [BLUE, RED, SKY, ORANGE], strict=False))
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
    if 0 < 20 * min(values) < max(values):
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:g}")
    axes.set_xlabel("as in the table")
    axes.grid()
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
    ring: Json = {"marker": "o", "linestyle": "", "markersize": 8, "color": DARK, "markerfacecolor": "none"}
    singled_out = [(points[0][:2], ring, drawing["best"])] if drawing["best"] else []
    if sidh := drawing.get("sidh"):
        singled_out.append((sidh["point"], ring | {"marker": "*"}, "SIDH " + sidh["prime"]))
    legend += [(Line2D([], [], **look), label) for _, look, label in singled_out]
    figure = make_figure(drawing, max(2.4, 0.6 * drawing["inches"]), legend)
    axes = figure.add_subplot()
    for group, colour in zip(groups, colours, strict=False):
        bits, costs, _ = zip(*(point for point in points if point[2] in group), strict=True)
        axes.scatter(bits, costs, s=16, color=colour, alpha=0.7, rasterized=len(points) > 2000)
    for point, look, _ in singled_out:
        axes.plot(*point, **look)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("bits of p")
    axes.set_ylabel(folded(drawing["cost"], 1.9))
    axes.grid()
    return figure
