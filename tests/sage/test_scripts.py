"""Sage runs what we write for it: the export of a parameter set, and the manual's examples."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import sage.all
from sage.repl.preparse import preparse_file

import esidh

ROOT = Path(__file__).resolve().parents[2]
VECTORS = ROOT / "tests/vectors"


def names_after(script):
    names = vars(sage.all).copy()
    exec(preparse_file(script), names)
    return names


def defined_by(name):
    return names_after(esidh.Parameters.load(name).export("sage"))


class Manual(unittest.TestCase):
    def test_the_examples_run(self):
        blocks = re.findall(r"```sage\n(.*?)```", (ROOT / "docs/sage.md").read_text(), flags=re.S)
        self.assertEqual(names_after("".join(blocks))["phi"].degree(), 3**137)


class Timing(unittest.TestCase):
    def test_the_example_times_a_script_and_shows_the_report(self):
        with tempfile.NamedTemporaryFile("w", suffix=".sage") as script:
            script.write(
                "F.<i> = GF((2^127 - 1)^2, modulus=[1, 0, 1])\n99 * EllipticCurve(F, [1, 0])(0, 0)\n"
            )
            script.flush()
            command = [sys.executable, ROOT / "examples/accelerated.py", "--rounds", "1", script.name]
            done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=True)
        self.assertRegex(done.stdout, r"(?s)\n +[1-9] +\d+  \w+._acted_upon_\n.*Speed-up \d")


class Export(unittest.TestCase):
    def test_every_set_runs_and_knows_its_order(self):
        for name in (each["name"] for each in esidh.parameter_sets()):
            names = defined_by(name)
            self.assertEqual(names["E"]._order, (names["p"] + 1) ** 2, name)

    def test_sages_exchange_on_it_gives_the_known_secret(self):
        names = defined_by("p443")
        case = json.loads((VECTORS / "p443.json").read_text())["cases"][-1]
        alice = names["PA"] + int(case["alice_secret"], 16) * names["QA"]
        bob = names["PB"] + int(case["bob_secret"], 16) * names["QB"]
        self.assertEqual([alice.order(), bob.order()], [names["alice_degree"], names["bob_degree"]])
        j = names["E"].isogeny(alice + bob, algorithm="factored").codomain().j_invariant()
        self.assertEqual(
            b"".join(int(part).to_bytes(56, "little") for part in j.list()).hex(), case["shared"]
        )
