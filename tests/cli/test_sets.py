"""Two sets on one prime stay apart in every table."""

import csv

from program import ProgramTest

DEGREES = [("2^33", "3^19"), ("2^20", "3^12")]


class TwoSets(ProgramTest):
    def pair(self, *options):
        for file, (alice, bob) in zip("ab", DEGREES, strict=True):
            degrees = ["--alice-degree", alice, "--bob-degree", bob]
            self.succeeds("params", "make", "2^33*3^19-1", *degrees, *options, "--out", file)
        return ["--params", "a,b,b", "--cores", 1]

    def degrees_in(self, text):
        lines = csv.DictReader(text.splitlines())
        return list(dict.fromkeys((line["Alice's degree"], line["Bob's degree"]) for line in lines))

    def test_bench_and_its_report_show_the_degrees(self):
        text = self.succeeds("bench", *self.pair(), "--rounds", 2, "--out", "run.json")
        self.assertRegex(text, r"2\^33 +3\^19 .*\n.* 2\^20 +3\^12 ")
        self.succeeds("report", "run.json", "--out", "out", env={"ESIDH_PYTHON": "true"})
        self.assertEqual(self.degrees_in(self.read("out/summary.csv")), DEGREES)
        self.assertIn("degrees 2^20 and 3^12", self.succeeds("compare", "run.json", "run.json"))

    def test_plan_shows_the_degrees(self):
        self.assertEqual(self.degrees_in(self.succeeds("plan", *self.pair(), "--csv")), DEGREES)
        self.assertNotIn("degree", self.succeeds("plan", "--params", "a", "--cores", 1, "--csv"))

    def test_a_second_set_of_one_name_is_numbered(self):
        rows = self.json("bench", *self.pair("--name", "mine"), "--rounds", 2)["rows"]
        self.assertEqual(
            [(row["params"], row["alice_degree"]) for row in rows], [("mine", "2^33"), ("mine#2", "2^20")]
        )
