import json
import os
import re
from pathlib import Path

from program import TESTS, ProgramTest

CASES = json.loads((TESTS / "vectors" / "chains.json").read_text())
TOY = {"--prime": "431", "--degree": "16", "--curve": CASES[0]["curve"], "--kernel": CASES[0]["kernel"]}
SQISIGN = os.environ["MOCK_SQISIGN"]
FAULTY = os.environ["MOCK_CHAIN_API"]


def chain(points=(), **changes):
    """The command for the toy case, with some of its options changed or added."""
    options = TOY | {"--cores": 1} | {f"--{name}": value for name, value in changes.items()}
    pairs = [*options.items(), *(("--point", x) for x in points)]
    return ["chain", *(word for pair in pairs for word in pair)]


def printed(text):
    """The two parts of an element as PARI prints it."""
    imaginary, real = re.fullmatch(r"(?:(\d+)\*i)?(?: \+ )?(\d+)?", text).groups()
    return int(real or 0), int(imaginary or 0)


def from_hex(element):
    return tuple(int(part, 16) for part in element)


def product(p, *factors):
    real, imaginary = 1, 0
    for a, b in factors:
        real, imaginary = (real * a - imaginary * b) % p, (real * b + imaginary * a) % p
    return real, imaginary


class Chain(ProgramTest):
    def assert_is_paris_isogeny(self, case, **options):
        given = {key: case[key] for key in ("prime", "degree", "curve", "kernel")}
        result = self.json(*chain(case["points"], **given, **options))
        self.assertEqual(from_hex(result["j"]), printed(case["j"]))
        self.assertIs(result["changed_model"], case["holds_origin"])
        p = int(case["p"])
        a = from_hex(result["curve_a"])
        a2 = product(p, a, a)
        for image, invariant in zip(result["points"], case["invariants"], strict=True):
            self.assertEqual(image is None, invariant is None)
            if image is None:
                continue
            # In Montgomery's form, the invariant of chains.gp is 3(3x + A)(3 - A^2) / A(2A^2 - 9).
            x = from_hex(image)
            self.assertEqual(
                product(p, (3, 0), (3 * x[0] + a[0], 3 * x[1] + a[1]), (3 - a2[0], -a2[1])),
                product(p, printed(invariant), a, (2 * a2[0] - 9, 2 * a2[1])),
            )

    def test_the_curve_and_the_points_are_those_of_pari(self):
        for case in CASES:
            with self.subTest(case["name"]):
                self.assert_is_paris_isogeny(case)

    def test_the_run_options_change_no_answer(self):
        self.assert_is_paris_isogeny(CASES[1], cores=2, schedule="per-curve", backend="portable")
        self.assert_is_paris_isogeny(CASES[1], model="edwards")

    def test_the_table_prints_elements_as_sage_does_and_tells_of_a_move(self):
        text = self.succeeds(*chain(CASES[0]["points"]))
        self.assertRegex(text, rf"\nj +{re.escape(CASES[0]['j'])}\n")
        self.assertRegex(text, r"\npoint 3 +infinity\n")
        self.assertNotIn("moved", text)
        self.assertIn("moved to another", self.succeeds(*chain(curve=6, degree=2, kernel=0)))

    def test_an_element_may_be_written_in_many_ways(self):
        ways = {
            "329*i + 423": [
                "423 + 329*i",
                "329i+423",
                "329*I + 423",
                "0x149*i + 0x1a7",
                "-102*i - 8",
                "-8-102i",
            ],
            "430*i": ["-i", "-I", "- i"],
            "0*i + 6": ["6", "2*3", "2^3 + 2*i*i"],
            "1*i + 0": ["i", "I"],
        }
        texts = [text for plain, others in ways.items() for text in (plain, *others)]
        images = dict(zip(texts, self.json(*chain(texts))["points"], strict=True))
        self.assertEqual(len({tuple(images[plain]) for plain in ways}), len(ways))
        for plain, others in ways.items():
            for text in others:
                self.assertEqual(images[text], images[plain], text)
        self.assertEqual(self.json(*chain(curve="-102*i - 8"))["j"], self.json(*chain())["j"])

    def test_bad_input_gets_one_line_that_names_its_cause(self):
        for status, cause, words in [
            (2, "--curve cannot be '329*z2 + 423'", chain(curve="329*z2 + 423")),
            (2, "--kernel cannot be '(1, 2)': that may be a point", chain(kernel="(1, 2)")),
            (2, "--point cannot be '1 2'", chain(["1 2"])),
            (2, "add 0x", chain(["1a7"])),
            (2, "liftall", chain(["Mod(3, 431)*I"])),
            (1, "--point '431*i' has a part", chain(["431*i"])),
            (2, "--prime", chain(prime="p434")),
            (2, "--degree", chain(degree="0")),
            (1, "composite", chain(prime="435")),
            (2, "degree cannot be '7'", chain(degree="7")),
            (1, "order is not 2^3", chain(degree="8")),
            (1, "singular", chain(curve="-2")),
        ]:
            with self.subTest(cause):
                self.fails(status, cause, *words)


