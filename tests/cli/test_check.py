"""`check` with the built-in substitutions."""
import shutil

from project import LLVM, ProjectTest, errors


class Tools(ProjectTest):
    def test_the_newest_llvm_needs_no_setting(self):
        self.env["PATH"] = "/usr/bin:/bin"
        self.write("one.h", "#define ONE 1\n")
        self.assertPasses(self.check("""\
            // RUN: %clang_cc1 -triple %itanium_abi_triple -emit-llvm -o - %s | FileCheck %s
            // REQUIRES: x86-registered-target, target={{.+}}
            #include <stddef.h>
            #include "one.h"
            // CHECK: @one = global i{{[0-9]+}} 1
            size_t one = ONE;
            """, "a.c"))

    def test_tool_paths_go_before_the_build_and_the_path(self):
        for folder in ("first", "build/bin"):
            self.add_tool(f"../{folder}/tool", f"echo {folder}")
        self.add_tool("tool", "echo path")
        for flags, found in (([], "path"), (["--build-dir=../build"], "build"),
                             (["--build-dir=../build", "--tool-path", "../first"], "first")):
            self.write("a.test", f"RUN: tool | FileCheck %s\nCHECK: {found}\n")
            self.assertPasses(self.reports("check", *flags, "a.test")["a.test"])

    def test_filecheck_need_not_be_installed_under_any_name(self):
        self.assertPasses(self.check("""\
            RUN: echo a | /nowhere/FileCheck %s
            RUN: echo a | FileCheck-99 %s
            RUN: echo b | not /nowhere/FileCheck-99.1 %s
            CHECK: a
            """))

    def test_a_wrapper_adds_its_flags(self):
        self.add_tool("by-name", 'tr b a | FileCheck --check-prefix=W "$@"')
        self.add_tool("by-path", f'tr b a | {LLVM}/FileCheck --check-prefix=W "$@"')
        shutil.copy(self.tools / "by-path", self.tools / "FileCheck-1")
        for wrapper in ("by-name", "by-path", "FileCheck-1"):
            with self.subTest(wrapper):
                self.assertPasses(self.check(f"RUN: echo b | {wrapper} %s\nW: a\n"))
                self.assertFails(self.check(f"RUN: echo b | {wrapper} %s\nW: b\n"), 2)

    def test_a_setting_defines_a_substitution_that_never_runs_as_text(self):
        test = f"RUN: touch {self.marker}\nRUN: %greet | FileCheck %s\nCHECK: a.test\n"
        self.assertOneError(self.check(test), "unresolved", 2, "unknown-substitution",
                            "`%greet`.*`substitutions`")
        self.assertFalse(self.marker.exists())
        self.configure(substitutions={"%greet": "echo %s"})
        self.assertPasses(self.check(test))


class Verdicts(ProjectTest):
    def test_a_failing_call_hides_no_later_one(self):
        self.assertFails(self.check("""\
            RUN: echo a > %t && FileCheck %s --check-prefix=A < %t
            RUN: FileCheck %s --check-prefix=B --input-file %t
            A: x
            B: y
            """), 3, 4)

    def test_a_failing_tool_stops_commands_that_may_depend_on_it(self):
        self.assertFails(self.check(f"RUN: cd %t/missing\nRUN: touch {self.marker}\n"), 1)
        self.assertFalse(self.marker.exists())

    def test_a_failing_tool_does_not_stop_independent_commands(self):
        self.assertFails(self.check("""\
            RUN: false %s | FileCheck %s
            RUN: echo %s | FileCheck %s
            CHECK: nothing like it
            """), 1, 3)

    def test_a_call_under_not_must_fail(self):
        report = self.check("RUN: echo a | not FileCheck %s\nCHECK: a\n")
        self.assertEqual((report["verdict"], len(errors(report))), ("fail", 1), report)

    def test_an_expected_failure_is_no_error(self):
        for command in ("echo b | FileCheck %s", "false"):
            report = self.check(f"RUN: {command}\nXFAIL: *\nCHECK: a\n")
            self.assertEqual((report["verdict"], errors(report)), ("xfail", []))
        self.assertOneError(self.check("RUN: true\nXFAIL: *\n"), "xpass", 2, "unexpected-pass",
                            "expected to fail")

    def test_an_unsupported_test_does_not_run(self):
        test = f"RUN: touch {self.marker}\nREQUIRES: gpu\n"
        report = self.check(test)
        self.assertEqual((report["verdict"], errors(report)), ("unsupported", []))
        self.assertFalse(self.marker.exists())
        self.configure(features=["gpu"])
        self.assertPasses(self.check(test))

    def test_a_script_that_lit_cannot_read_is_unresolved(self):
        self.assertOneError(self.check("\nRUN: true \\\n"), "unresolved", 2, "bad-script", "contin")
        self.assertOneError(self.check("text\n"), "unresolved", 1, "no-run-line", "no RUN line")

    def test_a_failing_command_is_retried_as_the_test_allows(self):
        self.add_tool("flaky", f"test -e {self.marker} || ! touch {self.marker}")
        self.assertPasses(self.check("RUN: flaky\nALLOW_RETRIES: 1\n"))

    def test_files_as_people_save_them(self):
        text = b"; RUN: echo a \\\n; RUN:\t| FileCheck %s\n; caf\xe9\n; CHECK: a\n; CHECK: b"
        for content in (text, text.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + text):
            self.assertFails(self.check(content), 5)


class CheckFiles(ProjectTest):
    def test_a_part_keeps_its_place(self):
        for flag, line in (("", 1), ("--leading-lines", 6)):
            self.assertFails(self.check(f"""\
                RUN: split-file {flag} %s %t
                RUN: FileCheck %t/checks < %t/input
                #--- input
                line {line}
                #--- checks
                CHECK: line [[@LINE]]
                CHECK: missing
                #--- other
                CHECK: never read
                """), 7)

    def test_another_files_failure_is_on_the_run_line(self):
        self.write("Inputs/checks", "\nCHECK: b\n")
        self.assertOneError(self.check("RUN: true\nRUN: echo a | FileCheck %S/Inputs/checks\n"),
                            "fail", 2, "other-check-file", "checks fail on line 2")

    def test_a_check_file_is_run_through_the_tests_that_use_it(self):
        for name in "AB":
            self.write(f"{name}.test", f"""\
                RUN: cp %S/shared.inc %t.inc
                RUN: echo {name} | FileCheck %t.inc --check-prefix={name}{name}
                """)
        self.assertPasses(self.check("AA: A\nBB: B\n", "shared.inc"))
        self.assertFails(self.check("AA: A\nBB: A\n", "shared.inc"), 2)

    def test_a_setting_names_the_command_of_a_file_without_run_lines(self):
        self.configure(commands={"*.rs": "echo %{revision} %{compile-flags}",
                                 "*.txt": "head -1 %s"})
        self.assertFails(self.check("text\nCHECK: text\nCHECK: more\n", "a.txt"), 3)
        self.assertFails(self.check("""\
            //@ revisions: one two
            //@[one] compile-flags: -O $HOME
            // one: one -O $HOME
            // two: two -O
            """, "a.rs"), 4)
