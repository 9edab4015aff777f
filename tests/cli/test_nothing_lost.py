import itertools
import json
import os
import resource
import signal
import stat
import unittest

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
        # Clang 14's OpenMP runtime cannot start without a file of 1 KiB. A key of p751 is longer than that.
        for words in [BENCH, ["p751" if word == "p434" else word for word in KEYGEN]]:
            done = self.esidh(
                *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))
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

    def test_no_output_lands_on_an_input_or_on_another_output(self):
        text = self.succeeds("params", "show", "p434", "--json")
        self.write("set", text)
        (self.folder / "link").symlink_to("set")
        (self.folder / "same").hardlink_to(self.folder / "set")
        keygen = ["keygen", "--role", "bob", "--params", "set", "--public-out", "key", "--secret-out"]
        for cause, words in [
            *(("overwrite the input", [*keygen, name]) for name in ["set", "./set", "link", "same"]),
            ("would both go to", [*keygen, "key"]),
            ("overwrite the input", ["bench", "--params", "p434,set", "--out", "set"]),
            ("overwrite the input", ["params", "export", "set", "--format", "gp", "--out", "set"]),
            (
                "would both go to",
                ["plan", "--params", "p434", "--calibrate", "--profile-out", "y", "--trace", "y"],
            ),
            ("would both go to", ["primes", "search", "--bits", 40, "--out", "a", "--checkpoint", "./a"]),
        ]:
            self.fails(2, cause, *words, "--force")
        self.assertEqual((self.files(), self.read("set")), (["link", "same", "set"], text))

    def test_standard_output_is_added_to(self):
        with (self.folder / self.write("log", "before\n")).open("a") as log:
            self.succeeds(
                "params", "export", "p434", "--format", "gp", "--out", "/dev/stdout", "--force", stdout=log
            )
        self.assertEqual(
            self.read("log"), "before\n" + self.succeeds("params", "export", "p434", "--format", "gp")
        )

    def test_a_replaced_file_keeps_its_mode_unless_it_becomes_a_secret(self):
        for name in ["key", "secret"]:
            (self.folder / self.write(name, "old")).chmod(0o640)
        self.succeeds(*KEYGEN)
        self.assertEqual(
            [(self.folder / name).stat().st_mode & 0o777 for name in ["key", "secret"]], [0o640, 0o600]
        )

    def test_a_secret_has_mode_0600_whatever_was_in_its_place(self):
        secret = self.folder / "secret"
        kem = ["kem", "keygen", "--params", "p434", "--cores", 1, *KEYGEN[-5:]]
        for words, mode in itertools.product([KEYGEN, kem], [0o755, 0o400, 0o4666]):
            secret.unlink(missing_ok=True)
            secret.touch()
            secret.chmod(mode)
            self.succeeds(*words)
            self.assertEqual(stat.S_IMODE(secret.stat().st_mode), 0o600)
        secret.unlink()
        self.succeeds(*KEYGEN, umask=0o277)
        self.assertEqual(stat.S_IMODE(secret.stat().st_mode), 0o600)

    def test_a_secret_that_a_shell_redirects_to_a_file_is_private_too(self):
        log = self.folder / self.write("log", "")
        log.chmod(0o644)
        with log.open("a") as file:
            self.succeeds(*("/dev/stdout" if word == "secret" else word for word in KEYGEN), stdout=file)
        self.assertEqual(stat.S_IMODE(log.stat().st_mode), 0o600)

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_a_secret_does_not_go_to_the_owner_of_the_file_that_it_replaces(self):
        for name in ["key", "secret"]:
            os.chown(self.folder / self.write(name, "old"), 1234, 1234)
        self.succeeds(*KEYGEN)
        self.assertEqual([(self.folder / name).stat().st_uid for name in ["key", "secret"]], [1234, 0])
