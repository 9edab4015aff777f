import os
import re
import subprocess
from pathlib import Path

from program import TESTS, ProgramTest

DOCS = TESTS.parent / "docs"


class Manual(ProgramTest):
    def test_the_commands_of_the_four_jobs_run_as_printed(self):
        blocks = re.findall(r"```sh\n(.*?)```", (DOCS / "jobs.md").read_text(), re.DOTALL)
        self.assertEqual(len(blocks), 4)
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
