import itertools
import json
import os
import resource
import signal

from program import ProgramTest, small_set

BENCH = ["bench", "--params", small_set("toy_431"), "--cores", 1, "--rounds", 9, "--out", "run", "--force"]
KEYGEN = [
    "keygen",
    "--params",
    "p434",
    "--cores",
    1,
    "--role",
    "bob",
    "--secret-out",
    "secret",
    "--public-out",
    "key",
    "--force",
]


class NothingLost(ProgramTest):
    def killed_at_each_step(self, words, names):
        """Yields the files' contents after each kill, until the command gets through."""
        for step in itertools.count(1):
            for name in names:
                self.write(name, "old")
            done = self.esidh(
                *words, env={"LD_PRELOAD": os.environ["KILL_AT_STEP_LIBRARY"], "KILL_AT_STEP": str(step)}
            )
            if done.returncode == 0:
                self.assertGreater(step, 3)
                return
            self.assertEqual(done.returncode, -signal.SIGKILL)
            yield [self.read(name) for name in names]

    def test_a_kill_leaves_the_old_result_or_the_whole_new_one(self):
        seen = {
            text if text == "old" else json.loads(text)["rounds"]
            for (text,) in self.killed_at_each_step(BENCH, ["run"])
        }
        self.assertEqual(seen, {"old", 9})

    def test_a_kill_leaves_each_key_file_old_or_whole_and_no_readable_secret(self):
        for secret, key in self.killed_at_each_step([*KEYGEN, "--secret", 0x424242], ["secret", "key"]):
            self.assertIn(len(secret), [3, 2 * 28 + 1])
            self.assertIn(len(key), [3, 2 * 330 + 1])
            for path in self.folder.iterdir():
                if path.read_text().startswith("424242"):
                    self.assertEqual(path.stat().st_mode & 0o777, 0o600)

    def test_a_full_disk_keeps_the_old_files_and_is_an_error(self):
        for name in ["run", "secret", "key"]:
            self.write(name, "old")
        for words in [BENCH, KEYGEN]:
            done = self.esidh(
                *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
            )
            self.assertEqual(done.returncode, 2)
            self.assertIn("cannot write", done.stderr)
        self.assertEqual(
            {name: self.read(name) for name in self.files()}, {"key": "old", "run": "old", "secret": "old"}
        )

    def test_two_runs_give_different_keys_in_private_files_whatever_the_umask(self):
        keys = {self.json(*KEYGEN, umask=0)["public"] for _ in range(2)}
        self.assertEqual(len(keys), 2)
        self.assertEqual((self.folder / "secret").stat().st_mode & 0o777, 0o600)
