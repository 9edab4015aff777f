"""The list of skipped tests, from what CTest really writes."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUITE = """
import unittest
class Some(unittest.TestCase):
    def test_runs(self): pass
    def test_stays_out(self): self.skipTest("it's raining")
"""


class Skips(unittest.TestCase):
    def test_each_kind_of_test_is_listed_with_its_reason(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "suite.py").write_text(SUITE)
            Path(folder, "CTestTestfile.cmake").write_text(f"""
                add_test(Passes true)
                add_test(Suite "{sys.executable}" -B -m unittest -v suite)
                add_test(Script sh -c "echo no such CPU; exit 77")
                add_test(Google printf "a.cpp:1: Skipped\\\\nno such CPU\\\\n[  SKIPPED ] 1 test")
                set_tests_properties(Script PROPERTIES SKIP_RETURN_CODE 77)
                set_tests_properties(Google PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED)""")
            ctest = Path(os.environ.get("CMAKE", "cmake")).with_name("ctest")
            subprocess.run([ctest, "--output-junit", "run.xml"], cwd=folder, check=True, capture_output=True)
            listed = subprocess.check_output(
                [sys.executable, ROOT / "scripts/list_skips.py", "run.xml"], cwd=folder, text=True
            )
        self.assertEqual(
            [line.strip() for line in listed.splitlines()[1:]],
            ["1, since it's raining:", "Suite.test_stays_out", "2, since no such CPU:", "Script", "Google"],
        )
