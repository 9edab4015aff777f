import copy
import csv
import itertools
import json

from program import TESTS, ProgramTest, known_answers, same_back_end, small_case, small_set
from trees import bare

EXAMPLE = TESTS.parent / "examples" / "larger-first.json"
SET = small_set("bob_3_7")
CASE = small_case("bob_3_7")


class Devices(ProgramTest):
    def test_no_device_schedule_or_cost_changes_a_byte(self):
        devices = [
            "combs",
            "split-ladder",
            "short-ladders",
            "leads",
            "packs",
            "adapting",
            "combs,leads",
            "all",
        ]
        choices = [("--without", device) for device in devices]
        choices += [("--schedule", "per-curve-optimal"), ("--schedule", "list")]
        choices += [("--costs", "M=1,S=0.8,a=0.05"), ("--costs", "paper")]
        for choice in choices:
            self.assert_known_exchange(SET, CASE, *choice, "--cores", 3, "--oversubscribe")
        self.assert_known_exchange("p434", known_answers("p434")[-1], "--without", "combs", "--cores", 2)

    def test_bench_puts_each_choice_beside_the_default(self):
        options = ["--without", "combs", "--without", "packs,leads", "--variant", "crt", "--cores", 1]
        rows = self.json("bench", "--params", SET, *options, "--rounds", 1)["rows"]
        self.assertEqual([row.get("without") for row in rows], [None, "combs", "leads,packs"])
        self.assertLess(rows[0]["builtin_ns"]["alice_keygen"], rows[1]["builtin_ns"]["alice_keygen"])
        self.fails(2, "split-ladder", "exchange", "--params", "p434", "--without", "comb")

    @same_back_end
    def test_the_two_tables_hold_what_plan_gives(self):
        baselines, ablation = self.json(
            "reproduce", "strategies", "--out", "out", "--time-scale", 0.01, env={"ESIDH_PYTHON": "true"}
        )["tables"]

        def figures(table, labels):
            return {
                tuple(cell["text"] for cell in row["cells"][:labels]): [
                    cell["value"] for cell in row["cells"][labels:]
                ]
                for row in table["rows"]
            }

        makespans = figures(baselines, 2)
        plans = self.json(*bare(186, 258, 228), "--schedule", "list", "--cores", "1..4,8")["plans"]
        self.assertEqual(makespans["186, 258, 228", "list"], [plan["makespan"] for plan in plans])
        for (problem, _), row in makespans.items():
            for makespan, bound in zip(row, makespans[problem, "bound for any tree"], strict=True):
                self.assertGreaterEqual(makespan, bound)

        def one_core(*options):
            plans = self.json("plan", "--params", "p751,p765", "--cores", 1, *options)["plans"]
            return [plan["total"]["time"] for plan in plans]

        sidh, extended = one_core("--without", "combs")
        row = figures(ablation, 1)["without combs",]
        self.assertAlmostEqual(row[0], sidh / one_core()[0])
        self.assertAlmostEqual(row[8], sidh / extended)


class Costs(ProgramTest):
    @same_back_end
    def test_weights_price_every_phase_by_its_counts_on_any_back_end(self):
        words = ["plan", "--params", SET, "--cores", "1,3", "--costs"]
        for text, (mul, sqr, add, invert) in [
            ("M=1,S=0.8,a=0.05", (1, 0.8, 0.05, 0)),
            (" m=300, I=9000", (300, 300, 0, 9000)),
        ]:
            report = self.json(*words, text)
            self.assertEqual(
                [plan["total"]["time"] for plan in report["plans"]],
                [plan["total"]["time"] for plan in self.json(*words, text, "--backend", "portable")["plans"]],
            )
            for plan in report["plans"]:
                count = plan["total"]["fp2"]
                work = mul * count["mul"] + sqr * count["sqr"] + add * count["add"] + invert * count["invert"]
                self.assertAlmostEqual(plan["total"]["work"], work)
                self.assertEqual(plan["total"]["time"] == plan["total"]["work"], plan["cores"] == 1)
        free, dear = (self.json(*words, text)["plans"] for text in ("M=1", "M=1,handoff=5,fetch=2"))
        self.assertEqual(free[0]["total"], dear[0]["total"])
        self.assertLess(free[1]["total"]["time"], dear[1]["total"]["time"])

    def test_an_evaluation_has_its_published_price(self):
        words = ["plan", "--prime", "2^13*3^7-1", "--cores", 1, "--costs", "M=100,S=1"]
        # SIKE's specification has 4M + 2S for degree 3, and 6M + 2S for degree 4.
        for degree, steps, price in [("3^7", 7, 402), ("2^12", 6, 602)]:
            none, one = (self.json(*words, "--degree", degree, "--points", n)["work"] for n in (0, 1))
            self.assertEqual(one - none, steps * price)

    def test_no_table_has_one_heading_for_a_time_and_a_count(self):
        for words in ["--params", SET], ["--params", SET, "--counts"], ["--prime", 431]:
            headings = next(
                csv.reader(
                    self.succeeds("plan", *words, "--cores", 1, "--costs", "M=1", "--csv").splitlines()
                )
            )
            self.assertCountEqual(headings, set(headings))

    def test_bad_weights_are_refused(self):
        for cause, text in [
            ("unknown cost 'X'", "M=1,X=2"),
            ("twice", "M=1,m=2"),
            ("'8'", "M=1,S=0,8"),
            ("'-1'", "M=1,a=-1"),
            ("'nan'", "M=nan"),
            ("M is 0", "M=0,S=1"),
            ("one unit", "M=1,I=1e9"),
            ("pack", "M=1,pack=3"),
        ]:
            self.fails(2, cause, "plan", "--params", SET, "--costs", text)

    @same_back_end
    def test_counts_of_sets_variants_and_models_are_one_table(self):
        words = ["plan", "--params", f"{small_set('bob_5')},{SET}", "--variant", "sidh,naive,crt", "--counts"]
        words += ["--model", "montgomery,edwards"]
        lines = list(csv.DictReader(self.succeeds(*words, "--csv").splitlines()))
        self.assertCountEqual(
            [(line["variant"], line["model"]) for line in lines],
            itertools.product(["sidh", "naive", "crt"], ["montgomery", "edwards"]),
        )
        self.assertEqual(
            [(int(line["M"]), int(line["S"]), line["M source"]) for line in lines],
            [
                (plan["total"]["fp2"]["mul"], plan["total"]["fp2"]["sqr"], "counted")
                for plan in self.json(*words)["plans"]
            ],
        )


