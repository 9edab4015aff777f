"""Every reader of JSON names the line of a fault, and gives the parser's reason."""

from program import TESTS, ProgramTest, small_set
from trees import bare

READERS = [
    ["params", "check"],
    ["plan", "--params", small_set("toy_431"), "--costs"],
    ["plan", "--params", small_set("bob_3_7"), "--variant"],
    [*bare(3, 7, 5), "--strategy-in"],
    ["primes", "merge"],
    ["report", "--out", "out"],
    ["compare", TESTS / "formats" / "1" / "result.json"],
]


class JsonErrors(ProgramTest):
    def refused(self, text, line, reason, words):
        self.write("bad.json", text)
        self.fails(2, f"not valid JSON at line {line}; ", *words, "bad.json")
        self.fails(2, reason, *words, "bad.json")

    def test_every_reader_gives_the_reason(self):
        for words in READERS:
            for ending, reason in [
                ("}", "unexpected '}'"),
                ("// a comment\n}", "invalid literal"),
                ('"a": [1, 2,]}', "unexpected ']'"),
                ('"a": 1 "b": 2}', "expected '}'"),
                ('"a": ', "unexpected end of input"),
            ]:
                with self.subTest(words=words, ending=ending):
                    self.refused('{"format": 1,\n"kind": "x",\n' + ending, 3, reason, words)

    def test_so_does_a_list_that_is_read_item_by_item(self):
        for member, reason in [
            ('"rows": [{"a": 1},\n]}', "unexpected ']'"),
            ('"rows": [{"a": 1},\n, {"a": 1}]}', "unexpected ','"),
            ('"rows": [{"a": 1},\n{"a": 1}}', "expected ']'"),
            ('"rows": [{"a": 1},\n{"a": 1}', "unexpected end of input"),
            ('"rows": [{"a": 1},\n{"a": "b', "missing closing quote"),
            ('"samples_ps": {"a": [1],\n}}', "unexpected '}'"),
        ]:
            with self.subTest(member):
                self.refused('{"format": 1,\n' + member, 3, reason, ["report", "--out", "out"])

    def test_the_reason_quotes_little_of_a_long_text(self):
        done = self.esidh("params", "check", self.write("bad.json", '{"name": "' + "x" * 100_000))
        self.assertIn("missing closing quote", done.stderr)
        self.assertLess(len(done.stderr), 400)

    def test_a_task_with_a_key_twice_is_refused(self):
        tasks = '[{"op": "mul", "point": [0, 1], "core": 0, "core": 1}]'
        self.fails(2, "'core' twice", *bare(2, 7, 5), "--strategy-in", self.write("tasks", tasks))
