import json

from program import ProgramTest, known_answers, small_set

MODELS = ["montgomery", "edwards", "edwards-montgomery-ladder", "hybrid"]


class Models(ProgramTest):
    def test_an_exchange_names_its_model_and_gives_the_known_secret(self):
        case = known_answers("p434")[-1]
        secrets = ["--alice-secret", case["alice_secret"], "--bob-secret", case["bob_secret"]]
        for model in MODELS:
            result = self.json("exchange", "--params", "p434", "--cores", 1, "--model", model, *secrets)
            self.assertEqual(result["model"], model)
            self.assertIn(case["shared"].lower(), result.values())

    def test_each_model_is_planned_with_its_own_counts_and_strategies(self):
        plan = ["plan", "--params", "p434", "--cores", 1, "--backend", "portable"]
        plans = [self.json(*plan, "--model", model) for model in MODELS]
        self.assertEqual([plan["model"] for plan in plans], MODELS)
        first, second, third, fourth = (plan["plans"][0]["total"]["fp2"] for plan in plans)
        self.assertGreater(second["mul"], third["mul"])
        self.assertGreater(third["mul"], fourth["mul"])
        self.assertGreater(fourth["add"], first["add"])
        self.assertNotEqual(plans[0]["serial_strategies"][0], plans[1]["serial_strategies"][0])
        self.fails(2, "Montgomery", "plan", "--params", "p434", "--model", "hybrid", "--costs", "paper")

    def test_a_profile_serves_only_the_model_that_it_measured(self):
        plan = ["plan", "--params", small_set("bob_5"), "--cores", 1]
        self.succeeds(*plan, "--model", "hybrid", "--calibrate", "--profile-out", "costs")
        self.succeeds(*plan, "--model", "hybrid", "--costs", "costs")
        self.fails(2, "model", *plan, "--costs", "costs")
        profile = json.loads(self.read("costs"))
        del profile["model"]
        self.succeeds(*plan, "--costs", self.write("unnamed", json.dumps(profile)))
        self.fails(2, "model", *plan, "--model", "hybrid", "--costs", "unnamed")

    def test_the_papers_tables_come_out_with_the_counts_of_the_edwards_formulas(self):
        self.succeeds(
            "reproduce", "edwards", "--out", "out", "--time-scale", 0.01, env={"ESIDH_PYTHON": "true"}
        )
        for name in [*range(1, 8), "gain"]:
            self.assertTrue(self.read(f"out/edwards-{name}.csv"))
        counts = [line for line in self.read("out/edwards-1.md").splitlines() if "| edwards" in line]
        self.assertEqual([line.split("|")[-2].strip() for line in counts], ["reproduced"] * 6)
        rows = json.loads(self.read("out/raw/edwards-models.json"))["rows"]
        self.assertEqual([row["model"] for row in rows], MODELS * 2)
        self.assertIn("edwards-montgomery-ladder", self.read("out/index.html"))
