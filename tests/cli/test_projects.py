"""Projects with another FileCheck than 22, or another runner than lit."""
import os
import shutil
import sys

from project import LITS, ProjectTest, errors

CONFIG = """\
    import lit.formats
    config.name = "suite"
    config.suffixes = [".test"]
    config.test_format = lit.formats.ShTest()
    config.test_exec_root = {!r}
    config.substitutions += {!r}
    """


def findings(report):
    return [(d["line"], d["code"]) for d in report["diagnostics"]
            if d["severity"] in ("error", "warning")]


class Projects(ProjectTest):
    def lint(self, content, name="a.test"):
        self.write(name, content)
        return findings(self.reports("lint", name)[name])

    def write_suite(self, *substitutions):
        self.write("lit.cfg.py", CONFIG.format(str(self.scratch / "out"), list(substitutions)))


class Dialects(Projects):
    UNDERSCORE = "RUN: echo a | {} %s\nCHECK: a\nCHECK_NEXT: b\n"

    def test_the_version_that_runs_decides(self):
        scoped = """\
            RUN: printf 'f\\n1\\ng\\n1\\n' | {} --enable-var-scope %s
            CHECK-LABEL: f
            CHECK: [[#N:]]
            CHECK-LABEL: g
            CHECK: [[#N]]
            """
        listed = "RUN: echo a b | {} %s --check-prefix=A,B\nA: a\nB: b\n"
        self.write_suite()
        for version in LITS:
            for name, test in (("underscore", self.UNDERSCORE), ("scoped", scoped),
                               ("listed", listed)):
                self.write(f"{name}-{version}.test",
                           test.format(f"/usr/lib/llvm-{version}/bin/FileCheck"))
        reports = self.reports("check", ".")
        verdicts = {os.path.basename(name): report["verdict"] for name, report in reports.items()}
        self.assertEqual(verdicts, self.lit_verdicts(LITS[22], "."))
        passing = [("scoped", 14), ("scoped", 19), ("underscore", 14)]
        self.assertEqual(sorted(name for name in verdicts if verdicts[name] == "pass"),
                         [f"{name}-{version}.test" for name, version in passing if version in LITS])
        # Our own matcher gets there, so typing stays right too.
        self.assertNotIn("suite-filecheck", str(reports))

    def test_a_setting_chooses_until_something_has_run(self):
        test = self.UNDERSCORE.format("FileCheck")
        self.assertEqual(self.lint(test), [(3, "malformed-directive")])
        self.configure(dialect="14")
        self.assertEqual(self.lint(test), [(3, "misspelled-directive")])
        self.assertFails(self.check(test), 3)
        self.configure(dialect="pyhton")
        self.assertIn((1, "bad-settings"), self.lint(test))

    def test_a_list_of_prefixes_is_no_error_while_the_version_is_unknown(self):
        self.assertEqual(self.lint("RUN: t | FileCheck %s --check-prefix=A,B\nA: a\nB: b\n"), [])

    def test_pythons_filecheck_need_not_be_installed(self):
        test = """\
            RUN: printf 'module {\\n\\n}\\n' | filecheck %s
            CHECK-NEXT: module {
            CHECK-NEXT:
            CHECK-NEXT: END
            """
        self.assertEqual(self.lint(test), [])
        self.assertPasses(self.check(test.replace("END", "}")))
        self.assertFails(self.check(test), 4)

    def test_an_early_fork_is_known_by_its_config(self):
        test = """\
            // RUN: tool %s | %FileCheck %s --check-prefixes=CHECK,BSD-DEFINE,UNSUPPORTED
            // BSD-DEFINE:#define A 1
            // UNSUPPORTED:no such value 'abc'
            // CHECK-NOT-DAG: b
            // CHECK-COUNT-2: c
            // CHEKC: %d
            """
        self.assertIn((2, "bad-script"), self.lint(test))
        self.write("lit.cfg", "import os\nconfig.name = 'Clang'\n")
        self.assertEqual(self.lint(test), [(4, "invented-directive"), (5, "invented-directive"),
                                           (6, "dead-prefix")])
        self.write("b.test", "RUN: tool | FileCheck %s\nCHECK-NOT: [[GONE]]\n")
        self.assertEqual([(d["code"], d["severity"])
                          for d in self.reports("lint", "b.test")["b.test"]["diagnostics"]],
                         [("undefined-variable", "warning")])


