import csv
import json
import math
import os
import shlex
import shutil
import signal
import subprocess
import time

from program import ProgramTest, same_back_end

SMALL = ["primes", "search", "--ells", "3,5", "--bits", "60..64", "--max-cofactor", "9", "--all"]


def value(expression):
    product = 1
    for factor in expression.removesuffix("-1").split("*"):
        base, _, exponent = factor.partition("^")
        product *= int(base) ** int(exponent or 1)
    return product - 1


def names(result):
    return [entry["prime"] for entry in result["primes"]]


def array_task(task, tasks, step=1):
    """What Slurm sets for a task. The step is 1 unless the array was written with a suffix ":n"."""
    values = {"ID": task, "MIN": min(tasks), "MAX": max(tasks), "COUNT": len(tasks), "STEP": step}
    return {f"SLURM_ARRAY_TASK_{key}": str(number) for key, number in values.items()}


class Search(ProgramTest):
    def test_the_reference_space_has_its_published_counts(self):
        space = ["--bits", "760..766", "--two", "384..396", "--bob-bits", "370..382", "--max-cofactor", 63]
        result = self.json("primes", "search", "--ells", "3,5", *space, "--all")
        self.assertEqual((result["candidates"], len(set(names(result)))), (65256, 453))
        for entry in result["primes"]:
            p = value(entry["prime"])
            self.assertEqual((pow(3, p - 1, p), p.bit_length()), (1, entry["bits"]))

    def test_a_level_ranks_by_the_prediction_and_measures_against_the_papers_prime(self):
        words = ["primes", "search", "--level", "p434", "--cores", 1]
        result = self.json(*words, "--measure", 1, "--seconds", 0.1, "--out", "found.json")
        times = [entry["predicted_ms"] for entry in result["primes"]]
        self.assertEqual(times, sorted(times))
        raced = [row["params"] for row in result["measured"]["rows"]]
        self.assertEqual(raced, ["p443", names(result)[0], result["best_sidh"]["prime"]])
        self.assertEqual(result["measured"]["rows"][1]["measured"]["speedup"]["row"], 0)
        rows = list(csv.DictReader(self.succeeds(*words, "--csv").splitlines()))
        self.assertEqual([row["prime"] for row in rows], names(result))
        self.assertIn("historical", self.succeeds(*words))
        self.succeeds("report", "found.json", "--out", "report")
        self.assertIn("bits of p", self.read("report/primes-cost.svg"))

    def test_shards_counted_from_0_or_1_merge_into_the_whole(self):
        whole = names(self.json(*SMALL))
        for index in range(4):
            self.succeeds(*SMALL, "--shard", f"{index}/3", "--out", f"{index}.json")
        self.assertEqual(names(self.json("primes", "merge", "2.json", "0.json", "1.json", "--all")), whole)
        self.assertEqual(names(self.json("primes", "merge", "1.json", "2.json", "3.json", "--all")), whole)
        self.fails(1, "2/3", "primes", "merge", "1.json", "3.json")
        self.fails(1, "both shard", "primes", "merge", "0.json", "1.json", "2.json", "3.json")
        self.succeeds(*SMALL, "--two", "1..30", "--shard", "2/3", "--out", "other.json")
        self.fails(1, "other.json", "primes", "merge", "1.json", "other.json", "3.json")

    def test_each_row_has_the_words_that_make_its_set(self):
        # The cofactors here are as large as Bob's powers, so the defaults of `params make` would take them.
        words = ["primes", "search", "--ells", "3", "--bits", 30, "--max-cofactor", 99, "--cores", 1]
        rows = self.json(*words)["primes"]
        for row in rows[:: len(rows) // 4]:
            made = self.json("params", "make", *row["make"])
            bob = row["prime"].removesuffix("-1").split("*")[1]
            self.assertEqual(value(made["prime"]), value(row["prime"]))
            self.assertEqual(
                (made["alice"]["degree"], made["bob"]["degree"]), (f"2^{row['alice_bits']}", bob)
            )
        command = shlex.split(self.succeeds(*words).splitlines()[-1])
        self.assertEqual(command, ["esidh", "params", "make", *rows[0]["make"], "--out", "set.json"])
        lines = csv.DictReader(self.succeeds(*words, "--csv").splitlines())
        self.assertEqual([line["make"].split() for line in lines], [row["make"] for row in rows])

    def test_a_merge_keeps_the_level_of_its_shards(self):
        words = ["primes", "search", "--level", "p434", "--two", 218, "--all"]
        for index in [1, 2]:
            self.succeeds(*words, "--shard", f"{index}/2", "--out", f"{index}.json")
        rows = self.json("primes", "merge", "1.json", "2.json", "--all")["primes"]
        ranked = ["2^218*3^67*5^47*13-1", "--alice-degree", "2^216", "--bob-degree", "3^67*5^47"]
        self.assertIn(ranked, [row["make"] for row in rows])

    def test_one_prime_is_not_called_primes(self):
        text = self.succeeds("primes", "search", "--bits", 7, "--cores", 1)
        self.assertIn("1 proved prime among 1 candidate.", text)
        self.assertIn("on 1 core,", text)

    def test_an_environment_that_could_mean_several_shards_is_refused(self):
        words = [*SMALL, "--out", "part.json"]
        self.fails(2, "--shard 4/N", *words, env=array_task(3, [3]))
        step = {"SLURM_PROCID": "0", "SLURM_STEP_NUM_TASKS": "4"}
        shell = step | {"SLURM_PTY_PORT": "1", "SLURM_TASK_PID": "1"}
        for env in [shell, shell | {"PMI_RANK": "0", "PMI_SIZE": "4"}]:
            self.fails(2, "--pty", *words, env=env)
        self.assertEqual(self.files(), [])
        self.assertEqual(self.json(*words, "--shard", "1/1", env=shell), self.json(*SMALL))
        self.assertIn("shard 1/4, as this is rank 0 among 4", self.esidh(*words, env=step).stderr)
        # A task that srun starts from that shell has its own process in SLURM_TASK_PID.
        task = ["sh", "-c", 'SLURM_TASK_PID=$$ exec "$ESIDH" "$@"', "sh", *words, "--force", "--json"]
        done = subprocess.run(task, cwd=self.folder, env=os.environ | shell, check=True, capture_output=True)
        self.assertEqual(json.loads(done.stdout)["shards"], 4)

    def test_a_launcher_gives_no_shard_unless_the_name_of_the_result_will_show_it(self):
        whole = self.succeeds(*SMALL, "--csv")
        for env in [
            array_task(2, range(10)),
            array_task(3, [3]),
            array_task(2, [1, 2, 7]),
            {"OMPI_COMM_WORLD_RANK": "1", "OMPI_COMM_WORLD_SIZE": "4"},
            {"PMI_RANK": "1", "PMI_SIZE": "4"},
            {"SLURM_PROCID": "0", "SLURM_STEP_NUM_TASKS": "4", "SLURM_PTY_PORT": "1"},
        ]:
            for options in [[], ["--out", "/dev/null"], ["--checkpoint", "progress"]]:
                self.assertEqual(self.succeeds(*SMALL, "--csv", *options, env=env), whole, (env, options))
                (self.folder / "progress").unlink(missing_ok=True)
        self.assertEqual(self.files(), [])

    def test_an_evenly_spaced_array_is_a_whole_search_however_it_is_written(self):
        whole = names(self.json(*SMALL))
        # These are --array=1,3,5, --array=10-14:2 and --array=4,5-6:1.
        for tasks, step in [([1, 3, 5], 1), ([10, 12, 14], 2), ([4, 5, 6], 1)]:
            for task in tasks:
                self.succeeds(*SMALL, "--out", f"{tasks[0]}.json", env=array_task(task, tasks, step))
            parts = [f"{tasks[0]}.{index}-of-3.json" for index in [1, 2, 3]]
            self.assertEqual(names(self.json("primes", "merge", *parts, "--all")), whole)

    def test_an_uneven_array_never_passes_for_a_whole_search(self):
        words = [*SMALL, "--out", "part.json"]
        for tasks, step in [([1, 2, 6], 1), ([1, 3, 5, 7, 20], 2)]:
            for task in tasks:
                self.fails(2, "gaps", *words, env=array_task(task, tasks, step))
        # The ends of this one cannot tell it from 1,3,5.
        self.fails(2, "gaps", *words, env=array_task(2, [1, 2, 5]))
        for task in [1, 5]:
            self.succeeds(*words, env=array_task(task, [1, 2, 5]))
        self.fails(1, "2/3", "primes", "merge", *self.files())

    def test_the_checkpoint_lands_on_no_other_file(self):
        (self.folder / "a.checkpoint").symlink_to("a")
        self.fails(2, "one file", *SMALL, "--out", "a")
        self.fails(2, "stream", *SMALL, "--checkpoint", "/dev/stdout")
        self.succeeds(*SMALL, "--out", "b.checkpoint")
        result = self.read("b.checkpoint")
        self.succeeds(*SMALL, "--out", "b")
        self.succeeds(*SMALL, "--checkpoint", "b.checkpoint")
        self.assertEqual([self.read("b"), self.read("b.checkpoint")], [result, result])
        self.fails(2, "c.checkpoint", *SMALL, "--out", self.write("c.checkpoint", "mine")[0])
        self.assertEqual(self.read("c.checkpoint"), "mine")

    def test_open_mpi_gives_the_shards(self):
        whole = names(self.json(*SMALL))
        if not shutil.which("mpirun"):
            self.skipTest("Open MPI is not installed")
        launch = [
            "mpirun",
            "--oversubscribe",
            "-n",
            "3",
            *(["--allow-run-as-root"] if os.geteuid() == 0 else []),
        ]
        command = [*launch, os.environ["ESIDH"], *SMALL, "--out", "mpi.json"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        parts = [f"mpi.{index}-of-3.json" for index in [1, 2, 3]]
        self.assertEqual(names(self.json("primes", "merge", *parts, "--all")), whole)

    def test_a_killed_search_resumes_with_nothing_lost_or_repeated(self):
        words = ["primes", "search", "--ells", "3,5", "--bits", "400..401", "--max-cofactor", "3", "--all"]
        checkpoint = self.folder / "out.json.checkpoint"
        command = [os.environ["ESIDH"], *words, "--out", "out.json"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as run:
            while not checkpoint.exists() and run.poll() is None:
                time.sleep(0.002)
            run.kill()
        saved = json.loads(checkpoint.read_text())
        self.assertTrue(0 < saved["tested"] < saved["candidates"])
        self.fails(1, "unfinished", "primes", "merge", checkpoint)
        self.fails(2, "another search", *SMALL, "--checkpoint", checkpoint)
        resumed = self.esidh(*words, "--out", "out.json")
        self.assertIn(f"resuming after {saved['tested']} ", resumed.stderr)
        self.assertEqual(json.loads(self.read("out.json")), self.json(*words))
        self.assertFalse(checkpoint.exists())

    def test_top_cuts_the_table_of_an_unranked_list_too(self):
        whole = names(self.json(*SMALL))
        self.assertGreater(len(whole), 20)
        for options, expected in [([], whole), (["--top", 3], whole[:3])]:
            words = self.succeeds(*SMALL, *options).split()
            self.assertEqual([word for word in words if word in whole], expected)

    def test_an_option_that_would_be_ignored_is_refused(self):
        self.succeeds(*SMALL, "--out", "found.json")
        for command in [SMALL, ["primes", "merge", "found.json", "--all"]]:
            self.fails(2, "--cores is for the ranking", *command, "--cores", 2)
            self.fails(2, "--seconds needs --measure", *command[:-1], "--seconds", 1)

    def test_impossible_searches_are_refused_with_the_reason(self):
        search = ["primes", "search"]
        self.fails(2, "composite", *search, "--ells", "3,15", "--bits", 100)
        self.fails(2, "twice", *search, "--ells", "3,3", "--bits", 100)
        self.fails(2, "at most 8", *search, "--ells", "3,5,7,11,13,17,19,23,29", "--bits", 100)
        self.fails(2, "empty", *search, "--ells", 3, "--bits", "200..100")
        self.fails(2, "empty", *search, "--ells", 3, "--bits", 100, "--limbs", 5)
        self.fails(2, "16384", *search, "--ells", 3, "--bits", "100..16385")
        self.fails(2, "too large", *search, "--ells", "3,5,7", "--bits", "2..16384", "--all")
        self.fails(2, "--bits", *search, "--ells", 3)
        self.fails(2, "--shard", *SMALL, "--shard", "4/3")
        self.fails(2, "p751", *search, "--level", "p752")
        for level in [0, 5, 63, 4085, 10**30]:
            self.fails(2, "from 64 to 4084", *search, "--level", level)
        for level in ["570.5", "p570", "2^9"]:
            self.fails(2, "a number of bits", *search, "--level", level)
        for degree in [285, "3^100", 2]:
            self.fails(2, "power of 2", *search, "--level", 570, "--alice-degree", degree)
        self.fails(2, "no a above 30", *SMALL, "--two", "20..30", "--alice-degree", "2^31")
        self.fails(2, "no room", *search, "--level", 4000, "--alice-degree", "2^3000")


class Ranking(ProgramTest):
    SPACE = ("primes", "search", "--ells", "3,5", "--bits", "200..203", "--max-cofactor", 7)

    def test_a_level_of_bits_gives_both_protocols_half_of_them_for_each_party(self):
        for level, half in [(128, 64), (333, 167), (570, 285)]:
            result = self.json("primes", "search", "--level", level, "--cores", 1)
            self.assertGreater(len(result["primes"]), 30)
            sidh = result["best_sidh"]
            self.assertEqual(sidh.keys(), result["primes"][0].keys())
            self.assertRegex(sidh["make"][-1], r"^3\^\d+$")
            for row in [sidh, *result["primes"]]:
                p, alice, bob = (value(word) + 1 for word in row["make"][::2])
                self.assertEqual((alice, p % (alice * bob), pow(3, p - 2, p - 1)), (2**half, 0, 1))
                self.assertIn(bob.bit_length() - half, range(9))
            for row in [sidh, result["primes"][0], max(result["primes"], key=lambda row: row["cofactor"])]:
                made = self.json("params", "make", row["prime"], "--level", level)
                self.assertEqual([made["alice"]["degree"], made["bob"]["degree"]], row["make"][2::2])

    def test_no_prime_of_the_level_with_one_odd_prime_beats_the_best_sidh_prime(self):
        words = ["primes", "search", "--level", 200, "--cores", 1]
        best = self.json(*words)["best_sidh"]["predicted_ms"]
        for ell in [3, 5, 7]:
            result = self.json(*words, "--ells", ell)
            self.assertLessEqual(best, result["primes"][0]["predicted_ms"])
            self.assertEqual(result["best_sidh"], result["primes"][0])

    def test_the_race_at_a_level_of_bits_is_against_sidh_and_reaches_the_report(self):
        words = ["primes", "search", "--level", 128, "--cores", 1]
        result = self.json(*words, "--measure", 1, "--seconds", 0.1, "--out", "found.json")
        pair = [result["best_sidh"]["prime"], names(result)[0]]
        self.assertEqual([row["params"] for row in result["measured"]["rows"]], pair)
        self.assertEqual(json.loads(self.read("found.json")), result)
        self.assertEqual(
            self.json("primes", "merge", "found.json", "--cores", 1)["best_sidh"], result["best_sidh"]
        )
        self.assertIn(pair[0], self.succeeds(*words))
        self.succeeds("report", "found.json", "--out", "report")
        rows = [line for line in self.read("report/primes.md").splitlines() if "SIDH |" in line]
        self.assertEqual([row.split()[1] for row in rows], ["SIDH"] + 5 * ["eSIDH"])
        for place, found in enumerate([result["best_sidh"], result["primes"][0]]):
            measured = result["measured"]["rows"][1]["measured"]["speedup"]["ratio"] if place else 1
            predicted = result["best_sidh"]["predicted_ms"] / found["predicted_ms"]
            self.assertIn(f"2<sup>{found['two']}</sup>", rows[place])
            self.assertIn(rf"| {predicted:.3f}\* | {measured:.3f}", rows[place])

    def test_all_primes_are_compared_at_the_degree_that_the_weakest_reaches(self):
        result = self.json(*self.SPACE, "--cores", 1)
        reach = [min(row["two"], round(math.log2(value(row["make"][-1]) + 1))) for row in result["primes"]]
        self.assertGreater(len(set(reach)), 5)
        self.assertEqual(
            {row["alice_bits"] for row in [*result["primes"], result["best_sidh"]]}, {min(reach)}
        )
        self.assertIn(result["best_sidh"]["bob_bits"] - result["primes"][0]["bob_bits"], range(4))
        self.assertIn(result["best_sidh"]["bits"], range(200, 204))

    def test_lopsided_primes_come_last_and_weaken_no_other(self):
        words = ["primes", "search", "--ells", 3, "--bits", "200..203", "--max-cofactor", 7, "--cores", 1]
        balanced = self.json(*words)["primes"]
        rows = self.json(*words, "--two", "2..200")["primes"]
        self.assertGreater(len(rows), 2 * len(balanced))
        self.assertEqual(rows[: len(balanced)], balanced)

    def test_alices_degree_can_be_fixed_in_any_search_and_a_merge_keeps_it(self):
        for words in [
            self.SPACE,
            ["primes", "search", "--level", 128],
            ["primes", "search", "--level", "p434"],
        ]:
            exponent = 219 if "p434" in words else 105
            fixed = [*words, "--alice-degree", f"2^{exponent}", "--cores", 1]
            whole = self.json(*fixed)
            self.assertEqual(
                {row["alice_bits"] for row in [*whole["primes"], whole["best_sidh"]]}, {exponent}
            )
            for index in [1, 2]:
                self.succeeds(*fixed, "--shard", f"{index}/2", "--out", f"{index}.json", "--force")
            self.assertEqual(self.json("primes", "merge", "1.json", "2.json", "--cores", 1), whole)

    @same_back_end
    def test_the_first_rows_have_the_times_that_plan_gives_for_their_sets(self):
        result = self.json(*self.SPACE, "--cores", 5, "--top", 2)
        self.assertFalse(result["primes"][-1]["full_plans"])
        for row in [result["best_sidh"], *result["primes"][:2]]:
            self.succeeds("params", "make", *row["make"], "--out", "set.json", "--force")
            plans = self.json("plan", "--params", "set.json", "--cores", 5, "--variant", row["variant"])
            self.assertTrue(row["full_plans"])
            self.assertAlmostEqual(plans["plans"][0]["total"]["time"], row["predicted_ms"], delta=1e-5)

    def stopped_while_ranking(self, words, how):
        """Stops the command once its checkpoint has a forecast. Gives its messages and that checkpoint."""
        checkpoint = self.folder / "out.json.checkpoint"
        command = [os.environ["ESIDH"], *map(str, words), "--out", "out.json", "--force"]
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
        ) as run:
            while run.poll() is None and not (checkpoint.exists() and '"quick"' in checkpoint.read_text()):
                time.sleep(0.002)
            # A kill in the middle of a write would leave its draft, so it waits for a moment without one.
            while how == signal.SIGKILL and run.poll() is None:
                run.send_signal(signal.SIGSTOP)
                os.waitid(os.P_PID, run.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
                if not any(self.folder.glob(".esidh-*")):
                    break
                run.send_signal(signal.SIGCONT)
                time.sleep(0.002)
            run.send_signal(how)
            messages = run.communicate()[1]
        self.assertEqual(run.returncode, -how)
        return messages, json.loads(checkpoint.read_text())

    def test_a_stopped_ranking_resumes_to_the_same_result(self):
        words = [*self.SPACE, "--cores", 6, "--top", 2]
        whole = self.json(*words, "--out", "whole.json")
        merge = ["primes", "merge", "whole.json", *words[-4:]]
        for command, how in [(words, signal.SIGKILL), (merge, signal.SIGTERM)]:
            messages, saved = self.stopped_while_ranking(command, how)
            state = (
                f"after ranking {sum('quick' in row for row in saved['primes'])} of {len(whole['primes'])} "
            )
            self.assertEqual(state in messages, how == signal.SIGTERM)
            self.assertIn(state, self.esidh(*command, "--out", "out.json", "--force").stderr)
            self.assertEqual(json.loads(self.read("out.json")), whole)
            self.assertEqual(self.files(), ["out.json", "whole.json"])

    def test_a_checkpoints_forecasts_are_used_for_their_own_ranking_and_for_no_other(self):
        self.succeeds(*self.SPACE, "--cores", 1, "--out", "found.json", "--checkpoint", "progress")
        saved = json.loads(self.read("progress"))
        saved["primes"][7]["quick"]["ps"] = 1000
        words = ["primes", "merge", "found.json"]
        first = self.json(*words, "--cores", 1, "--checkpoint", self.write("progress", json.dumps(saved)))[
            "primes"
        ][0]
        self.assertEqual((first["prime"], first["predicted_ms"]), (saved["primes"][7]["prime"], 1e-6))
        for options in [
            ["--cores", 2, "--top", 1],
            ["--cores", 1, "--alice-degree", "2^70"],
            ["--cores", 1, "--level", 150],
        ]:
            done = self.esidh(
                *words, *options, "--json", "--checkpoint", self.write("progress", json.dumps(saved))
            )
            self.assertIn("starts anew", done.stderr)
            self.assertEqual(json.loads(done.stdout), self.json(*words, *options))

    def test_a_merge_leaves_an_input_that_lies_in_its_checkpoints_place(self):
        self.succeeds(*SMALL, "--checkpoint", "a.checkpoint")
        before = self.read("a.checkpoint")
        self.succeeds("primes", "merge", "a.checkpoint", "--all", "--out", "a")
        self.assertEqual(self.read("a.checkpoint"), before)


class Check(ProgramTest):
    def test_one_prime_in_many_spellings_has_the_papers_shape(self):
        p = 2**388 * 3**119 * 5**81 - 1
        for text in [
            "2**388 * 3**119 * 5**81 - 1",
            r"2^{388} \cdot 3^{119}\cdot 5^{81}-1",
            "5^81\u00d74^194·3^119-1",
            p,
            hex(p),
        ]:
            result = self.json("primes", "check", text)
            self.assertEqual(result["prime"], "2^388*3^119*5^81-1")
            self.assertEqual(
                [result[key] for key in ["bits", "limbs", "gamma", "proved"]], [765, 12, 6, True]
            )

    def test_the_papers_misprints_lead_to_its_primes(self):
        for printed, meant in [
            ("2^391*3^119*5^81-1", "2^388*3^119*5^81-1"),
            ("2^320*3^94*5^67-1", "2^320*3^94*5^67*7-1"),
        ]:
            done = self.esidh("primes", "check", printed, "--json")
            self.assertEqual(done.returncode, 1)
            self.assertIn(meant, json.loads(done.stdout)["nearest"])

    def test_no_neighbour_is_sought_where_none_would_be_found(self):
        done = self.esidh("primes", "check", "2^16384-1", "--json")
        result = json.loads(done.stdout)
        self.assertEqual((done.returncode, result["reason"], result["nearest"]), (1, "3 divides it", []))

    def test_a_huge_or_malformed_number_is_refused(self):
        self.fails(2, "16384 bits", "primes", "check", "2^99999999999-1")
        self.fails(2, "missing", "primes", "check", "2^*3")
        self.fails(2, "EXPR", "primes", "check")
