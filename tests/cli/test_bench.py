import json
import os
import statistics
from pathlib import Path

from program import ProgramTest, small_set

TOY = ["bench", "--params", small_set("toy_431"), "--cores", "1"]
PAIR = ["bench", "--params", f"{small_set('bob_5')},{small_set('bob_3_7')}"]


def at_most_two_cpus():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


def totals(row):
    return [sum(times) for times in zip(*row["samples_ns"].values(), strict=True)]


def tenth_percentile(samples):
    return statistics.quantiles(samples, n=10, method="inclusive")[0]


class Bench(ProgramTest):
    def test_the_default_table_has_both_pairs_in_every_variant_within_100_columns(self):
        cores = self.json("info", preexec_fn=at_most_two_cpus)["cores"]
        text = self.succeeds("bench", "--rounds", 5, preexec_fn=at_most_two_cpus)
        extended = ["naive", "parallel", "crt"]
        variants = {"p751": ["sidh"], "p765": extended, "p434": ["sidh"], "p443": extended}
        self.assertEqual(
            [line.split()[:3] for line in text.splitlines() if line[:4] in variants],
            [[name, v, str(k + 1)] for name in variants for v in variants[name] for k in range(cores)],
        )
        self.assertIn("Measured", text)
        self.assertRegex(text, r"over p751 sidh .* on 1 core, for p751 and p765")
        self.assertRegex(text, r"over p434 sidh .* on 1 core, for p434 and p443")
        self.assertLessEqual(max(map(len, text.splitlines())), 100)

    def test_the_figures_follow_from_the_stored_samples(self):
        summary = self.json(*PAIR, "--cores", 1, "--rounds", 6, "--out", "run.json")
        rows = json.loads(self.read("run.json"))["rows"]
        self.assertEqual([len(totals(row)) for row in rows], [6] * 4)
        for row, shown in zip(rows, summary["rows"], strict=True):
            measured = shown["measured"]
            for phase, samples in (row["samples_ns"] | {"total": totals(row)}).items():
                self.assertAlmostEqual(measured[phase]["p10_ns"], tenth_percentile(samples), places=3)
                self.assertAlmostEqual(measured[phase]["median_ns"], statistics.median(samples), places=3)
            speedup = tenth_percentile(totals(rows[0])) / tenth_percentile(totals(row))
            self.assertAlmostEqual(measured["speedup"]["ratio"], speedup)
            self.assertLessEqual(*measured["speedup"]["interval"])

    def test_the_table_shows_the_stored_samples_in_milliseconds(self):
        text = self.succeeds("bench", "--params", "p434", "--cores", 1, "--rounds", 3, "--out", "run.json")
        row = json.loads(self.read("run.json"))["rows"][0]
        expected = [*map(tenth_percentile, [*row["samples_ns"].values(), totals(row)])]
        expected.append(statistics.median(totals(row)))
        cells = next(line for line in text.splitlines() if line.startswith("p434")).split()
        for cell, nanoseconds in zip(cells[4:10], expected, strict=True):
            self.assertAlmostEqual(float(cell) * 1e6 / nanoseconds, 1, delta=0.01)

    def test_the_stored_run_says_where_it_comes_from_but_names_no_path(self):
        self.succeeds(*TOY, "--rounds", 1, "--seed", "0x10", "--out", "run.json")
        run = json.loads(self.read("run.json"))
        info = self.json("info")
        for key in ("cpu", "compiler", "flags", "backend", "commit"):
            self.assertEqual(run[key], info[key])
        self.assertEqual((run["format"], run["seed"], run["interrupted"]), (1, 16, False))
        self.assertRegex(run["commit"], r"\A([0-9a-f]{40,}(-dirty)?|unknown)\Z")
        self.assertRegex(run["date"], r"\A\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ\Z")
        self.assertNotIn("/", json.dumps(run | {"cpu": ""}))

    def test_lists_give_every_combination(self):
        lists = ["--variant", "crt, naive", "--schedule", "per-curve,graph", "--backend", "portable"]
        rows = self.json(*PAIR, *lists, "--cores", 1, "--rounds", 1)["rows"]
        self.assertEqual(
            [(row["variant"], row["schedule"], row["backend"]) for row in rows],
            [(v, s, "portable") for v in ("sidh", "crt", "naive") for s in ("per-curve", "graph")],
        )

    def test_more_cores_than_there_are_get_a_row_but_no_measurement(self):
        words = [*TOY[:-1], "3..4,0x40", "--rounds", 1]
        rows = self.json(*words, preexec_fn=at_most_two_cpus)["rows"]
        self.assertEqual(
            [(row["cores"], "measured" in row) for row in rows],
            [(1, True), (3, False), (4, False), (64, False)],
        )
        self.assertIn("Not measured", self.succeeds(*words, preexec_fn=at_most_two_cpus))

    def test_a_spent_budget_ends_the_run_before_its_rounds_do(self):
        self.assertEqual(self.json(*TOY, "--rounds", 50, "--seconds", "0.001")["rounds"], 1)

    def test_overwrites_a_result_file_only_with_force(self):
        words = [*TOY, "--rounds", 1, "--out", self.write("run.json", "precious")]
        self.fails(2, "--force", *words)
        self.assertEqual(self.read("run.json"), "precious")
        self.succeeds(*words, "--force")
        self.assertEqual(json.loads(self.read("run.json"))["rounds"], 1)

    def test_stores_the_run_even_if_the_table_cannot_be_printed(self):
        with Path("/dev/full").open("w") as full:
            self.fails(2, "standard output", *TOY, "--rounds", 1, "--out", "run.json", stdout=full)
        self.assertEqual(json.loads(self.read("run.json"))["rounds"], 1)

    def test_refuses_two_different_sets_of_one_name(self):
        impostor = json.loads(Path(small_set("toy_431")).read_text()) | {"name": "p434"}
        self.fails(2, "named p434", "bench", "--params", "p434," + self.write("a.json", json.dumps(impostor)))

    def test_misuse_names_the_offender(self):
        for cause, words in [
            ("crt", "--params p434,p503 --variant sidh,crt"),
            ("p999", "--params p434,p999"),
            ("empty item", "--params p434,"),
            ("4..2", "--cores 4..2"),
            ("'65'", "--cores 1..65"),
            ("--rounds", "--rounds 0"),
            ("--seed", "--seed 18446744073709551616"),
            ("--seconds", "--seconds nan"),
            ("--seconds", "--seconds 1,5"),
            ("missing", "--out missing/run.json"),
        ]:
            with self.subTest(words):
                self.fails(2, cause, "bench", *words.split())

    def test_throughput_is_per_exchange_and_gets_its_figure(self):
        bench = ["bench", "--throughput", "--params", small_set("bob_5"), "--cores", 1, "--rounds", 2]
        (row,) = self.json(*bench, "--out", "run")["rows"]
        self.assertEqual(row["batch"], 4)
        measured = row["measured"]
        self.assertAlmostEqual(measured["exchanges_per_second"] * measured["total"]["p10_ns"] / 1e9, 1)
        self.succeeds("report", "run", "--out", "report")
        self.assertIn("exchanges per second", self.read("report/throughput.svg"))
        self.assertIn("exchanges/s", self.read("report/summary.csv"))