class LastWord(Projects):
    def add_clone(self, body):
        self.add_tool("FileCheck", f'[ "$1" = --version ] && exit 0\n{body}')

    def test_a_clone_that_fails_has_its_message_on_its_line(self):
        self.add_clone('echo "$1:3:1: error: saw $(cat)" >&2; exit 1')
        self.assertOneError(self.check("RUN: echo a b | FileCheck %s\nCHECK: a\nCHECK: b\n"),
                            "fail", 3, "suite-filecheck",
                            rf"verdict stands:\n{self.project}/a.test:3:1: error: saw a b")
        self.assertPasses(self.check("RUN: echo a | not FileCheck %s\nCHECK: a\n"))
        self.write("other.txt", "CHECK: a\n")
        self.assertOneError(self.check("RUN: echo a | FileCheck %S/other.txt\n"),
                            "fail", 1, "other-check-file", "saw a")

    def test_a_clone_that_passes_silences_us_and_nothing_is_repaired(self):
        self.add_clone("exit 0")
        test = "RUN: echo add 1 | FileCheck %s\nCHECK: add 2\n"
        report = self.check(test)
        self.assertPasses(report)
        self.assertEqual([(d["code"], d["severity"]) for d in report["diagnostics"]],
                         [("suite-filecheck", "information")])
        self.command("check", "--fix", "a.test")
        self.assertEqual((self.project / "a.test").read_text(), test)

    def test_where_both_fail_our_explanation_is_shown(self):
        self.add_clone("exit 1")
        self.assertOneError(self.check("RUN: echo add 1 | FileCheck %s\nCHECK: add 2\n"),
                            "fail", 2, "no-match", "found `1`")

    def test_only_the_releases_that_we_equal_are_not_asked(self):
        for version, asked in (("21.1.8", False), ("22.1.0", False), ("22.0.0git", True),
                               ("20.1.8", True)):
            with self.subTest(version):
                self.marker.unlink(missing_ok=True)
                self.add_tool("FileCheck", f'[ "$1" = --version ] || touch {self.marker}\n'
                                           f"echo LLVM version {version}")
                self.check("RUN: echo a | FileCheck %s\nCHECK: a\n")
                self.assertEqual(self.marker.exists(), asked)

    def test_a_python_program_is_stood_in_for_and_its_version_read(self):
        self.write(self.tools / "filecheck", f"""\
            #!{sys.executable}
            import sys
            print("filecheck: Python port")
            sys.exit("--version" not in sys.argv)
            """).chmod(0o755)
        # Only that one gives each check a line of its own.
        self.assertOneError(self.check("RUN: echo a b | filecheck %s\nCHECK: a\nCHECK: b\n"),
                            "fail", 3, "no-match", ".")


class Substitutions(Projects):
    def test_a_bare_word_may_be_a_call(self):
        self.write_suite(("ROUND_TRIP", "echo module | FileCheck %s"))
        test = "// RUN: ROUND_TRIP\n// CHECK: module\n// CHEKC: %x\n"
        self.assertEqual(self.lint(test), [])
        self.assertEqual(findings(self.check(test)), [(3, "dead-prefix")])

    def test_the_configs_substitutions_serve_a_test_that_does_not_get_to_its_call(self):
        self.write_suite(("%FileCheck", "FileCheck --check-prefix=BASE"))
        test = "// RUN: false | %FileCheck %s\n// BASE: a\n// BAES: %x\n"
        self.assertEqual(self.lint(test), [])
        self.assertEqual(findings(self.check(test)), [(1, "command-failed"), (3, "dead-prefix")])
        self.assertIn((3, "dead-prefix"), findings(self.check(test + "// REQUIRES: gpu\n")))


class Copies(Projects):
    RUN = "// RUN: tool %s | FileCheck %s --check-prefixes=ALL,{}\n"
    CHECKS = "".join(f"// ALL: f{n}\n// V1-NEXT: old{n}\n// V2-NEXT: new{n}\n" for n in range(4))

    def test_a_prefix_that_a_copy_enables_is_dead_on_purpose(self):
        test = self.RUN.format("V1") + self.CHECKS
        self.assertEqual(self.lint(test, "model_1.test"), [(4, "dead-prefix")])
        self.write("model_2.test", self.RUN.format("V2") + self.CHECKS)
        self.assertEqual(self.lint(test, "model_1.test"), [])
        hint = self.reports("lint", "model_1.test")["model_1.test"]["diagnostics"][0]
        self.assertIn("`model_2.test`", hint["message"])

    def test_a_prefix_left_over_from_copying_is_still_dead(self):
        test = self.RUN.format("V1") + self.CHECKS
        for checks in (self.CHECKS.replace("V1", "V2"), self.CHECKS.replace("new", "other")):
            self.write("model_2.test", self.RUN.format("V2") + checks)
            self.assertEqual(self.lint(test, "model_1.test"), [(4, "dead-prefix")])


