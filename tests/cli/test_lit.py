"""Suites with a lit configuration, compared with the real lit of three versions."""
import sys
import textwrap

from project import LITS, LLVM, ProjectTest, errors

SOURCE_CONFIG = """\
import os
import lit.formats
config.name = "demo"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".test"]
config.excludes = ["Inputs", "skipped.test"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_folder, "test")
config.substitutions.append(("%greet", os.path.join(config.build_folder, "bin", "greet")))
config.substitutions.append(("%verify", "FileCheck --check-prefix=HIDDEN"))
config.available_features.add("built")
config.environment["FILECHECK_OPTS"] = "--enable-var-scope"
"""

TESTS = {
    "pass.test": "RUN: %greet | FileCheck %s\nCHECK: hello\n",
    "fail.test": "RUN: %greet | FileCheck %s\nCHECK: bye\n",
    "hidden.test": "RUN: %greet | %verify %s\nHIDDEN: bye\n",
    "scoped.test": "RUN: echo a b a | FileCheck %s\nCHECK: [[V:a]]\nCHECK-LABEL: b\nCHECK: [[V]]\n",
    "required.test": "REQUIRES: built && !other\nRUN: true\n",
    "unsupported.test": "UNSUPPORTED: built\nRUN: false\n",
    "xfail.test": "XFAIL: built\nRUN: false\n",
    "xpass.test": "XFAIL: *\nRUN: true\n",
    "unresolved.test": "RUN: true \\\n",
    "end.test": "RUN: true\nEND.\nRUN: false\n",
    "local/unused.test": "RUN: %greet | FileCheck %s --check-prefixes=A,B\nA: hello\n",
    "unused.test": "RUN: %greet | FileCheck %s --check-prefixes=A,B\nA: hello\n",
    "off/any.test": "RUN: false\n",
    "skipped.test": "RUN: false\n",
    "other.suffix": "RUN: false\n",
    "Inputs/input.test": "RUN: false\n",
}


