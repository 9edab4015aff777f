"""Material from papers and from other libraries runs as it is printed."""

import itertools
import json
import subprocess

from program import ProgramTest, known_answers

# These are the numbers of Costello's worked example of SIDH.
EXAMPLE = {
    "format": 1,
    "name": "example",
    "prime": "2^4 3^3 - 1",
    "curve_a": "329i + 423",
    "alice": {"degree": "2^4", "P": "(100i + 248, 304i + 199)", "Q": "(426i + 394, 51i + 79)"},
    "bob": {"degree": "3^3", "P": "(358i + 275, 410i + 104)", "Q": "(20i + 185, 281i + 239)"},
}
SECRETS = ["--alice-secret", 11, "--bob-secret", 2]
J_234 = "ea000000"

GP_START = """
i = ffgen(Mod(1, 431) * (t^2 + 1)); E = ellinit([0, 329*i + 423, 0, 1, 0], i);
PA = [100*i + 248, 304*i + 199]; QA = [426*i + 394, 51*i + 79];
PB = [358*i + 275, 410*i + 104]; QB = [20*i + 185, 281*i + 239];
parts(x) = [polcoef(x.pol, 0), polcoef(x.pol, 1)];
kernel(P, Q, k) = elladd(E, P, ellmul(E, Q, k));
shared(P, Q, a, b) = parts(ellinit(ellisogeny(E, elladd(E, kernel(P, Q, a), kernel(PB, QB, b)), 1), i).j);
"""


