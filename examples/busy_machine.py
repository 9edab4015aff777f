"""Measures what asking for two cores gains or loses while other work wants them too.

    python examples/busy_machine.py [--params p434] [--seconds 3] [--rounds 7]

Each figure is the exchanges that contexts for two cores finish in a fixed time, over those that contexts for
one core finish just before or after. It therefore rests on mean times, which the rare long waits are part of.
"""

import argparse
import multiprocessing
import os
import statistics
import time
import warnings
from typing import Any

import esidh


def exchanges_a_second(params: str, options: dict[str, Any], seconds: float, start: Any) -> float:
    """Opens a context, waits for the other processes, and runs exchanges with fresh secrets."""
    warnings.simplefilter("ignore", esidh.Notice)
    context = esidh.Context(params, validate=False, **options)
    start.wait()
    began, count = time.perf_counter(), 0
    while (taken := time.perf_counter() - began) < seconds:
        alice, bob = context.random_secret("alice"), context.random_secret("bob")
        context.derive("alice", alice, context.keygen("bob", bob))
        context.derive("bob", bob, context.keygen("alice", alice))
        count += 1
    return count / taken


def spin() -> None:
    while True:
        pass


def rate(params: str, options: dict[str, Any], seconds: float, processes: int, spinners: int) -> float:
    """The sum over this many processes, beside others that only keep a CPU busy."""
    others = [multiprocessing.Process(target=spin, daemon=True) for _ in range(spinners)]
    for other in others:
        other.start()
    with multiprocessing.Manager() as manager, multiprocessing.Pool(processes) as pool:
        job = params, options, seconds, manager.Barrier(processes)
        total = sum(pool.starmap(exchanges_a_second, [job] * processes, chunksize=1))
    for other in others:
        other.kill()
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--params", default="p434")
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])

    print(f"Measured on {arguments.params}: two cores over one, as the median and range of the rounds.\n")
    print("| Situation | By default | With `fallback=0` |\n|---|---|---|")
    for situation, processes, spinners in (
        ("A free machine", 1, 0),
        ("Beside a busy process", 1, 1),
        ("Beside two busy processes", 1, 2),
        ("Two such processes at once", 2, 0),
    ):
        ratios: dict[bool, list[float]] = {True: [], False: []}
        for _ in range(arguments.rounds):
            falling, alone, whole = (
                rate(arguments.params, options, arguments.seconds, processes, spinners)
                for options in ({"cores": 2}, {"cores": 1}, {"cores": 2, "fallback": False})
            )
            ratios[True].append(falling / alone)
            ratios[False].append(whole / alone)
        cells = (
            f"{statistics.median(each):.2f} ({min(each):.2f}-{max(each):.2f})" for each in ratios.values()
        )
        print(f"| {situation} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
