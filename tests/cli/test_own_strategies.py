import json
import random

from program import TESTS, ProgramTest, known_answers, same_back_end, small_case, small_set
from trees import bare, counts_of, random_list

CHAINS = json.loads((TESTS / "vectors" / "chains.json").read_text())
THREE_THREADS = ["--cores", 3, "--oversubscribe"]


def degree_parts(name, party):
    """The primes and their exponents in a small set."""
    factors = json.loads((TESTS / "params" / "sets" / f"{name}.json").read_text())[party]["degree"].split("*")
    return [(*map(int, factor.split("^")), 1)[:2] for factor in factors]


class Trees(ProgramTest):
    def test_a_random_tree_is_priced_exactly_on_any_cores_and_under_any_schedule(self):
        generator = random.Random(1)
        for leaves in (1, 2, 9, 70):
            tree = random_list(generator, leaves)
            muls, evaluations = counts_of(tree)
            options = ["--strategy-in", self.write("tree", str(tree)), "--schedule", "graph,per-curve,list"]
            for plan in self.json(*bare(leaves, 7, 5), *options, "--cores", "1,2,5")["plans"]:
                ops = [task["op"] for task in plan["tasks"]]
                self.assertEqual((ops.count("mul"), ops.count("eval")), (muls, evaluations))
                if plan["cores"] == 1:
                    self.assertEqual(plan["makespan"], 7 * muls + 5 * evaluations)

    def test_random_trees_give_the_known_answers_with_just_their_operations(self):
        generator = random.Random(2)
        # Alice's degree on p610 is an odd power of 2, whose first step SIKE keeps out of the tree.
        for name, alice, bob in [
            ("p434", 108, {3: 137}),
            ("p443", 108, {3: 73, 5: 45}),
            ("p610", 152, {3: 192}),
        ]:
            trees = {ell: random_list(generator, leaves) for ell, leaves in ({4: alice} | bob).items()}
            options = ["--alice-strategy", self.write("a", str(trees[4]))]
            options += ["--bob-strategy", self.write("b", str([trees[ell] for ell in bob]))]
            for team in (["--cores", 1], THREE_THREADS)[name == "p610" :]:
                result = self.assert_known_exchange(name, known_answers(name)[-1], *options, *team)
            self.assertEqual(result["strategy"], "alice:a bob:b")
            if name == "p434":
                plan = self.json("plan", "--params", name, "--cores", 3, *options)["plans"][0]
                for phase, ell, riders in [("alice_keygen", 4, 3 * 108), ("bob_derive", 3, 0)]:
                    done = plan[phase]["operations"]
                    self.assertEqual(
                        (
                            done[f"multiply_{ell}"] + done[f"multiply_first_{ell}"],
                            done[f"evaluate_{ell}"] - riders,
                        ),
                        counts_of(trees[ell]),
                    )

    def test_a_list_is_read_as_people_paste_it(self):
        expected = self.json(*bare(5, 7, 5), "--strategy-in", "[3,1,2,1]")["tasks"]
        for text in [
            "3 1 2 1",
            "3\r\n1\r\n2\r\n1\r\n",
            "\ufeff{3, 1, 2, 1,}\n",
            "[3, 1, 2, 1]\r\n".encode("utf-16"),
            "// Bob's tree\nconst unsigned int strat[MAX-1] = { \n3, 1, /* left */ \\\n2, 1 };\n",
            "tree: list[int] = [3, 1, 2, 1]  # 5 leaves",
            "const TREE: [usize; 4] = [3, 1, 2, 1];",
            "$S_4 = (3,\xa01, 2, 1)$.",
            "S = 3, 1,\n2, 1",
            '{"strategy": [3, 1, 2, 1]}',
            'S := (3, 1, 2, 1)  # no "op"',
            "{0x03, 0X1, 0x02, 0x01}",
            "{3U, 1UL, 2_u32, 1usize}",
            "[3. 1. 2.0 1.]",
            "{3, 1, 2, 1, 0, 0},",
            "Steps: []uint32{3, 1, 2, 1},",
            "var s = [...]uint32{3, 1, 2, 1}",
            "[1][6]uint32{{3, 1, 2, 1, 0, 0}}",
            "int[] s = new int[] {3, 1, 2, 1};",
            "static const int s[1][MAX - 1] = {{3, 1, 2, 1}};",
            "constexpr std::array<std::uint32_t, 4> s{3, 1, 2, 1};",
            "{.steps = {3, 1, 2, 1}}",
            "int s[4]{3, 1, 2, 1};",
            "(const uint8_t[]){3, 1, 2, 1}",
            "np.array([3, 1, 2, 1])",
            "array([3, 1, 2, 1], dtype=uint32)",
            "let s = vec![3, 1, 2, 1];",
            "static S: &[u8] = &[3, 1, 2, 1];",
            "In [3]: s\nOut[3]: [3, 1, 2, 1]",
            "Out[3]: 3 1 2 1",
            ">>> s\n[3, 1, 2, 1]",
            "%7 = Vecsmall([3, 1, 2, 1])",
            "% 1, 1, 1, 1\n%1, 1, 1, 1\n3, 1, 2, 1",
            "[np.int64(3), np.int64(1), np.int64(2), np.int64(1)]",
            "(mpz(3), mpz(1),\n mpz(2), mpz(1))",
            "3.000000000000000000e+00\n1.00\n0.2e1\n1\n",
            "[3i64, 1l, 2n, 1_isize]",
            " [1] 3 1\n [3] 2 1",
            "s <- c(3, 1, 2, 1)",
            "Vector{Int64}([3, 1, 2, 1])",
            "(4) [3, 1, 2, 1]",
            "Uint8Array(4) [ 3, 1, 2, 1 ]",
            "sage: best_strategy(5)\n[3, 1, 2, 1]",
            r"\left(3, 1, 2, 1\right)",
            r"\bigl\{3, 1, 2, 1\bigr\}",
            "4-element Vector{Int64}:\n 3\n 1\n 2\n 1",
        ]:
            with self.subTest(text):
                given = self.json(*bare(5, 7, 5), "--strategy-in", self.write("tree", text))
                self.assertEqual(given["tasks"], expected)

    @same_back_end
    def test_what_plan_prints_for_both_parties_reads_back_for_each(self):
        words = ["plan", "--params", small_set("bob_3_7"), "--cores", 1, "--costs", "M=1"]
        self.write("both", self.succeeds(*words, "--strategy"))
        words += ["--schedule", "per-curve"]
        own = self.json(*words, "--alice-strategy", "both", "--bob-strategy", "both", "--variant", "parallel")
        usual = self.json(*words, "--variant", "parallel")
        self.assertEqual(own["strategy"], "both")
        self.assertEqual(own["plans"][0]["bob_derive"], usual["plans"][0]["bob_derive"])

    def test_each_party_takes_the_lists_with_its_label(self):
        options = ["--alice-strategy", "both", "--bob-strategy", "both", "--cores", 1]
        for text in [
            "Alice: 1\nBob: 2\n1\n",
            "trees = {'bob': [[2, 1]], 'alice': [1]}",
            "S['bob'] = np.array([2, 1])\nS['alice'] = np.array([1])",
            "Bob: Party{Steps: []uint32{2, 1}},\nAlice: Party{Steps: []uint32{1, 0}},",
            "int strat_Bob[]{2, 1}; int strat_Alice[]{1};",
        ]:
            self.write("both", text)
            self.assert_known_exchange(small_set("toy_431"), small_case("toy_431"), *options)

    def test_a_wrong_list_is_refused_with_its_cause(self):
        for cause, text in [
            ("too short: it has 3 entries", "3 1 2"),
            ("too long: it has 5 entries", "3 1 2 1 1"),
            ("entry 3 of the strategy 'tree' is 3, which is out of range", "3 1 3 1"),
            ("entry 1 of the strategy 'tree' is 0", "0 1 2 1"),
            ("entry 2 of the strategy 'tree' is -1", "3 -1 2 1"),
            ("entry 4", "3 1 2 " + "9" * 40),
            ("'1.5'", "3 1.5 2 1"),
            ("entry 2 of the strategy 'tree' is empty", "3,, 2, 1"),
            ("too long", "1, " * 300_000),
            ("too long", "1, " * 5_000_000),
            ("brackets", "[3, 1, 2"),
            ("brackets", "[" * 500_000),
            ("outside its lists", "3 [1, 2, 1]"),
            ("outside its lists", "S = 3, [1, 2, 1]"),
            ("outside its lists", "[3, 1, 2, 1], 1"),
            ("outside its lists", "[3, 1] 2 1"),
            ("outside its lists", "[3, 1, 2, 1] * n"),
            ("outside its lists", "head + [3, 1, 2, 1]"),
            ("outside its lists", "[1, 1, 2, 1].reverse()"),
            ("outside its lists", "[1, 1, 2, 1] reversed"),
            ("entry 1", "[1, 1, 2, 1][::-1]"),
            ("'...'", "array([3, 1, ..., 1])"),
            ("'1e-1'", "3 1e-1 2 1"),
            ("'1.000'", "3 1.000 2 1"),
            ("'2x1'", "3 2x1 2 1"),
            ("entry 2 of the strategy 'tree' is 0", "3 0 2 1 0"),
            ("32 levels", "[" * 33 + "3, 1, 2, 1" + "]" * 33),
            ("2 lists", "[3, 1, 2, 1][0]"),
            ("2 lists", "[3, 1, 2, 1] [3, 1, 2, 1]"),
            ("empty", "# nothing\n"),
        ]:
            with self.subTest(cause):
                self.fails(2, cause, *bare(5, 7, 5), "--strategy-in", self.write("tree", text))
        self.fails(2, "absent", *bare(5, 7, 5), "--strategy-in", "absent")
        self.fails(2, "one list for each prime", "exchange", "--params", "p443", "--bob-strategy", "[1,1]")
        self.fails(2, "too short", "bench", "--params", small_set("bob_5"), "--alice-strategy", "[1,1]")
        self.fails(2, "one chain", "plan", "--params", "p434", "--strategy-in", "[1]")
        self.write("tree", "3 1 2 1")
        self.fails(
            2, "overwrite the input", *bare(5, 7, 5), "--strategy-in", "tree", "--out", "tree", "--force"
        )


