"""Results above the 64 MiB of other files are read back. White space gets them there quickly."""

import json

from program import ProgramTest, small_set

SEARCH = ["primes", "search", "--ells", "3,5", "--bits", "60..64", "--max-cofactor", "9", "--all"]
TOY = ["--params", small_set("toy_431")]


class LongFiles(ProgramTest):
    def lengthened(self, name, key):
        """Spreads 66 MiB over the items under a key. The keys are sorted, as other tools leave them."""
        file = json.loads(self.read(name))
        blanks = " " * ((66 << 20) // (len(file[key]) - 1))
        if isinstance(file[key], list):
            items = "[" + f",{blanks}".join(map(json.dumps, file[key])) + "]"
        else:
            items = "{" + f",{blanks}".join(f'"{name}": {each}' for name, each in file[key].items()) + "}"
        return self.write("long.json", json.dumps(file | {key: "@"}, sort_keys=True).replace('"@"', items))

    def tables(self, name):
        self.succeeds("report", name, "--out", "out", "--force", env={"ESIDH_PYTHON": "true"})
        return self.read("out/index.html")

    def test_a_long_search_is_resumed_and_merged(self):
        whole = self.json(*SEARCH, "--out", "short.json")
        long = self.lengthened("short.json", "primes")
        self.assertEqual(self.json("primes", "merge", long, "--all"), whole)
        self.assertIn("resuming", self.esidh(*SEARCH, "--checkpoint", long).stderr)

    def test_a_report_of_a_long_file_is_that_of_the_short_one(self):
        for key, words in [
            ("primes", [*SEARCH, "--out"]),
            ("traceEvents", ["plan", *TOY, "--trace"]),
            ("plans", ["plan", "--chain", 9, "--mul-cost", 3, "--eval-cost", 2, "--cores", "1..4", "--out"]),
            ("rows", ["bench", *TOY, "--cores", "1,32,64", "--rounds", 2, "--out"]),
            ("samples_ps", ["bench", *TOY, "--operations", "all", "--rounds", 2, "--out"]),
        ]:
            with self.subTest(key):
                self.succeeds(*words, "short.json", "--force")
                self.assertEqual(self.tables(self.lengthened("short.json", key)), self.tables("short.json"))
        self.assertEqual(self.json("compare", "short.json", "long.json")["only_old"], [])

    def test_damage_in_or_after_a_long_list_is_found_on_its_line(self):
        self.succeeds(*SEARCH, "--out", "short.json")
        lines = self.read("short.json").splitlines()
        for line, damaged in [
            (4, [*lines[:3], lines[3].replace(":", ";"), *lines[4:]]),
            (5, lines[:5]),
            (len(lines), [*lines[:-1], "],}"]),
            (len(lines), [*lines[:-1], "}}"]),
        ]:
            self.fails(2, f"at line {line};", "primes", "merge", self.write("bad.json", "\n".join(damaged)))

    def test_a_long_file_of_anything_else_is_refused(self):
        with (self.folder / "zeros").open("wb") as file:
            file.truncate(1 << 30)
        self.fails(2, "64 MiB", "report", "zeros", "--out", "out")
