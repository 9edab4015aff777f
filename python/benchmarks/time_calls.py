"""Times each public call on one core, and prints a table for each of three primes.

"C" is the time inside the C API, and "Python" that of the whole call. In Sage's Python, the table also has the
call on Sage's objects, and the same work by Sage and by PARI. Each time is the median over fresh inputs.
"""

import argparse
import contextlib
import importlib.util
import statistics
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from calls import DRAWS, Call, all_calls
from inputs import Draw, Prime, ProductKernels

import esidh
from esidh._native import c

PRIMES = {"60": Prime(28, 17, 29), "434": Prime(216, 137, 1), "1300": Prime(646, 407, 221)}


@contextlib.contextmanager
def timing_of_c() -> Iterator[list[float]]:
    """Meanwhile, each call of the C API adds its seconds to the list."""
    functions, seconds = dict(vars(c)), []

    def timed(function: Any) -> Callable[..., Any]:
        def call(*arguments: object) -> Any:
            start = time.perf_counter()
            result = function(*arguments)
            seconds.append(time.perf_counter() - start)
            return result

        return call

    vars(c).update({name: timed(each) for name, each in functions.items() if "close" not in name})
    try:
        yield seconds
    finally:
        vars(c).update(functions)


def median_us(run: Callable[[Any], object], inputs: list[Any], limit: float = 1) -> float:
    """It stops early once the calls have taken `limit` seconds."""
    times: list[float] = []
    for each in inputs:
        start = time.perf_counter()
        run(each)
        times.append(time.perf_counter() - start)
        if sum(times) > limit:
            break
    return 1e6 * statistics.median(times)


def in_c_and_python(call: Call) -> tuple[float, float]:
    """A call that opens something is only timed the first time, and the others after a run that warms them."""
    is_new, inside, whole = "new" in call.name, [], []
    for each in call.inputs * (1 if is_new else 3):
        with timing_of_c() as seconds:
            whole.append(median_us(call.run, [each]))
        inside.append(1e6 * sum(seconds))
    python = statistics.median(whole) if is_new else median_us(call.run, call.inputs * 3)
    return statistics.median(inside) / call.items, python / call.items


def shown(figure: float | None) -> str:
    return "" if figure is None else f"{figure:.1f}" if figure < 100 else f"{figure:,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bits", nargs="+", choices=PRIMES, default=list(PRIMES))
    parser.add_argument("--only", default="", help="only the calls whose names have this text")
    options = parser.parse_args()
    warnings.simplefilter("ignore", esidh.Notice)
    has_sage = importlib.util.find_spec("sage") is not None
    headings = [
        "C, µs",
        "Python, µs",
        "Products",
        "ns each",
        *["From Sage, µs", "Sage, µs", "PARI, µs"] * has_sage,
    ]
    for bits in options.bits:
        prime = PRIMES[bits]
        draws, kernels = [Draw(prime) for _ in range(DRAWS)], ProductKernels(prime)
        if has_sage:
            from in_sage import counterparts  # noqa: PLC0415

            others = counterparts(prime, draws, kernels, median_us)
        print(
            f"\n| {prime.p.bit_length()} bits | "
            + " | ".join(headings)
            + " |\n"
            + "|---" * (1 + len(headings))
            + "|"
        )
        for call in (each for each in all_calls(prime, draws, kernels) if options.only in each.name):
            in_c, in_python = in_c_and_python(call)
            figures = [in_c, in_python, call.products, call.products and 1e3 * in_c / call.products]
            figures += others(call.name) if has_sage else []
            print(f"| {call.name} | " + " | ".join(map(shown, figures)) + " |", flush=True)
    print(
        "\nTimes are measured, and products are counted from the formulas. A batch's figures are for one item."
    )


if __name__ == "__main__":
    main()