class Tasks(ProgramTest):
    @same_back_end
    def test_what_plan_exports_reads_back_to_the_same_makespan(self):
        real = ["plan", "--prime", "2^13*3^7-1", "--points", 2]
        for words in (
            bare(25, 7, 5),
            bare(25, 1, 9),
            real,
            [*real, "--costs", "M=1,handoff=3,fetch=1,pack=0.7"],
        ):
            for schedule in ("graph", "fork-join", "list"):
                with self.subTest(words=words, schedule=schedule):
                    cores = "1,2,5" if schedule == "graph" else "2,7,64"
                    exported = self.json(
                        *words, "--schedule", schedule, "--cores", cores, "--out", "f", "--force"
                    )
                    self.assertEqual(
                        [
                            (plan["cores"], plan["makespan"])
                            for plan in self.json(*words, "--strategy-in", "f")["plans"]
                        ],
                        [(plan["cores"], plan["makespan"]) for plan in exported["plans"]],
                    )

    def test_a_fork_join_plan_reads_back_with_a_warning_that_its_forks_are_gone(self):
        words = ["plan", "--prime", "2^13*3^7-1", "--cores", 2]
        self.succeeds(*words, "--schedule", "fork-join", "--out", "f")
        self.assertIn("without the cost of its forks", self.esidh(*words, "--strategy-in", "f").stderr)

    def test_each_core_runs_its_tasks_as_they_are_listed(self):
        def task(op, curve, depth, core):
            return {"op": op, "point": [curve, depth], "core": core}

        first = [task("mul", 0, 1, 0), task("mul", 0, 2, 0)]
        # The second core evaluates the leaf of the next step, after the generator or before it.
        rest = [task("eval", 1, 0, 1), task("eval", 1, 1, 1)]
        last = task("eval", 2, 0, 0)
        for tasks, makespan in [
            ([*first, *rest, last], 2 * 7 + 3 * 5),
            ([*first, last, *rest], 2 * 7 + 3 * 5),
            ([*first, rest[0] | {"core": 0}, rest[1], last], 2 * 7 + 2 * 5),
            ([*first, rest[0] | {"core": 0, "after": [3]}, rest[1], last], 2 * 7 + 3 * 5),
        ]:
            plan = self.json(*bare(3, 7, 5), "--strategy-in", self.write("f", json.dumps(tasks)))
            self.assertEqual((plan["cores"], plan["makespan"]), (2, makespan))
            self.assertCountEqual(
                [(t["point"], t["core"]) for t in plan["tasks"]], [(t["point"], t["core"]) for t in tasks]
            )

    def test_the_first_wrong_task_is_named(self):
        tasks = self.json(*bare(8, 7, 5), "--cores", 2)["tasks"]
        for task in tasks:
            del task["start"]
        end = len(tasks) - 1

        # The first task here is held up too, but is not at fault.
        swapped = [
            tasks[end] | {"core": 1},
            *(task | {"core": 0} for task in [tasks[1], tasks[0], *tasks[2:end]]),
        ]

        def changed(**keys):
            return [*tasks[:9], tasks[9] | keys, *tasks[10:]]

        for cause, wrong in [
            ("task 2 of the strategy 'f', mul [0, 4], needs the point [0, 3]", tasks[:2] + tasks[3:]),
            ("too short: no task makes [7, 0]", [task for task in tasks if task["point"] != [7, 0]]),
            (
                f"task {end + 1} of the strategy 'f', mul [0, 1], makes the point that task 0",
                [*tasks, tasks[0]],
            ),
            ("task 0 of the strategy 'f', eval [7, 0], can never start", [tasks[end], *tasks[:end]]),
            ("task 1 of the strategy 'f', mul [0, 2], can never start, as it and task 2", swapped),
            ("task 9 of the strategy 'f' is on core 64", changed(core=64)),
            ("task 9 of the strategy 'f' is on core 2", changed(core=2)),
            ("task 9 of the strategy 'f', eval [5, 5], is out of range", changed(op="eval", point=[5, 5])),
            ("task 9", changed(op="add")),
            ("task 9", changed(point=[1])),
            ("task 9", changed(after=[9])),
            ("task 1 of the strategy 'f' starts before", [tasks[0] | {"start": 7}, tasks[1] | {"start": 0}]),
            ("is for 9 leaves", {"leaves": 9, "tasks": tasks}),
        ]:
            with self.subTest(cause):
                self.write("f", json.dumps(wrong))
                self.fails(2, cause, *bare(8, 7, 5), "--cores", 2, "--strategy-in", "f")

    def test_tasks_of_the_bare_problem_run_in_a_real_exchange(self):
        def tasks_for(party):
            leaves = [(e + 1) // 2 if ell == 2 else e for ell, e in degree_parts("bob_3_7", party)]
            lists = [self.json(*bare(n, 3, 2), "--cores", 3, "--schedule", "list")["tasks"] for n in leaves]
            return self.write(party, json.dumps(lists))

        options = ["--alice-strategy", tasks_for("alice"), "--bob-strategy", tasks_for("bob")]
        case = small_case("bob_3_7")
        for variant in ("naive", "parallel", "crt", TESTS.parent / "examples" / "larger-first.json"):
            self.assert_known_exchange(
                small_set("bob_3_7"), case, *options, "--variant", variant, *THREE_THREADS
            )
        done = self.esidh("exchange", "--params", small_set("bob_3_7"), *options, "--cores", 1)
        self.assertIn("is for 3 cores, and ran on 1", done.stderr)

        self.succeeds("plan", "--params", small_set("bob_3_7"), *options, "--trace", "trace")
        traced = [
            (
                event["args"]["curve"] + event["name"].startswith("eval"),
                event["args"]["position"],
                event["tid"] - 1,
            )
            for event in json.loads(self.read("trace"))["traceEvents"]
            if event.get("cat") == "alice_derive" and "prime" in event["args"]
        ]
        self.assertCountEqual(traced, [(*t["point"], t["core"]) for t in json.loads(self.read("alice"))[0]])

    @same_back_end
    def test_an_exported_real_chain_gives_the_same_isogeny(self):
        for case in CHAINS:
            with self.subTest(case["name"]):
                problem = ["--prime", case["prime"], "--degree", case["degree"]]
                points = [word for x in case["points"] for word in ("--point", x)]
                words = ["chain", *problem, "--curve", case["curve"], "--kernel", case["kernel"], *points]
                planned = ["plan", *problem, "--points", len(case["points"]), "--cores", 2]
                self.succeeds(*planned, "--out", "f", "--force")
                own = self.json(*words, "--strategy-in", "f", "--cores", 2, "--oversubscribe")
                usual = self.json(*words, "--cores", 1)
                self.assertEqual(
                    [own[k] for k in ("curve_a", "points")], [usual[k] for k in ("curve_a", "points")]
                )


class Rows(ProgramTest):
    @same_back_end
    def test_each_strategy_gets_rows_beside_ours_and_a_chain_is_simulated_on_any_cores(self):
        problem = ["--degree", "3^7", "--cores"]
        self.succeeds("plan", "--prime", "2^13*3^7-1", *problem, 2, "--out", "tasks")
        (self.folder / "other").mkdir()
        trees = [self.write("tree", "1 " * 6), self.write("other/tree", "6 5 4 3 2 1"), "tasks"]
        options = [word for tree in trees for word in ("--strategy-in", tree)]
        run = self.json(
            "bench", "--prime", "2^13*3^7-1", *problem, "1,64", *options, "--rounds", 2, "--out", "run"
        )
        self.assertEqual(
            [(row.get("strategy"), row["cores"]) for row in run["rows"]],
            [(name, cores) for name in (None, "tree", "tree#2", "tasks") for cores in (1, 64)],
        )
        for row in run["rows"]:
            self.assertEqual("measured" in row, row["cores"] <= run["cores"])
        planned = self.json("plan", "--prime", "2^13*3^7-1", *problem, 64, "--strategy-in", "tree")
        self.assertAlmostEqual(run["rows"][3]["builtin_ns"]["chain"], 1e6 * planned["time"], delta=1)
        self.succeeds("report", "run", "--out", "out", "--series", "tasks", env={"ESIDH_PYTHON": "true"})
        self.assertIn("graph + tasks", self.read("out/summary.csv"))
        self.assertNotIn("tree", self.read("out/summary.csv"))
