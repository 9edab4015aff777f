import base64
import json
import re
from xml.etree import ElementTree

from program import small_set
from reports import Page, ReportTest
from stored import figure, row, run, table

MARKUP = r"<script>&$\oops{$_|#%~^ é中"
RUN = run(row(2), row(1.25, cores=2), row(0.5, None, cores=16), row(3, peer="lib.so"))
TABLE = table(["ladder", figure(1.5, "measured")])
PAGE_AND_TABLES = {"index.html"} | {
    f"{name}.{kind}" for name in ("summary", "peers", "phases") for kind in ("md", "csv", "tex")
}


class Report(ReportTest):
    def test_every_figure_is_drawn_with_names_as_text_whatever_the_folder_holds(self):
        self.succeeds("plan", "--params", small_set("bob_5"), "--cores", 2, "--trace", "trace.json")
        trace = self.read("trace.json").replace("on 2 cores", json.dumps(MARKUP)[1:-1])
        named = run(row(2, params=MARKUP), row(0.1, None, params=MARKUP, cores=64), cpu=MARKUP)
        pairing = {"label": MARKUP, "published": 2, "ours": figure(1.5, "simulated")}
        self.write("json.py", "raise SystemExit(9)")
        self.write("matplotlibrc", "text.usetex: True")
        paired = table([MARKUP, "x"], title=MARKUP, pairings=[pairing])
        done = self.report(named, paired, trace, HOME=str(self.folder / "absent"), PYTHONPATH=".")
        if "python3-matplotlib" in done.stderr and "failed" not in done.stderr:
            self.skipTest("no Python here has matplotlib")
        self.assertEqual(done.stderr, "")
        self.assertEqual({line.removeprefix("out/") for line in done.stdout.split()}, self.outputs())
        page = Page(self.read("out/index.html"))
        images = [base64.b64decode(link.split(",")[1]) for link in page.links if link.startswith("data:")]
        for name in ["scaling", "phases", "costs-published", "timeline"]:
            svg, pdf, png = ((self.folder / f"out/{name}.{e}").read_bytes() for e in ["svg", "pdf", "png"])
            self.assertIn(MARKUP, "".join(ElementTree.fromstring(svg).itertext()), name)
            self.assertIn(svg, images)
            self.assertEqual((pdf[:4], png[1:4]), (b"%PDF", b"PNG"))
        self.assertTrue(all(link.startswith(("data:", "#")) for link in page.links))

    def test_without_matplotlib_the_tables_and_the_page_come_out_with_a_warning(self):
        self.write("matplotlib.py", "raise ImportError")
        done = self.report(RUN, PYTHONPATH=str(self.folder), ESIDH_PYTHON="absent", PATH="")
        self.assertRegex(done.stderr, r"\Aesidh: warning: .*need Python 3 with matplotlib; .*\n\Z")
        self.assertEqual(self.outputs(), PAGE_AND_TABLES)
        for fact in ["broken in 2022", "Abacus", "c0ffee", "GNU 12", "-O3", "Not drawn"]:
            self.assertIn(fact, Page(self.read("out/index.html")).text)

    def test_a_matplotlib_that_is_too_old_is_named(self):
        self.write("sitecustomize.py", "import os; print('matplotlib 3.5.1', flush=True); os._exit(4)")
        done = self.report(RUN, PYTHONPATH=str(self.folder))
        self.assertIn(
            "has 'matplotlib 3.5.1', which is too old; install matplotlib 3.6 or later", done.stderr
        )
        self.assertEqual(self.outputs(), PAGE_AND_TABLES)

    def test_the_summary_follows_from_the_samples_and_names_its_sources(self):
        self.tables_only(RUN)
        _, two, sixteen, peer = self.records("summary")
        self.assertAlmostEqual(float(two["speed-up"]), 1.6)
        self.assertAlmostEqual(float(two["vs peer"]), 2.4)
        self.assertAlmostEqual(float(peer["total"]), 12 * 1.002)
        self.assertEqual((two["speed-up source"], two["plan source"]), ("measured", "simulated"))
        self.assertEqual([sixteen[key] for key in ["speed-up", "speed-up source"]], ["4", "simulated"])

    def test_each_run_has_its_own_curves_with_one_panel_for_each_size(self):
        extended = {"params": "p443", "prime_bits": 443, "extended": True, "variant": "crt"}
        other = run(row(9, params="big", prime_bits=751), row(6), row(2, cores=2, **extended), cpu="Slate")
        drawn = self.drawings(RUN, other)
        ours, peer = drawn["scaling"]["panels"][0]["curves"]
        self.assertEqual([round(x, 3) for x in ours["measured"][1]], [2, 1.6, 1.6, 1.6])
        self.assertEqual(ours["simulated"], [[16, 4, 4, 4]])
        self.assertEqual((peer["name"], round(peer["measured"][0][1], 3)), ("p434 lib.so", 0.667))
        large, small = drawn["scaling-2"]["panels"]
        self.assertEqual([panel["axis"].split()[-1] for panel in (large, small)], ["big", "p434"])
        self.assertAlmostEqual(small["curves"][1]["measured"][0][1], 3)
        self.assertEqual(drawn["timeline-2"]["panels"][0]["title"], "p443 crt, graph, on 2 cores (simulated)")
        self.assertEqual({task[0] for task in drawn["timeline"]["panels"][0]["tasks"]}, {0, 1})

    def test_the_summary_has_the_series_down_the_side_and_the_cores_across(self):
        rows = [row(8 / k, cores=k, params=name) for name in ("a", "b") for k in (1, 2)]
        self.tables_only(run(*rows, *(row(1, None, cores=k, params="b") for k in range(3, 17))))
        caption, _, heading, _, first, second, *_ = self.read("out/summary.md").splitlines()
        self.assertIn("variant sidh, schedule graph", caption)
        self.assertRegex(heading, r"\A\| set \| ms \| 1 core \| 2 cores .* 16 cores \|\Z")
        self.assertEqual((first[:4], second[:4], second.count("8.00\\*")), ("| a ", "| b ", 14))
        self.assertEqual(self.read("out/summary.tex").count("8.00{*}"), 14)

    def test_figures_take_a_width_a_title_and_a_choice_of_series(self):
        flags = ["--width", "3.5in", "--title", "Mine", "--series", "P434 sidh"]
        scaling = self.drawings(RUN, flags=flags)["scaling"]
        self.assertEqual((round(scaling["inches"], 6), scaling["title"]), (3.5, "Mine"))
        self.assertEqual([curve["name"] for curve in scaling["panels"][0]["curves"]], ["p434"])
        self.assertNotIn("lib.so", self.read("out/summary.md"))
        scaling = self.drawings(RUN, flags=["--width", "lncs", "--no-title", "--force"])["scaling"]
        self.assertEqual((round(25.4 * scaling["inches"]), scaling["title"]), (122, ""))
        for cause, flags in {"'wide'": ["--width", "wide"], "'p9'": ["--series", "p434,p9"]}.items():
            self.fails(2, cause, "report", "0.json", "--out", "other", *flags)

    def test_a_sets_name_is_never_opened_as_a_path(self):
        self.write("p", self.succeeds("params", "show", "p434", "--json"))
        self.assertEqual(set(self.drawings(run(row(2, params="./p")))), {"scaling", "phases"})

    def test_every_format_shows_each_figures_source(self):
        rows = [
            ["a", figure(1, "measured", interval=[0.5, 2]), figure(4, "published")],
            ["b", figure(2, "counted"), figure(5, "simulated")],
        ]
        self.tables_only(table(*rows, headings=["name", "ours", "paper"]))
        for text in [
            self.read("out/costs.md").replace("\\", ""),
            re.sub("[{}]", "", self.read("out/costs.tex").replace("--", "-")),
            Page(self.read("out/index.html")).text,
        ]:
            for shown in [
                "1.00 (0.50-2.00) [m]",
                "2.00 [c]",
                "5.00*",
                "Published: paper.",
                "* marks a simulated",
            ]:
                self.assertIn(shown, text)
        self.assertEqual(
            self.read("out/costs.csv"),
            "name,ours,ours low,ours high,ours source,paper,paper source\n"
            "a,1,0.5,2,measured,4,published\nb,2,,,counted,5,simulated\n",
        )

    def test_names_stay_text_in_every_table_format(self):
        rows = [[MARKUP, '=A1,"x"'], ["[a]--*\n", " @b"]]
        self.tables_only(table(*rows, title=MARKUP, headings=["-name", MARKUP], notes=["1. " + MARKUP]))
        page = Page(self.read("out/index.html"))
        self.assertNotIn("script", page.tags)
        self.assertEqual(page.text.count(MARKUP), 5)
        markdown = r"&lt;script&gt;&amp;\$\\oops{\$\_\|\#%\~^ é中"
        self.assertEqual(self.read("out/costs.md").count(markdown), 4)
        self.assertIn("\n1\\. ", self.read("out/costs.md"))
        latex = (
            r"\textless{}script\textgreater{}\&\$\textbackslash{}oops\{\$\_\textbar{}\#\%"
            r"$\sim$\textasciicircum{} é{[}U+4E2D{]}"
        )
        self.assertEqual(self.read("out/costs.tex").replace(r"\allowbreak ", "").count(latex), 4)
        self.assertIn(r"{[}a{]}-{}-{*}\textbackslash{}x0a", self.read("out/costs.tex"))
        self.assertEqual(
            self.records("costs"),
            [{"'-name": MARKUP, MARKUP: '\'=A1,"x"'}, {"'-name": r"[a]--*\x0a", MARKUP: "' @b"}],
        )

    def test_tables_with_one_id_are_both_kept(self):
        self.tables_only(TABLE, table(["comb", "x"]))
        self.assertEqual([self.records(name)[0]["name"] for name in ["costs", "costs-2"]], ["ladder", "comb"])

    def test_any_existing_file_stops_the_report_before_it_writes_unless_forced(self):
        (self.folder / "out").mkdir()
        self.write("out/phases.png", "mine")
        self.fails(2, "--force", "report", self.write("out/run.json", RUN), "--out", "out")
        self.assertEqual(self.outputs(), {"phases.png", "run.json"})
        self.write("out/costs.md", "mine")
        self.tables_only(TABLE, flags=["--force"])
        self.assertIn("ladder", self.read("out/costs.md"))

    def test_an_input_is_not_overwritten_even_by_force(self):
        self.fails(2, "its input", "report", self.write("costs.csv", TABLE), "--out", ".", "--force")
        self.assertEqual(self.read("costs.csv"), TABLE)

    def test_an_interruption_while_drawing_keeps_the_tables_and_the_page(self):
        env = self.python("kill -INT $PPID; exec sleep 100") | {"TMPDIR": str(self.folder)}
        done = self.esidh("report", self.write("run.json", RUN), "--out", "out", env=env)
        self.assertEqual(done.returncode, -2, done.stderr)
        self.assertEqual(self.outputs(), PAGE_AND_TABLES)
        self.assertEqual(self.files(), ["out", "python", "run.json"])

    def test_a_bad_input_is_named_and_nothing_is_written(self):
        cases = {
            "kind 'profile'": '{"format": 1, "kind": "profile"}',
            'no "kind"': '{"format": 1}',
            "not valid JSON": RUN[:-9],
            "newer format": table(format=2),
            '"id"': table(id="../up"),
            "rows[0].cells": table(["one cell"]),
            "source": table(["a", figure(1, "guessed")]),
            "traceEvents": '{"format": 1, "traceEvents": []}',
        }
        for cause, text in cases.items():
            self.fails(2, cause, "report", self.write("a", TABLE), self.write("b", text), "--out", "out")
        self.fails(2, "FILE is required", "report", "--out", "out")
        self.assertEqual(self.files(), ["a", "b"])
