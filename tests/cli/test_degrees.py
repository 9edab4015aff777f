"""Any number of primes, large ones and the twist, through the commands."""

import json
import math
import re

from program import TESTS, ProgramTest, same_back_end, small_case, small_set

TWIN = json.loads((TESTS.parent / "esidh" / "params" / "bsidh-p253.json").read_text())
MIXED = ("--prime", "2^4*3^3*5^2*7^2*61*1009*7901*27-1", "--degree", "2^3*3^3*5^2*7^2*61*1009*7901")


def value(expression):
    powers = (factor.partition("^") for factor in expression.split("*"))
    return math.prod(int(base) ** int(exponent or 1) for base, _, exponent in powers)


class Degrees(ProgramTest):
    def test_check_reports_both_smooth_parts(self):
        report = self.json("primes", "check", 2**61 - 1)
        self.assertEqual(report["smooth_plus_one"], "2^61")
        self.assertEqual(report["smooth_minus_one"], "2*3^2*5^2*7*11*13*31*41*61*151*331*1321")
        self.assertEqual(report["smooth_minus_one_bits"], 61)

    def test_make_splits_a_twin_smooth_prime_as_b_sidh_does(self):
        self.succeeds("params", "make", TWIN["prime"], "--out", "set.json")
        made = json.loads(self.read("set.json"))
        for party in ("alice", "bob"):
            self.assertEqual(value(made[party]["degree"]) % value(TWIN[party]["degree"]), 0)
        self.assertTrue(self.json("params", "check", "set.json")["valid"])

    def test_make_takes_the_degrees_of_each_of_pari_s_sets(self):
        for name in ("bob_five_primes", "bob_even", "twist_bob", "twist_alice_even", "twist_both"):
            known = json.loads((TESTS / "params" / "sets" / f"{name}.json").read_text())
            degrees = [
                word for party in ("alice", "bob") for word in (f"--{party}-degree", known[party]["degree"])
            ]
            made = self.json("params", "make", known["prime"], *degrees, "--out", name)
            self.assertEqual(value(made["bob_degree"]), value(known["bob"]["degree"]))
            self.assertTrue(self.json("params", "check", name)["valid"])

    def test_a_search_ranks_and_makes_sets_of_many_primes(self):
        for ells in ("3,5,7", "3,5,7,11,13,17,19,23", "3,5,131"):
            found = self.json(
                "primes",
                "search",
                "--ells",
                ells,
                "--bits",
                "128",
                "--max-cofactor",
                "63",
                "--two",
                "64",
                "--bob-bits",
                "58..64",
                "--cores",
                "1",
            )["primes"]
            self.assertTrue(found and all(row["predicted_ms"] > 0 for row in found), ells)
            made = json.loads(self.succeeds("params", "make", *found[0]["make"]))
            self.assertEqual(",".join(re.findall(r"(?:^|\*)(\d+)", made["bob"]["degree"])), ells)

    def test_what_is_past_the_limits_is_refused(self):
        self.fails(2, "131072", "plan", "--prime", 8 * 131101 - 1, "--degree", 131101)
        self.fails(2, "4096", "plan", "--prime", "2^4253-1", "--degree", 4)
        self.fails(2, "compression needs", "exchange", "--params", small_set("twist_bob"), "--compress")
        self.fails(
            2, "model montgomery", "exchange", "--params", small_set("twist_bob"), "--model", "edwards"
        )

    @same_back_end
    def test_the_tasks_of_a_mixed_chain_come_back_as_they_were(self):
        self.write("plan.json", self.succeeds("plan", *MIXED, "--cores", 3, "--json"))
        planned = json.loads(self.read("plan.json"))
        self.assertEqual([planned["trees"], planned["order"][-1]], [1, 7901])
        self.assertIn("resultant", {task.get("piece") for task in planned["tasks"]})
        again = self.json("plan", *MIXED, "--strategy-in", "plan.json")
        self.assertEqual(again["tasks"], planned["tasks"])
        self.succeeds("bench", *MIXED, "--strategy-in", "plan.json", "--cores", "1,3", "--seconds", 0.1)

    @same_back_end
    def test_one_tree_is_cheaper_than_one_for_each_prime_and_can_be_given(self):
        serial = self.json("plan", *MIXED, "--cores", 1)
        times = [
            self.json("plan", *MIXED, "--cores", 1, "--strategy-in", json.dumps(lists))["time"]
            for lists in (
                serial["serial_tree"]["list"],
                [each["list"] for each in serial["serial_strategies"]],
            )
        ]
        self.assertAlmostEqual(times[0], serial["time"], delta=serial["time"] / 100)
        self.assertLess(times[0], times[1])

    @same_back_end
    def test_the_tree_that_is_printed_for_a_party_is_as_good_as_our_plan(self):
        plan = ("plan", "--params", "bsidh-p247", "--variant", "naive", "--cores", 1)
        printed = self.succeeds("plan", "--params", "bsidh-p247", "--strategy")
        tree = self.write("tree", printed.splitlines()[-1].removeprefix("//"))
        ours, given = (
            self.json(*plan, *own)["plans"][0]["bob_derive"] for own in ((), ("--bob-strategy", tree))
        )
        self.assertEqual(given["operations"], ours["operations"])

    def test_a_missing_degree_may_come_from_the_same_side(self):
        made = json.loads(self.succeeds("params", "make", 127, "--bob-degree", 6))
        self.assertEqual(made["alice"]["degree"], "7")

    def test_a_set_keeps_the_name_that_the_first_release_gave_it(self):
        self.assertEqual(
            json.loads(self.succeeds("params", "make", "2^65*3^11*5^7*7-1"))["name"], "p102-48255e"
        )
        self.assertNotEqual(
            json.loads(self.succeeds("params", "make", "2^24*3^13*131^2-1"))["name"], "p59-61bb94"
        )

    def test_a_variant_file_can_have_three_primes(self):
        phase = {
            "points": {"R": {"basis": "BCD", "residue": "BD"}, "S": {"basis": "BCD", "residue": "C"}},
            "kernels": {
                "D": {"point": "R", "cofactor": "BC"},
                "B": {"point": "R", "cofactor": "C"},
                "C": {"point": "S", "cofactor": "BD"},
            },
        }
        variant = {
            "format": 1,
            "kind": "variant",
            "name": "mine",
            "order": "DBC",
            "keygen": phase,
            "agreement": phase,
        }
        self.write("mine.json", json.dumps(variant))
        self.assert_known_exchange(
            small_set("bob_three_primes"), small_case("bob_three_primes"), "--variant", "mine.json"
        )
