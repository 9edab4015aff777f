import csv
import json
from itertools import pairwise

from program import ProgramTest, same_back_end, small_set
from trees import bare, counts_of

PHASES = ["alice_keygen", "bob_keygen", "alice_derive", "bob_derive"]


def chain(leaves, mul, evaluate, cores):
    return [*bare(leaves, mul, evaluate), "--cores", cores]


class Chain(ProgramTest):
    def replayed_makespan(self, tasks, leaves, costs, cores):
        ready = {(0, 0): 0}
        for task in tasks:
            self.assertNotIn(tuple(task["point"]), ready)
            ready[tuple(task["point"])] = task["start"] + costs[task["op"]]
        free = [0] * cores
        for task in sorted(tasks, key=lambda task: task["start"]):
            i, j = task["point"]
            needs = [(i, j - 1)] if task["op"] == "mul" else [(i - 1, j), (i - 1, leaves - i)]
            self.assertGreaterEqual(task["start"], max(free[task["core"]], *(ready[p] for p in needs)))
            free[task["core"]] = ready[i, j]
        return max(ready[i, leaves - 1 - i] for i in range(leaves))

    def test_the_tasks_are_a_schedule_with_the_stated_makespan(self):
        # The bounds are the serial optimum, and what plain list scheduling reaches.
        for leaves, mul, evaluate, cores, bound in [
            (186, 258, 228, 1, 342564),
            (186, 258, 228, 2, 212915),
            (239, 278, 170, 3, 221149),
            (1, 5, 5, 4, 0),
        ]:
            plan = self.json(*chain(leaves, mul, evaluate, cores))
            replayed = self.replayed_makespan(plan["tasks"], leaves, {"mul": mul, "eval": evaluate}, cores)
            self.assertEqual(plan["makespan"], replayed)
            self.assertLessEqual(replayed, bound)

    def test_the_list_notation_is_an_optimal_strategy(self):
        text = self.succeeds(*chain(239, 278, 170, 1), "--strategy")
        strategy = [int(item) for item in text.strip("{}\n").split(",")]
        muls, evaluations = counts_of(strategy)
        self.assertEqual((len(strategy), 278 * muls + 170 * evaluations), (238, 416538))

    def test_a_report_counts_the_tasks_of_each_stored_plan(self):
        plans = self.json(*chain(9, 3, 2, "1,2"), "--out", "plan.json")["plans"]
        self.succeeds("report", "plan.json", "--out", "out", env={"ESIDH_PYTHON": "true"})
        self.assertEqual(
            [int(line["eval"]) for line in csv.DictReader(self.read("out/chain-plan.csv").splitlines())],
            [sum(task["op"] == "eval" for task in plan["tasks"]) for plan in plans],
        )
        self.write("plan.json", self.read("plan.json").replace('"eval"', '"Eval"'))
        self.fails(2, "mul or eval", "report", "plan.json", "--out", "other")

    def test_bad_requests_are_refused(self):
        self.fails(2, "--eval-cost", "plan", "--chain", 5, "--mul-cost", 1)
        self.fails(2, "--chain", *chain(0, 1, 1, 1))
        self.fails(2, "--chain", *chain(10**9, 1, 1, 1))
        self.fails(2, "--cores", *chain(5, 1, 1, 65))
        self.fails(2, "--params", *chain(5, 1, 1, 1), "--params", "p434")


