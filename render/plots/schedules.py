"""Figures of plans: what each core does, and the trees of strategies."""

import math
from typing import Any

from canvas import COLOURS, DARK, GREEN, GREY, LINE, PURPLE, RED, SKY, Axes, Json, folded, make_figure, plain
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

PHASES = {"alice_keygen": "gen A", "bob_keygen": "gen B", "alice_derive": "agree A", "bob_derive": "agree B"}
# The starts of operations' names, their label and their colour. The last takes the rest.
ACTIVITIES = [
    (("ladder", "comb"), "secret point", GREEN),
    (("multiply",), "multiplication", RED),
    (("evaluate", "polynomials", "resultant", "merge"), "evaluation", SKY),
    (("construct", "codomain", "baby", "giant", "rest", "curve"), "isogeny", DARK),
    (("",), "other", PURPLE),
]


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
