"""Past each limit of docs/commands.md comes a refusal, within 10 seconds of CPU time and 1 GiB."""

import json
import resource

from program import SANITIZED, ProgramTest, small_set
from trees import bare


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


class Edges(ProgramTest):
    """Each limit is taken, and one more is not."""

    def assert_edge(self, limit, words_for):
        self.succeeds(*words_for(limit))
        self.fails(2, "", *words_for(limit + 1))

    def test_files(self):
        text = json.dumps(self.json("params", "show", small_set("toy_431")))
        self.assert_edge(64 << 20, lambda size: ["params", "check", self.write("f", text.ljust(size))])

        def nested(levels):
            comment = "[" * (levels - 1) + "]" * (levels - 1)
            return ["params", "check", self.write("f", f'{text[:-1]}, "comment": {comment}}}')]

        self.assert_edge(32, nested)
        tree = [*bare(2, 1, 1), "--strategy-in"]
        self.assert_edge(1 << 20, lambda size: [*tree, self.write("f", "1".ljust(size))])
        self.assert_edge(32, lambda levels: [*tree, "[" * levels + "1" + "]" * levels])

    def test_numbers(self):
        self.assert_edge(65_536, lambda length: ["primes", "check", "7".zfill(length)])
        self.assert_edge(32, lambda levels: ["primes", "check", "(" * levels + "7" + ")" * levels])
        self.assert_edge(16_384, lambda bits: ["primes", "search", "--bits", bits, "--all"])
        # PARI/GP finds these primes, of 4,096 and 4,097 bits and with the primes next to 2^17 in p + 1.
        chain = ["bench", "--cores", 1, "--rounds", 1, "--prime"]
        self.succeeds(*chain, "1047477*2^4076-1", "--degree", 16)
        self.fails(2, "4096", *chain, "1047519*2^4077-1", "--degree", 16)
        self.succeeds(*chain, "3*131071*2^30-1", "--degree", 131_071)
        self.fails(2, "131072", *chain, "6*131101*2^30-1", "--degree", 131_101)

    def test_counts(self):
        toy = ["--params", small_set("toy_431")]
        self.assert_edge(64, lambda cores: ["plan", *toy, "--cores", cores])
        self.assert_edge(86_400, lambda time: ["bench", *toy, "--cores", 1, "--rounds", 1, "--seconds", time])
        self.assert_edge(1000, lambda leaves: bare(leaves, 10**9, 10**9))
        self.assert_edge(10**9, lambda cost: bare(10, cost, 1))
        self.assert_edge(256, lambda points: ["bench", "--prime", 431, "--rounds", 1, "--points", points])
