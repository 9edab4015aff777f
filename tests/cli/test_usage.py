import os
import pty
import re
from pathlib import Path

from program import ProgramTest, same_back_end, small_set


class Usage(ProgramTest):
    def test_version_is_that_of_info(self):
        self.assertEqual(self.succeeds("--version"), f"esidh {self.json('info')['version']}\n")

    def test_misuse_names_the_offender(self):
        for cause, words in [
            ("give one of the commands exchange", ""),
            ("give one of the commands list", "params"),
            ("unknown command 'frobnicate'", "frobnicate"),
            ("unknown command 'frobnicate'", "frobnicate --help"),
            ("unknown command 'lst'", "params lst"),
            ("unknown option '--colour'", "--colour info"),
            ("unknown option '--colour'", "exchange --colour red"),
            ("unexpected argument 'p434'", "exchange p434"),
            ("unexpected argument 'p503'", "params show p434 p503"),
            ("unexpected argument 'info'", "exchange --params p434 info"),
            ("--params is required", "exchange"),
            ("--params needs a value", "exchange --params"),
            ("--out needs a value", "bench --out --force"),
            ("--cores is given more than once", "exchange --params p434 --cores 1 --cores 2"),
            ("unknown command 'frobnicate'; see `esidh --help`", "help frobnicate"),
            ("unknown command 'mk'; see `esidh params --help`", "help params mk"),
            ("does not go with --man", "help plan --man"),
            ("choose from bash, zsh", "completion fish"),
            ("p999", "exchange --params p999"),
            ("quick", "exchange --params p434 --variant quick"),
            ("soon", "exchange --params p434 --schedule soon"),
            ("abacus", "exchange --params p434 --backend abacus"),
            ("hessian", "exchange --params p434 --model hessian"),
            ("carol", "validate --params p434 --owner carol key"),
            ("'0'", "exchange --params p434 --cores 0"),
            ("'65'", "exchange --params p434 --cores 65"),
            ("'-1'", "exchange --params p434 --cores -1"),
            ("'2x'", "exchange --params p434 --cores 2x"),
        ]:
            with self.subTest(words):
                self.fails(2, cause, *words.split())

    def test_a_line_break_in_an_argument_does_not_break_the_error(self):
        self.fails(2, "unknown command", "two\nlines")

    def test_a_failure_to_write_the_result_is_an_error(self):
        with Path("/dev/full").open("w") as full:
            self.fails(2, "standard output", "params", "list", stdout=full)

    def on_terminal(self, *words, no_color):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.esidh(*words, stderr=theirs, env={"TERM": "xterm", "NO_COLOR": no_color})
        os.write(theirs, b"end")
        seen = b""
        while not seen.endswith(b"end"):
            seen += os.read(ours, 4096)
        return seen

    def test_no_color_turns_off_colour_on_a_terminal(self):
        self.assertIn(b"\x1b[", self.on_terminal("frobnicate", no_color=""))
        self.assertNotIn(b"\x1b", self.on_terminal("frobnicate", no_color="1"))

    def test_progress_shows_on_a_terminal_only(self):
        words = ["bench", "--params", small_set("toy_431"), "--cores", 1, "--rounds", 2]
        self.assertRegex(self.on_terminal(*words, no_color=""), rb"measuring .* 50%")
        self.assertNotIn("measuring", self.esidh(*words).stderr)

    def test_info_counts_only_the_cores_that_the_process_may_use(self):
        cpu = max(os.sched_getaffinity(0))
        info = self.json("info", preexec_fn=lambda: os.sched_setaffinity(0, {cpu}))
        self.assertEqual((info["cores"], info["placement"]), (1, [cpu]))

    @same_back_end
    def test_info_names_the_back_end_that_an_exchange_uses(self):
        self.assertEqual(self.json("info")["backend"], self.json("exchange", "--params", "p751")["backend"])

    @same_back_end
    def test_info_says_what_chose_the_back_end(self):
        by_model = self.json("info")
        self.assertEqual(by_model["backend_chosen_by"], "model")
        has_rivals = {"avx2", "fma"} <= set(by_model["cpu_features"].split())
        raced = self.json("info", env={"ESIDH_AUTO": "race"})
        self.assertEqual(raced["backend_chosen_by"], "race" if has_rivals else "model")
        self.fails(2, "ESIDH_AUTO", "info", env={"ESIDH_AUTO": "fastest"})

    def test_info_races_except_on_the_cpus_that_the_prices_fit(self):
        cpu = dict(
            re.findall(r"(?m)^(vendor_id|cpu family|flags)\s*: (.*)$", Path("/proc/cpuinfo").read_text())
        )
        is_priced = (cpu.get("vendor_id"), cpu.get("cpu family")) == ("AuthenticAMD", "25")
        is_priced = is_priced and "avx512ifma" not in cpu.get("flags", "")
        races = {"avx2", "fma"} <= set(cpu.get("flags", "").split()) and not is_priced
        self.assertEqual(
            self.json("info", env={"ESIDH_AUTO": ""})["backend_chosen_by"], "race" if races else "model"
        )
