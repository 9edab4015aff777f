"""Files that a release stored must open whole in every later one. The samples are never edited.

Those in formats/1 are of the first release. Those in formats/1-additions have what it lacked.
"""

import csv
import json
import operator
import statistics
import subprocess

from program import TESTS, ProgramTest, same_back_end, small_case, small_set

SAMPLES = TESTS / "formats" / "1"
ADDITIONS = TESTS / "formats" / "1-additions"
SEARCH = ["primes", "search", "--ells", "3,5", "--bits", "60..64", "--two", "28..32", "--all"]
TOY = ["--params", SAMPLES / "parameters.json"]

SPELLINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "no final newline": str.rstrip,
}


def without_make(primes):
    """The first release's samples lack that key."""
    return [{key: value for key, value in prime.items() if key != "make"} for prime in primes]


def samples(pattern):
    """The path and the contents of each JSON sample with such a name."""
    found = [(path, json.loads(path.read_text())) for path in sorted(TESTS.glob(f"formats/*/{pattern}.json"))]
    assert found
    return found


def totals(run, row):
    if "samples_key" in row:
        return [sample / 1000 for sample in run["samples_ps"][row["samples_key"]]]
    timed = [times for part, times in row.get("samples_ns", {}).items() if part != "keygen"]
    return list(map(sum, zip(*timed, strict=True)))


