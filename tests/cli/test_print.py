"""Tables and figures as a paper gets them."""

import json
import re
from xml.etree import ElementTree

from reports import Page, ReportTest
from stored import figure, row, run, table

PRIME = "2^216*3^137-1"
CRT = {"params": "p443", "prime_bits": 443, "extended": True, "variant": "crt"}
RUN = run(row(2), row(1.25, cores=2), row(0.5, None, cores=8), row(2.5, **CRT), row(1, cores=2, **CRT))
BUSY = json.dumps(json.loads(RUN) | {"intruders": [{"cpu": 1, "percent": 60, "process": "ffmpeg"}]})
PAIRED = table(
    ["a", *[figure(1, "published"), figure(2, "measured")] * 9],
    headings=["set", *(f"{k} cores, {whose}" for k in range(1, 10) for whose in ("paper", "ours"))],
)
SVG = "{http://www.w3.org/2000/svg}"


class Print(ReportTest):
    def lines(self, name):
        """The cells of a Markdown table, with the headings first."""
        lines = [line for line in self.read(f"out/{name}.md").splitlines() if line.startswith("| ")]
        return [line[2:-2].split(" | ") for line in [lines[0], *lines[2:]]]

    def drawn(self, name, *contents, flags=()):
        if "python3-matplotlib" in (done := self.report(*contents, flags=flags)).stderr:
            self.assertNotIn("failed", done.stderr)
            self.skipTest("no Python here has matplotlib")
        return ElementTree.fromstring(self.read(f"out/{name}.svg"))

    def test_an_expression_is_typeset_and_a_name_that_looks_like_one_is_not(self):
        cells = [PRIME, {"text": PRIME, "expressions": [PRIME]}]
        self.tables_only(table(cells, title="Order 2^37, not 2^372", expressions=["2^37"]))
        html = "2<sup>216</sup>·3<sup>137</sup>\N{MINUS SIGN}1"
        self.assertEqual(self.lines("costs")[1], [r"2^216\*3^137-1", html])
        self.assertIn(f"<td>{PRIME}</td><td>{html}</td>", self.read("out/index.html"))
        self.assertIn("Order 2<sup>37</sup>, not 2^372", self.read("out/index.html"))
        latex = r"2\textasciicircum{}216{*}3\textasciicircum{}137-1 & $2^{216}{\cdot}3^{137}{-}1$"
        self.assertIn(latex, self.read("out/costs.tex").replace(r"\allowbreak ", ""))
        self.assertEqual(self.records("costs"), [{"name": PRIME, "ours": PRIME}])

    def test_a_label_keeps_the_tables_of_two_reports_apart(self):
        self.write("table.json", PAIRED)
        self.succeeds("report", "table.json", "--out", "out", "--label", "zen-5")
        self.assertIn("{tab:zen-5-costs}", self.read("out/costs.tex"))
        self.fails(2, "--label cannot be", "report", "table.json", "--out", "other", "--label", "a}b")

    def test_a_file_cannot_pass_markup_as_an_expression(self):
        markup = r"2^\oops<b>"
        self.tables_only(table(["a", {"text": markup, "expressions": [markup]}]))
        self.assertNotIn(r"\oops", self.read("out/costs.tex"))
        self.assertNotIn("b", Page(self.read("out/index.html")).tags)

    def test_the_degrees_of_a_run_and_the_title_of_a_chains_figure_are_typeset(self):
        rows = [
            row(2, params=f"2^{a}", prime=PRIME, alice_degree=f"2^{a}", bob_degree="3^137") for a in (8, 9)
        ]
        self.succeeds("plan", "--prime", PRIME, "--degree", "2^216", "--cores", 1, "--out", "plan")
        drawings = self.drawings(run(*rows), self.read("plan"))
        self.assertEqual(self.lines("summary")[1][:2], ["2^8", "2<sup>8</sup>"])
        self.assertIn("degree 2²¹⁶ for p = 2²¹⁶·3¹³⁷\N{MINUS SIGN}1", drawings["chain-plan"]["title"])

    def test_the_papers_figure_and_ours_are_one_group_under_one_title(self):
        self.tables_only(PAIRED)
        groups = re.findall(r"\\esidhgroup\{(\d+)\}\{(\d+)\}\{(.*?)\}", self.read("out/costs.tex"))
        self.assertEqual(groups, [(str(2 * k), str(2 * k + 1), f"{k} cores") for k in range(1, 10)])
        self.assertIn("Measured: ours. Published: paper.", self.read("out/costs.md"))

    def test_columns_are_chosen_by_their_headings_or_by_words_of_those(self):
        self.tables_only(RUN, PAIRED, flags=["--columns", "8 Cores,ms"])
        self.assertEqual(
            self.lines("summary")[:2],
            [["set", "variant", "8 cores", "ms"], ["p434", "sidh", r"4.00\*", "8.02"]],
        )
        self.assertEqual(self.lines("costs")[0], ["set", "8 cores, paper", "8 cores, ours"])
        self.assertIn("agree B", self.lines("phases")[0])
        self.tables_only(RUN, flags=["--columns", "variant,ms", "--force"])
        self.assertEqual(self.lines("summary"), [["variant", "ms"], ["sidh", "8.02"], ["crt", "10.0"]])

    def test_a_series_has_its_new_name_in_tables_notes_and_figures(self):
        drawings = self.drawings(RUN, flags=["--rename", "P443 crt=e^2 $x$", "--rename", "p434=p443"])
        self.assertEqual([line[0] for line in self.lines("summary")], ["series", "p443 sidh", r"e^2 \$x\$"])
        (panel,) = drawings["scaling"]["panels"]
        self.assertEqual([curve["name"] for curve in panel["curves"]], ["p443 sidh", "e^2 $x$"])
        self.assertEqual(drawings["phases"]["bars"][-1]["label"], "e^2 $x$ on 2 cores")
        self.assertNotIn("p434", panel["axis"] + self.read("out/summary.tex") + self.read("out/summary.csv"))

    def test_a_name_for_all_labels_of_a_series_reaches_the_csv(self):
        self.succeeds(
            "bench", "--params", "p434", "--backend", "portable", "--cores", 1, "--rounds", 2, "--out", "run"
        )
        self.tables_only(self.read("run"), flags=["--rename", "p434 sidh graph montgomery portable=mine"])
        self.assertRegex(self.read("out/summary.csv"), r"^series,cores,threads,gen A,.*\nmine,1,1,\d")

    def test_the_note_on_the_baseline_has_the_new_names_of_series(self):
        self.tables_only(RUN, flags=["--rename", "p434 sidh=SIDH", "--rename", "p443 crt=eSIDH"])
        self.assertIn("for SIDH and eSIDH.", self.read("out/summary.md"))

    def test_the_timeline_of_an_automatic_variant_has_its_new_name(self):
        self.succeeds(
            "bench", "--params", "p443", "--variant", "auto", "--cores", 1, "--rounds", 2, "--out", "run"
        )
        self.succeeds("report", "run", "--out", "out", "--rename", "p443 auto=mine")
        self.assertRegex(self.read("out/timeline.svg"), r">mine \((naive|parallel|crt)\), graph")

    def test_the_axis_has_the_name_of_several_labels_on_one_line(self):
        flags = ["--width", "column", "--rename", "p434 sidh=SIDH", "--force"]
        (panel,) = self.drawings(RUN, flags=flags)["scaling"]["panels"]
        self.assertEqual(panel["axis"], "speed-up over one-core SIDH")
        self.drawn("scaling", RUN, flags=flags)
        self.assertIn(">speed-up over one-core SIDH<", self.read("out/scaling.svg"))

    def test_a_choice_that_matches_nothing_is_an_error_that_lists_what_there_is(self):
        cases = [
            ("no table has the column '9 cores'", ["--columns", "ms,9 cores"]),
            ("'8 cores'", ["--columns", "9 cores"]),
            ("no series 'p44'", ["--rename", "p44=x"]),
            ("'crt'", ["--rename", "p434 crt=x"]),
            ("OLD=NEW", ["--rename", "p434"]),
            ("two names", ["--rename", "p434=a", "--rename", "P434=b"]),
        ]
        for cause, flags in cases:
            self.fails(2, cause, "report", self.write("run", RUN), "--out", "out", *flags)
        self.assertEqual(self.files(), ["run"])

    def test_print_has_a_mark_where_the_page_has_the_advice(self):
        self.tables_only(BUSY)
        self.assertIn("taskset", self.read("out/index.html"))
        for name in "summary.tex", "summary.md", "phases.tex":
            self.assertIn("Disturbed run: the machine was busy.", self.read(f"out/{name}"))
            self.assertNotRegex(self.read(f"out/{name}"), "taskset|ffmpeg")
        self.tables_only(RUN, flags=["--force"])
        self.assertNotIn("Disturbed", self.read("out/summary.tex"))

    def test_the_mark_and_the_sources_outlast_the_notes_and_the_title(self):
        words = "".join(self.drawn("scaling", BUSY, flags=["--no-notes", "--no-title"]).itertext())
        for text in words, self.read("out/summary.tex"):
            for kept in "Disturbed run", "measured", "simulated":
                self.assertIn(kept, text)
            self.assertNotIn("Speed-ups are over", text)
        self.assertNotIn("Abacus", words)

    def test_a_stored_table_opens_its_part_of_the_page_with_its_finding_facts_and_warnings(self):
        told = {"facts": [{"name": "CPU", "value": "Slate"}], "warnings": ["Odd."], "remarks": ["Try again."]}
        self.tables_only(table(["a", figure(1, "measured")], opening="It holds.", **told))
        self.assertRegex(
            Page(self.read("out/index.html")).text, r"(?s)It holds\..*Slate.*Odd\..*1\.00.*Try again"
        )
        self.assertIn("Disturbed run.", self.read("out/costs.tex"))
        self.assertNotRegex(self.read("out/costs.tex"), "Odd|Try again")

    def test_a_simulated_curve_has_only_simulated_points(self):
        svg = self.drawn(
            "scaling", run(row(2), row(1.25, cores=2), *(row(2 / k, None, cores=k) for k in (3, 4, 8)))
        )
        styles = {path.get("style", ""): path.get("d") for path in svg.iter(SVG + "path")}
        (dashed,) = (steps for style, steps in styles.items() if "dasharray" in style and "#0072b2" in style)
        self.assertEqual(len(re.findall("[ML]", dashed)), 3)

    def test_the_legends_of_many_series_take_less_than_a_third_of_a_narrow_figure(self):
        rows = [row(2, cores=k, schedule=f"schedule number {i}") for i in range(12) for k in (1, 2)]
        svg = self.drawn("scaling", run(*rows), flags=["--width", "column", "--no-title"])
        legends = [group for group in svg.iter(SVG + "g") if group.get("id", "").startswith("legend")]
        lines = [float(text.get("y")) for legend in legends for text in legend.iter(SVG + "text")]
        self.assertEqual(len(lines), 13)
        self.assertLess(max(lines), float(svg.get("height").removesuffix("pt")) / 3)

    def test_times_agree_with_speed_ups_and_bars_with_their_labels_when_the_machine_changes_speed(self):
        # The second row is 5% slower in all rounds but one, which puts the two medians in different states.
        rows = row(1, [2] * 6 + [1] * 5), row(1.05, [2] * 5 + [1] * 6, schedule="static")
        for i, samples in enumerate(rows[0]["samples_ns"].values()):
            samples[7 + i] *= 3
        bars = self.drawings(run(*rows))["phases"]["bars"]
        base, other = self.records("summary")
        self.assertAlmostEqual(float(base["total"]) / float(other["total"]), float(other["speed-up"]))
        self.assertEqual([line[2] for line in self.lines("summary")], ["ms", "8.00", "8.40"])
        for bar in bars:
            self.assertAlmostEqual(sum(bar["ms"]), float(bar["total"]), 2)
