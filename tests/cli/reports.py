"""What the tests of `esidh report` share."""

import csv
import json
from html.parser import HTMLParser

from program import ProgramTest


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


class ReportTest(ProgramTest):
    def report(self, *contents, flags=(), **env):
        names = [self.write(f"{i}.json", text) for i, text in enumerate(contents)]
        done = self.esidh("report", *names, "--out", "out", *flags, env=env)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def python(self, body):
        """An environment whose first choice of Python is this shell script."""
        (self.folder / self.write("python", f"#!/bin/sh\n{body}\n")).chmod(0o755)
        return {"ESIDH_PYTHON": "./python"}

    def tables_only(self, *contents, flags=()):
        return self.report(*contents, flags=flags, **self.python("exit 0"))

    def drawings(self, *contents, flags=()):
        """What the plotting script is given, by name."""
        self.report(*contents, flags=flags, KEEP=str(self.folder), **self.python('cp ./*.json "$KEEP"'))
        return {path.stem: json.loads(path.read_text()) for path in self.folder.glob("[a-z]*.json")}

    def outputs(self):
        return {path.name for path in (self.folder / "out").iterdir()}

    def records(self, name):
        return list(csv.DictReader(self.read(f"out/{name}.csv").splitlines()))
