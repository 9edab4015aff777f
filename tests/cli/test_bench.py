import json
import os
import shutil
import statistics
import subprocess
from pathlib import Path

from program import ProgramTest, same_back_end, small_set

TOY = ["bench", "--params", small_set("toy_431"), "--cores", "1"]
PAIR = ["bench", "--params", f"{small_set('bob_5')},{small_set('bob_3_7')}"]


def at_most_two_cpus():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


def totals(row):
    return [sum(times) for times in zip(*row["samples_ns"].values(), strict=True)]


def tenth_percentile(samples):
    return statistics.quantiles(samples, n=10, method="inclusive")[0]


def median_ratio(top, bottom):
    return statistics.median(a / b for a, b in zip(top, bottom, strict=True))


class Bench(ProgramTest):
    def test_the_default_table_has_both_pairs_in_every_variant_within_100_columns(self):
        cores = self.json("info", preexec_fn=at_most_two_cpus)["cores"]
        text = self.succeeds("bench", "--rounds", 5, preexec_fn=at_most_two_cpus)
        extended = ["naive", "parallel", "crt"]
        variants = {"p751": ["sidh"], "p765": extended, "p434": ["sidh"], "p443": extended}
        heading, *lines = text.split("Speed-up of a key exchange")[1].split("\n\n")[1].splitlines()
        self.assertEqual(
            [line.split()[:2] for line in lines], [[name, v] for name in variants for v in variants[name]]
        )
        self.assertRegex(heading, r"1 core +2 cores +2 equal cores\Z" if cores == 2 else r"1 core\Z")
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
            pairs = [(rows[0]["samples_ns"][phase], own) for phase, own in row["samples_ns"].items()]
            weighted = sum(statistics.median(own) * median_ratio(base, own) for base, own in pairs)
            speedup = weighted / sum(statistics.median(own) for _, own in pairs)
            self.assertAlmostEqual(measured["speedup"]["ratio"], speedup)
            self.assertLessEqual(*measured["speedup"]["interval"])

    def test_a_teams_figures_follow_from_its_stored_control(self):
        words = ["bench", "--params", small_set("bob_5"), "--cores", "1,2", "--rounds", 7]
        shown = self.json(*words, "--out", "run.json")["rows"][1]
        if shown["threads"] < 2:
            self.skipTest("needs two cores")
        one, team = json.loads(self.read("run.json"))["rows"]
        cores = [core["total_ns"] for core in team["control"]["cores"]]
        together = [1 / (1 / a + 1 / b) for a, b in zip(*cores, strict=True)]
        for key, ratio in {
            "speedup": median_ratio(totals(one), totals(team)),
            "capacity": min(median_ratio(totals(one), together), 2),
            "efficiency": median_ratio(together, totals(team)),
        }.items():
            self.assertAlmostEqual(shown["measured"][key]["ratio"], ratio, msg=key)
            low, high = shown["measured"][key]["interval"]
            self.assertTrue(low <= ratio + 1e-9 <= high + 2e-9, key)

    def test_rows_name_their_prime_and_degrees(self):
        summary = self.json("bench", "--params", "p434", "--cores", 1, "--rounds", 1, "--out", "run.json")
        for (row,) in (summary["rows"], json.loads(self.read("run.json"))["rows"]):
            self.assertEqual(
                [row["prime"], row["alice_degree"], row["bob_degree"]], ["2^216*3^137-1", "2^216", "3^137"]
            )

    def test_the_table_shows_the_stored_samples_in_milliseconds(self):
        text = self.succeeds("bench", "--params", "p434", "--cores", 1, "--rounds", 3, "--out", "run.json")
        row = json.loads(self.read("run.json"))["rows"][0]
        *phases, total = map(statistics.median, [*row["samples_ns"].values(), totals(row)])
        expected = [*(total * phase / sum(phases) for phase in phases), total, tenth_percentile(totals(row))]
        cells = next(line for line in text.splitlines() if line.startswith("p434")).split()
        for cell, nanoseconds in zip(cells[1:7], expected, strict=True):
            self.assertAlmostEqual(float(cell) * 1e6 / nanoseconds, 1, delta=0.01)

    def test_a_run_too_short_to_trust_or_to_calibrate_says_so(self):
        summary = self.json(*TOY, "--rounds", 2)
        self.assertEqual(summary["costs"], "builtin")
        self.assertRegex("\n".join(summary["warnings"]), r"rounds are too few.*\n.*built-in costs")
        self.assertIn("Warning: The rounds are too few", self.succeeds(*TOY, "--rounds", 2))

    def test_a_precision_ends_the_run_once_it_is_reached_and_otherwise_gets_a_warning(self):
        # A toy would use up its rounds in the least time that a precision needs.
        reached = self.json(*TOY[:2], "p434", *TOY[3:], "--precision", "100%", "--rounds", 10_000)
        self.assertTrue(10 <= reached["rounds"] < 10_000)
        missed = self.json(*TOY, "--precision", "0.0001", "--rounds", 12)
        self.assertEqual(missed["rounds"], 12)
        self.assertIn("not 0.0001%", "".join(missed["warnings"]))

    def test_a_toys_rounds_fill_the_least_time_of_a_precision(self):
        self.assertGreater(self.json(*TOY, "--precision", "100%", "--rounds", 10_000)["seconds"], 3.99)

    def test_a_busy_process_is_named(self):
        hog = shutil.copy(shutil.which("yes"), self.folder / "hog")
        with subprocess.Popen([hog], stdout=subprocess.DEVNULL, preexec_fn=at_most_two_cpus) as process:
            self.addCleanup(process.kill)
            for _ in range(20):  # Other tests may crowd it out for a while.
                warnings = self.json(*TOY, "--seconds", 1, preexec_fn=at_most_two_cpus)["warnings"]
                if "'hog'" in "".join(warnings):
                    break
            process.kill()
        self.assertRegex("".join(warnings), r"'hog' took \d+% of CPU \d")

    def test_every_job_stores_samples_that_compare_and_report_read(self):
        for name, words in {
            "kem": ["--kem", "--params", "p434", "--cores", "1,2"],
            "chain": ["--prime", "431", "--cores", "1,2"],
            "operation": ["--operations", "fp2_mul,evaluate_4", "--params", "p434"],
        }.items():
            with self.subTest(name):
                rows = self.json("bench", *words, "--rounds", 5, "--out", name)["rows"]
                changes = self.json("compare", name, name)["rows"]
                self.assertEqual(
                    [change["total"]["new_ns"] for change in changes],
                    [row["measured"]["total"]["median_ns"] for row in rows],
                )
                self.succeeds("report", name, "--out", f"{name}-report", env={"ESIDH_PYTHON": "true"})
                self.assertEqual(len(self.read(f"{name}-report/summary.csv").splitlines()), 1 + len(rows))
        self.fails(2, "unknown operation 'fp3_mul'", "bench", "--operations", "fp3_mul", "--params", "p434")

    def test_batches_run_the_variant_that_the_library_chooses_for_one_core(self):
        words = ["bench", "--params", "p443", "--variant", "auto", "--rounds", 1]
        (alone,) = self.json(*words, "--cores", 1)["rows"]
        rows = self.json(*words, "--throughput", preexec_fn=at_most_two_cpus)["rows"]
        self.assertEqual({row["variant"] for row in rows}, {alone["variant"]})

    @same_back_end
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

    def test_versus_first_makes_the_first_set_the_baseline_of_every_row(self):
        extended_first = f"{small_set('bob_3_7')},{small_set('bob_5')}"
        for first, words in [
            ("p751", ["--cores", 1]),
            ("bob_3_7", ["--params", extended_first, "--cores", 1]),
            ("bob_3_7", ["--params", extended_first, "--cores", 2]),
        ]:
            with self.subTest(words):
                rows = self.json("bench", *words, "--variant", "auto", "--versus-first", "--rounds", 2)[
                    "rows"
                ]
                self.assertEqual((rows[0]["params"], rows[0]["cores"]), (first, 1))
                others = [row for row in rows if row["params"] != first and "measured" in row]
                self.assertEqual({row["measured"]["speedup"]["row"] for row in others}, {0})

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
            ("--precision", "--precision 0"),
            ("--seconds", "--seconds nan"),
            ("--seconds", "--seconds 1,5"),
            ("missing", "--out missing/run.json"),
            ("--versus-first does not go", "--prime 431 --versus-first"),
        ]:
            with self.subTest(words):
                self.fails(2, cause, "bench", *words.split())

    def test_throughput_is_per_exchange_and_gets_its_figure(self):
        bench = ["bench", "--throughput", "--params", small_set("bob_5"), "--cores", 1, "--rounds", 2]
        (row,) = self.json(*bench, "--out", "run")["rows"]
        self.assertEqual(row["batch"], 32)
        measured = row["measured"]
        self.assertAlmostEqual(measured["exchanges_per_second"] * measured["total"]["median_ns"] / 1e9, 1)
        self.succeeds("report", "run", "--out", "report")
        self.assertIn("exchanges per second", self.read("report/throughput.svg"))
        self.assertIn("exchanges/s", self.read("report/summary.csv"))

    def test_throughput_of_chains_is_per_chain_in_either_dimension(self):
        for words in (["--degree", "2^10*3^4"], ["--dimension", 2], ["--dimension", 2, "--no-extra-torsion"]):
            bench = [
                "bench",
                "--throughput",
                "--prime",
                "2^63*3^40*31-1",
                "--cores",
                1,
                "--rounds",
                2,
                *words,
            ]
            self.succeeds(*bench, "--out", "run", "--force")
            self.succeeds("report", "run", "--out", "report", "--force")
            self.assertIn("chains per second", self.read("report/throughput.svg"))
            self.assertIn("chains/s", self.read("report/summary.csv"))
