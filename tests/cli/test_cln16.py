import json
import subprocess

from program import ProgramTest, known_answers

P = 2**372 * 3**239 - 1
ORDER = (
    P + 1 - 0x743FC8888E1D8916BAB6DD6500AD5265DFE2E04882877C26BA8CD28BE24D10D3E729B0BD07BC79699230B6BC69FEAC
) // 4


def secrets_of(case):
    return ["--alice-secret", case["alice_secret"], "--bob-secret", case["bob_secret"]]


def bigmont_x(scalar, x=3):
    """By PARI's group law, on the curve or, with y in Fp2, on its twist."""
    script = (
        f"i = ffgen(Mod(1, {P}) * (t^2 + 1)); E = ellinit([0, 624450, 0, 1, 0], i);"
        f"print(ellmul(E, [{x}, ellordinate(E, {x} + 0*i)[1]], {scalar})[1])"
    )
    done = subprocess.run(["gp", "-q", "-f"], input=script, capture_output=True, text=True, check=True)
    return int(done.stdout).to_bytes(94, "little").hex()


class Cln16(ProgramTest):
    def test_shared_secrets_match_in_every_schedule_model_and_team(self):
        ways = [
            ["--cores", 1],
            ["--cores", 3, "--oversubscribe"],
            ["--schedule", "per-curve"],
            ["--backend", "portable"],
        ]
        ways += [["--model", model] for model in ["edwards", "edwards-montgomery-ladder", "hybrid"]]
        cases = known_answers("p751-cln16")
        for turn in range(max(len(cases), len(ways))):
            case, way = cases[turn % len(cases)], ways[turn % len(ways)]
            result = self.json("exchange", "--params", "p751-cln16", *secrets_of(case), *way)
            self.assertEqual(result["alice_shared"], case["shared"], way)

    def test_other_secrets_than_the_papers_are_refused(self):
        self.fails(2, "multiple of 2", "exchange", "--params", "p751-cln16", "--alice-secret", 3)
        self.fails(2, "multiple of 3", "exchange", "--params", "p751-cln16", "--bob-secret", 4)

    def test_honest_keys_pass_and_bobs_needs_p_above_one(self):
        run = ["--params", "p751-cln16"]
        for role in ["alice", "bob"]:
            self.succeeds(
                "keygen", *run, "--role", role, "--secret-out", f"{role}.secret", "--public-out", role
            )
            self.succeeds("validate", *run, "--owner", role, role)
        key = self.read("bob")
        swapped = self.write("swapped", key[376:752] + key[:376] + key[752:])
        self.fails(1, "above x = 1", "validate", *run, "--owner", "bob", swapped)

    def test_a_file_must_have_the_distortion_map(self):
        file = self.json("params", "show", "p751") | {"design": "cln16"}
        self.fails(1, "curve_a = 0", "params", "check", self.write("set", json.dumps(file)))
        file = self.json("params", "show", "p751-cln16")
        file["bob"]["xpq"][1] = hex(P - int(file["bob"]["xpq"][1], 16))
        self.fails(1, "(-x, iy)", "params", "check", self.write("set", json.dumps(file)))

    def test_the_plans_have_the_papers_counts(self):
        tables = self.json(
            "reproduce", "cln16", "--out", "out", "--time-scale", 0.01, env={"ESIDH_PYTHON": "true"}
        )["tables"]
        self.assertEqual([table["id"][6:] for table in tables], ["1", "strategies", "2", "3", "validation"])
        rows = json.loads(self.read("out/raw/cln16-strategies.json"))["rows"]
        counts = [(row["cells"][3]["value"], row["cells"][5]["value"]) for row in rows]
        self.assertEqual(counts[:4], [(638, 1330), (811, 1841), (638, 772), (811, 1124)])
        self.assertEqual(counts[6:], [(17020, 185), (28441, 238)])


class BigMont(ProgramTest):
    def test_ecdh_alone_agrees_with_pari(self):
        for alice, bob in [(1, 2), (ORDER - 1, 3**400), (5**300, 7**250)]:
            result = self.json(
                "ecdh", "--params", "p751-bigmont", "--alice-secret", alice, "--bob-secret", bob
            )
            self.assertEqual(result["alice_public"], bigmont_x(alice))
            self.assertEqual(result["bob_shared"], bigmont_x(alice * bob))

    def test_the_hybrid_is_both_exchanges_end_to_end(self):
        case = known_answers("p751-cln16")[-1]
        ecdh = ["--alice-ecdh-secret", 3**450, "--bob-ecdh-secret", 11**200]
        for way in [["--cores", 1], ["--cores", 2, "--oversubscribe"], ["--schedule", "per-curve"]]:
            result = self.json("exchange", "--params", "p751-bigmont", *secrets_of(case), *ecdh, *way)
            self.assertEqual(len(result["bob_public"]), 2 * 658)
            self.assertEqual(result["bob_public"][2 * 564 :], bigmont_x(11**200))
            self.assertEqual(result["alice_shared"], case["shared"] + bigmont_x(3**450 * 11**200))

    def test_a_key_on_the_twist_is_taken_and_one_of_small_order_is_not(self):
        run = ["--params", "p751-bigmont"]
        self.succeeds("keygen", *run, "--role", "bob", "--secret-out", "b", "--public-out", "bob")
        self.succeeds(
            "keygen",
            *run,
            "--role",
            "alice",
            "--secret-out",
            "a",
            "--public-out",
            "alice",
            "--ecdh-secret",
            9**99,
        )

        def derive(x):
            key = self.write("key", self.read("bob")[: 2 * 564] + x.to_bytes(94, "little").hex())
            return ["derive", *run, "--role", "alice", "--secret-in", "a", "--peer-key", key]

        self.assertEqual(self.json(*derive(2))["shared"][2 * 188 :], bigmont_x(9**99, 2))
        for x, cause in [(0, "divides 4"), (1, "divides 4"), (P - 1, "divides 4"), (P, "out of range")]:
            self.fails(1, cause, *derive(x))

    def test_bad_secrets_and_sets_are_refused(self):
        for secret in [0, ORDER]:
            self.fails(2, "out of range", "ecdh", "--params", "p751-bigmont", "--bob-secret", secret)
            self.fails(2, "out of range", "exchange", "--params", "p751-bigmont", "--bob-ecdh-secret", secret)
        self.fails(2, "no curve for ECDH", "ecdh", "--params", "p434")
        self.fails(2, "hybrid", "exchange", "--params", "p434", "--bob-ecdh-secret", 5)
        file = self.json("params", "show", "p751-bigmont")
        file["ecdh"]["x"] = "2"
        self.fails(1, "order", "params", "check", self.write("set", json.dumps(file)))
