"""Cores of different speeds: planned, made on purpose, and found in the machine."""

import json
import os
import statistics
from itertools import pairwise

from program import ProgramTest, known_answers, small_set

CHAIN = ["plan", "--chain", 30, "--mul-cost", 300, "--eval-cost", 200]
BENCH = ["bench", "--params", small_set("bob_5"), "--cores", "1,2"]


def hybrid_machine(slow, fast):
    """hwloc's XML for a machine with these two CPUs, on cores of two kinds."""

    def sets(*cpus):
        mask = sum(1 << cpu for cpu in cpus)
        return f'cpuset="{mask:#x}" complete_cpuset="{mask:#x}" nodeset="0x1" complete_nodeset="0x1"'

    cores = "".join(
        f'<object type="Core" {sets(cpu)}><object type="PU" os_index="{cpu}" {sets(cpu)}/></object>'
        for cpu in sorted([slow, fast])
    )
    kinds = "".join(
        f'<cpukind cpuset="{1 << cpu:#x}" forced_efficiency="{rank}"/>'
        for rank, cpu in enumerate([slow, fast])
    )
    node = f'<object type="NUMANode" os_index="0" {sets(slow, fast)}/>'
    machine = f'<object type="Machine" {sets(slow, fast)}>{node}{cores}</object>'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<topology version="2.0">{machine}{kinds}</topology>\n'


class Speeds(ProgramTest):
    def test_a_chains_tasks_take_longer_on_the_slow_core(self):
        plan = self.json(*CHAIN, "--speeds", "1,2")
        self.assertEqual((plan["cores"], plan["speeds"]), (2, [1, 0.5]))
        free = [0, 0]
        for task in sorted(plan["tasks"], key=lambda task: task["start"]):
            self.assertGreaterEqual(task["start"], free[task["core"]])
            free[task["core"]] = task["start"] + {"mul": 300, "eval": 200}[task["op"]] * (1 + task["core"])
        self.assertEqual(plan["makespan"], max(free))
        self.assertTrue(self.json(*CHAIN, "--cores", 2)["makespan"] < max(free) < plan["serial_optimum"])

    def test_each_further_core_helps_by_no_more_than_its_speed(self):
        words = ["plan", "--params", "p434", "--cores", "1..4"]
        result = self.json(*words, "--speeds", "2 x 0.6, 2x1")
        self.assertEqual([round(speed, 3) for speed in result["speeds"]], [1, 1, 0.6, 0.6])
        gains = [plan["total"]["speedup"] for plan in result["plans"]]
        for (before, after), speed in zip(pairwise(gains), [1, 0.6, 0.6], strict=True):
            self.assertTrue(before < after < before + speed, gains)
        fixed = self.json(*words, "--speeds", "2x1,2x0.6", "--schedule", "static")["plans"]
        self.assertLess(fixed[3]["total"]["speedup"], 0.9 * gains[3])

    def test_the_report_of_a_stored_plan_names_its_speeds(self):
        self.succeeds(*CHAIN, "--speeds", "1,0.5", "--out", "plan.json")
        self.succeeds("report", "plan.json", "--out", "out", env={"ESIDH_PYTHON": "true"})
        self.assertIn("speeds 1, 0.5", self.read("out/chain-plan.tex"))

    def test_bad_speeds_are_refused(self):
        for speeds in ["0", "-1", "nan", "1,,2", "2x", "0x1", "65x1", "60x1,5x2", "1;2"]:
            self.fails(2, "--speeds", *CHAIN, "--speeds", speeds)
        self.fails(2, "100 times", *CHAIN, "--speeds", "1,0.001")
        self.fails(2, "lists 2 cores", *CHAIN, "--speeds", "1,0.5", "--cores", 3)


class Teams(ProgramTest):
    def need_two_cores(self):
        if self.json("info")["cores"] < 2:
            self.skipTest("needs two cores")

    def test_the_static_schedule_gives_the_known_answer(self):
        case = known_answers("p434")[-1]
        words = ["exchange", "--params", "p434", "--cores", 2, "--oversubscribe", "--schedule", "static"]
        result = self.json(*words, "--alice-secret", case["alice_secret"], "--bob-secret", case["bob_secret"])
        self.assertEqual((result["alice_shared"], result["schedule"]), (case["shared"], "static"))

    def test_a_slow_thread_is_named_stored_and_not_compared_in_silence(self):
        done = self.esidh(*BENCH, "--rounds", 2, "--slow-thread", 1.6, "--out", "slow.json")
        self.assertIn("1.6 times slower on purpose", done.stderr)
        self.assertEqual(json.loads(self.read("slow.json"))["slow_thread"], 1.6)
        self.succeeds("report", "slow.json", "--out", "out", env={"ESIDH_PYTHON": "true"})
        self.assertIn("slower on purpose", self.read("out/summary.tex"))
        self.succeeds(*BENCH, "--rounds", 2, "--out", "plain.json")
        done = self.esidh("compare", "plain.json", "slow.json")
        self.assertIn("differ in --slow-thread", done.stdout + done.stderr)
        self.fails(2, "--slow-thread", *BENCH, "--slow-thread", 0.5)

    def test_the_control_alone_sorts_the_rounds_into_equal_and_unequal(self):
        self.need_two_cores()
        self.succeeds(*BENCH, "--rounds", 18, "--out", "run.json")
        run = json.loads(self.read("run.json"))
        team = run["rows"][1]
        spreads = [1.05, 1.2, 1.5] * 6
        first, second = team["control"]["cores"]
        first["total_ns"], second["total_ns"] = [1000] * 18, [round(1000 * spread) for spread in spreads]
        # The last three rounds lie at another distance, and so do not count.
        team["control"]["crossing_ns"] = [50] * 15 + [500] * 3
        self.write("run.json", json.dumps(run))
        self.succeeds("report", "run.json", "--out", "out", env={"ESIDH_PYTHON": "true"})
        heading, row = (line.split(",") for line in self.read("out/efficiency.csv").splitlines())
        totals = [sum(times) for times in zip(*team["samples_ns"].values(), strict=True)]
        near = list(zip(totals, spreads, strict=True))[:15]
        for column, spread in [("equal", 1.05), ("unequal", 1.5)]:
            together = 1000 / (1 + 1 / spread)
            wanted = statistics.median(together / t for t, s in near if s == spread)
            self.assertAlmostEqual(float(row[heading.index(column)]) / wanted, 1, places=4)

    def test_the_fast_kind_of_core_comes_first_and_a_mixed_team_is_named(self):
        self.need_two_cores()
        cpus = sorted(os.sched_getaffinity(0))[:2]
        if cpus[1] > 31:
            self.skipTest("needs two CPUs with low numbers")
        for slow, fast in [cpus, cpus[::-1]]:
            machine = self.write("machine.xml", hybrid_machine(slow, fast))
            env = {"HWLOC_XMLFILE": str(self.folder / machine)}
            info = self.json("info", env=env)
            self.assertEqual((info["cores_by_kind"], info["placement"]), ([1, 1], [fast, slow]))
        self.assertIn("the team of 2 is mixed", self.esidh(*BENCH, "--rounds", 1, env=env).stderr)
