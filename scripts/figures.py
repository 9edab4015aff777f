#!/usr/bin/env python3
"""Compares the documented figures with the stored results. With --write, it updates the pages instead.

A table stands between the lines `<!-- figures: NAME -->` and `<!-- end -->`. NAME is a function here, or a
page under results/ whose table is copied.
"""

import difflib
import json
import re
import sys
from collections.abc import Callable, Iterator

from stored_runs import RESULTS, ROOT, Row, over, ratio, rows, summary, time

Table = Iterator[list[str]]

MARKED = re.compile(r"(<!-- figures: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
FAR_NS = 100
P434, P751, BATCHES = "p434-p610.json", "p751-p765.json", "throughput.json"

# Each has its name, its run in results/peers, our set there if it has several, and the peer.
EXCHANGES = [
    ("p434", P434, "p434", "AVXSIKE"),
    ("p751", P751, "p751", "AVXSIKE"),
    ("p434, batches", BATCHES, "p434", "AVXSIKE"),
    ("p751, batches", BATCHES, "p751", "AVXSIKE"),
]
OTHER_EXCHANGES = [
    ("p765", P751, "p765", "AVXSIKE"),
    *((name, P434, name, "PQCrypto-SIDH") for name in ("p434", "p503", "p610")),
    ("p751", P751, "p751", "PQCrypto-SIDH"),
    ("p434, compressed", "compressed.json", "p434 compressed", "PQCrypto-SIDH"),
    ("p751, compressed", "compressed.json", "p751 compressed", "PQCrypto-SIDH"),
    ("SIKEp751", "sike.json", "p751", "PQCrypto-SIDH"),
]
CHAINS = [
    *((f"Degree 2^{e}", f"sqisign-{e}.json", "", "SQIsign") for e in (248, 376, 500)),
    *((f"Bob of bsidh-{p}", f"isogeny-rs-{p}-bob.json", "", "isogeny_rs") for p in ("p247", "p253")),
]
PRODUCTS = [
    *((f"Dimension two, {e - 2} steps", f"products-{e}.json", "", "SQIsign") for e in (248, 376, 500)),
    ("Dimension two, POKE", "products-poke.json", "", "isogeny_rs"),
    ("246 steps, batches", "product-batch.json", "", "SQIsign"),
]
SHORT_AND_LONG = "Dimension two, 246 steps", "Dimension two, 498 steps"
LIBRARIES = {"AVXSIKE": "avxsike", "PQCrypto-SIDH": "sidh", "SQIsign": "sqisign", "isogeny_rs": "isogeny_rs"}


def linked(name: str, run: str) -> str:
    return f"[{name}](../results/{run})"


def named(*names: str) -> list[tuple[str, str, str, str]]:
    cases = {case[0]: case for case in EXCHANGES + CHAINS + PRODUCTS}
    return [cases[name] for name in names]


def is_far(row: Row) -> bool:
    return float(row["crossing, ns"]) >= FAR_NS


def distance(run: str, *labels: str) -> str:
    """What follows a figure for two equal cores."""
    teams = rows(run, "distances", *labels)
    return " far" if teams and all(map(is_far, teams)) else ""


def headline() -> Table:
    yield ["Work", "Fastest peer", "One core", "Two cores"]
    for name, file, label, peer in named(
        "p434", "p751", "p751, batches", "Degree 2^500", "Bob of bsidh-p253", *SHORT_AND_LONG
    ):
        row = over(f"peers/{file}", LIBRARIES[peer], label)
        yield [
            name,
            peer,
            ratio(row, "1 core"),
            ratio(row, "2 equal cores") + distance(f"peers/{file}", label),
        ]


def against(cases: list[tuple[str, str, str, str]], folder: str = "peers") -> Table:
    yield ["Work", "Ours, ms", "Peer", "One core", "Two equal cores"]
    for name, file, label, peer in cases:
        run = f"{folder}/{file}"
        row = over(run, LIBRARIES[peer], label)
        one, two = ratio(row, "1 core", has_interval=True), ratio(row, "2 equal cores", has_interval=True)
        yield [linked(name, run), time(summary(run, 1, label)), peer, one, two + distance(run, label)]


def scaling() -> Table:
    yield ["Work", "ms", "Two near cores", "Two far cores", "Simulated: 2, 4, 8, 16 cores"]
    sets = [(P434, "p434"), (P434, "p610"), (P751, "p751"), (P751, "p765")]
    sets += [("bsidh.json", f"bsidh-p{bits}") for bits in (237, 247, 253, 255, 257)]
    for name, file, label, _ in [
        *((each, file, each, "") for file, each in sets),
        *named("Degree 2^248", "Degree 2^500", *SHORT_AND_LONG),
    ]:
        run = f"peers/{file}"
        alone, teams = summary(run, 1, label), rows(run, "distances", label)
        near, far = (next((row for row in teams if is_far(row) == wanted), {}) for wanted in (False, True))
        gains = (float(alone["plan"]) / float(summary(run, k, label)["plan"]) for k in (2, 4, 8, 16))
        measured = ratio(near, "own speed-up"), ratio(far, "own speed-up")
        yield [linked(name, run), time(alone), *measured, ", ".join(f"{gain:.2f}" for gain in gains)]


def unequal() -> Table:
    run = "peers/slow-thread.json"
    yield ["Set", "`graph`", "`static`"]
    for name in ("p434", "p751"):
        teams = (summary(run, 2, name, schedule) for schedule in ("graph", "static"))
        yield [linked(name, run), *(ratio(row, "efficiency", has_interval=True) for row in teams)]


def back_ends() -> Table:
    run, names = "peers/back-ends.json", ["ifma", "ifma256", "avx2", "adx", "portable"]
    yield ["Set", *(f"`{name}`" for name in names)]
    for label in ("p434", "p751"):
        yield [linked(label, run), *(ratio(over(run, "sidh", label, name), "1 core") for name in names)]


def multiplier() -> Table:
    run, names = "peers/operations.json", ["ifma", "ifma256", "avx2", "adx"]
    yield ["Set", *(f"`{name}`" for name in names)]
    for label in ("p434", "p751"):
        cells = []
        for name in names:
            operation = "fp2_mul" if name == "adx" else "fp2_mul_x4"
            whole, bare = (summary(run, 1, label, name, operation + end) for end in ("", "_limit"))
            cells.append(f"{time(whole)} ({float(whole['total']) / float(bare['total']):.2f})")
        yield [linked(label, run), *cells]


def esidh() -> Table:
    yield ["eSIDH over SIDH", "Published", "The authors' code", "Our code"]
    for row in json.loads((RESULTS / "papers/raw/esidh-claims.json").read_text())["rows"]:
        label, *figures = row["cells"][:4]
        if re.match(r"p\d+ over", label["text"]) and "value" in figures[1]:
            yield [label["text"], *(f"{cell['value']:.2f}" for cell in figures)]


def primes() -> Table:
    yield ["Paper's set", "Two odd primes", "Speed-up", "One odd prime", "Speed-up"]
    for name, level in [("p443", "p434"), ("p508", "p503"), ("p628", "p610"), ("p765", "p751")]:
        run = f"primes/{level}-run.json"
        cells = [linked(name, run)]
        for kind in ("esidh", "sidh"):
            prime = json.loads((RESULTS / f"primes/{level}-{kind}.json").read_text())["prime"]
            cells += [f"`{prime}`", ratio(summary(run, 1, f"{level}-{kind}"), "speed-up")]
        yield cells


def on_cores(run: str, label: str, schedule: str, cores: int) -> str:
    row = summary(run, cores, label, schedule)
    return (
        ratio(row, "equal cores") + distance(run, label, schedule) if cores == 2 else ratio(row, "speed-up")
    )


def parts() -> Table:
    yield ["Bob's primes", "One core", "Two cores", "Simulated: 4, 8, 16 cores"]
    for name in ("p434", "p751"):
        run = f"primes/parts/{name}-run.json"
        for count, end in enumerate(["", "-two", "-three", "-four"], 1):
            figures = [on_cores(run, name + end, "graph", cores) for cores in (1, 2, 4, 8, 16)]
            yield [linked(f"{name}, {count}", run), *figures[:2], ", ".join(figures[2:])]


def race() -> Table:
    run = "strategies/race.json"
    yield ["Schedule", "Its own tree: one, two cores", "SIKE's tree: one, two cores"]
    for schedule in ("graph", "list", "per-curve-optimal"):
        trees = (schedule, f"{schedule} + sike.c")
        yield [
            linked(schedule, run),
            *(", ".join(on_cores(run, "", each, k) for k in (1, 2)) for each in trees),
        ]


def ablation() -> Table:
    run = "strategies/ablation.json"
    yield ["Without", "p751: one, two cores", "p765: one, two cores"]
    for device in ("", "combs", "split-ladder", "short-ladders", "leads", "packs", "all"):
        schedule = f"graph without {device}" if device else "graph"
        figures = (", ".join(on_cores(run, name, schedule, k) for k in (1, 2)) for name in ("p751", "p765"))
        yield [f"`{device}`" if device else linked("Nothing", run), *figures]


TABLES: dict[str, Callable[[], Table]] = {
    "exchanges": lambda: against(EXCHANGES + OTHER_EXCHANGES),
    "chains": lambda: against(CHAINS + PRODUCTS),
    "zen4": lambda: against(EXCHANGES, "peers/zen4"),
} | {
    each.__name__: each
    for each in (headline, scaling, unequal, back_ends, multiplier, esidh, primes, parts, race, ablation)
}


def text_of(name: str) -> str:
    if name.endswith(".md"):
        return "".join(re.findall(r"(?m)^\|.*\n", (RESULTS / name).read_text(encoding="utf-8")))
    heading, *body = (f"| {' | '.join(cells)} |\n" for cells in TABLES[name]())
    return heading + "|---" * (heading.count("|") - 1) + "|\n" + "".join(body)


def main() -> int:
    status = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        old = page.read_text(encoding="utf-8")
        new = MARKED.sub(lambda found: f"{found[1]}\n{text_of(found[2])}\n{found[3]}", old)
        if new != old and sys.argv[1:] == ["--write"]:
            page.write_text(new, encoding="utf-8")
        elif new != old:
            before, after = (text.splitlines(keepends=True) for text in (old, new))
            sys.stdout.writelines(difflib.unified_diff(before, after, page.name, "the stored results", n=0))
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
