import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from program import TESTS, ProgramTest

DOCS = TESTS.parent / "docs"


class Manual(ProgramTest):
    def run_blocks(self, page, count):
        blocks = re.findall(r"```sh\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
        self.assertEqual(len(blocks), count)
        path = f"{Path(os.environ['ESIDH']).parent}{os.pathsep}{os.environ['PATH']}"
        for block in blocks:
            done = subprocess.run(
                ["sh", "-e", "-c", block],
                cwd=self.folder,
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
                check=False,
            )
            self.assertEqual(done.returncode, 0, block + done.stderr)

    def test_the_commands_of_the_four_jobs_run_as_printed(self):
        self.run_blocks("jobs.md", 4)

    def test_the_commands_of_dimension_two_run_as_printed(self):
        self.run_blocks("products.md", 1)

    def test_the_workbench_goes_from_a_pasted_strategy_to_a_comparison_and_its_figure(self):
        self.run_blocks("workbench.md", 1)
        rows = json.loads(self.read("race.json"))["rows"]
        self.assertEqual({row.get("strategy") for row in rows if "samples_ns" in row}, {None, "sike.c"})
        self.assertIn("graph + sike.c", self.read("race/scaling.svg"))
        # Each edge of the picture is a path in the colour of its core.
        picture = self.read("race/strategy.svg")
        tasks = json.loads(self.read("tree.json"))["tasks"]
        for core, colour in enumerate(["#0072b2", "#e69f00"]):
            edges = sum(task["core"] == core and task["op"] in ("mul", "eval") for task in tasks)
            self.assertEqual(picture.count(f"stroke: {colour}"), edges + 1)  # The legend has one more.

    def test_the_variant_file_of_the_manual_is_the_example(self):
        example = (DOCS.parent / "examples" / "larger-first.json").read_text()
        self.assertIn(example, (DOCS / "workbench.md").read_text())

    def test_the_tables_of_options_are_those_of_the_commands(self):
        """After a change, run: esidh help --markdown > docs/options.md"""
        self.assertEqual((DOCS / "options.md").read_text(), self.succeeds("help", "--markdown"))

    def test_the_documented_figures_are_those_of_the_stored_results(self):
        root = DOCS.parent
        check = partial(subprocess.run, capture_output=True, text=True, check=False)
        done = check([sys.executable, "-B", root / "scripts/figures.py"])
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        # One changed digit must not pass.
        shutil.copytree(root / "scripts", self.folder / "scripts")
        (self.folder / "results").symlink_to(root / "results")
        self.write("README.md", (root / "README.md").read_text().replace("| AVXSIKE | ", "| AVXSIKE | 1", 1))
        done = check([sys.executable, "-B", self.folder / "scripts/figures.py"])
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("-| p434 | AVXSIKE | 1", done.stdout)

    def test_the_manual_has_under_30000_words(self):
        pages = [DOCS.parent / "README.md", *DOCS.glob("*.md")]
        self.assertLess(sum(len(page.read_text().split()) for page in pages), 30_000)

    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in [*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")]:
            text = re.sub(r"```.*?```|`[^`\n]*`", "code", page.read_text(), flags=re.DOTALL)
            for file, anchor in re.findall(
                r"\]\((?!https:)([\w./-]*\.\w+|[\w./-]*/\w+|)(?:#([\w-]+))?\)", text
            ):
                with self.subTest(page=page.name, link=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                        self.assertIn(
                            anchor,
                            [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings],
                        )
