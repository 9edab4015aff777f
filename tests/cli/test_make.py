import json
import re
import shutil
import subprocess

from program import ProgramTest

# Walks both kernels with PARI's own isogenies, and prints the j-invariant's two parts.
GP_EXCHANGE = """
R = elladd(E, elladd(E, PA, ellmul(E, QA, {alice})), elladd(E, PB, ellmul(E, QB, {bob})));
n = alice_degree * bob_degree;
while(n > 1, l = factor(n)[1, 1]; n /= l; [c, f] = ellisogeny(E, ellmul(E, R, n)); \\
  R = ellisogenyapply(f, R); E = ellinit(c, i));
print(polcoef(E.j.pol, 0), " ", polcoef(E.j.pol, 1));
"""


class Make(ProgramTest):
    def degrees(self, expression, *options):
        made = self.json("params", "make", expression, *options, "--out", "set.json", "--force")
        self.succeeds("params", "check", "set.json")
        return made["alice_degree"], made["bob_degree"]

    def test_alices_degree_balances_bobs_unless_told(self):
        self.assertEqual(self.degrees("2^388*3^119*5^81-1"), ("2^377", "3^119*5^81"))
        self.assertEqual(self.degrees("2^320*3^94*5^67*7-1"), ("2^305", "3^94*5^67"))
        self.assertEqual(self.degrees("2^129*3^164*5^18-1"), ("2^129", "3^164*5^18"))
        self.assertEqual(self.degrees("11"), ("2^2", "3"))
        self.assertEqual(self.degrees("431", "--alice-degree", 8, "--bob-degree", 9), ("2^3", "3^2"))

    def warnings(self, *words):
        done = self.esidh("params", "make", *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def test_a_level_gives_alice_the_degree_of_its_sike_set(self):
        self.assertEqual(self.degrees("2^218*3^67*5^47*13-1", "--level", "p434"), ("2^216", "3^67*5^47"))
        self.fails(2, "2^216, which does not divide", "params", "make", "2^91*3^57-1", "--level", "p434")
        self.assertIn("asks for 216", self.warnings("5*2^248-1", "--level", "p434"))

    def test_a_level_of_bits_gives_each_party_half_and_leaves_the_cofactor_out(self):
        self.assertEqual(self.degrees("2^101*3^63*25-1", "--level", 200), ("2^100", "3^63"))
        self.assertEqual(self.degrees("2^102*3^35*5^19*7-1", "--level", 199), ("2^100", "3^35*5^19"))
        self.fails(2, "2^285, which does not divide", "params", "make", "2^91*3^57-1", "--level", 570)
        self.assertIn("asks for 200", self.warnings("5*2^248-1", "--level", 400))

    def test_an_unused_part_gets_a_warning_with_the_option_that_uses_it(self):
        for words, unused, option, degree in [
            (["2^91*3^57-1"], "2", "--alice-degree", "2^91"),
            (["2^110*3^67-1"], "2^4", "--alice-degree", "2^110"),
            (["2^320*3^94*5^67*7-1"], "7", "--bob-degree", "3^94*5^67*7"),
            (["431", "--bob-degree", 3], "3^2", "--bob-degree", "3^3"),
        ]:
            line = rf"warning: {re.escape(unused)} in p\+1 is left unused.*{option} '{re.escape(degree)}'"
            self.assertRegex(self.warnings(*words), line)
            self.assertIn(degree, self.degrees(words[0], option, degree))
        self.assertEqual(self.warnings("2^91*3^57-1", "--alice-degree", "2^91"), "")
        self.assertEqual(self.warnings("2^91*3^57-1", "--alice-degree", "2^88", "--bob-degree", "3^56"), "")
        self.assertEqual(self.warnings("2^101*3^63*25-1", "--level", 200), "")

    def test_bob_gets_every_odd_prime_that_is_no_cofactor(self):
        self.assertIn("3^43*5^31*7^27", self.degrees("2^218*3^43*5^31*7^27-1"))

    def test_a_lopsided_prime_is_sent_to_chains(self):
        for prime, degree in [("5*2^248-1", "2^248"), ("4*3^15-1", "3^15")]:
            self.assertRegex(self.warnings(prime), rf"--prime '.*' --degree '{re.escape(degree)}'")

    def test_different_sets_get_different_names(self):
        def name(*options):
            return json.loads(self.succeeds("params", "make", "2^33*3^19-1", *options))["name"]

        pairs = [("2^30", "3^19"), ("2^33", "3^19"), ("2^30", "3^12"), ("2^20", "3^12")]
        names = [name("--alice-degree", alice, "--bob-degree", bob) for alice, bob in pairs]
        self.assertEqual(len(set(names)), len(pairs))
        self.assertEqual(names[0], name())

    def test_a_name_that_a_file_cannot_hold_is_blamed_on_its_option(self):
        for name in ["a\tb", "x" * 129, "a\udcffb"]:
            self.fails(2, "--name", "params", "make", "431", "--name", name)
        self.assertIn("built-in", self.warnings("431", "--name", "p434"))

    def test_the_same_prime_always_gives_the_same_file(self):
        self.assertEqual(
            self.succeeds("params", "make", "2^216*3^137-1"),
            self.succeeds("params", "make", "3^137*4^108 - 1"),
        )

    def test_pari_confirms_a_shared_secret_on_an_exported_set(self):
        if not shutil.which("gp"):
            self.skipTest("PARI/GP is not installed")
        self.succeeds("params", "make", "2^33*3^12*7^5*17-1", "--bob-degree", "3^12*7^5", "--out", "set.json")
        for params, alice, bob in [("set.json", 12345, 54321), ("p443", 3**100, 2**200 + 1)]:
            script = self.succeeds("params", "export", params, "--format", "gp") + GP_EXCHANGE.format(
                alice=alice, bob=bob
            )
            printed = subprocess.run(
                ["gp", "-q", "-f"], input=script, text=True, capture_output=True, check=True
            )
            exchange = self.json("exchange", "--params", params, "--alice-secret", alice, "--bob-secret", bob)
            shared = bytes.fromhex(exchange["bob_shared"])
            half = len(shared) // 2
            ours = [int.from_bytes(part, "little") for part in [shared[:half], shared[half:]]]
            self.assertEqual([int(part) for part in printed.stdout.split()], ours, printed.stderr)

    def test_every_export_has_the_same_points(self):
        def numbers(system):
            script = self.succeeds("params", "export", "p434", "--format", system)
            return [
                word for word in "".join(c if c.isdigit() else " " for c in script).split() if len(word) > 9
            ]

        self.assertGreaterEqual(len(numbers("gp")), 12)
        self.assertEqual(numbers("sage"), numbers("gp"))
        self.assertEqual(numbers("magma"), numbers("gp"))

    def test_what_cannot_be_a_set_is_refused(self):
        make = ["params", "make"]
        self.fails(1, "composite", *make, "2^391*3^119*5^81-1")
        self.fails(1, "3 mod 4", *make, "13")
        self.fails(1, "left for Bob", *make, "3")
        self.fails(2, "4096", *make, "2^4253-1")
        self.fails(2, "does not divide", *make, "431", "--alice-degree", 32)
        self.fails(2, "sage", "params", "export", "p434", "--format", "maple")
        self.fails(2, "--force", *make, "431", "--out", self.write("taken.json", "mine"))


class Chain(ProgramTest):
    def test_bench_times_the_chains_of_newer_schemes(self):
        for prime, degree in [("2^129*3^164*5^18-1", "2^129*3^164*5^18"), ("5*2^248-1", "2^248*5")]:
            table = self.json("bench", "--prime", prime, "--rounds", 2)
            self.assertIn(f"degree {degree} ", table["title"])
        self.fails(2, "degree", "bench", "--prime", "431", "--degree", 7)
        self.fails(2, "--prime", "bench", "--points", 1)
