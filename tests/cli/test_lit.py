"""Suites with a lit configuration, compared with the real lit of three versions."""
import sys

from project import LITS, ProjectTest, errors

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

    def test_without_a_build_it_falls_back_and_says_so_once(self):
        done = self.command("check", "test/xfail.test", "test/end.test", "test/pass.test")
        self.assertEqual(done.stderr.count("built-in substitutions"), 1, done.stderr)
        self.assertIn("build_folder", done.stderr)
        self.assertIn("unknown substitution `%greet`", done.stdout)

    def test_settings_add_to_the_suite(self):
        for lit in LITS.values():
            self.configure_build(self.project / "build", lit)
            self.configure(substitutions={"%greet": r"printf 'a\tb' | tr '\t' -"},
                           features=["mine"])
            self.assertPasses(self.check("REQUIRES: mine\nRUN: %greet | FileCheck %s\nCHECK: a-b\n",
                                         "test/new.test"))

    def test_an_unknown_substitution_does_not_run(self):
        self.configure_build(self.project / "build")
        self.assertOneError(self.check("RUN: true\nRUN: %swiftc %s\n", "test/new.test"),
                            "unresolved", 2, "unknown-substitution", "`%swiftc`")


class StandAloneConfig(ProjectTest):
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
