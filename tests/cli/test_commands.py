"""What the commands print, and their exit statuses."""
import json
import os
import subprocess

from project import PROGRAM, ProjectTest

PASSING = "RUN: echo a | FileCheck %s\nCHECK: a\n"
FAILING = "RUN: echo add 2 | FileCheck %s\nCHECK: add 1\n"
MALFORMED = "RUN: echo a | FileCheck %s\né CHECK: [[UNDEFINED]]\n"


class Usage(ProjectTest):
    def test_version_and_help(self):
        self.assertRegex(self.command("--version").stdout, r"^filecheck-lsp \d+\.\d+\.\d+\n$")
        text = self.command("--help").stdout
        for name in ("check", "lint", "match", "trust", "doctor"):
            self.assertIn(f"\n  {name} ", text)

    def test_trouble_is_status_2(self):
        for words in (["nonsense"], ["check"], ["check", "missing"], ["check", "."],
                      ["lint", "--json", "--sarif", "."], ["trust", "missing"], ["doctor", "."]):
            done = self.command(*words)
            self.assertEqual((done.returncode, bool(done.stderr)), (2, True), words)


class Reports(ProjectTest):
    def test_a_folder_gives_messages_and_a_summary(self):
        for name, text in (("a.test", PASSING), ("sub/b.test", FAILING), ("Inputs/c.test", FAILING),
                           (".hidden/d.test", FAILING), ("README.md", FAILING), ("e.h", "int e;")):
            self.write(f"tests/{name}", text)
        done = self.command("check", "tests")
        self.assertEqual((done.returncode, done.stderr), (1, ""))
        self.assertRegex(done.stdout, r"^tests/sub/b.test:2:\d+: error: .* \[[a-z-]+\]\n"
                                      r"    2 \| CHECK: add 1\n      \| +\^")
        self.assertTrue(done.stdout.endswith(
            "  fail: tests/sub/b.test\n2 tests: 1 passed, 1 failed\n"), done.stdout)
        self.assertEqual(self.command("check", "tests/a.test").returncode, 0)

    def test_escape_codes_in_files_and_outputs_are_not_printed(self):
        self.write("\x1b[2J.test", "RUN: printf 'a\\033[2J' | FileCheck %s\nCHECK: a\x1b[1J\n")
        for flags in ([], ["--json"], ["--sarif"]):
            done = self.command("check", *flags, ".")
            self.assertEqual(done.returncode, 1)
            self.assertNotIn("\x1b", done.stdout)

    def test_a_terminal_gets_a_progress_bar(self):
        self.write("a.test", PASSING)
        self.write("b.test", FAILING)
        screen, terminal = os.openpty()
        with open(screen, "rb", 0) as reader, open(terminal, "wb") as writer:
            subprocess.run([PROGRAM, "check", self.project], env={**self.env, "TERM": "xterm"},
                           stdout=subprocess.DEVNULL, stderr=writer)
            shown = b""
            while b"2/2" not in shown:
                shown += reader.read(1000)
        self.assertIn(b"] 1/2", shown)

    def test_lint_starts_nothing(self):
        self.write("lit.cfg.py", f"open({str(self.marker)!r}, 'w')")
        self.write("a.test", f"RUN: touch {self.marker}\n{FAILING}")
        self.assertEqual(self.reports("lint", ".")["./a.test"],
                         {"file": "./a.test", "verdict": "not-run", "diagnostics": []})
        self.assertEqual(self.command("lint", ".").returncode, 0)
        self.assertFalse(self.marker.exists())

    def test_lint_expects_the_errors_of_an_xfail_test(self):
        for condition, severity, status in (("*", "information", 0), ("gpu", "error", 1)):
            self.write("a.test", f"XFAIL: {condition}\n{MALFORMED}")
            (found,) = self.reports("lint", "a.test")["a.test"]["diagnostics"]
            self.assertEqual((found["severity"], self.command("lint", "a.test").returncode),
                             (severity, status))

    def test_lint_writes_sarif(self):
        self.write("a b.test", MALFORMED)
        done = self.command("lint", "--sarif", ".")
        log = json.loads(done.stdout)
        self.assertEqual((done.returncode, log["version"]), (1, "2.1.0"))
        (result,) = log["runs"][0]["results"]
        self.assertEqual([rule["id"] for rule in log["runs"][0]["tool"]["driver"]["rules"]],
                         [result["ruleId"]])
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual((result["level"], place["artifactLocation"]["uri"]),
                         ("error", "a%20b.test"))
        (diagnostic,) = self.reports("lint", "a b.test")["a b.test"]["diagnostics"]
        self.assertEqual((place["region"]["startLine"], place["region"]["startColumn"]),
                         (2, diagnostic["column"] - 1))


class Trust(ProjectTest):
    def test_it_is_granted_listed_and_revoked(self):
        (self.project / "sub").mkdir()
        self.command("trust", ".")
        self.command("trust", "sub/..")
        self.assertEqual(self.command("trust").stdout, f"{self.project}\n")
        self.assertIn("still trusted", self.command("trust", "--revoke", "sub").stderr)
        self.assertEqual(self.command("trust", "--revoke", ".").returncode, 0)
        self.assertEqual(self.command("trust").stdout, "")

    def test_a_record_of_another_version_is_neither_read_nor_overwritten(self):
        record = self.write(self.scratch / "config/filecheck-lsp/trusted-folders",
                            "# version 2\n/\n")
        self.assertEqual(self.command("trust").stdout, "")
        self.assertEqual(self.command("trust", ".").returncode, 2)
        self.assertEqual(record.read_text(), "# version 2\n/\n")


class Doctor(ProjectTest):
    def test_before_trust_it_starts_nothing(self):
        self.write("lit.cfg.py", f"open({str(self.marker)!r}, 'w')")
        self.add_tool("clang", f"touch {self.marker}")
        self.write("a.test", "RUN: %clang_cc1 %s | FileCheck %s\n")
        text = self.command("doctor", "a.test").stdout
        self.assertIn(f"filecheck-lsp trust '{self.project}'", text)
        self.assertIn(f"line 1: {self.tools}/clang -cc1", text)
        self.assertFalse(self.marker.exists())

    def test_it_shows_tools_commands_calls_and_advice(self):
        self.command("trust", ".")
        self.write("a.ll", f"""\
            ; RUN: opt -S %s | FileCheck %s --check-prefix=A
            ; RUN: absent %unknown > {self.marker}
            """)
        text = self.command("doctor", "a.ll").stdout
        for pattern in (r"Trust: +trusted", r"/opt \(.*version \d+", f"opt -S {self.project}/a.ll",
                        "RUN line 1: FileCheck .*--check-prefix=A", "Install `absent`",
                        "unknown substitution `%unknown`", "no output for this code"):
            self.assertRegex(text, pattern)
        self.assertFalse(self.marker.exists())

    def test_it_names_what_outdated_the_cache(self):
        self.write("input", "a")
        self.check("RUN: FileCheck %s < %S/input\nCHECK: a\n")
        self.assertRegex(self.command("doctor", "a.test").stdout, r"\n +fresh\n")
        self.write("input", "changed")
        self.assertIn("input has changed", self.command("doctor", "a.test").stdout)
