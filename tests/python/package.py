"""What the tests of the Python package share."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import esidh

TESTS = Path(__file__).resolve().parent.parent
TOY = TESTS / "params" / "sets" / "bob_3_7.json"
KEYS = {"alice_secret", "bob_secret", "alice_public", "bob_public", "shared"}


def vectors(name):
    return json.loads((TESTS / "vectors" / f"{name}.json").read_text())


def known_answers(name):
    """Each case, with integers for its secrets and bytes for the rest."""
    return [
        {
            key: int(value, 16) if "secret" in key else bytes.fromhex(value)
            for key, value in case.items()
            if key in KEYS
        }
        for case in vectors(name)["cases"]
    ]


# `show` prints a line of JSON. In it, an element is [real, imaginary], and a point [x, y] or [].
PARI = """
default(parisizemax, 2^29);
setrand(1);
field(prime) = p = prime; i = ffgen(Mod(1, p) * ('t^2 + 1), 't);
plain(v) = {
  if (type(v) == "t_FFELT", Vecrev(v.pol, 2), v === [0], [], type(v) == "t_VEC", apply(plain, v), v);
}
show(v) = print(plain(v));
"""


def tuples(value):
    return (tuple(map(tuples, value)) or None) if isinstance(value, list) else value


def pari(script):
    """The values that PARI/GP shows."""
    done = subprocess.run(["gp", "-q", "-f"], input=PARI + script, capture_output=True, text=True, check=True)
    assert "error" not in done.stderr and done.stdout, done.stderr
    return [tuples(json.loads(line)) for line in done.stdout.splitlines()]


class PackageTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="esidh tést ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def fails(self, kind, cause, function, *arguments, **options):
        """It must raise one of ours, with one line that has the cause and, after it, a remedy."""
        with self.assertRaises(esidh.Error) as caught:
            function(*arguments, **options)
        self.assertIsInstance(caught.exception, kind, caught.exception)
        self.assertRegex(str(caught.exception), r"\A.+; .+\Z")
        self.assertIn(cause, str(caught.exception))
        return caught.exception