class Exchange(ProgramTest):
    def test_each_figure_follows_from_the_others(self):
        report = self.json("plan", "--params", "p443", "--cores", "1,3,64")
        self.assertEqual(report["label"], "simulated")
        self.assertEqual([plan["cores"] for plan in report["plans"]], [1, 3, 64])
        serial = report["plans"][0]
        for plan in report["plans"]:
            self.assertAlmostEqual(plan["total"]["time"], sum(plan[phase]["time"] for phase in PHASES))
            for phase in PHASES:
                row, cores = plan[phase], plan["cores"]
                self.assertAlmostEqual(row["lower_bound"], max(row["critical_path"], row["work"] / cores))
                self.assertGreater(row["time"], row["lower_bound"])
                self.assertAlmostEqual(row["speedup"], serial[phase]["time"] / row["time"])
                self.assertAlmostEqual(row["utilisation"], row["work"] / cores / row["time"])
            self.assertEqual(plan["alice_derive"]["operations"]["construct_4"], 108)
            self.assertEqual(plan["bob_derive"]["operations"]["construct_5"], 45)
        self.assertIn("Simulated", self.succeeds("plan", "--params", "p434", "--cores", 2))

    def test_the_papers_costs_give_about_the_papers_one_core_time(self):
        report = self.json(
            "plan", "--params", "p751", "--cores", 1, "--costs", "paper", "--schedule", "per-curve"
        )
        self.assertEqual(report["unit"], "Mcycles")
        self.assertAlmostEqual(report["plans"][0]["total"]["time"], 92.46, delta=0.05 * 92.46)  # Its Table 5.

    def test_the_serial_lists_fit_sikes_chains(self):
        lists = self.json("plan", "--params", "p610", "--cores", 1)["serial_strategies"]
        self.assertEqual([(each["degree"], len(each["list"])) for each in lists], [(4, 151), (3, 191)])

    def test_an_option_that_changes_nothing_is_refused(self):
        words = ["plan", "--params", small_set("bob_3_7")]
        for idle in [["--cores", 4], ["--variant", "crt"], ["--schedule", "per-curve"]]:
            self.fails(2, f"{idle[0]} does not change", *words, "--strategy", *idle)
        self.fails(2, "--cores", *chain(5, 1, 1, 4), "--strategy")
        self.fails(2, "changes nothing with --json", *words, "--strategy", "--json")
        self.assertEqual(self.esidh(*words, "--strategy", "--cores", 1).stderr, "")

    @same_back_end
    def test_a_stored_profile_gives_the_same_plans(self):
        words = ["plan", "--params", small_set("bob_3_7"), "--cores", "1,2"]
        measured = self.json(*words, "--calibrate", "--profile-out", "here.json")
        self.assertEqual(self.json(*words, "--costs", "here.json")["plans"], measured["plans"])
        self.fails(2, "--force", *words, "--calibrate", "--profile-out", "here.json")
        self.fails(2, "prime", "plan", "--params", "p434", "--costs", "here.json")

        profile = json.loads(self.read("here.json"))

        def source(contents):
            return self.json(*words, "--costs", self.write("changed.json", json.dumps(contents)))["costs"]

        self.assertIn("calibration", source(dict(reversed(profile.items()))))
        edited = source(profile | {"handoff_ps": profile["handoff_ps"] + 1})
        self.assertIn("edited", edited)
        self.assertNotIn("calibrat", edited + source({k: v for k, v in profile.items() if k != "checksum"}))
        self.fails(2, "newer", *words, "--costs", self.write("new.json", json.dumps(profile | {"format": 2})))
        del profile["operations_ps"]["evaluate_7"]
        self.fails(2, "evaluate_7", *words, "--costs", self.write("short.json", json.dumps(profile)))

    def test_a_trace_has_every_task_once_and_none_overlap(self):
        report = self.json("plan", "--params", "p434", "--cores", 3, "--trace", "trace.json")
        tasks = [event for event in json.loads(self.read("trace.json"))["traceEvents"] if event["ph"] == "X"]
        self.assertEqual(len(tasks), sum(report["plans"][0]["total"]["operations"].values()))
        self.assertEqual({task["tid"] for task in tasks}, {1, 2, 3})
        for first, second in pairwise(sorted(tasks, key=lambda task: (task["tid"], task["ts"]))):
            if first["tid"] == second["tid"]:
                self.assertLessEqual(first["ts"] + first["dur"], second["ts"] + 1e-6)

    def test_bad_requests_are_refused(self):
        self.fails(2, "--params", "plan")
        self.fails(2, "--cores", "plan", "--params", "p434", "--cores", "1..65")
        self.fails(2, "crt", "plan", "--params", "p434", "--variant", "crt")
        self.fails(2, "--calibrate", "plan", "--params", "p434", "--profile-out", "f.json")
        self.fails(2, "absent.json", "plan", "--params", "p434", "--costs", "absent.json")

    @same_back_end
    def test_lists_give_each_plan_that_single_requests_give(self):
        cores = ["--cores", "1,3"]
        sets = [small_set("bob_5"), small_set("bob_3_7")]
        plans = self.json("plan", "--params", ",".join(sets), "--variant", "sidh,naive,crt", *cores)["plans"]
        singles = [(sets[0], "sidh"), (sets[1], "naive"), (sets[1], "crt")]
        self.assertEqual(
            plans,
            [
                p
                for s, v in singles
                for p in self.json("plan", "--params", s, "--variant", v, *cores)["plans"]
            ],
        )

    @same_back_end
    def test_csv_latex_and_the_report_hold_the_figures_of_the_json(self):
        words = ["plan", "--params", small_set("bob_5"), "--cores", "1,3"]
        total = self.json(*words, "--out", "plan.json")["plans"][1]["total"]
        text = self.succeeds(*words, "--csv")
        last = list(csv.DictReader(text.splitlines()))[-1]
        self.assertEqual([last[key] for key in ("cores", "phase", "ms source")], ["3", "total", "simulated"])
        self.assertAlmostEqual(float(last["ms"]), total["time"])
        latex = self.succeeds(*words, "--latex")
        self.assertIn(f"{total['speedup']:.2f}", latex)
        self.succeeds("report", "plan.json", "--out", "out", env={"ESIDH_PYTHON": "true"})
        self.assertEqual((self.read("out/plan.csv"), self.read("out/plan.tex")), (text, latex))
        self.fails(2, "--latex", *words, "--csv", "--latex")

    def test_bench_predicts_every_row_and_measures_only_real_cores(self):
        words = ["bench", "--params", small_set("bob_5"), "--cores", "1,64", "--rounds", 2]
        available = self.json("info")["cores"]
        for row in self.json(*words)["rows"]:
            self.assertGreater(min(row["predicted_ns"][phase] for phase in PHASES), 0)
            self.assertEqual("measured" in row, row["cores"] <= available)
        self.assertIn("A * marks a simulated figure", self.succeeds(*words))
