"""Past each limit of docs/commands.md comes a refusal, within 10 seconds of CPU time and 1 GiB."""

import json
import resource

from program import SANITIZED, ProgramTest


def capped():
    # The cap on time goes too, since a sanitized program is many times slower.
    if SANITIZED:
        return
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


class Limits(ProgramTest):
    def refused(self, cause, *words, status=2):
        self.fails(status, cause, *words, preexec_fn=capped)

    def test_endless_files(self):
        for words in [
            ["params", "check"],
            ["validate", "--params", "p434", "--cores", 1, "--owner", "bob"],
            ["kem", "kat"],
            ["primes", "merge"],
            ["report", "--out", "out"],
            ["plan", "--params", "p434", "--costs"],
        ]:
            self.refused("64 MiB", *words, "/dev/zero")

    def test_the_largest_files_of_the_smallest_things(self):
        size = (64 << 20) - 100
        self.refused("32 levels", "params", "check", self.write("file", "[" * size))
        for item in ["0,", "{},", "[],", '"",']:
            text = '{"format": 1, "rows": [' + item * (size // len(item)) + "0]}"
            self.refused("values", "report", self.write("file", text), "--out", "out")
        self.refused(
            "length",
            "validate",
            "--params",
            "p434",
            "--cores",
            1,
            "--owner",
            "bob",
            self.write("file", "0" * size),
            status=1,
        )
        self.refused("lines", "kem", "kat", self.write("file", "#\n" * (size // 2)))

    def test_numbers(self):
        self.refused("16384", "primes", "check", "2^99999999999-1")
        self.refused("16384", "primes", "check", "9^(9^(9^9))")
        self.refused("nest", "primes", "check", "(" * 30_000 + "7" + ")" * 30_000)
        self.refused("16384", "primes", "search", "--bits", "20000")
        self.refused("4096", "params", "make", "2^4253-1")
        huge = self.json("params", "show", "p434") | {"prime": "9" * 10_000_000}
        self.refused("prime", "params", "check", self.write("file", json.dumps(huge)))

    def test_cores_and_repetitions(self):
        self.refused("64", "exchange", "--params", "p434", "--cores", 65)
        self.refused("64", "plan", "--params", "p434", "--cores", "1..99999999999")
        self.refused("10000", "bench", "--rounds", 10_001)
        self.refused("86400", "bench", "--seconds", "1e9")
        self.refused("1000", "plan", "--chain", 1001, "--mul-cost", 1, "--eval-cost", 1)
