import json
import os
import shutil
import signal
from pathlib import Path

from program import ProgramTest, small_set

PLAIN = os.environ["MOCK_PEER_PLAIN"]
SUFFIXED = os.environ["MOCK_PEER_SUFFIXED"]
FOR_LATENCY, FOR_THROUGHPUT = (os.environ[f"MOCK_AVXSIKE_{build}"] for build in ("LATENCY", "THROUGHPUT"))


def mock(behaviour="", params="p434", bob_bits=217):
    """The settings that mock_peer.cpp reads."""
    return {"MOCK_BEHAVIOUR": behaviour, "MOCK_PARAMS": params, "MOCK_BOB_BITS": str(bob_bits)}


def bench(peer, *options, rounds=1):
    return ["bench", "--cores", 1, "--rounds", rounds, "--peer", peer, *options]


def rivals(result):
    """For each of our rows: its set, and the sets of the peers that it is compared with."""
    rows = result["rows"]
    return [
        (row["params"], [rows[ratio["row"]]["params"] for ratio in row["measured"]["vs_peers"]])
        for row in rows
        if "peer" not in row
    ]


class Peers(ProgramTest):
    def test_the_peers_sets_are_the_default_whether_found_by_suffix_or_by_trial(self):
        result = self.json(*bench(SUFFIXED, "--peer", PLAIN), env=mock())
        self.assertEqual(rivals(result), [("p434", ["p434", "p434"])])
        self.assertEqual([row["peer"] for row in result["rows"][1:]], [Path(SUFFIXED).name, Path(PLAIN).name])

    def test_both_builds_of_avxsike_are_peers(self):
        self.assertEqual(rivals(self.json(*bench(FOR_LATENCY))), [("p434", ["p434"])])
        result = self.json(*bench(FOR_THROUGHPUT, "--peer", FOR_LATENCY, "--throughput", "--out", "run.json"))
        self.assertEqual(rivals(result), [("p434", ["p434", "p434"])])
        self.assertEqual([row.get("batch") for row in result["rows"]], [32, 8, None])
        self.succeeds("report", "run.json", "--out", "report")
        self.assertIn("on p434 batch", self.read("report/peers.csv"))

    def test_every_lane_of_avxsike_is_checked_and_a_wrong_job_for_it_is_named(self):
        for lane in (0, 7):
            self.fails(
                1, "bob_derive", *bench(FOR_THROUGHPUT, "--throughput"), env={"MOCK_WRONG_LANE": str(lane)}
            )
        self.fails(1, "bob_derive", *bench(FOR_LATENCY), env={"MOCK_WRONG_LANE": "0"})
        self.fails(2, "add --throughput", *bench(FOR_THROUGHPUT))
        self.fails(2, "leave out --kem", *bench(FOR_THROUGHPUT, "--kem"))

    def test_a_trial_finds_a_later_set(self):
        self.assertEqual(rivals(self.json(*bench(PLAIN), env=mock("", "p503", 252))), [("p503", ["p503"])])

    def test_an_extended_set_is_compared_with_the_peer_of_its_size(self):
        words = bench(SUFFIXED, "--params", "p443,p508", "--variant", "crt")
        self.assertEqual(rivals(self.json(*words, env=mock())), [("p443", ["p434"]), ("p508", [])])

    def test_the_table_has_a_ratio_with_its_interval(self):
        shutil.copy(SUFFIXED, self.folder / "here.so")
        text = self.succeeds(*bench("here.so", rounds=5), env=mock())
        table = text.split("Speed-up over the peers")[1]
        self.assertRegex(table, r"over\shere.so\son\sp434\)\n\nset +1 core\np434 +[\d.]+ \([\d.]+-[\d.]+\)\n")

    def test_bobs_secret_stays_in_the_peers_range(self):
        # 11 of the 27 secrets need a fifth bit, so 30 rounds would all but certainly meet one.
        toy = small_set("toy_431")
        self.assertEqual(
            self.json(*bench(PLAIN, "--params", toy, rounds=30), env=mock("", toy, 4))["rounds"], 30
        )

    def test_a_wrong_answer_ends_the_run_and_nothing_is_stored(self):
        for behaviour, cause in [
            ("wrong_alice_key", "alice_keygen"),
            ("wrong_bob_key", "bob_keygen"),
            ("own_layout", "bob_keygen"),
            ("wrong_shared", "alice_derive"),
            ("wrong_in_round_3", "bob_derive"),
            ("fails", "returned -1"),
        ]:
            with self.subTest(behaviour):
                self.fails(1, cause, *bench(SUFFIXED, "--out", "run.json", rounds=3), env=mock(behaviour))
                self.assertEqual(self.files(), [])

    def test_a_peer_that_matches_no_set_is_refused(self):
        self.fails(1, "no known parameter set", *bench(PLAIN), env=mock("wrong_alice_key"))

    def test_an_extended_peer_with_its_own_layout_is_checked_as_far_as_it_can_be(self):
        words = bench(PLAIN, "--params", "p443", "--variant", "crt")
        self.assertNotIn("not compared", self.succeeds(*words, env=mock("", "p443", 220)))
        self.assertIn("not compared", self.succeeds(*words, env=mock("own_layout", "p443", 220)))
        self.fails(1, "bob_keygen", *words, env=mock("own_layout wrong_bob_key", "p443", 220))
        self.fails(1, "alice_derive", *words, env=mock("own_layout wrong_shared", "p443", 220))

    def test_a_peer_on_other_bases_is_checked_through_our_code(self):
        self.succeeds("params", "make", "2^216*3^137-1", "--out", "other.json")
        self.succeeds(*bench(SUFFIXED, "--out", "run.json"), env=mock("", "other.json"))
        self.assertIs(json.loads(self.read("run.json"))["rows"][1]["own_bases"], True)
        self.assertNotIn("own_bases", self.json(*bench(SUFFIXED), env=mock())["rows"][1])
        # Keys from another secret are valid, but do not agree.
        self.fails(1, "bob_keygen", *bench(SUFFIXED), env=mock("own_layout", "other.json"))
        self.fails(1, "bob_keygen", *bench(SUFFIXED), env=mock("wrong_bob_key", "other.json"))
        self.fails(1, "alice_derive", *bench(SUFFIXED), env=mock("wrong_shared", "other.json"))

    def test_a_peer_that_cannot_be_used_is_bad_input(self):
        self.fails(2, "absent.so", *bench("absent.so"))
        self.fails(2, "text.so", *bench(self.write("text.so", "no library")))
        self.fails(2, "EphemeralKeyGeneration", *bench("libm.so.6"))
        self.fails(2, "implements p434", *bench(SUFFIXED, "--params", "p503"), env=mock())

    def test_an_interrupted_run_reports_and_stores_its_complete_rounds(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number.name):
                words = bench(SUFFIXED, "--json", "--out", number.name, rounds=1000)
                done = self.esidh(*words, env=mock(f"{number.name.lower()}_in_round_3"))
                self.assertEqual(done.returncode, -number)
                stored = json.loads(self.read(number.name))
                self.assertIs(stored["interrupted"], True)
                # The third round is complete if the peer was the last in it.
                self.assertIn(stored["rounds"], (2, 3))
                self.assertEqual(json.loads(done.stdout)["rounds"], stored["rounds"])
                self.assertEqual(
                    {len(row["samples_ns"]["bob_derive"]) for row in stored["rows"]}, {stored["rounds"]}
                )
