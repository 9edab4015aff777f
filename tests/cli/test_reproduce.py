import json

from program import TESTS, ProgramTest
from stored import table

NO_FIGURES = {"ESIDH_PYTHON": "true"}
PAPERS = TESTS.parent / "results" / "papers"


class Reproduce(ProgramTest):
    def test_the_counts_of_table_1_are_the_sums_in_the_papers_text(self):
        self.succeeds("reproduce", "table1", "--out", "out")
        lines = [line for line in self.read("out/esidh-1.md").splitlines() if "| p7" in line]
        counted = [float(line.split("|")[5].strip(" *~†")) for line in lines]
        self.assertEqual([round(units) for units in counted], [16, 16, 18, 18, 18, 13, 17, 15])
        self.assertTrue(all(line.endswith("| reproduced |") for line in lines))

    def test_table_2_finds_exactly_the_two_misprints(self):
        text = self.succeeds("reproduce", "2", "--out", "out")
        composite = [
            line.split()[0] for line in text.splitlines() if " composite " in line and line[0] == "p"
        ]
        self.assertEqual(composite, ["p628", "p765"])
        opening = " ".join(text.split("\n\n")[0].splitlines()[1:])
        self.assertEqual(
            opening,
            "Of 8 counts and constants, 6 are reproduced and 2 are not observed. Our figures depart from the "
            "published ones in esidh-2. Nothing was timed, so a busy machine could change no figure.",
        )
        self.assertIn(opening, self.read("out/index.html").split("<table>")[0])
        self.assertIn("2^388*3^119*5^81-1", text)

    def test_the_whole_paper_comes_out_in_every_format_with_its_raw_data(self):
        result = self.json(
            "reproduce", "esidh", "--out", "a b/é", "--time-scale", 0.01, env={"ESIDH_PYTHON": "true"}
        )
        names = ["1", "2", "3", "4", "5", "claims", "variants", "question"]
        self.assertEqual([table["id"] for table in result["tables"]], [f"esidh-{name}" for name in names])
        for name in names:
            for suffix in ["md", "csv", "tex"]:
                self.assertTrue(self.read(f"a b/é/esidh-{name}.{suffix}"))
        run = json.loads(self.read("a b/é/raw/p751-p765.json"))
        for row in run["rows"]:
            self.assertEqual("samples_ns" in row, row["cores"] <= run["cores"])
        self.assertIn("eSIDH is faster for", self.read("a b/é/index.html"))
        # So short a run has no interval, so no claim may get a verdict from it.
        claims = {claim["label"]: claim for claim in result["claims"] if claim["table"] == "esidh-claims"}
        self.assertEqual(len(claims), 26)
        for label, claim in claims.items():
            measured = int(label.split(" over ")[0][-1]) <= run["cores"]
            self.assertEqual(claim["verdict"], "inconclusive" if measured else "needs more cores", label)
            self.assertEqual(("ratio" in claim, "cause" in claim), (measured, measured), label)
            self.assertEqual("seconds_to_settle" in claim, claim.get("cause") == "short run", label)
            self.assertEqual("rounds are too few" in str(claim.get("warnings")), measured, label)
        self.assertIn("The rounds are too few", self.read("a b/é/index.html"))
        self.assertIn(run["compiler"], self.read("a b/é/index.html").split("<table>")[0])
        self.assertEqual(result["machine"]["CPU"], run["cpu"])
        self.assertRegex(result["findings"][2], "^No verdict comes from")
        # SIDH gains twice on two primes, eSIDH leads thrice on two primes, and crt is estimated on both.
        self.assertEqual(len({claim["group"] for claim in claims.values()}), 4 + 6 + 2)
        for label in ["p765 on 2 over p751 on 1", "p765 gen B on 2 over p751 gen B on 2"]:
            self.assertEqual(claims[label]["group"], "p765 on 2 over p751 on 2")
        self.assertEqual(sum(result["tally"].values()), len(result["claims"]))
        self.assertEqual(
            sum(result["independent"].values()), len({each["group"] for each in result["claims"]})
        )
        self.assertEqual(len(result["tables"][5]["rows"]), 12)
        for label in claims:
            self.assertIn(f"| {label} |", self.read("a b/é/workings.md"))
        self.assertFalse(any("authors" in claim for claim in result["claims"]))
        self.assertIn(
            "not judged, since the run has a warning, for p443 at k = 1", self.read("a b/é/index.html")
        )
        self.assertTrue(
            result["tables"][7]["opening"].endswith("is not judged, since the run has a warning, in 24.")
        )
        # The evidence without noise is there all the same, and is that of the paper's mechanism.
        claim = claims["p751 on 2 over p751 on 1"]
        options = ["--schedule", "fork-join", "--backend", run["rows"][0]["backend"]]
        plan = self.json("plan", "--params", "p751", "--cores", 2, *options)
        self.assertEqual(claim["published"], 1.118)
        self.assertAlmostEqual(claim["planned"], plan["plans"][0]["total"]["speedup"], places=3)
        self.assertLess(1, claim["counted"])
        self.assertEqual(len({row["backend"] for row in run["rows"]}), 1)

        raw = sorted((self.folder / "a b/é/raw").glob("*.json"))
        self.assertIn("timings", {json.loads(file.read_text())["kind"] for file in raw})
        self.succeeds("report", *raw, "--out", "again", env={"ESIDH_PYTHON": "true"})
        self.assertEqual(self.read("again/index.html"), self.read("a b/é/index.html"))

    def test_bad_requests_are_refused_before_any_work(self):
        self.fails(2, "esidh-4", "reproduce", "table9", "--out", "out")
        self.write("taken", "mine")
        self.fails(2, "--force", "reproduce", "all", "--out", ".")
        self.fails(2, "taken", "reproduce", "all", "--out", "taken")
        self.assertEqual(self.files(), ["taken"])


class StoredVerdicts(ProgramTest):
    def reported(self, file, name):
        self.succeeds("report", file, "--out", "out", "--force", env=NO_FIGURES)
        return self.read(f"out/{name}.md")

    def test_the_former_name_of_a_verdict_is_shown_as_the_present_one(self):
        text = self.reported(TESTS / "formats" / "1-additions" / "table.json", "verdicts")
        self.assertIn("8 reproduced, 0 not observed, 0 inconclusive", text)
        self.assertIn("| reproduced | not observed | inconclusive |", text)
        rule = "Reproduced: our whole interval is in the band. Contradicted: none of it is."
        for heading in ["verdict", "Verdict"]:
            stored = table(["p765", "contradicted"], headings=["Set", heading], notes=[rule])
            text = self.reported(self.write("old.json", stored), "costs")
            self.assertIn("| p765 | not observed |", text)
            self.assertIn("Not observed: none of it is.", text)

    def test_the_same_word_in_a_table_of_ones_own_is_left_alone(self):
        stored = table(
            ["guess", "contradicted"], notes=["We contradicted it."], opening="It is contradicted."
        )
        self.assertEqual(self.reported(self.write("own.json", stored), "costs").count("contradicted"), 3)

    def test_the_published_tables_are_those_of_their_raw_files(self):
        files = [
            file for file in PAPERS.glob("raw/*.json") if json.loads(file.read_text())["kind"] == "table"
        ]
        pages = [PAPERS / f"{json.loads(file.read_text())['id']}.md" for file in files]
        self.assertGreater(len(pages), 20)
        self.succeeds("report", *files, "--out", "out", env=NO_FIGURES)
        for page in pages:
            self.assertEqual(self.read(f"out/{page.name}"), page.read_text())
