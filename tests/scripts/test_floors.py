"""The check of floors and rooms, on small trees with one planted fault each."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check_floors.py"


def check(files):
    """The status and the output for a tree, given as each file's one include."""
    with tempfile.TemporaryDirectory() as root:
        for path, header in files.items():
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_text(f'#include "{header}"\n')
        done = subprocess.run(
            [sys.executable, SCRIPT, *files], cwd=root, capture_output=True, text=True, check=False
        )
    return done.returncode, done.stdout + done.stderr


class Floors(unittest.TestCase):
    def test_accepts_what_stands_below(self):
        files = {
            "core/curves/a.cpp": "core/field/b.hpp",
            "core/fp_asm/adx/a.cpp": "core/fp_asm/b.hpp",
            "support/a.cpp": "esidh/error.hpp",
            "strategies/a.cpp": "core/numbers/b.hpp",
            "esidh/a.cpp": "esidh/keys/b.hpp",
            "bench/measure/a.cpp": "protocol/b.hpp",
            "tests/esidh/keys/a.cpp": "esidh/keys/b.hpp",
        }
        self.assertEqual(check(files), (0, ""))

    def test_names_each_kind_of_fault(self):
        for path, header, cause in [
            ("core/field/a.cpp", "core/curves/b.hpp", "core/field does not stand on core/curves"),
            ("esidh/keys/a.cpp", "esidh/exchange/b.hpp", "esidh/keys does not stand on esidh/exchange"),
            ("engine/a.cpp", "protocol/b.hpp", "engine does not stand on"),
            ("engine/a.cpp", "esidh/context.hpp", "engine does not stand on"),
            ("primes/a.cpp", "bench/results/b.hpp", "primes does not stand on"),
            ("strategies/a.cpp", "core/field/b.hpp", "strategies does not stand on"),
            ("cli/a.cpp", "esidh/keys/b.hpp", "private to esidh"),
            ("tests/bench/a.cpp", "esidh/keys/b.hpp", "private to esidh"),
            ("engine/a.cpp", "core/fp_asm/avx2/b.hpp", "private to core/fp_asm/avx2"),
            ("esidh/a.hpp", "esidh/keys/b.hpp", "is not installed"),
            ("core/a.cpp", "vector", "is in no room"),
            ("attic/a.cpp", "vector", "is on no floor"),
            ("engine/a.cpp", "omp.h", "only parallel may see OpenMP"),
        ]:
            with self.subTest(path=path, header=header):
                status, output = check({path: header})
                self.assertEqual(status, 1)
                self.assertIn(cause, output)

    def test_allows_thirty_files_in_a_folder_and_no_more(self):
        self.assertEqual(check({f"engine/{i}.cpp": "vector" for i in range(30)}), (0, ""))
        self.assertIn("has 31 source files", check({f"engine/{i}.cpp": "vector" for i in range(31)})[1])
