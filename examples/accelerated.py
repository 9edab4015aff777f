"""Times a Sage or Python script with and without `esidh.sage.accelerate`. Run it in Sage's Python.

Each run is a fresh process, which has imported Sage and has the round's seed. Its CPU time includes importing
esidh and all that is prepared at a first call. The two sides take turns at going first.
"""

import argparse
import contextlib
import io
import multiprocessing
import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def timed(command: list[str], seed: int, is_on: bool) -> tuple[float, str]:
    """The seconds, and the acceleration's report."""
    import sage.all
    from sage.repl.preparse import preparse_file

    script = Path(command[0])
    text, names = script.read_text(), {}
    if script.suffix == ".sage":
        text, names = preparse_file(text), vars(sage.all).copy()
    names.update(__name__="__main__", __file__=str(script))
    sys.argv, sys.path[0] = command, str(Path.cwd())
    sage.all.set_random_seed(seed)
    random.seed(seed)
    start, acceleration = time.process_time(), None
    if is_on:
        import esidh.sage

        acceleration = esidh.sage.accelerate()
    with contextlib.redirect_stdout(io.StringIO()):
        try:
            exec(compile(text, script, "exec"), names)
        except SystemExit as end:
            if end.code:
                raise
    return time.process_time() - start, str(acceleration)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("script", help="its modules are imported from the current folder")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not Path(options.script).is_file():
        parser.error(f"{options.script} is no file; name a Sage or Python script")
    runs: dict[bool, list[tuple[float, str]]] = {False: [], True: []}
    for seed in range(options.rounds):
        for is_on in (seed % 2 == 0, seed % 2 == 1):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                runs[is_on].append(
                    fresh.submit(timed, [options.script, *options.arguments], seed, is_on).result()
                )
    off, on = ([seconds for seconds, _ in runs[is_on]] for is_on in (False, True))
    ratios = [before / after for before, after in zip(off, on, strict=True)]
    print(runs[True][-1][1])
    print(
        f"\nMeasured, medians of {options.rounds} rounds: {statistics.median(off):.2f} s without, "
        f"{statistics.median(on):.2f} s with. "
        f"Speed-up {statistics.median(ratios):.1f} ({min(ratios):.1f}-{max(ratios):.1f})."
    )


if __name__ == "__main__":
    main()
