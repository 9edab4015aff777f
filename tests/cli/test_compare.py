from program import ProgramTest
from stored import PHASES, STEADY, row, run, table


class Compare(ProgramTest):
    def files_for(self, old, new):
        return "compare", self.write("old.json", old), self.write("new.json", new)

    def total(self, old, new):
        return self.json(*self.files_for(run(old), run(new)))["rows"][0]["total"]

    def test_a_change_needs_to_clear_the_threshold(self):
        for ms, verdict in {2: "same", 2.04: "same", 1.96: "same", 2.1: "slower", 1.9: "faster"}.items():
            total = self.total(row(2), row(ms))
            self.assertEqual(total["verdict"], verdict, ms)
            self.assertAlmostEqual(total["ratio"], ms / 2)

    def test_a_change_within_the_noise_is_unknown_even_if_the_rounds_line_up(self):
        noisy = [1, 1.3, 1.6, 1.9, 2.2, 1.15, 1.45, 1.75, 1.05, 2.05]
        total = self.total(row(2, noisy), row(2.2, noisy))
        self.assertAlmostEqual(total["ratio"], 1.1)
        self.assertLess(total["interval"][0], 1)
        self.assertEqual(total["verdict"], "unknown")
        self.assertEqual(self.total(row(2, noisy), row(2, noisy))["verdict"], "unknown")

    def test_runs_may_differ_in_length_but_a_short_one_gives_no_verdict(self):
        self.assertEqual(self.total(row(2), row(4, 2 * STEADY))["verdict"], "slower")
        self.assertEqual(self.total(row(2), row(4, STEADY[:9]))["verdict"], "unknown")
        self.assertEqual(self.total(row(2, STEADY[:9]), row(4))["verdict"], "unknown")

    def test_a_run_that_shared_its_cpu_gives_no_verdict(self):
        busy = run(row(4), row(3, peer="lib.so"), intruders=[{"cpu": 1, "percent": 50, "process": "make"}])
        quiet = run(row(2), row(3, peer="lib.so"))
        for name, runs in {"new": (quiet, busy), "old": (busy, quiet)}.items():
            found = self.json(*self.files_for(*runs))
            total = found["rows"][0]["total"]
            self.assertEqual([total["verdict"], total["vs_peer"]["verdict"]], ["unknown", "unknown"])
            self.assertIn(f"50% of CPU 1 in the {name} run", found["warnings"][0])

    def test_phases_that_cancel_in_the_total_are_listed(self):
        words = self.files_for(run(row(2)), run(row([3, 2, 1, 2])))
        found = self.json(*words)["rows"][0]
        self.assertEqual([found[name]["verdict"] for name in PHASES], ["slower", "same", "faster", "same"])
        text = self.succeeds(*words)
        self.assertRegex(
            text, r"total +8.02 +8.02 +1.00 \(.*\) +same\n +gen A .* slower\n +agree A .* faster\n\n"
        )

    def test_a_slower_machine_cancels_against_the_peer(self):
        old = run(row(2), row(1, cores=2), row(3, peer="lib.so"))
        new = run(row(4.5, peer="lib.so"), row(3), row(1, cores=2))
        peer, one, two = (found["total"] for found in self.json(*self.files_for(old, new))["rows"])
        self.assertNotIn("vs_peer", peer)
        self.assertEqual((one["verdict"], one["vs_peer"]["verdict"]), ("slower", "same"))
        self.assertEqual((two["verdict"], two["vs_peer"]["verdict"]), ("same", "faster"))
        self.assertAlmostEqual(two["vs_peer"]["ratio"], 2 / 3)

    def test_rows_measured_in_one_run_only_are_listed_as_text(self):
        old = run(row(2), row(1, cores=2))
        new = run(row(2), row(1, None, cores=2), row(2, peer="\x1b[2J\x9b.so"))
        text = self.succeeds(*self.files_for(old, new))
        self.assertIn("only in the old run:\n  p434 sidh (graph, adx) on 2 cores\n", text)
        self.assertIn("only in the new run:\n  \\x1b[2J\\xc2\\x9b.so on p434\n", text)

    def test_each_difference_of_machine_or_build_gets_one_warning(self):
        self.assertEqual(self.esidh(*self.files_for(run(row(2)), run(row(2), commit="other"))).stderr, "")
        for key, value in {
            "cpu": "Slate",
            "cores": 8,
            "backend": "avx2",
            "compiler": "C",
            "flags": "-g",
        }.items():
            done = self.esidh(*self.files_for(run(row(2)), run(row(2), **{key: value})))
            self.assertEqual(done.returncode, 0)
            self.assertRegex(done.stderr, rf"\Aesidh: warning: .* differ in .*then '{value}'.*\n\Z")

    def test_rows_match_across_back_ends_only_when_nothing_matches_better(self):
        both = run(row(9, backend="portable"), row(2))
        self.assertEqual(self.json(*self.files_for(both, run(row(2))))["rows"][0]["old_row"], 1)
        found = self.json(*self.files_for(run(row(9, backend="portable")), run(row(2))))
        self.assertEqual(found["rows"][0]["total"]["verdict"], "faster")
        self.assertIn("back end", found["warnings"][0])

    def test_a_slower_machine_is_not_taken_for_slower_code(self):
        old, new = (run(row(ms), yardstick_ns=[1000 * ms] * len(STEADY)) for ms in (2, 3))
        found = self.json(*self.files_for(old, new))
        self.assertEqual(found["rows"][0]["total"]["verdict"], "unknown")
        self.assertIn("1.50 times as long", found["warnings"][0])

    def test_two_primes_under_one_name_are_not_compared(self):
        old, new = (run(row(2, prime=prime, alice_degree="2", bob_degree="3")) for prime in ("431", "863"))
        found = self.json(*self.files_for(old, new))
        self.assertEqual(found["rows"], [])
        self.assertIn("different primes", found["warnings"][0])

    def test_sets_match_by_their_numbers_and_not_by_their_names(self):
        def compared(old, new):
            return self.json(*self.files_for(run(row(2, **old)), run(row(2, **new))))

        toy = {"params": "toy", "prime": "2^4*3^3-1", "alice_degree": "2^4", "bob_degree": "3^3"}
        self.assertEqual(len(compared(toy, toy | {"params": "renamed"})["rows"]), 1)
        for name in ["toy", "other"]:
            found = compared(toy, toy | {"params": name, "bob_degree": "3^2"})
            self.assertEqual(found["rows"], [])
            self.assertRegex(found["warnings"][0], r"2\^4 and 3\^3 .* 2\^4 and 3\^2")
        self.assertIn("only the name", compared({"params": "toy"}, toy)["warnings"][0])
        p751 = {"params": "p751", "prime": "2^372*3^239-1", "alice_degree": "2^372", "bob_degree": "3^239"}
        self.assertEqual(compared(p751, p751 | {"params": "p751-cln16"})["rows"], [])

    def test_other_files_are_refused(self):
        self.fails(2, "new.json", *self.files_for(run(row(2)), table()))
        self.fails(2, "NEW is required", "compare", "old.json")
