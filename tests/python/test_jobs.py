"""Measuring, planning, searching and reproducing, as records."""

import json
import os
import shutil
import statistics
import unittest
import warnings
from pathlib import Path
from unittest import mock

from package import TOY, PackageTest

import esidh
from esidh import BadInput


class Jobs(PackageTest):
    def setUp(self):
        super().setUp()
        warnings.simplefilter("ignore", esidh.Notice)

    def assert_plain(self, records):
        """A table's library takes such records as they are."""
        self.assertTrue(records)
        for record in records:
            self.assertEqual(list(record), list(records[0]))
            self.assertFalse([key for key, value in record.items() if isinstance(value, dict)])
        self.assertEqual(json.loads(json.dumps(records)), records)
        return records

    def test_a_notice_names_the_line_that_caused_it(self):
        for call in [
            lambda: esidh.Parameters.make("2^91*3^57-1"),
            lambda: esidh.bench(TOY, cores=1, rounds=1),
        ]:
            with self.assertWarns(esidh.Notice) as caught:
                call()
            self.assertEqual(caught.filename, __file__)

    def test_bench_labels_its_rows_and_passes_on_the_warnings(self):
        out = self.folder / "my run.json"
        with self.assertWarnsRegex(esidh.Notice, "rounds are too few"):
            rows = esidh.bench(esidh.Parameters.load(TOY), variant="crt", cores=[1, 64], rounds=3, out=out)
        measured, simulated = self.assert_plain(rows)
        self.assertEqual(
            (measured["label"], measured["params"], measured["speedup"]), ("measured", "bob_3_7", 1)
        )
        self.assertEqual(
            (simulated["label"], simulated["cores"], simulated["total_median_ns"]), ("simulated", 64, None)
        )
        self.assertAlmostEqual(
            simulated["predicted_speedup"],
            measured["predicted_total_ns"] / simulated["predicted_total_ns"],
            3,
        )
        samples = json.loads(out.read_text())["rows"][0]["samples_ns"]
        self.assertEqual(measured["bob_derive_median_ns"], statistics.median(samples["bob_derive"]))
        self.assertEqual(rows.details["rounds"], 3)

    def test_the_other_jobs_of_bench(self):
        for key, options in [
            ("decaps_median_ns", {"params": TOY, "kem": True}),
            ("exchanges_per_second", {"params": [TOY], "throughput": True}),
            ("chain_median_ns", {"prime": 431, "degree": 27}),
            ("call_median_ns", {"params": TOY, "operations": ["fp2_mul"]}),
        ]:
            self.assertGreater(self.assert_plain(esidh.bench(rounds=2, **options))[0][key], 0)

    @unittest.skipUnless("MOCK_PEER_PLAIN" in os.environ, "CTest names the mock peer")
    def test_a_peer_gets_a_row_and_a_column(self):
        with mock.patch.dict(os.environ, MOCK_PARAMS="p434", MOCK_BOB_BITS="217"):
            ours, peer = self.assert_plain(
                esidh.bench("p434", cores=1, rounds=2, peer=[os.environ["MOCK_PEER_PLAIN"]])
            )
        self.assertGreater(ours[f"vs_{peer['peer']}"], 0)

    def test_plans_and_their_traces_agree(self):
        plans = self.assert_plain(esidh.plan(TOY, variant="crt", cores=range(1, 4)))
        self.assertEqual(
            [(each["cores"], each["label"]) for each in plans], [(k, "simulated") for k in (1, 2, 3)]
        )
        tasks = self.assert_plain(esidh.trace(TOY, variant="crt", cores=3, out=self.folder / "trace.json"))
        self.assertEqual({task["core"] for task in tasks}, {0, 1, 2})
        self.assertEqual(sum(task["operation"] == "construct_7" for task in tasks), 2 * 8)
        self.assertEqual(plans[2]["operations_construct_7"], 2 * 8)
        self.assertIn("traceEvents", (self.folder / "trace.json").read_text())

    def test_a_strategy_is_a_list(self):
        # From 4 leaves, [3, 2, 1] multiplies 6 times and evaluates 3 times.
        options = {"chain": 4, "mul_cost": 10, "eval_cost": 1, "cores": 1}
        self.assertEqual(esidh.plan(strategy_in=[3, 2, 1], **options)[0]["makespan"], 63)
        self.assertEqual(esidh.plan(**options)[0]["makespan"], 36)

    def test_a_search_finds_every_prime_and_makes_its_set(self):
        found = self.assert_plain(esidh.search_primes(ells=3, bits=range(100, 105)))
        self.assertIn("2^51*3^32-1", [each["prime"] for each in found])
        self.assertEqual(esidh.search_primes(ells=[3], bits="100..104", top=1), found[:1])
        self.assertEqual(esidh.Parameters.make(found[0]).bits, found[0]["bits"])
        self.assertEqual([esidh.check_prime(n)["is_prime"] for n in (2**127 - 1, "2^128-1")], [True, False])

    def test_a_papers_table_has_its_headings_as_keys(self):
        tables = esidh.reproduce(["esidh-2"], out=self.folder / "paper")
        p443 = self.assert_plain(tables["esidh-2"])[0]
        self.assertEqual((p443["Set"], p443["N"], p443["Verdict"]), ("p443", 7, "reproduced"))
        self.assertEqual((p443["N_source"], p443["N printed_source"]), ("counted", "published"))
        self.assertEqual(tables["claims"], [])
        self.assertTrue((self.folder / "paper" / "esidh-2.tex").exists())

    def test_dictionaries_give_the_authors_builds_and_new_names(self):
        builds = [self.folder / "p434.so", self.folder / "p443.so"]
        for build in builds:
            shutil.copy(Path(os.environ["MOCK_PEER_PLAIN"]).with_name("libmock_authors.so"), build)
        tables = esidh.reproduce(
            4, out=self.folder / "paper", time_scale=0.01, authors={1: builds}, rename={"p443": "a=b, c"}
        )
        (covered,) = (claim for claim in tables["claims"] if claim["authors_verdict"] is not None)
        total = next(row for row in tables["esidh-4"] if (row["Set"], row["Phase"]) == ("p443", "total"))
        self.assertEqual(covered["authors"], total["1 core, authors"])
        self.assertIn("| a=b, c |", (self.folder / "paper" / "esidh-4.md").read_text())

    def assert_none(self, record, *keys):
        self.assertEqual({key: record[key] for key in keys}, dict.fromkeys(keys))

    def test_a_documented_key_is_none_where_every_row_lacks_it(self):
        short = esidh.bench(TOY, cores=1, rounds=4)[0]
        self.assert_none(
            short, "speedup_low", "speedup_high", "bob_derive_low_ns", "efficiency", "capacity_low"
        )
        self.assert_none(
            esidh.bench(TOY, cores=1, rounds=1, compress=True)[0], "predicted_total_ns", "predicted_speedup"
        )
        self.assert_none(esidh.bench(TOY, operations="fp2_mul", rounds=1)[0], "speedup_low", "speedup_high")
        self.assert_none(esidh.plan(chain=4, mul_cost=2, eval_cost=1)[0], "time", "unit", "speedup")
        self.assert_none(esidh.search_primes(bits=7, all=True)[0], "predicted_ms", "make")
        self.assert_none(esidh.check_prime(431), "nearest")
        self.assertIn("cpu_quota", esidh.info())
        tables = esidh.reproduce("edwards-gain", out=self.folder / "paper", time_scale=1e-6)
        self.assert_none(tables["claims"][0], "low", "high")
        self.assert_none(tables["edwards-gain"][0], "ours_low", "ours_high")

    def test_a_task_of_a_slurm_array_gets_every_prime_unless_its_file_shows_a_shard(self):
        space = {"ells": 3, "bits": "100..104", "max_cofactor": 15, "all": True}
        whole = esidh.search_primes(**space)
        array = {"ID": "2", "MIN": "0", "MAX": "9", "COUNT": "10"}
        with mock.patch.dict(os.environ, {f"SLURM_ARRAY_TASK_{key}": value for key, value in array.items()}):
            self.assertEqual(esidh.search_primes(**space), whole)
            self.assertLess(len(esidh.search_primes(**space, out=self.folder / "part.json")), len(whole))
        self.assertTrue((self.folder / "part.3-of-10.json").exists())

    def test_the_sets_and_the_machine(self):
        self.assertIn(("p751", 751), [(each["name"], each["bits"]) for each in esidh.parameter_sets()])
        self.assertEqual(esidh.info()["version"], esidh.__version__)

    def test_the_programs_errors_are_raised(self):
        self.fails(BadInput, "p999", esidh.bench, "p999")
        self.fails(BadInput, "--corse", esidh.plan, "p434", corse=2)
        self.fails(BadInput, "top", esidh.search_primes, level="p434", top=-1)
        self.fails(esidh.Refused, "composite", esidh.run, "params", "make", 435)
