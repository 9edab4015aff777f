"""Files that a release stored must open whole in every later one. The samples are never edited."""

import csv
import json
import operator
import statistics
import subprocess

from program import TESTS, ProgramTest

SAMPLES = TESTS / "formats" / "1"
SEARCH = ["primes", "search", "--ells", "3,5", "--bits", "60..64", "--two", "28..32", "--all"]
TOY = ["--params", SAMPLES / "parameters.json"]

SPELLINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "no final newline": str.rstrip,
}


def without_make(primes):
    """The samples are older than that key."""
    return [{key: value for key, value in prime.items() if key != "make"} for prime in primes]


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

    def test_the_samples_open_whole(self):
        stored = {name: json.loads((SAMPLES / name).read_text()) for name in self.readers()}
        opened = {name: self.open(name, SAMPLES / name) for name in stored}
        self.assertEqual(opened["parameters.json"], stored["parameters.json"])
        self.assertEqual(without_make(opened["search.json"]["primes"]), stored["search.json"]["primes"])
        self.assertEqual(len(opened["result.json"]["rows"]), len(stored["result.json"]["rows"]))
        one_core = opened["profile.json"]["plans"][0]["total"]
        costs = stored["profile.json"]["operations_ps"]
        self.assertAlmostEqual(
            one_core["work"] * 1e9,
            sum(costs[name] * count for name, count in one_core["operations"].items()),
            delta=1,
        )

    def test_a_key_that_stands_twice_is_refused(self):
        for name, words in self.readers().items():
            self.write(name, (SAMPLES / name).read_text().replace('"format"', '"format": 1, "format"', 1))
            self.fails(2, "'format' twice", *(name if word == "{}" else word for word in words))

    def test_a_report_takes_every_kind_of_sample(self):
        names = ["result.json", "table.json", "trace.json", "search.json"]
        self.succeeds("report", *(SAMPLES / name for name in names), "--out", "out")
        for made in ["summary.csv", "esidh-2.tex", "timeline.svg", "primes-cost.svg"]:
            self.assertTrue(self.read(f"out/{made}"))

    def test_the_sample_run_is_summarised_by_paired_ratios(self):
        self.succeeds("report", SAMPLES / "result.json", "--out", "out", env={"ESIDH_PYTHON": "true"})
        rows = json.loads((SAMPLES / "result.json").read_text())["rows"]
        one, two = (map(sum, zip(*row["samples_ns"].values(), strict=True)) for row in rows[:2])
        shown = list(csv.DictReader(self.read("out/summary.csv").splitlines()))[1]
        self.assertEqual(shown["cores"], "2")
        self.assertAlmostEqual(float(shown["speed-up"]), statistics.median(map(operator.truediv, one, two)))

    def test_the_sample_timings_open_whole(self):
        stored = json.loads((SAMPLES / "timings.json").read_text())["samples_ps"]
        rows = self.json("compare", SAMPLES / "timings.json", SAMPLES / "timings.json")["rows"]
        self.assertEqual(
            sorted(round(row["total"]["new_ns"]) for row in rows),
            sorted(round(statistics.median(samples) / 1000) for samples in stored.values()),
        )

    def test_the_sample_checkpoint_resumes_to_the_whole_search(self):
        self.write("checkpoint", (SAMPLES / "checkpoint.json").read_bytes())
        whole = json.loads((SAMPLES / "search.json").read_text())["primes"]
        done = self.esidh(*SEARCH, "--checkpoint", "checkpoint", "--json")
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