def bench(peer, *options, prime="13*2^23-1", degree="2^23"):
    return [
        "bench",
        "--prime",
        prime,
        "--degree",
        degree,
        "--cores",
        1,
        "--rounds",
        1,
        "--peer",
        peer,
        *options,
    ]


class ChainPeers(ProgramTest):
    def test_both_kinds_of_peer_get_a_ratio_in_the_json_the_file_and_the_report(self):
        library = os.environ["ESIDH_LIBRARY"]
        names = [Path(path).name for path in (SQISIGN, library)]
        ours, *peers = self.json(*bench(SQISIGN, "--peer", library, "--out", "run.json"))["rows"]
        self.assertEqual([row["peer"] for row in peers], names)
        self.assertEqual([row.get("projective") for row in peers], [True, None])
        self.assertEqual([ratio["row"] for ratio in ours["measured"]["vs_peers"]], [1, 2])
        stored = self.read("run.json")
        for name in names:
            self.assertIn(f'"vs {name}"', stored)
        self.assertIn(names[0], self.succeeds("compare", "run.json", "run.json"))

    def test_the_table_says_what_sqisigns_time_leaves_out(self):
        text = self.succeeds(*bench(SQISIGN, "--points", 0, degree="2^7"))
        self.assertRegex(text, r"(?s)Speed-up over the peers.*final\sinversion")
        self.assertRegex(text, rf"(?m)^\S+ +{Path(SQISIGN).name} +\d", "the peer has a labelled row")

    def test_a_wrong_answer_ends_the_run(self):
        for fault in ("wrong_curve", "no_curve", "wrong_sign", "lost_point"):
            with self.subTest(fault):
                self.fails(1, "wrong result", *bench(SQISIGN), env={"MOCK_BEHAVIOUR": fault})
        self.fails(1, "wrong result", *bench(SQISIGN, "--points", 1), env={"MOCK_BEHAVIOUR": "wrong_sign"})
        self.fails(1, "wrong result", *bench(SQISIGN, "--points", 0), env={"MOCK_BEHAVIOUR": "wrong_curve"})
        self.fails(1, "returned -1", *bench(SQISIGN), env={"MOCK_BEHAVIOUR": "fails"})
        self.fails(1, "wrong result", *bench(FAULTY))

    def test_a_peer_that_does_not_fit_is_refused_before_it_computes(self):
        self.fails(2, "SQIsign for the prime 2^23*13-1", *bench(SQISIGN, prime="431", degree=16))
        self.fails(2, "--degree 2^23", *bench(SQISIGN, degree="2^4*13"))
        self.fails(1, "shows no prime", *bench(SQISIGN), env={"MOCK_BEHAVIOUR": "accepts_all"})
        self.fails(1, "elements of 8 bytes, not 4", *bench(FAULTY, prime="431", degree=16))
        self.fails(2, "'no points'", *bench(FAULTY, "--points", 0))
        self.fails(2, "computes no chain", *bench("libm.so.6"))
