import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

from program import TESTS, ProgramTest

SETS = sorted(path.stem for path in (TESTS.parent / "esidh" / "params").glob("*.json"))


class HelpTest(ProgramTest):
    def topics(self, *words):
        """Yields the words and the record of each command and group, from these words down."""
        record = self.json("help", *words)
        yield words, record
        for command in record["commands"]:
            yield from self.topics(*words, command)

    def environment(self):
        return os.environ | {"PATH": f"{Path(os.environ['ESIDH']).parent}{os.pathsep}{os.environ['PATH']}"}

    def needs(self, program):
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")


class Help(HelpTest):
    def test_every_help_has_the_warning_the_usage_and_an_example_of_its_command(self):
        for words, _ in self.topics():
            with self.subTest(words):
                text = self.succeeds(*words, "--help")
                command = " ".join(["esidh", *words])
                self.assertRegex(text, r"\ASIDH, eSIDH, B-SIDH and SIKE were broken in 2022")
                self.assertIn(f"\nUsage: {command} [OPTIONS]", text)
                self.assertIn(command, text.partition("\nExamples:\n")[2], "add one to cli/help/examples.cpp")
                self.assertEqual(self.succeeds("help", *words), text)

    def test_the_usage_shows_what_must_be_given(self):
        for words, usage in [
            ("validate -h", "esidh validate [OPTIONS] --params P --owner ROLE FILE"),
            ("help kem", "esidh kem [OPTIONS] COMMAND"),
            ("help kem kat", "esidh kem kat [OPTIONS] FILE..."),
            ("help help", "esidh help [OPTIONS] [COMMAND...]"),
        ]:
            self.assertIn(f"\nUsage: {usage}\n", self.succeeds(*words.split()))

    def test_the_examples_run_as_printed_in_an_empty_folder(self):
        # Drawing takes long, and has tests of its own.
        env = self.environment() | {"ESIDH_PYTHON": shutil.which("true")}
        for words, record in self.topics():
            with self.subTest(words):
                folder = self.folder / "_".join(["esidh", *words])
                folder.mkdir()
                script = ["bash", "-e", "-c", "\n".join(record["examples"])]
                done = subprocess.run(
                    script, cwd=folder, env=env, capture_output=True, text=True, check=False
                )
                if words == ("kem", "kat"):
                    self.assertRegex(done.stderr, "PQCkemKAT_374.rsp.*No such file")
                else:
                    self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_man_page_is_clean_roff_with_every_option_and_example(self):
        self.needs("groff")
        done = subprocess.run(
            ["groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n"],
            input=self.succeeds("help", "--man"),
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        self.assertEqual(done.stderr, "")
        self.assertRegex(done.stdout, r"DESCRIPTION\s+SIDH, eSIDH, B-SIDH and SIKE were broken in 2022")
        self.assertNotIn("\N{HYPHEN}\n", done.stdout)
        for words, record in self.topics():
            section = (
                done.stdout.partition(" ".join(["\n   esidh", *words]) + "\n")[2] if words else done.stdout
            )
            section = section.partition("\n   esidh")[0]
            for text in {record["usage"], *record["options"], *record["examples"]} - {"--json", "--help"}:
                self.assertIn(text, section, words)


class Completion(HelpTest):
    def typed(self, shell, setup, lines):
        """Types each line and a tab into a real shell, and returns the words that the command then gets."""
        (self.folder / "folder").mkdir()
        self.write("two words.json", "")
        self.write("fox.json", "")
        self.write("folder/inner.json", "")
        self.write("setup", f'{setup}\nesidh() {{ (IFS="|"; echo "$*" >>seen); }}\n')
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        env = self.environment() | {"TERM": "dumb", "HOME": str(self.folder), "INPUTRC": "/dev/null"}
        terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen(shell, cwd=self.folder, env=env, start_new_session=True, **terminal):
            os.close(theirs)
            # Keys that come before the line editor is ready would be taken by the terminal itself.
            for keys in ["PS1='ready''> '; source ./setup", *(f"esidh {line}\t" for line in lines)]:
                os.write(ours, f"{keys}\n".encode())
                shown = b""
                while not re.search(rb"\n[^\n]*ready> ", shown):
                    shown += os.read(ours, 4096)
            os.write(ours, b"exit\n")
        return self.read("seen").splitlines()

    def check(self, shell, setup):
        cases = {
            "exch": "exchange",
            "params ma": "params|make",
            "help params ma": "help|params|make",
            "kem encaps --ciph": "kem|encaps|--ciphertext-out",
            "exchange --params p76": "exchange|--params|p765",
            "exchange --compress --variant=c": "exchange|--compress|--variant=crt",
            "exchange --variant=crt --schedule f": "exchange|--variant=crt|--schedule|fork-join",
            "exchange --cores fox": "exchange|--cores|fox",
            "bench --params p434,p76": "bench|--params|p434,p765",
            "bench --params p434,fox": "bench|--params|p434,fox.json",
            "bench --params p434,fol\tin": "bench|--params|p434,folder/inner.json",
            "params show p751-b": "params|show|p751-bigmont",
            "params show tw": "params|show|two words.json",
            "validate --owner b": "validate|--owner|bob",
            "compare fox.json fox": "compare|fox.json|fox.json",
            "report --out fo": "report|--out|folder",
            "reproduce edwards-g": "reproduce|edwards-gain",
        }
        seen = [line.rstrip("/=") for line in self.typed(shell, setup, cases)]
        self.assertEqual(dict(zip(cases, seen, strict=True)), cases)

    def test_bash_completes_commands_options_choices_and_files(self):
        self.check(["bash", "--norc", "-i"], "source <(esidh completion bash)")

    def test_zsh_completes_the_same_from_its_fpath(self):
        self.needs("zsh")
        self.write("_esidh", self.succeeds("completion", "zsh"))
        self.check(["zsh", "-f", "-i"], 'fpath=("$PWD" $fpath); autoload compinit; compinit -u -D')

    def offered(self, *words):
        script = """source <(esidh completion bash); COMP_WORDS=(esidh "$@" ''); COMP_CWORD=$(($# + 1))
            _esidh esidh ''; echo "${COMPREPLY[@]}" """
        line = ["bash", "-c", script, "bash", *words]
        return sorted(
            subprocess.check_output(line, cwd=self.folder, env=self.environment(), text=True).split()
        )

    def test_the_sets_that_are_offered_are_the_built_in_files(self):
        self.assertEqual(self.offered("plan", "--params"), SETS)

    def test_the_choices_that_are_offered_are_those_that_an_error_lists(self):
        for line in [
            *(f"exchange --params p434 --{name}" for name in ["variant", "schedule", "model", "backend"]),
            "validate key --params p434 --owner",
            "params export p434 --format",
            "primes search --level",
            "completion",
        ]:
            listed = self.esidh(*line.split(), "wrong").stderr.partition("choose from ")[2]
            self.assertEqual(self.offered(*line.split()), sorted(re.split(", | or ", listed.strip())), line)
