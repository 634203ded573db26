"""The base of tests that run the built program's commands in a private project."""
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("FILECHECK_LSP", str(CHECKOUT / "build/filecheck-lsp"))
LLVM = Path(os.environ.get("LLVM_TOOLS", "/usr/lib/llvm-22/bin"))
OLDER_LLVMS = [int(version) for version in os.environ.get("OLDER_LLVMS", "14 19").split()]
LITS = {**{version: Path(f"/usr/lib/llvm-{version}/build/utils/lit/lit.py")
           for version in OLDER_LLVMS},
        22: Path("/usr/lib/llvm-22/bin/lit")}
PATIENCE_SECONDS = 120


class ProjectTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="cli-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.project, self.tools, self.tmp = (self.scratch / n for n in ("project", "bin", "tmp"))
        for folder in (self.project, self.tools, self.tmp):
            folder.mkdir()
        self.marker = self.scratch / "marker"
        self.env = {**os.environ, "TMPDIR": str(self.tmp),
                    "PATH": f"{self.tools}:{LLVM}:/usr/bin:/bin",
                    "XDG_CACHE_HOME": str(self.scratch / "cache"),
                    "XDG_CONFIG_HOME": str(self.scratch / "config")}
        self.env.pop("FILECHECK_OPTS", None)

    def write(self, name, content):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
        return path

    def add_tool(self, name, body):
        path = self.write(self.tools / name, f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def configure(self, **settings):
        self.write(".filecheck-lsp.json", json.dumps(settings))

    def command(self, *arguments, **options):
        done = subprocess.run([PROGRAM, *arguments], cwd=self.project, env=self.env, input="",
                              capture_output=True, encoding="utf-8", errors="replace",
                              timeout=PATIENCE_SECONDS, **options)
        self.assertIn(done.returncode, (0, 1, 2), done.stderr)
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error")
        return done

    def reports(self, *arguments):
        """The JSON report of each file, by its name."""
        lines = self.command(arguments[0], "--json", *arguments[1:]).stdout.splitlines()
        return {report["file"]: report for report in map(json.loads, lines)}

    def check(self, content, name="a.test"):
        self.write(name, content)
        return self.reports("check", name)[name]

    def lit_verdicts(self, lit, *paths):
        """What the real lit says of each test, by its path in the suite."""
        report = self.scratch / "lit.json"
        report.unlink(missing_ok=True)
        done = subprocess.run([sys.executable, lit, "-j2", "-o", report, *paths], cwd=self.project,
                              env=self.env, input="", capture_output=True, text=True)
        self.assertTrue(report.exists(), done.stderr)
        return {test["name"].split(" :: ")[1]: test["code"].lower()
                for test in json.loads(report.read_text())["tests"]}

    def assertPasses(self, report):
        self.assertEqual((report["verdict"], errors(report)), ("pass", []), report)

    def assertFails(self, report, *lines):
        self.assertEqual((report["verdict"], [e["line"] for e in errors(report)]),
                         ("fail", list(lines)), report)

    def assertOneError(self, report, verdict, line, code, message):
        self.assertEqual((report["verdict"], [(e["line"], e["code"]) for e in errors(report)]),
                         (verdict, [(line, code)]), report)
        self.assertRegex(errors(report)[0]["message"], message)


def errors(report):
    return [d for d in report["diagnostics"] if d["severity"] == "error"]
