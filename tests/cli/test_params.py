import json
from pathlib import Path

from program import TESTS, ProgramTest, known_answers, small_set


class Params(ProgramTest):
    def test_lists_the_built_in_sets(self):
        names = ["p434", "p443", "p503", "p508", "p610", "p628", "p751", "p751-bigmont", "p751-cln16", "p765"]
        names += [f"bsidh-p{bits}" for bits in (237, 247, 253, 255, 257)]
        sets = self.json("params", "list")["params"]
        sizes = [(name, int(name.removeprefix("bsidh-")[1:4])) for name in names]
        self.assertEqual([(s["name"], s["bits"]) for s in sets], sizes)
        self.assertEqual(sets[9]["prime"], "2^388*3^119*5^81-1")
        self.assertEqual(sets[9]["variants"], ["naive", "parallel", "crt"])

    def test_the_columns_of_the_list_are_aligned(self):
        heading, *lines = self.succeeds("params", "list").splitlines()
        self.assertEqual({line.rindex(" 3^") + 1 for line in lines[:10]}, {heading.index("bob_degree")})
        self.assertLessEqual(max(map(len, lines)), 120)

    def test_shows_a_file_as_it_was_given(self):
        path = small_set("toy_431")
        self.assertEqual(self.json("params", "show", path), json.loads(Path(path).read_text()))
        self.assertRegex(self.succeeds("params", "show", path), r"prime +2\^4\*3\^3-1\n")

    def test_a_shown_set_works_as_a_parameter_file(self):
        file = self.write("my set.json", self.succeeds("params", "show", "P443", "--json"))
        self.assertIs(self.json("params", "check", file)["valid"], True)
        case = known_answers("p443")[-1]
        secrets = ["--alice-secret", case["alice_secret"], "--bob-secret", case["bob_secret"]]
        self.assertEqual(self.json("exchange", "--params", file, *secrets)["bob_shared"], case["shared"])

    def test_a_file_that_fails_a_check_is_refused(self):
        self.fails(1, "Bob", "params", "check", TESTS / "params" / "broken" / "bob_dependent_in_5.json")
        composite = json.loads(Path(small_set("toy_431")).read_text()) | {"prime": "2^4*3^3*11*13-1"}
        self.fails(1, "prime", "params", "check", self.write("set.json", json.dumps(composite)))

    def test_a_file_that_cannot_be_read_is_bad_input(self):
        intact = json.loads(Path(small_set("toy_431")).read_text())
        for cause, text in [
            ("JSON", json.dumps(intact)[:-20]),
            ("newer format", json.dumps(intact | {"format": 2})),
            ("bob", json.dumps({key: value for key, value in intact.items() if key != "bob"})),
        ]:
            with self.subTest(cause):
                self.fails(2, cause, "params", "check", self.write("set.json", text))
                self.fails(2, cause, "exchange", "--params", "set.json")
