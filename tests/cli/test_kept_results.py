"""A job whose output is taken or removed while it works keeps its result under the name in its error."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

from program import ProgramTest, small_set

SEARCH = ["primes", "search", "--ells", "3,5", "--bits", "60..64", "--all"]


class KeptResults(ProgramTest):
    def start(self, *words):
        (self.folder / "tmp").mkdir(exist_ok=True)
        process = subprocess.Popen(
            [os.environ["ESIDH"], *map(str, words)],
            cwd=self.folder,
            env=os.environ | {"TMPDIR": str(self.folder / "tmp"), "ESIDH_PYTHON": "true"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.addCleanup(process.kill)
        return process

    def kept_by(self, process):
        errors = process.communicate()[1]
        self.assertEqual(process.returncode, 2, errors)
        return [self.folder / name for name in re.findall(r"kept as '(.*?)'", errors)]

    def kept_after(self, disturb, text, *words):
        """The job reads `text` from the pipe "input" after it has checked its outputs, and so waits there."""
        pipe = self.folder / "input"
        pipe.unlink(missing_ok=True)
        os.mkfifo(pipe)
        process = self.start(*words)
        with pipe.open("w") as file:
            disturb()
            file.write(text)
        return self.kept_by(process)

    def bench_while(self, disturb, out):
        """Only after checking its output does bench catch SIGINT. It is stopped while `disturb` acts."""
        process = self.start(
            "bench", "--params", small_set("toy_431"), "--cores", 1, "--seconds", 3, "--out", out
        )
        status = Path(f"/proc/{process.pid}/status")
        while not int(re.search(r"SigCgt:\s*(\w+)", status.read_text())[1], 16) >> (signal.SIGINT - 1) & 1:
            self.assertIsNone(process.poll())
            time.sleep(0.001)
        process.send_signal(signal.SIGSTOP)
        disturb()
        process.send_signal(signal.SIGCONT)
        (kept,) = self.kept_by(process)
        self.assertEqual(len(self.json("compare", kept, kept)["rows"]), 1)
        return kept

    def test_bench_keeps_its_samples_beside_a_file_that_appeared(self):
        kept = self.bench_while(lambda: self.write("run.json", "mine"), "run.json")
        self.assertEqual((kept.parent, self.read("run.json")), (self.folder, "mine"))

    def test_bench_keeps_its_samples_in_a_private_temporary_file_if_the_folder_went(self):
        (self.folder / "runs").mkdir()
        kept = self.bench_while(lambda: shutil.rmtree(self.folder / "runs"), "runs/run.json")
        self.assertEqual((kept.parent, kept.stat().st_mode & 0o777), (self.folder / "tmp", 0o600))

    def test_a_list_of_primes_is_kept(self):
        found = self.succeeds(*SEARCH, "--json")
        words = ["primes", "merge", "input", "--all", "--out", "all.json"]
        (kept,) = self.kept_after(lambda: (self.folder / "all.json").mkdir(), found, *words)
        self.assertEqual(json.loads(kept.read_text()), json.loads(found))

    def test_both_files_of_a_plan_are_kept(self):
        words = ["plan", "--chain", 4, "--mul-cost", 10, "--eval-cost", 1, "--strategy-in", "input"]
        trace, plans = self.kept_after(
            lambda: [self.write(name, "mine") for name in "ab"], "3 2 1", *words, "--trace", "a", "--out", "b"
        )
        self.assertIn("traceEvents", json.loads(trace.read_text()))
        self.assertEqual(json.loads(plans.read_text())["makespan"], 6 * 10 + 3)
        self.assertEqual([self.read("a"), self.read("b")], ["mine", "mine"])

    def test_reproduce_keeps_a_table(self):
        process = self.start("reproduce", "2,3", "--out", "out", "--time-scale", 0.3)
        while not (self.folder / "out/raw/esidh-2.json").exists() and process.poll() is None:
            time.sleep(0.001)
        self.write("out/raw/esidh-3.json", "mine")
        (kept,) = self.kept_by(process)
        self.assertEqual(json.loads(kept.read_text())["id"], "esidh-3")
        self.assertEqual(self.read("out/raw/esidh-3.json"), "mine")
