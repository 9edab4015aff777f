"""A caller that was written against the first release: its commands, its flags and the JSON that it printed.

The commands and the recorded keys are never adapted to a later release. Run as a script, this prints the
keys that $ESIDH gives, which is how the release's own program wrote tests/release/keys.json.
"""

import json
import os
import shlex
import shutil

from program import TESTS, ProgramTest, known_answers

RELEASE = TESTS / "release"
RUN = "--cores 1 --variant auto --schedule per-curve --model montgomery --backend portable --oversubscribe"
TOY = "--params parameters.json"
SPACE = "--ells 3,5 --bits 60..64 --two 28..32"
RANKING = "--cores 2 --top 3 --measure 1 --seconds 0.05"

# They run in this order, in a copy of the release's sample files.
COMMANDS = [
    "info",
    "params list",
    "params show p751-bigmont",
    "params check p751-cln16",
    "params make 2^28*3^4*5^11-1 --alice-degree 2^27 --bob-degree 5^11 --name mine --out mine.json --force",
    "params make 2^28*3^4*5^11-1",
    "params export mine.json --format gp",
    "params export mine.json --format sage --out mine.sage --force",
    f"exchange {TOY} --alice-secret 11 --bob-secret 0x2 --compress {RUN}",
    "exchange --params p751-bigmont --alice-ecdh-secret 2 --bob-ecdh-secret 3 --cores 1",
    f"ecdh --params p751-bigmont --alice-secret 2 --bob-secret 3 {RUN}",
    "keygen --params p751-bigmont --role bob --secret 3 --ecdh-secret 2 "
    "--secret-out s --public-out p --cores 1",
    f"keygen {TOY} --role alice --secret 5 --secret-out s --public-out p --force --compress {RUN}",
    f"validate --params p443 --owner bob bob.compressed --compress {RUN}",
    f"derive --params p443 --role alice --secret-in alice.secret --peer-key bob.pub --no-validate {RUN}",
    f"compress --params p443 --owner bob bob.pub --out p --force {RUN}",
    f"kem keygen --params p434 --secret-out s --public-out p --force {RUN}",
    f"kem encaps --params p434 --peer-key p --ciphertext-out c --no-validate --force {RUN}",
    f"kem decaps --params p434 --secret-in s --ciphertext-in c --no-validate {RUN}",
    f"kem kat answers.rsp --params p443 {RUN}",
    "bench --params p434,p443 --variant sidh,crt --cores 1,64 --schedule per-curve --model montgomery,hybrid "
    "--backend portable --peer ./peer.so --versus-first --rounds 5 --seconds 600 --seed 2 "
    "--out run.json --force",
    f"bench {TOY} --cores 1 --rounds 5 --compress",
    f"bench {TOY} --cores 1 --rounds 5 --throughput",
    "bench --params p434 --cores 1 --rounds 5 --kem",
    "bench --prime 2^31-1 --degree 2^9 --points 2 --cores 1 --rounds 5",
    f"plan {TOY} --cores 1..2 --variant sidh --schedule graph --model edwards --backend portable "
    "--costs builtin",
    f"plan {TOY} --cores 2 --calibrate --profile-out profile.json --trace trace.json --force",
    "plan --params p443 --cores 1 --costs paper",
    "plan --chain 6 --mul-cost 3 --eval-cost 2 --cores 2",
    "primes check 2^216*3^137-1",
    f"primes search {SPACE} --bob-bits 28..36 --max-cofactor 7 --limbs 1 --gamma 0 --spare-bits 0 "
    f"--balance 8 --part-balance 30 {RANKING} --out found.json --force",
    f"primes search {SPACE} --all --shard 1/2 --checkpoint progress.json",
    "primes search --level p434 --two 222 --cores 1",
    f"primes merge shard-1.json shard-2.json {RANKING} --out found.json --force",
    "compare result-peer.json run.json",
    "report run.json trace.json found.json table.json --out report --force",
    "reproduce esidh-2,cln16-strategies --time-scale 0.1 --out paper --force",
]

# The keys under these are data, and depend on the plan.
OPEN_OBJECTS = {"operations"}


def keys_of(value, path=""):
    """Yields the path and the type of each value in a JSON document."""
    if isinstance(value, dict) and path.rpartition(".")[2] not in OPEN_OBJECTS:
        for key, item in value.items():
            yield from keys_of(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys_of(item, f"{path}[]")
    else:
        yield f"{path}: {type(value).__name__}"


class ReleasedCommands(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(TESTS / "formats" / "1", self.folder, dirs_exist_ok=True)
        shutil.copy(RELEASE / "answers.rsp", self.folder)
        shutil.copy(os.environ["MOCK_PEER_PLAIN"], self.folder / "peer.so")

    def call(self, command):
        env = {"MOCK_PARAMS": "p434", "MOCK_BOB_BITS": "217", "ESIDH_PYTHON": "true"}
        return self.json(*shlex.split(command), env=env)

    def keys(self):
        return {command: sorted(set(keys_of(self.call(command)))) for command in COMMANDS}

    def test_every_command_prints_the_keys_that_it_did_with_their_types(self):
        released = json.loads((RELEASE / "keys.json").read_text())
        for command, keys in self.keys().items():
            with self.subTest(command):
                self.assertEqual(set(released[command].split(", ")) - set(keys), set())

    def test_the_values_mean_what_they_did(self):
        case = known_answers("p443")[-1]
        result = self.call(
            f"exchange --params p443 --alice-secret {case['alice_secret']} --bob-secret {case['bob_secret']}"
        )
        self.assertEqual([result["bob_public"], result["alice_shared"]], [case["bob_public"], case["shared"]])

        # The only tree with two leaves multiplies once, and evaluates once.
        plan = self.call("plan --chain 2 --mul-cost 3 --eval-cost 2 --cores 1")
        self.assertEqual([plan["makespan"], plan["serial_optimum"], plan["serial_strategy"]], [5, 5, [1]])
        self.assertEqual([task["point"] for task in plan["tasks"]], [[0, 1], [1, 0]])

        row = self.call(f"bench {TOY} --cores 1 --rounds 11 --out one.json")["rows"][0]["measured"]
        samples = json.loads(self.read("one.json"))["rows"][0]["samples_ns"].values()
        totals = sorted(map(sum, zip(*samples, strict=True)))
        self.assertAlmostEqual(row["total"]["p10_ns"], totals[1], delta=1)
        self.assertAlmostEqual(row["total"]["median_ns"], totals[5], delta=1)
        self.assertAlmostEqual(row["exchanges_per_second"], 1e9 / totals[5], delta=1)

    def test_a_check_that_says_no_and_bad_usage_have_their_statuses(self):
        composite = self.esidh("primes", "check", "2^391*3^119*5^81-1", "--json")
        self.assertEqual((composite.returncode, json.loads(composite.stdout)["is_prime"]), (1, False))
        self.assertEqual(self.esidh("exchange", "--params", "p434", "--variant", "crt").returncode, 2)


if __name__ == "__main__":
    caller = ReleasedCommands()
    caller.setUp()
    print(json.dumps({command: ", ".join(keys) for command, keys in caller.keys().items()}, indent=1))
    caller.doCleanups()
