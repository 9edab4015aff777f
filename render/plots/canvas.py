"""What all figures share: the colours, the text, and the title and legend above the panels."""

import math
import textwrap
from itertools import pairwise
from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

Json = dict[str, Any]
Axes = Any
Legend = list[tuple[Any, str]]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
DARK, GREY = "#222222", "#8a8a8a"
COLOURS = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY, DARK]
# All text is 8 pt. These are its line and its average character, in inches.
LINE, CHARACTER = 0.15, 0.064
# The lengths of a legend, in multiples of the font's size.
HANDLE, PAD, GAP = 1.5, 0.4, 1.0
STYLE = {
    "font.size": 8,
    "axes.titlesize": 8,
    "legend.borderpad": 0.1,
    "legend.handlelength": HANDLE,
    "legend.columnspacing": GAP,
    "legend.handletextpad": PAD,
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


def entry_inches(label: str) -> float:
    points: float = text_to_path.get_text_width_height_descent(label, FontProperties(size=8), False)[0]
    return (1.03 * points + 8 * (HANDLE + PAD + GAP)) / 72


def legend_shape(legend: Legend, inches: float) -> tuple[int, float]:
    """The columns with which the legend fits the width in the fewest rows, and its height then."""
    widths = [entry_inches(label) for _, label in legend]
    for rows in range(1, len(legend) + 1):
        columns = math.ceil(len(legend) / rows)
        size, longer = divmod(len(legend), columns)  # The first columns take what does not divide evenly.
        starts = [i * size + min(i, longer) for i in range(columns + 1)]
        if sum(max(widths[first:end]) for first, end in pairwise(starts)) <= inches + 8 * GAP / 72:
            break
    return columns, LINE * rows + 0.03


def add_legend(owner: Any, legend: Legend, inches: float, **place: Any) -> None:
    columns, _ = legend_shape(legend, inches)
    handles = [handle for handle, _ in legend]
    key = owner.legend(handles, [""] * len(legend), ncol=columns, borderaxespad=0, **place)
    # Set afterwards, since a legend drops labels that start with an underscore.
    for text, (_, label) in zip(key.get_texts(), legend, strict=True):
        text.set_text(plain(label, max(int(len(label) * inches / entry_inches(label)), 8)))


def make_figure(drawing: Json, height: float, legend: Legend, keys: float = 0) -> Any:
    """A figure for panels of this height, under the title, the mark of a disturbed run and the legend.

    The panels' own legends take `keys` of the height. The panels grow until legends are at most a quarter.
    """
    width = drawing["inches"]
    legend_height = legend_shape(legend, width)[1]
    height = max(height, 3 * legend_height + 4 * keys)
    title, mark = folded(drawing["title"], width / 1.1), folded(drawing["mark"], width)
    mark_top = 0.03 + LINE * len(title.splitlines())
    legend_top = mark_top + LINE * len(mark.splitlines())
    whole = height + legend_top + legend_height
    figure = Figure(figsize=(width, whole))
    figure.set_layout_engine("constrained", w_pad=0.04, h_pad=0.04, rect=(0, 0, 1, height / whole))
    figure.text(0.5, 1 - 0.03 / whole, title, ha="center", va="top", fontweight="bold")
    figure.text(0.5, 1 - mark_top / whole, mark, ha="center", va="top", color=RED, fontstyle="italic")
    add_legend(figure, legend, width, loc="upper center", bbox_to_anchor=(0.5, 1 - legend_top / whole))
    return figure
