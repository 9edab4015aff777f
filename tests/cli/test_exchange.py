import json

from program import ProgramTest, known_answers, same_back_end


class Exchange(ProgramTest):
    def exchange(self, name, *options, **settings):
        """Runs a known case, with one secret in hex and one in decimal, and gives the result and warnings."""
        case = known_answers(name)[-1]
        secrets = ["--alice-secret", case["alice_secret"], "--bob-secret", int(case["bob_secret"], 16)]
        done = self.esidh("exchange", "--params", name.upper(), *secrets, *options, "--json", **settings)
        self.assertEqual(done.returncode, 0, done.stderr)
        result = json.loads(done.stdout)
        self.assertEqual(
            [result[key] for key in ("alice_public", "bob_public", "alice_shared", "bob_shared")],
            [case[key] for key in ("alice_public", "bob_public", "shared", "shared")],
        )
        return result, done.stderr

    def test_gives_the_known_answers_by_default(self):
        for name in ("p434", "p765"):
            with self.subTest(name):
                self.exchange(name)

    def test_runs_with_the_options_given(self):
        for option, value in [
            ("variant", "naive"),
            ("variant", "parallel"),
            ("variant", "crt"),
            ("schedule", "per-curve"),
            ("backend", "portable"),
        ]:
            with self.subTest(value):
                result, _ = self.exchange("p443", f"--{option}", value, "--cores", "0x1")
                self.assertEqual((result[option], result["cores"], result["threads"]), (value, 1, 1))

    def test_oversubscribe_starts_every_thread(self):
        result, _ = self.exchange("p434", "--cores", 3, "--oversubscribe")
        self.assertEqual(result["threads"], 3)

    def test_reports_a_team_that_is_smaller_than_asked(self):
        result, warnings = self.exchange("p434", "--cores", 2, env={"OMP_THREAD_LIMIT": "1"})
        self.assertEqual(result["threads"], 1)
        self.assertIn("esidh: warning: ", warnings)

    def test_secrets_are_random_unless_given(self):
        first, second = (self.json("exchange", "--params", "p434") for _ in range(2))
        self.assertNotEqual(first["alice_public"], second["alice_public"])
        self.assertNotEqual(first["bob_public"], second["bob_public"])

    @same_back_end
    def test_the_table_has_the_same_values_as_the_json(self):
        words = ["exchange", "--params", "p434", "--cores", 1, "--alice-secret", 5, "--bob-secret", 7]
        table = dict(line.split() for line in self.succeeds(*words).splitlines())
        self.assertEqual(table, {key: str(value) for key, value in self.json(*words).items()})

    def test_refuses_a_secret_out_of_range(self):
        self.fails(2, "2^216", "exchange", "--params", "p434", "--alice-secret", 2**216)
        self.fails(2, "3^137", "exchange", "--params", "p434", "--bob-secret", 3**137)

    def test_refuses_a_secret_that_is_no_natural_number(self):
        for text in ("-1", "12ab", "0x", "1.5"):
            with self.subTest(text):
                self.fails(2, "--bob-secret", "exchange", "--params", "p434", "--bob-secret", text)

    def test_refuses_a_variant_that_does_not_fit_the_prime(self):
        self.fails(2, "crt", "exchange", "--params", "p434", "--variant", "crt")
        self.fails(2, "sidh", "exchange", "--params", "p443", "--variant", "sidh")
