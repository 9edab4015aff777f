"""Runs the built program, whose path is in $ESIDH, in a folder of its own for each test."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

TESTS = Path(__file__).resolve().parent.parent
# A sanitizer reserves terabytes of addresses, so it cannot start under a cap on them.
SANITIZED = "SANITIZED" in os.environ
# A close race could give two runs different back ends. This decorates a test that compares such runs.
same_back_end = mock.patch.dict(os.environ, ESIDH_AUTO="model")


def known_answers(name):
    return json.loads((TESTS / "vectors" / f"{name}.json").read_text())["cases"]


def small_set(name):
    return str(TESTS / "params" / "sets" / f"{name}.json")


def small_case(name):
    """PARI's shared secret for the last secrets of a small set."""
    answers = json.loads((TESTS / "params" / "answers" / f"{name}.json").read_text())
    secrets = {f"{party}_secret": answers[f"{party}_secrets"][-1] for party in ("alice", "bob")}
    return secrets | {"shared": answers["shared"][-1][-1]}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="esidh tést ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def esidh(self, *words, env=None, **options):
        return subprocess.run(
            [os.environ["ESIDH"], *map(str, words)],
            cwd=self.folder,
            env=os.environ | (env or {}),
            encoding="utf-8",
            check=False,
            **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options),
        )

    def succeeds(self, *words, **options):
        done = self.esidh(*words, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def json(self, *words, **options):
        result = json.loads(self.succeeds(*words, "--json", **options))
        self.assertIsInstance(result, dict)
        return result

    def fails(self, status, cause, *words, **options):
        """The program must print no result, and one line that has the cause and, after it, a remedy."""
        done = self.esidh(*words, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertFalse(done.stdout)
        self.assertRegex(done.stderr, r"\Aesidh: error: .+; .+\n\Z")
        self.assertIn(cause, done.stderr)

    def assert_known_exchange(self, params, case, *options):
        secrets = ["--alice-secret", case["alice_secret"], "--bob-secret", case["bob_secret"]]
        result = self.json("exchange", "--params", params, *secrets, *options)
        self.assertEqual([result["alice_shared"], result["bob_shared"]], [case["shared"]] * 2, options)
        for key in case.keys() & {"alice_public", "bob_public"}:
            self.assertEqual(result[key], case[key], options)
        return result

    def write(self, name, contents):
        (self.folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())