class OutOfTreeBuild(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("test/lit.cfg.py", SOURCE_CONFIG)
        self.write("test/off/lit.local.cfg", "config.unsupported = True\n")
        self.write("test/local/lit.local.cfg",
                   "config.substitutions.insert(0, "
                   "('FileCheck', 'FileCheck --allow-unused-prefixes'))\n")
        for name, text in TESTS.items():
            self.write(f"test/{name}", text)

    def configure_build(self, build, lit=None):
        """Writes what CMake would. With `lit`, the build has an llvm-lit that maps configs."""
        self.add_tool(build / "bin/greet", "echo hello")
        source = str(self.project / "test/lit.cfg.py")
        site = self.write(build / "test/lit.site.cfg.py", f"""\
            config.build_folder = {str(build)!r}
            lit_config.load_config(config, {source!r})
            """)
        if lit:
            library = lit.parent if lit.suffix else lit.parents[1] / "utils/lit"
            self.write(build / "bin/llvm-lit", f"""\
                #!{sys.executable}
                import sys
                sys.path.insert(0, {str(library)!r})
                builtin_parameters = {{"config_map": {{{source!r}: {str(site)!r}}}}}
                if __name__ == "__main__":
                    from lit.main import main
                    main(builtin_parameters)
                """)

    def assertAgrees(self, expected, *flags):
        before = sorted(self.project.rglob("*"))
        reports = self.reports("check", *flags, "test")
        verdicts = {name[len("test/"):]: report["verdict"] for name, report in reports.items()}
        self.assertEqual(verdicts, expected)
        for report in reports.values():
            self.assertEqual(bool(errors(report)),
                             report["verdict"] in ("fail", "xpass", "unresolved"), report)
        self.assertFails(reports["test/hidden.test"], 2)
        self.assertEqual(sorted(self.project.rglob("*")), before)

    def test_a_guessed_build_with_its_own_lit(self):
        build = self.project / "build-debug"
        for version, lit in LITS.items():
            with self.subTest(version):
                self.configure_build(build, lit)
                self.assertAgrees(self.lit_verdicts(build / "bin/llvm-lit", "test"))

    def test_a_named_build_with_the_lit_of_the_tools(self):
        build = self.scratch / "elsewhere"
        self.configure_build(build)
        self.command("trust", ".")
        for version, lit in LITS.items():
            with self.subTest(version):
                flags = ["--build-dir", build, "--tool-path", f"/usr/lib/llvm-{version}/bin"]
                self.assertAgrees(self.lit_verdicts(lit, build / "test"), *flags)
                self.assertRegex(self.command("doctor", *flags, "test/pass.test").stdout,
                                 rf"lit: .*\({version}\.")

    def assertNotRun(self, message, *flags):
        self.write("test/new.test", f"RUN: touch {self.marker}\nRUN: %greet\n")
        report = self.reports("check", *flags, "test/new.test")["test/new.test"]
        self.assertOneError(report, "unresolved", 1, "bad-config", message)
        self.assertFalse(self.marker.exists())
        return report

    def test_without_a_build_nothing_runs(self):
        self.assertNotRun(r"(?s)test/lit.cfg.py.*`buildDir`.*lit.cfg.py:8: .*build_folder")

    def test_with_a_wrong_build_nothing_runs(self):
        self.configure_build(self.project / "build")
        self.assertNotRun("has no site config.*`buildDir`", "--build-dir", self.tools)
        self.configure(buildDir="biuld")
        report = self.assertNotRun("biuld does not exist")
        self.assertIn("bad-settings", [found["code"] for found in report["diagnostics"]])

    def test_a_site_configs_own_failure_is_the_cause(self):
        self.configure_build(self.project / "build", LITS[22])
        self.write("build/test/lit.site.cfg.py", "lit_config.fatal('build the tools first')")
        self.assertNotRun("build the tools first")

    def test_an_installed_llvm_does_not_make_up_for_a_build(self):
        self.configure_build(self.project / "build", LITS[22])
        self.env["PATH"] = "/usr/bin:/bin"
        self.assertOneError(self.check("RUN: split-file --version\n", "test/new.test"),
                            "fail", 1, "missing-tool", "split-file")

    def test_a_build_that_is_not_trusted_is_named(self):
        self.configure_build(self.project / "build")
        self.command("trust", "test")
        self.assertIn(f"filecheck-lsp trust '{self.project}/build'",
                      self.command("doctor", "test/pass.test").stdout)

    def test_settings_add_to_the_suite(self):
        for lit in LITS.values():
            self.configure_build(self.project / "build", lit)
            self.configure(substitutions={"%greet": r"printf 'a\tb' | tr '\t' -"},
                           features=["mine"])
            self.assertPasses(self.check("REQUIRES: mine\nRUN: %greet | FileCheck %s\nCHECK: a-b\n",
                                         "test/new.test"))

    def test_the_failing_stage_is_named(self):
        self.configure_build(self.project / "build")
        report = self.check("RUN: true | false | FileCheck %s\nCHECK: a\n", "test/new.test")
        self.assertOneError(report, "fail", 1, "command-failed", "^`false` exited")

    def test_an_unknown_substitution_does_not_run(self):
        self.configure_build(self.project / "build")
        self.assertOneError(self.check("RUN: true\nRUN: %swiftc %s\n", "test/new.test"),
                            "unresolved", 2, "unknown-substitution", "`%swiftc`")


class StandAloneConfig(ProjectTest):
    def test_llvms_own_helpers(self):
        self.write("lit.cfg.py", f"""\
            import lit.formats, lit.llvm
            config.name, config.suffixes = "llvm", [".c"]
            config.llvm_tools_dir = config.clang_tools_dir = config.llvm_libs_dir = "{LLVM}"
            config.llvm_shlib_dir, config.python_executable = "", "python3"
            config.host_triple = config.target_triple = "x86_64-unknown-linux-gnu"
            config.test_exec_root, config.test_source_root = "{self.tmp}", "{self.project}"
            lit.llvm.initialize(lit_config, config)
            config.test_format = lit.formats.ShTest(execute_external=True)
            lit.llvm.llvm_config.use_default_substitutions()
            lit.llvm.llvm_config.use_clang()
            """)
        self.assertFails(self.check("""\
            // RUN: %clang_cc1 -triple %ms_abi_triple -emit-llvm %s -o - | FileCheck %s
            // RUN: echo a | not FileCheck %s %if x86_64-linux %{ && true %}
            // CHECK: windows-msvc
            // CHECK: absent
            """, "a.c"), 4)

    def test_what_a_config_reads_is_a_dependency(self):
        self.add_tool("ask", "")
        self.write("data", "")
        self.write("helper.py", "")
        self.write("lit.cfg.py", f"""\
            import lit.formats, subprocess, sys
            sys.path.append("{self.project}")
            import helper
            subprocess.run(["{self.tools}/ask", open("{self.project}/data").read()])
            config.test_format = lit.formats.ShTest()
            """)
        for path in ("data", "helper.py", self.tools / "ask", "lit.cfg.py", "lit.local.cfg"):
            self.assertPasses(self.check("RUN: true\n"))
            self.assertRegex(self.command("doctor", "a.test").stdout, r" fresh\n")
            with open(self.project / path, "a") as file:
                file.write("\n")
            self.assertIn(f"{path} has changed", self.command("doctor", "a.test").stdout)
        self.assertFalse((self.project / "__pycache__").exists())

    def test_a_broken_local_config_costs_only_its_folder(self):
        self.write("lit.cfg.py", """\
            import lit.formats
            config.test_format, config.substitutions = lit.formats.ShTest(), [("%yes", "true")]
            """)
        self.write("a/lit.local.cfg", "oops")
        for folder in "ab":
            self.write(f"{folder}/t.test", "RUN: %yes\n")
        done = self.command("check", "a", "b")
        self.assertRegex(done.stdout, "a/lit.local.cfg:1: .*oops")
        self.assertIn("1 passed, 1 unresolved", done.stdout)

    def test_commands_start_in_the_tests_folder_but_leave_it_alone(self):
        self.write("lit.cfg.py", """\
            import lit.formats
            class Derived(lit.formats.ShTest):
                def execute(self, test, lit_config):
                    return super().execute(test, lit_config)
            config.name, config.suffixes, config.test_format = "alone", [".test"], Derived()
            """)
        self.write("input", "$HOME")
        self.assertPasses(self.check("RUN: cp input copy\nRUN: grep -F $HOME copy > %t\n"))
        self.assertEqual(sorted(path.name for path in self.project.iterdir()),
                         ["a.test", "input", "lit.cfg.py"])


class Formats(ProjectTest):
    def configure_suite(self, more=""):
        self.write("lit.cfg.py", "import lit.formats\nconfig.suffixes = ['.test']\n"
                                 f"config.test_format = lit.formats.ShTest()\n{more}")

    def assertAgrees(self, *verdicts):
        for version, lit in LITS.items():
            reports = self.reports("check", "--tool-path", f"/usr/lib/llvm-{version}/bin", ".")
            expected = self.lit_verdicts(lit, ".")
            self.assertEqual({name[2:]: report["verdict"] for name, report in reports.items()},
                             expected)
            self.assertEqual(sorted(expected.values()), sorted(verdicts))

    def test_a_formats_own_keyword(self):
        self.configure_suite(textwrap.dedent("""\
            import lit.TestRunner as runner
            class Flags(lit.formats.ShTest):
                def execute(self, test, lit_config):
                    parser = runner.IntegratedTestKeywordParser("FLAGS:", runner.ParserKind.LIST)
                    runner.parseIntegratedTestScript(test, [parser])
                    test.config.substitutions.append(("%flags", " ".join(parser.getValue())))
                    return super().execute(test, lit_config)
            # lit's workers must be able to import the class.
            Flags.__module__, lit.formats.Flags = "lit.formats", Flags
            config.test_format = Flags()
            """))
        for name in "ab":
            self.write(f"{name}.test", f"FLAGS: {name}\nRUN: echo %flags | FileCheck %s\nCHECK: b")
        self.assertAgrees("fail", "pass")

    def test_each_folder_is_excluded_by_the_config_above_it(self):
        self.configure_suite("config.excludes = ['old']")
        self.write("a/lit.local.cfg", "config.excludes = ['a']")
        self.write("old/lit.local.cfg", "config.excludes = []")
        for name in ("a/t.test", "a/old/t.test", "a/a/t.test", "old/t.test"):
            self.write(name, "RUN: true\n")
        self.assertAgrees("pass", "pass")

    def test_failures_that_the_environment_expects(self):
        self.configure_suite()
        self.env.update(LIT_XFAIL="a.test", LIT_XFAIL_NOT="b.test")
        self.write("a.test", "RUN: false\n")
        self.write("b.test", "RUN: true\nXFAIL: *\n")
        self.assertAgrees("xfail", "pass")

    def test_another_format_gets_the_built_in_table_and_the_suites_tools(self):
        self.add_tool("../own/tool", "echo a")
        self.configure_suite("config.test_format = lit.formats.ExecutableTest()\n"
                             f"config.environment['PATH'] = '{self.scratch}/own'")
        self.assertPasses(self.check("RUN: tool | FileCheck %s --check-prefixes=A,B\nA: a\n"))
        self.assertIn("built-in substitutions", self.command("check", "a.test").stderr)

    def test_an_undefined_name_runs_as_text_only_as_a_whole_argument(self):
        self.configure_suite()
        report = self.check("RUN: echo %none | FileCheck %s\nCHECK: %none\n")
        self.assertPasses(report)
        self.assertEqual([(found["severity"], found["code"]) for found in report["diagnostics"]],
                         [("warning", "unknown-substitution")])
        for command in ("%none", "echo %none %none/x", "echo %none | echo %swift", "echo > %none"):
            self.assertOneError(self.check(f"RUN: {command}\n"),
                                "unresolved", 1, "unknown-substitution", "not run")

    def test_a_config_that_ends_lit(self):
        self.configure_suite("import os; os.write(2, b'gone'); os._exit(1)")
        self.assertOneError(self.check("RUN: true\n"), "unresolved", 1, "bad-config", "gone")
