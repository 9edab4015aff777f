"""`chain`, `plan` and `bench` with --dimension 2."""

import json
import os

from program import ProgramTest, known_answers

CASES = {case["name"]: case for case in known_answers("products")}
PRIME = ["--dimension", 2, "--prime", "5*2^248-1"]


def element(parts):
    return f"{parts[0]} + {parts[1]}*i"


def pair(points):
    return "; ".join(", ".join(map(element, point)) if point else "0" for point in points)


def words_of(name, **changes):
    case = CASES[name] | changes
    words = ["chain", "--dimension", 2, "--prime", case["prime"], "--degree", f"2^{case['length']}"]
    for option, text, values in [
        ("--curve", element, "curves"),
        ("--kernel", pair, "kernel"),
        ("--point", pair, "points"),
    ]:
        words += [word for value in case[values] for word in (option, text(value))]
    return words


class DimensionTwo(ProgramTest):
    def test_a_chain_gives_the_known_factors_and_its_neutral_images(self):
        for name, is_planned in [("poke", True), ("2 steps", True), ("one diagonal step first", False)]:
            result = self.json(*words_of(name))
            found = [
                (j, [images[i] is None for images in result["points"]]) for i, j in enumerate(result["j"])
            ]
            self.assertCountEqual(
                found, [(each["j"], [x is None for x in each["images"]]) for each in CASES[name]["factors"]]
            )
            self.assertEqual(result["planned"], is_planned)
        self.assertRegex(self.succeeds(*words_of("2 steps")), r"point 5 +infinity, infinity")

    def test_each_failure_has_its_status(self):
        kernel = CASES["9 steps"]["kernel"]
        self.fails(3, "Jacobian", *words_of("to a Jacobian, poke"))
        self.fails(1, "dependent", *words_of("9 steps", kernel=[kernel[0]] * 2))
        self.fails(1, "order is not 2^9", *words_of("9 steps"), "--no-extra-torsion")
        self.fails(2, "--kernel is given 1 time", *words_of("9 steps", kernel=kernel[:1]))
        for text in ("1, 2", "1; 2", "0; 0; 0", "1, 2, 3; 0"):
            self.fails(2, "write a pair", *words_of("9 steps"), "--point", text)
        self.fails(2, "give 2^n", "plan", *PRIME, "--degree", 6)
        self.fails(2, "needs --dimension 2", "plan", *PRIME[2:], "--no-extra-torsion")
        self.fails(2, "no plan", "plan", *PRIME, "--degree", 4, "--no-extra-torsion")
        self.fails(2, "needs --prime", "plan", "--params", "p434", "--dimension", 2)
        self.fails(2, "can be drawn", "bench", *PRIME, "--degree", "2^60")
        self.fails(2, "p+1 has only 2^248", "bench", *PRIME, "--degree", "2^247")

    def test_a_plan_takes_a_tree_and_has_its_counts_and_a_trace(self):
        """This tree makes every multiple on the first surface, and evaluates them all."""
        steps = 20
        self.write("tree.txt", str([1] * (steps - 1)))
        options = [*PRIME, "--degree", f"2^{steps}", "--points", 4, "--strategy-in", "tree.txt", "--cores", 1]
        plan = self.json("plan", *options, "--trace", "trace.json", "--out", "plan.json")
        kinds = [task["op"] for task in plan["tasks"]]
        self.assertEqual((plan["dimension"], plan["leaves"], kinds.count("construct")), (2, steps, steps))
        self.assertEqual((kinds.count("mul"), kinds.count("eval")), (steps - 1, steps * (steps - 1) // 2))
        names = {event["name"] for event in json.loads(self.read("trace.json"))["traceEvents"]}
        self.assertLessEqual({"construct_gluing", "evaluate_theta", "multiply_first_theta"}, names)
        self.succeeds("report", "plan.json", "--out", "report", env={"ESIDH_PYTHON": "true"})
        self.assertIn("degree (2<sup>20</sup>, 2<sup>20</sup>", self.read("report/chain-plan.md"))

    def test_a_printed_tree_and_listed_tasks_run(self):
        options = ["--dimension", 2, "--prime", CASES["9 steps"]["prime"], "--degree", "2^9", "--points", 5]
        self.write("tree.txt", self.succeeds("plan", *options, "--strategy"))
        self.write("tasks.json", self.succeeds("plan", *options, "--cores", 2, "--json"))
        usual = self.json(*words_of("9 steps"))
        for file in ("tree.txt", "tasks.json"):
            self.assertEqual(
                self.json(*words_of("9 steps"), "--strategy-in", file)["points"], usual["points"]
            )

    def test_bench_checks_a_peer_on_long_chains_and_on_short_ones(self):
        peer = [
            "--peer",
            os.environ["ESIDH_LIBRARY"],
            "--cores",
            "1,2,4",
            "--rounds",
            3,
            "--out",
            "run.json",
            "--force",
        ]
        for chain in (
            PRIME,
            [*PRIME, "--no-extra-torsion"],
            [*PRIME[:3], "2^129*3^164*5^18-1", "--points", 0],
        ):
            self.succeeds("bench", *chain, *peer)
            rows = json.loads(self.read("run.json"))["rows"]
            self.assertEqual(
                {(row["dimension"], row["extra_torsion"]) for row in rows},
                {(2, "--no-extra-torsion" not in chain)},
            )
            self.assertEqual(len(rows[-1]["samples_ns"]["chain"]), 3)
        self.fails(2, "no chain in dimension two", "bench", *PRIME, "--peer", os.environ["MOCK_CHAIN_API"])