class OtherMachines(Projects):
    def test_a_suite_that_knows_no_windows_is_not_warned_of_it(self):
        test = "// RUN: tool %s | FileCheck %s\n// CHECK: /a.test:1\n"
        self.write_suite()
        self.assertEqual(self.lint(test), [])
        self.write_suite(("%exe", "windows"))
        self.assertEqual(self.lint(test), [(2, "fragile-path-separator")])

    def test_an_early_clang_has_every_header(self):
        test = "// RUN: %clang_cc1 -triple thumbv7-linux -fsyntax-only %s\n#include <arm_neon.h>\n"
        self.assertEqual(self.lint(test), [(2, "fragile-back-end")])
        self.configure(dialect="3.7")
        self.assertEqual(self.lint(test), [])


class Headers(Projects):
    def test_slang(self):
        self.assertEqual(self.lint("""\
            //TEST:SIMPLE(filecheck=SPV): -target spirv-asm
            //DISABLE_TEST:SIMPLE(filecheck=MTL): -target metal
            // SPV: OpEntryPoint GLCompute %[[MAIN:[a-z]+]]
            // SVP: OpExecutionMode %[[MAIN]]
            // MTL-NEXT: kernel
            //TEST_INPUT: set a = new A {{ 1 }}
            """, "a.slang"), [(4, "dead-prefix")])

    def test_slangs_header_is_not_faded_beside_a_check(self):
        self.write("a.slang", "//TEST:SIMPLE(filecheck=SPV): -target spirv-asm\n// SPV: a\n")
        self.assertEqual(self.reports("lint", "a.slang")["a.slang"]["diagnostics"], [])

    def test_a_setting_describes_a_header(self):
        self.configure(headers={"*.own": {"lines": ["# case=[[PREFIX:[A-Z]+]] [[ARGS:.*]]"],
                                          "flags": "--match-full-lines"}},
                       commands={"*.own": "echo %{compile-flags}"})
        self.assertFails(self.check("# case=ONE 1 a\n# case=TWO 2 b\n# ONE: 1 a\n# TWO: 2\n",
                                    "a.own"), 4)
        self.configure(headers={"*.own": {"lines": ["[[PREFX:.*]]"]}})
        self.assertIn((1, "bad-settings"), self.lint("RUN: true\n"))


class Rustc(Projects):
    def setUp(self):
        super().setUp()
        rustc = shutil.which("rustc")
        self.assertIsNotNone(rustc, "rustc is missing; see scripts/install-deps")
        self.configure(toolPaths=[os.path.dirname(rustc)])

    def test_revisions_flags_and_editions(self):
        test = """\
            //@ edition: 2021
            //@ compile-flags: --cfg feature="wide"
            //@ filecheck-flags: --implicit-check-not=a|b
            //@ revisions: fast-math plain elsewhere
            //@[elsewhere] only-avr
            #![crate_type = "lib"]
            // fast-math: @only_fast
            // plain-NOT: @only_fast
            // elsewhere: never there
            #[cfg(all(fast_math, feature = "wide"))]
            #[no_mangle]
            pub fn only_fast() {}
            pub async fn needs_2021() {}
            """
        self.assertPasses(self.check(test, "a.rs"))
        self.assertFails(self.check(test.replace("plain-NOT", "plain"), "a.rs"), 8)
        self.assertEqual(self.check("//@ ignore-unix\n// CHECK: x\n", "a.rs")["verdict"],
                         "unsupported")

    def test_functions_keep_their_order(self):
        self.assertPasses(self.check("""\
            #![crate_type = "lib"]
            // CHECK-LABEL: @z(
            #[no_mangle] pub fn z() -> u8 { 1 }
            // CHECK-LABEL: @a(
            #[no_mangle] pub fn a() -> u8 { 2 }
            """, "tests/codegen-llvm/a.rs"))

    def test_assembly_for_another_target_with_minicore(self):
        self.write("tests/auxiliary/minicore.rs", """\
            #![feature(no_core)]
            #![no_core]
            #[macro_export]
            macro_rules! nothing { () => {} }
            """)
        self.assertPasses(self.check("""\
            //@ add-minicore
            //@ assembly-output: emit-asm
            //@ compile-flags: --target riscv64gc-unknown-linux-gnu
            //@ needs-llvm-components: riscv
            #![feature(no_core)]
            #![no_core]
            #![crate_type = "lib"]
            extern crate minicore;
            minicore::nothing!();
            // CHECK: .attribute 5, "rv64
            """, "tests/assembly-llvm/riscv/a.rs"))

    def test_a_test_of_mir_is_read_but_not_run(self):
        report = self.check("//@ test-mir-pass: Inline\n// CHECK: _0 = const 1\n", "a.rs")
        self.assertEqual([e["code"] for e in errors(report)], ["no-run-line"])