class Formats(ProgramTest):
    def readers(self):
        """For each sample, a command that prints what it holds, with {} for the file."""
        return {
            "parameters.json": ["params", "show", "{}"],
            "profile.json": ["plan", *TOY, "--backend", "portable", "--costs", "{}"],
            "result.json": ["compare", "{}", "{}"],
            "search.json": ["primes", "merge", "{}", "--all"],
        }

    def open(self, name, path):
        return self.json(*(path if word == "{}" else word for word in self.readers()[name]))

    def test_every_profile_prices_a_plan(self):
        sets = [SAMPLES / "parameters.json", ADDITIONS / "parameters-twist.json"]
        for params, (path, profile) in zip(sets, samples("profile"), strict=True):
            plans = self.json(
                "plan", "--params", params, "--backend", "portable", "--cores", 1, "--costs", path
            )
            total, costs = plans["plans"][0]["total"], profile["operations_ps"]
            work = sum(costs[name] * count for name, count in total["operations"].items())
            self.assertAlmostEqual(total["work"] * 1e9, work, delta=1)

    def reported(self, path, table):
        """The lines of a table in the report on one file."""
        self.succeeds("report", path, "--out", "out", "--force", env={"ESIDH_PYTHON": "true"})
        return list(csv.DictReader(self.read(f"out/{table}.csv").splitlines()))

    def test_every_parameter_file_opens_whole(self):
        for path, stored in samples("parameters*"):
            self.assertEqual(self.json("params", "show", path), stored, path)

    def test_every_run_opens_with_each_row_and_its_samples(self):
        for path, run in samples("result*") + samples("timings"):
            medians = [statistics.median(times) for row in run.get("rows", []) if (times := totals(run, row))]
            # The first release stored some runs as a table alone, and its timings without rows.
            if medians:
                with self.subTest(path):
                    opened = [row["total"]["new_ns"] for row in self.json("compare", path, path)["rows"]]
                    self.assertEqual(list(map(round, opened)), list(map(round, medians)))
                    if run["kind"] != "timings":
                        self.assertEqual(len(self.reported(path, "summary")), len(run["rows"]))

    def test_every_table_opens_with_each_cell(self):
        for path, table in samples("*"):
            if table.get("kind") != "table":
                continue
            for line, row in zip(self.reported(path, table["id"]), table["rows"], strict=True):
                for heading, cell in zip(table["headings"], row["cells"], strict=True):
                    shown = line["not observed" if heading == "contradicted" else heading]
                    shown = float(shown) if "value" in cell else shown
                    self.assertEqual(shown, cell.get("value", cell.get("text", "")), path)

    def test_every_search_opens_with_each_prime(self):
        def primes(search):
            return sorted(prime["prime"] for prime in search["primes"])

        for path, search in samples("search*"):
            self.assertEqual(primes(self.json("primes", "merge", path, "--all")), primes(search), path)
        merged = self.json("primes", "merge", SAMPLES / "shard-1.json", SAMPLES / "shard-2.json", "--all")
        whole = json.loads((SAMPLES / "search.json").read_text())
        self.assertEqual(primes(merged), primes(whole))
        opened = self.open("search.json", SAMPLES / "search.json")
        self.assertEqual(without_make(opened["primes"]), whole["primes"])

    def test_every_plan_opens_with_its_times(self):
        for path, stored in samples("plan"):
            lines = [line for line in self.reported(path, "plan") if line["phase"] == "total"]
            self.assertEqual(
                [float(line["ms"]) for line in lines], [plan["total"]["time"] for plan in stored["plans"]]
            )

    def test_the_tasks_of_every_chain_read_back_to_their_makespan(self):
        chains = {
            "plan-bare": ["--chain", 6, "--mul-cost", 3, "--eval-cost", 2],
            "plan-chain": ["--prime", 431, "--degree", "2^3*3^3", "--points", 1, "--costs", "M=1,S=0.8"],
        }
        for name, words in chains.items():
            for path, stored in samples(name):
                plan = self.json("plan", *words, "--cores", 2, "--strategy-in", path)
                self.assertEqual(plan["makespan"], stored.get("plans", [stored])[-1]["makespan"], path)

    def test_the_sample_strategy_and_variant_give_known_answers(self):
        strategies = [
            word for party in ("alice", "bob") for word in (f"--{party}-strategy", ADDITIONS / "strategy.txt")
        ]
        self.assert_known_exchange(SAMPLES / "parameters.json", small_case("toy_431"), *strategies)
        self.assert_known_exchange(
            small_set("bob_3_7"), small_case("bob_3_7"), "--variant", ADDITIONS / "variant.json"
        )

    def test_utf_16_reads_like_utf_8(self):
        text = json.dumps(self.json("params", "show", "p434") | {"name": "é \U0001d53d"}, ensure_ascii=False)
        run = (SAMPLES / "result.json").read_text()
        for encoding in ("utf-16-le", "utf-16-be"):
            shown = self.json("params", "show", self.write("set", f"\ufeff{text}".encode(encoding)))
            self.assertEqual(shown, json.loads(text))
            wide = self.write("run", f"\ufeff{run}".encode(encoding))
            self.assertEqual(self.json("compare", SAMPLES / "result.json", wide)["only_old"], [])
        self.fails(2, "damaged UTF-16", "params", "show", self.write("set", b"\xff\xfe\x00\xd8"))

    def test_a_key_that_stands_twice_is_refused(self):
        for name, words in self.readers().items():
            self.write(name, (SAMPLES / name).read_text().replace('"format"', '"format": 1, "format"', 1))
            self.fails(2, "'format' twice", *(name if word == "{}" else word for word in words))

    def test_a_report_takes_every_kind_of_sample(self):
        names = ["result.json", "table.json", "trace.json", "search.json"]
        self.succeeds("report", *(SAMPLES / name for name in names), ADDITIONS / "trace.json", "--out", "out")
        for made in [
            "summary.csv",
            "esidh-2.tex",
            "timeline.svg",
            "primes-cost.svg",
            "strategy.svg",
            "timeline-2.svg",
        ]:
            self.assertTrue(self.read(f"out/{made}"))

    def test_the_sample_run_is_summarised_by_paired_ratios(self):
        run = json.loads((SAMPLES / "result.json").read_text())
        one, two = (totals(run, row) for row in run["rows"][:2])
        shown = self.reported(SAMPLES / "result.json", "summary")[1]
        self.assertEqual(shown["cores"], "2")
        self.assertAlmostEqual(float(shown["speed-up"]), statistics.median(map(operator.truediv, one, two)))

    def test_the_sample_timings_open_whole(self):
        stored = json.loads((SAMPLES / "timings.json").read_text())["samples_ps"]
        rows = self.json("compare", SAMPLES / "timings.json", SAMPLES / "timings.json")["rows"]
        self.assertEqual(
            sorted(round(row["total"]["new_ns"]) for row in rows),
            sorted(round(statistics.median(samples) / 1000) for samples in stored.values()),
        )

    def test_every_checkpoint_resumes_to_the_whole_search(self):
        whole = json.loads((SAMPLES / "search.json").read_text())["primes"]
        for path, _ in samples("checkpoint"):
            done = self.esidh(*SEARCH, "--checkpoint", self.write("checkpoint", path.read_bytes()), "--json")
            self.assertIn("resum", done.stderr)
            self.assertEqual(without_make(json.loads(done.stdout)["primes"]), whole)

    def test_the_sample_keys_give_their_secrets(self):
        shared = json.loads((TESTS / "vectors" / "p443.json").read_text())["cases"][-1]["shared"]
        derive = [
            "derive",
            "--params",
            "p443",
            "--role",
            "alice",
            "--secret-in",
            SAMPLES / "alice.secret",
            "--peer-key",
        ]
        self.assertEqual(self.json(*derive, SAMPLES / "bob.pub")["shared"], shared)
        self.assertEqual(self.json(*derive, SAMPLES / "bob.compressed", "--compress")["shared"], shared)
        files = ["--secret-in", SAMPLES / "kem.secret", "--ciphertext-in", SAMPLES / "kem.ciphertext"]
        self.assertEqual(
            self.json("kem", "decaps", "--params", "p443", *files)["shared"],
            (SAMPLES / "kem.shared").read_text().strip(),
        )

    def test_the_sample_keys_of_a_set_on_the_twist_give_their_secret(self):
        files = ["--secret-in", ADDITIONS / "twist-alice.secret", "--peer-key", ADDITIONS / "twist-bob.pub"]
        derived = self.json(
            "derive", "--params", ADDITIONS / "parameters-twist.json", "--role", "alice", *files
        )
        self.assertEqual(derived["shared"], small_case("twist_bob")["shared"])

    def test_files_open_as_people_save_them(self):
        for name in self.readers():
            text = json.dumps(json.loads((SAMPLES / name).read_text()), indent=1) + "\n"
            clean = self.open(name, self.write("mon fichier é.json", text))
            for spelling, respell in SPELLINGS.items():
                with self.subTest(name=name, spelling=spelling):
                    self.assertEqual(self.open(name, self.write("mon fichier é.json", respell(text))), clean)

    def test_a_newer_format_is_refused_as_such(self):
        others = {
            "table.json": ["report", "{}", "--out", "out"],
            "checkpoint.json": [*SEARCH, "--checkpoint", "{}"],
        }
        for name, words in (self.readers() | others).items():
            newer = self.write("newer", json.dumps(json.loads((SAMPLES / name).read_text()) | {"format": 2}))
            self.fails(2, "newer format", *(newer if word == "{}" else word for word in words))

    @same_back_end
    def test_a_decimal_comma_locale_changes_nothing(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"], check=True)
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(
            subprocess.run(
                ["locale", "decimal_point"],
                env=german | {"PATH": "/usr/bin"},
                capture_output=True,
                check=True,
            ).stdout,
            b",\n",
        )
        for words in [
            ["plan", "--params", "p434", "--cores", 1],
            ["compare", SAMPLES / "result.json", SAMPLES / "result.json"],
        ]:
            self.assertEqual(self.succeeds(*words, env=german), self.succeeds(*words))
        self.json("bench", *TOY, "--cores", 1, "--seconds", "0.1", env=german)
        self.fails(2, "0,1", "bench", *TOY, "--seconds", "0,1", env=german)
