"""An interrupted or killed `reproduce` goes on where it stopped, and only on the same terms."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from program import ProgramTest

NO_FIGURES = {"ESIDH_PYTHON": "true", "ESIDH_AUTO": "model"}
# The last table has two runs.
TABLES = "esidh-2,esidh-3,edwards-gain"
COMMAND = ["reproduce", TABLES, "--out", "out", "--time-scale", "0.1"]
FIRST_RUN = "edwards-gain-p503.json"
LAST_RUN = "edwards-gain-p751.json"


class Resuming(ProgramTest):
    def start(self, words: list[str], until: str) -> subprocess.Popen[bytes]:
        """Returns as soon as that file is written anew."""
        file = self.folder / "out" / until
        old = file.read_bytes() if file.exists() else None
        process = subprocess.Popen(
            [os.environ["ESIDH"], *words],
            cwd=self.folder,
            env=os.environ | NO_FIGURES,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        while (not file.exists() or file.read_bytes() == old) and process.poll() is None:
            time.sleep(0.002)
        return process

    def stop(self, how: signal.Signals, words: list[str] = COMMAND, until: str = f"raw/{FIRST_RUN}") -> None:
        process = self.start(words, until)
        process.send_signal(how)
        self.assertEqual(process.wait(), -how)

    def raw(self) -> dict[str, bytes]:
        return {file.name: file.read_bytes() for file in (self.folder / "out/raw").glob("*.json")}

    def test_the_same_command_keeps_what_is_complete_and_finishes_the_rest(self) -> None:
        for how in [signal.SIGINT, signal.SIGKILL]:
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            self.stop(how)
            before = self.raw()
            if how == signal.SIGINT:
                self.assertIn("left 1 of 3 tables undone", self.read("out/index.html"))
                self.assertIn("p765", self.read("out/esidh-2.tex"))
            self.assertFalse((self.folder / "out/edwards-gain.md").exists())

            result = self.json(*COMMAND, env=NO_FIGURES)
            for name in ["esidh-2.json", "esidh-3.json", "esidh-operations.json", FIRST_RUN]:
                self.assertEqual(self.raw()[name], before[name], name)
            self.assertEqual({claim["table"] for claim in result["claims"]}, {"esidh-3", "edwards-gain"})
            self.assertIn("p751", self.read("out/edwards-gain.md"))
            self.assertNotIn("undone", self.read("out/index.html"))
            self.fails(2, "--force", *COMMAND)

    def test_a_part_of_a_run_is_made_again_and_kept(self) -> None:
        self.stop(signal.SIGKILL)
        part = json.dumps(json.loads(self.raw()[FIRST_RUN]) | {"interrupted": True})
        self.write(f"out/raw/{FIRST_RUN}", part)
        self.succeeds(*COMMAND, env=NO_FIGURES)
        self.assertFalse(json.loads(self.raw()[FIRST_RUN])["interrupted"])
        self.assertEqual(self.read("out/superseded/edwards-gain-p503-1.json"), part)

    def test_a_table_that_is_slow_to_plan_is_read_back(self) -> None:
        words = ["reproduce", "baselines,edwards-gain", "--out", "out", "--time-scale", "0.05"]
        self.stop(signal.SIGKILL, words)
        table = json.loads(self.raw()["strategies-baselines.json"])
        self.write("out/raw/strategies-baselines.json", json.dumps(table | {"title": "As it was stored"}))
        self.assertEqual(self.json(*words, env=NO_FIGURES)["tables"][0]["title"], "As it was stored")

    def test_other_terms_are_refused_and_change_nothing(self) -> None:
        self.stop(signal.SIGKILL)
        before = self.raw()
        self.fails(2, "time scale", *COMMAND[:-1], "0.2")
        self.fails(2, "its tables", "reproduce", "esidh-2", *COMMAND[2:])
        terms = self.read("out/unfinished.json")
        for key in ["machine", "build"]:
            self.write("out/unfinished.json", json.dumps(json.loads(terms) | {key: "another"}))
            self.fails(2, f"its {key}", *COMMAND)
        self.write("out/unfinished.json", terms)
        self.assertEqual(self.raw(), before)

        self.write(f"out/raw/{FIRST_RUN}", json.dumps(json.loads(before[FIRST_RUN]) | {"cpu": "another"}))
        done = self.esidh(*COMMAND)
        self.assertEqual(done.returncode, 2)
        self.assertIn("from another machine or build", done.stderr)

    def test_another_build_of_the_authors_code_is_refused_under_the_same_name(self) -> None:
        mock = Path(os.environ["MOCK_PEER_PLAIN"]).with_name("libmock_authors.so").read_bytes()
        words = ["reproduce", "2,4", "--out", "out"]
        authors = ["--authors", "1=" + self.write("p434.so", mock)]
        self.stop(signal.SIGKILL, words + authors, "raw/esidh-2.json")
        self.fails(2, "authors' builds", *words)
        self.write("p434.so", mock + b"changed")
        self.fails(2, "authors' builds", *words, *authors)

    def test_a_forced_run_does_not_resume_from_what_it_was_to_replace(self) -> None:
        self.succeeds(*COMMAND, env=NO_FIGURES)
        finished = self.raw()
        self.stop(signal.SIGKILL, [*COMMAND, "--force"])
        killed = self.raw()
        self.succeeds(*COMMAND, "--force", env=NO_FIGURES)
        self.assertEqual(self.raw()[FIRST_RUN], killed[FIRST_RUN])
        self.assertNotEqual(self.raw()[LAST_RUN], finished[LAST_RUN])

    def test_a_run_that_is_still_going_is_not_joined(self) -> None:
        words = [*COMMAND[:-1], "50"]
        self.start(words, "unfinished.json")
        self.fails(2, "another process", *words)
