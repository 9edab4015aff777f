"""`reproduce --authors`, with stand-ins for the authors' builds."""

import json
import os
import shutil
import statistics
from pathlib import Path
from typing import Any

from program import ProgramTest

MOCK = Path(os.environ["MOCK_PEER_PLAIN"]).with_name("libmock_authors.so")
NO_FIGURES = {"ESIDH_PYTHON": "true"}


class Authors(ProgramTest):
    def builds(self, *values: str) -> list[str]:
        for value in values:
            shutil.copy(MOCK, self.folder / value.partition("=")[2])
        return [word for value in values for word in ("--authors", value)]

    def reproduce(self, tables: str, *values: str) -> Any:
        options = ["--out", "out", "--time-scale", 0.03, *self.builds(*values)]
        return self.json("reproduce", tables, *options, env=NO_FIGURES)

    def test_their_figures_are_those_of_their_samples_and_stand_between_the_papers_and_ours(self) -> None:
        result = self.reproduce("esidh-4", "1=p434.so", "1=p443 a=b.so")
        (table,) = result["tables"]
        self.assertEqual(
            table["headings"][2:6], ["1 core, paper", "1 core, authors", "1 core, ours", "2 cores, paper"]
        )
        self.assertNotIn("2 cores, authors", table["headings"])

        rows = json.loads(self.read("out/raw/p434-p443.json"))["rows"]
        times = {row["params"]: row["samples_ns"]["bob_derive"] for row in rows if "peer" in row}
        ratios = [old / new for old, new in zip(times["p434"], times["p443"], strict=True)]
        cells = {(row["cells"][0]["text"], row["cells"][1]["text"]): row["cells"] for row in table["rows"]}
        self.assertAlmostEqual(cells["p443", "agree B"][3]["value"], statistics.median(ratios))
        self.assertEqual(cells["p443", "agree B"][3]["source"], "measured")

        (claim,) = (claim for claim in result["claims"] if "authors" in claim)
        self.assertEqual(claim["label"], "p443 on 1 over p434 on 1")
        self.assertEqual(claim["authors"]["ratio"], cells["p443", "total"][3]["value"])
        is_calm = claim.get("cause") in (None, "short run")
        headline = f"authors' code measures {claim['authors']['ratio']:.2f}" if is_calm else "too disturbed"
        self.assertIn(headline, result["findings"][1])
        self.assertIn("p443 a=b.so", result["machine"]["Authors' p443 on 1 core"])

    def test_a_claim_has_their_verdict_just_where_both_its_sides_have_a_build(self) -> None:
        result = self.reproduce("esidh-claims", "1=p434.so", "3=p434.so", "2=p434-2.so", "2=p443.so")
        cores = int(result["machine"]["Cores available"])
        covered = {claim["label"]: claim["authors"] for claim in result["claims"] if "authors" in claim}
        expected = {
            "p434 on 2 over p434 on 1": 2,
            "p434 on 3 over p434 on 1": 3,
            "p443 on 2 over p434 on 2": 2,
            "p443 on 2 over p434 on 1": 2,
            "p443 gen B on 2 over p434 gen B on 2": 2,
            "p443 agree B on 2 over p434 agree B on 2": 2,
        }
        self.assertEqual(covered.keys(), expected.keys())
        for label, needed in expected.items():
            self.assertEqual("ratio" in covered[label], needed <= cores, label)
            self.assertEqual(covered[label]["verdict"] == "needs more cores", needed > cores, label)
        self.assertIn("the eSIDH authors' code covers 3", result["findings"][0])

    def test_a_bad_build_is_refused_before_the_folder_is_made(self) -> None:
        self.write("text.so", "no library")
        for status, cause, tables, options in [
            (2, "K=LIB.so", "4", ["--authors", "p434.so"]),
            (2, "K=LIB.so", "4", ["--authors", "2="]),
            (2, "K in --authors", "4", self.builds("0=p434.so")),
            (2, "K in --authors", "4", self.builds("4=p434.so")),
            (2, "absent.so", "4", ["--authors", "1=absent.so"]),
            (2, "cannot load", "4", ["--authors", "1=text.so"]),
            (2, "both for p434 on 1 core", "4", self.builds("1=p434.so", "1=p434-again.so")),
            (2, "is for p503", "all", self.builds("1=p503.so")),
            (2, "is for p434", "5", self.builds("1=p434.so")),
            (2, "none of these tables", "edwards,esidh-1", self.builds("1=p434.so")),
            (1, "wrong result", "all", self.builds("1=p434-zero.so")),
        ]:
            with self.subTest(cause):
                self.fails(status, cause, "reproduce", tables, "--out", "out", *options)
                self.assertNotIn("out", self.files())