def by_pari(*expressions):
    script = GP_START + "".join(f"print({each})\n" for each in expressions)
    done = subprocess.run(["gp", "-q", "-f"], input=script, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def encoded(*elements):
    return "".join(part.to_bytes(2, "little").hex() for element in elements for part in element)


class Sets(ProgramTest):
    def stored(self, **changes):
        return self.write("set.json", json.dumps(EXAMPLE | changes))

    def test_the_worked_example_gives_its_j_and_says_that_the_curve_was_moved(self):
        done = self.esidh("exchange", "--params", self.stored(), *SECRETS, "--json")
        self.assertEqual(json.loads(done.stdout)["alice_shared"], J_234)
        self.assertEqual(json.loads(done.stdout)["bob_shared"], J_234)
        self.assertEqual(done.stderr.count("moved to another Montgomery model"), 1)

    def test_any_basis_gives_the_j_of_pari(self):
        """Between them, the six bases have each of the three points of order 2 below Q."""
        moved = []
        for p, q in itertools.permutations(["PA", "QA", "elladd(E, PA, QA)"], 2):
            secrets = [(0, 1), (5, 26), (14, 9)]
            first, second, *expected = by_pari(
                f"apply(parts, {p})",
                f"apply(parts, {q})",
                *(f"shared({p}, {q}, {a}, {b})" for a, b in secrets),
            )
            file = self.stored(alice={"degree": 16, "P": first, "Q": second})
            moved.append("moved" in self.esidh("params", "check", file).stderr)
            for (a, b), j, options in zip(
                secrets, expected, [[], ["--compress"], ["--model", "edwards"]], strict=True
            ):
                result = self.json(
                    "exchange", "--params", file, "--alice-secret", a, "--bob-secret", b, *options
                )
                self.assertEqual(
                    [result["alice_shared"], result["bob_shared"]], [encoded(j)] * 2, (p, q, a, b)
                )
        self.assertEqual(moved.count(True), 4)

    def test_published_public_keys_give_the_published_j(self):
        """The keys are those of the example: x(P), x(Q) and x(P - Q) on each party's published curve."""
        published = {
            "bob": ("423*i + 179", "[142*i + 183, 119*i + 360]", "[220*i + 314, 289*i + 10]", 2),
            "alice": ("273*i + 76", "[187*i + 226, 43*i + 360]", "[325*i + 415, 322*i + 254]", 11),
        }
        for role, (a, p, q, secret) in published.items():
            difference = f"ellsub(ellinit([0, {a}, 0, 1, 0], i), {p}, {q})"
            self.write("key", encoded(*by_pari(*(f"parts(({point})[1])" for point in [p, q, difference]))))
            self.write("secret", f"{secret:02x}")
            files = ["--secret-in", "secret", "--peer-key", "key"]
            self.assertEqual(
                self.json("derive", "--params", self.stored(), "--role", role, *files)["shared"], J_234
            )

    def test_points_may_be_written_in_many_ways(self):
        x, y = "100*i + 248", "304*i + 199"
        for p in [
            {"P": f"({x} : {y} : 1)"},
            {"p": f"P_A = ({x}, {y})."},
            {"P": f"$\\left({x},\\, {y}\\right)$"},
            {"P": f"[{x}, {y}]"},
            {"P": [x, y]},
            {"P": [["248", "100"], ["0xc7", "0x130"]]},
            {"xp": x, "yp": "-127*i - 232"},
            {"xp": x, "xpq": "204*i + 139"},
        ]:
            file = self.stored(alice={"degree": "16", "Q": EXAMPLE["alice"]["Q"]} | p)
            self.assertEqual(self.json("exchange", "--params", file, *SECRETS)["bob_shared"], J_234, p)

    def test_a_moved_set_is_shown_and_exported_as_it_was_given(self):
        shown = self.json("params", "show", self.stored())
        self.assertEqual([int(part, 16) for part in shown["curve_a"]], [423, 329])
        self.assertEqual([int(part, 16) for part in shown["alice"]["xpq"]], [139, 204])
        self.assertIn("QA = [394 + 426*i,", self.succeeds("params", "export", "set.json", "--format", "gp"))

    def test_a_faulty_point_is_named(self):
        for status, cause, p in [
            (1, "P is not on", {"P": "(100i + 248, 304i + 198)"}),
            (1, "xpq is not x(P-Q)", {"P": "(100i + 248, 127i + 232)", "xpq": "204i + 139"}),
            (2, "the y of P or Q", {"xp": "100i + 248"}),
            (2, "i^2 = -1", {"P": "(100*z2 + 248 : 304*z2 + 199 : 1)"}),
            (2, "a point like", {"P": "(100i + 248 : 304i + 199 : 2)"}),
        ]:
            file = self.stored(alice={"degree": "16", "Q": EXAMPLE["alice"]["Q"]} | p)
            self.fails(status, cause, "params", "check", file)

    def test_a_sound_set_beyond_the_protocols_is_called_unsupported(self):
        for changes in [{"prime": "433"}, {"alice": EXAMPLE["alice"] | {"degree": "2"}}]:
            self.fails(1, "is not supported", "params", "check", self.stored(**changes))

    def test_the_parties_of_a_published_set_can_change_places(self):
        swapped = self.stored(alice=EXAMPLE["bob"], bob=EXAMPLE["alice"])
        result = self.json("exchange", "--params", swapped, "--alice-secret", 2, "--bob-secret", 11)
        self.assertEqual(result["alice_shared"], "ea000000")

    def test_repeated_and_unknown_keys_are_named(self):
        text = json.dumps(EXAMPLE | {"desing": "cln16"})
        self.assertIn("unknown key 'desing'", self.esidh("params", "check", self.write("set", text)).stderr)
        hybrid = json.dumps(EXAMPLE | {"ECDH": {"a": "6", "x": "3", "order": "107"}})
        self.fails(2, "under the key 'ECDH'", "params", "check", self.write("set", hybrid))
        self.write("set", text.replace('"name"', '"prime": "11", "name"'))
        for cause in ["'prime' twice", "'desing'"]:
            self.fails(2, cause, "params", "check", "set")


class Keys(ProgramTest):
    def test_a_secret_may_be_padded_with_zeros_and_with_nothing_else(self):
        case = known_answers("p434")[-1]
        derive = [
            "derive",
            "--params",
            "p434",
            "--role",
            "alice",
            "--peer-key",
            self.write("key", case["bob_public"]),
        ]
        for size in [27, 28, 32, 55]:
            secret = int(case["alice_secret"], 16).to_bytes(size, "little")
            for contents in [secret, secret.hex()]:
                result = self.json(*derive, "--secret-in", self.write("secret", contents))
                self.assertEqual(result["shared"], case["shared"])
        for contents in [secret.hex()[:-1] + "1", secret.hex()[:50]]:
            self.fails(1, "wrong length", *derive, "--secret-in", self.write("secret", contents))

    def test_known_answers_of_another_sike_are_named_as_that(self):
        for header, sizes, cause in [
            ("SIKEp503", (378, 434, 402, 16), "round-1 SIKEp503"),
            ("SIKEp751", (564, 644, 596, 24), "round-1 SIKEp751"),
            ("SIKEp434_compressed", (197, 350, 236, 16), "compressed keys"),
        ]:
            fields = zip(["seed", "pk", "sk", "ct", "ss"], (48, *sizes), strict=True)
            text = f"# {header}\n\ncount = 0\n" + "".join(f"{key} = {'00' * size}\n" for key, size in fields)
            self.fails(2, cause, "kem", "kat", self.write("answers.rsp", text))
