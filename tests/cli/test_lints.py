"""Lints as the command line reports them."""
import re

from project import CHECKOUT, LITS, ProjectTest

TYPO = """\
    // RUN: echo first | FileCheck %s
    // CHECK: first
    // CHECK-NXET: second
    """


def found(report):
    return [(d["line"], d["severity"], d["code"]) for d in report["diagnostics"]]


class LintsTest(ProjectTest):
    def test_a_warning_fails_lint_but_not_check(self):
        report = self.check(TYPO)
        self.assertEqual(report["verdict"], "pass")
        self.assertEqual(found(report), [(3, "warning", "misspelled-directive")])
        self.assertEqual(self.command("check", "a.test").returncode, 0)
        self.assertEqual(self.command("lint", "a.test").returncode, 1)

    def test_a_hint_or_a_disabled_lint_fails_nothing(self):
        self.write("a.test", TYPO + "// XCHECK: third\n")
        self.configure(disabledLints=["misspelled-directive"])
        self.assertEqual(found(self.reports("lint", "a.test")["a.test"]),
                         [(4, "hint", "dead-prefix")])
        self.assertEqual(self.command("lint", "a.test").returncode, 0)

    def test_a_code_that_cannot_be_disabled_is_named(self):
        self.write("a.test", "// RUN: echo a | FileCheck %s\n// CHECK: a\n")
        self.configure(disabledLints=["dead-prefx", "no-match"])
        typo, error = self.reports("lint", "a.test")["a.test"]["diagnostics"]
        self.assertEqual((typo["code"], error["code"]), ("bad-settings", "bad-settings"))
        self.assertIn("did you mean `dead-prefix`?", typo["message"])
        self.assertIn("`no-match` is not the code of a lint", error["message"])

    def test_every_lint_in_the_manual_can_be_disabled(self):
        manual = (CHECKOUT / "docs/diagnostics.md").read_text()
        tables = manual[manual.index("## Lints of"):manual.index("## Errors")]
        self.write("a.test", TYPO)
        self.configure(disabledLints=re.findall(r"^\| `([a-z-]+)` ", tables, re.MULTILINE))
        self.assertEqual(found(self.reports("lint", "a.test")["a.test"]), [])

    def test_lit_and_filecheck_read_no_ignore_comment(self):
        self.write("lit.cfg.py", """\
            import lit.formats
            config.name, config.suffixes = "suite", [".test"]
            config.test_format = lit.formats.ShTest()
            """)
        report = self.check("""\
            // filecheck-ignore-file(dead-prefix)
            // RUN: echo d | FileCheck %s
            // filecheck-ignore(perl-regex) CHECK: {{\\d}}
            // filecheck-ignore(misspelled-directive) kept on purpose
            // CHECK-NXET: second
            // OLD-NEXT: third
            """)
        self.assertEqual((report["verdict"], found(report)), ("pass", []))
        self.assertEqual(self.lit_verdicts(LITS[22], "a.test"), {"a.test": "pass"})

    def test_a_check_file_has_the_prefixes_of_the_tests_that_use_it(self):
        for name in "AB":
            self.write(f"{name}.c", f"// RUN: t | FileCheck %S/both.inc --check-prefix={name}\n")
        self.write("both.inc", "// A: a\n// B: b\n// OLD-NEXT: c\n")
        self.assertEqual(found(self.reports("lint", "both.inc")["both.inc"]),
                         [(3, "warning", "dead-prefix")])

    def test_a_script_may_hide_the_call(self):
        self.write("a.test", "// RUN: %S/run.sh %s\n// CHECK: a\n")
        self.write("b.test", "// RUN: echo %s\n// CHECK: a\n")
        reports = self.reports("lint", "a.test", "b.test")
        self.assertEqual(found(reports["a.test"]), [])
        self.assertEqual(found(reports["b.test"]), [(2, "warning", "never-checked")])

    def test_every_lint_is_documented(self):
        codes = re.findall(r'"([a-z-]+)"', (CHECKOUT / "core/features/lints/codes.h").read_text())
        page = (CHECKOUT / "docs/diagnostics.md").read_text()
        self.assertIn("dead-prefix", codes)
        self.assertEqual([code for code in codes if f"| `{code}` |" not in page], [])