def recipes():
    """Every way to make both kernels from one point or from two, right or wrong."""
    points = [
        {"basis": b, "residue": r}
        for b, r in [("B", "B"), ("C", "C"), ("BC", "B"), ("BC", "C"), ("BC", "BC")]
    ]
    for b, c, b_times, c_times in itertools.product(range(5), range(5), ("", "C"), ("", "B")):
        yield {
            "points": {str(i): points[i] for i in (b, c)},
            "kernels": {
                "B": {"point": str(b), "cofactor": b_times},
                "C": {"point": str(c), "cofactor": c_times},
            },
        }


class Variants(ProgramTest):
    def test_every_recipe_is_refused_or_gives_the_known_answers(self):
        secrets = ["--alice-secret", CASE["alice_secret"], "--bob-secret", CASE["bob_secret"]]
        example = json.loads(EXAMPLE.read_text())
        safe = {"points": {"R": {"basis": "BC", "residue": "BC"}}}
        safe["kernels"] = {"B": {"point": "R", "cofactor": "C"}, "C": {"point": "R", "cofactor": "B"}}
        accepted = 0
        for order, recipe in itertools.product(("BC", "CB"), recipes()):
            whole = all(point["basis"] == "BC" for point in recipe["points"].values())
            variant = example | {"order": order, "keygen": recipe, "agreement": recipe if whole else safe}
            words = [
                "exchange",
                "--params",
                SET,
                "--variant",
                self.write("v", json.dumps(variant)),
                "--cores",
                1,
            ]
            done = self.esidh(*words, *secrets, "--json")
            if done.returncode != 2:
                result = json.loads(done.stdout)
                self.assertEqual(
                    [result["alice_shared"], result["bob_shared"]], [CASE["shared"]] * 2, variant
                )
                accepted += 1
        # The first kernel has three right forms, and the second those and the image of the long point.
        self.assertEqual(accepted, 2 * 3 * 4)

    def test_it_runs_wherever_a_built_in_one_does(self):
        result = self.assert_known_exchange(
            "p443", known_answers("p443")[-1], "--variant", EXAMPLE, "--cores", 2
        )
        self.assertEqual(result["variant"], "larger-first")
        for options in (["--model", "edwards"], ["--schedule", "per-curve"], ["--without", "combs"]):
            self.assert_known_exchange(
                SET, CASE, "--variant", EXAMPLE, *options, "--cores", 3, "--oversubscribe"
            )
        secrets = ["--alice-secret", CASE["alice_secret"], "--bob-secret", CASE["bob_secret"], "--cores", 1]
        compressed = self.json("exchange", "--params", SET, "--variant", EXAMPLE, "--compress", *secrets)
        self.assertEqual(compressed["bob_shared"], CASE["shared"])

        lists = ["--params", f"{small_set('bob_5')},{SET}", "--variant", f"crt,{EXAMPLE}", "--cores", 1]
        names = ["sidh", "crt", "larger-first"]
        self.assertEqual([row["variant"] for row in self.json("bench", *lists, "--rounds", 1)["rows"]], names)
        self.assertEqual(
            [plan["variant"] for plan in self.json("plan", *lists, "--trace", "t")["plans"]], names
        )
        steps = [
            e["name"]
            for e in json.loads(self.read("t"))["traceEvents"]
            if e["pid"] == 3 and e.get("cat") == "bob_derive"
        ]
        self.assertLess(steps.index("construct_7"), steps.index("construct_3"))

    def test_a_wrong_file_is_refused_with_its_cause(self):
        example = json.loads(EXAMPLE.read_text())
        for cause, path, value in [
            ('agreement.kernels.C.cofactor" must have B', "agreement kernels C cofactor", ""),
            ("cofactors", "agreement kernels C cofactors", "B"),
            ('a key of "points"', "keygen kernels B point", "R"),
            ("a public key holds only that basis", "agreement points R basis", "C"),
            ("no kernel", "keygen points unused", {}),
            ("order", "order", "C"),
            ("order", "order", "BB"),
            ("built-in", "name", "CRT"),
        ]:
            with self.subTest(cause):
                variant = inner = copy.deepcopy(example)
                *outer, last = path.split()
                for key in outer:
                    inner = inner[key]
                inner[last] = value
                self.fails(
                    2, cause, "exchange", "--params", SET, "--variant", self.write("v", json.dumps(variant))
                )
        for command in ("exchange", "plan", "bench"):
            self.fails(2, "2 primes", command, "--params", small_set("bob_5"), "--variant", EXAMPLE)
