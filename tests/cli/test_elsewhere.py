"""`review` runs a test under the conditions of other machines."""
import json

from project import ProjectTest

LONG = """\
// RUN: %clang_cc1 -emit-llvm -o - %s | FileCheck %s
// CHECK: @size = {{.*}}global i64 8,
long size = sizeof(long);
"""
SUITE = """\
    import lit.formats, os
    config.name, config.suffixes = "suite", [".c", ".test"]
    config.test_format = lit.formats.ShTest()
    config.test_exec_root = os.path.join(os.path.dirname(__file__), "out")
    config.substitutions.append(("%clang_cc1", "clang -cc1"))
    """


class Elsewhere(ProjectTest):
    def findings(self, text, name="t.c"):
        self.write(name, text)
        (run,) = json.loads(self.command("review", "--sarif", name).stdout)["runs"]
        return [result for result in run["results"] if result["ruleId"].startswith("fragile-")]

    def assertMended(self, text, line, code, message, name="t.c"):
        """There is one finding, and none after its fix. Returns the mended text."""
        (finding,) = self.findings(text, name)
        region = finding["locations"][0]["physicalLocation"]["region"]
        self.assertEqual((region["startLine"], finding["ruleId"]), (line, code))
        self.assertIn(message, finding["message"]["text"])
        lines = text.split("\n")
        for edit in reversed(finding["fixes"][0]["artifactChanges"][0]["replacements"]):
            place = edit["deletedRegion"]
            old = lines[place["startLine"] - 1]
            lines[place["startLine"] - 1] = (old[:place["startColumn"] - 1] +
                                             edit["insertedContent"]["text"] +
                                             old[place["endColumn"] - 1:])
        mended = "\n".join(lines)
        self.assertEqual(self.findings(mended, name), [])
        self.assertPasses(self.check(mended, name))
        return mended

    def test_another_default_target(self):
        mended = self.assertMended(LONG, 2, "fragile-target", "32 bits")
        self.assertIn("%clang_cc1 -triple ", mended)

    def test_review_makes_the_fix(self):
        path = self.write("t.c", LONG)
        self.assertEqual(self.command("review", "--fix", "t.c").returncode, 0)
        self.assertIn("%clang_cc1 -triple ", path.read_text())

    def test_only_targets_that_would_run_it(self):
        not_32 = "// UNSUPPORTED: target=i686{{.*}}\n"
        self.assertMended(not_32 + LONG, 3, "fragile-target", "Windows")
        self.assertEqual(self.findings(not_32 + "// XFAIL: system-windows\n" + LONG), [])

    def test_a_folder_that_picks_its_machines(self):
        self.write("lit.cfg.py", SUITE)
        self.assertMended(LONG, 2, "fragile-target", "32 bits", "any/t.c")
        self.write("some/lit.local.cfg",
                   "import platform\nconfig.unsupported = platform.system() == 'Windows'\n")
        self.assertEqual(self.findings(LONG, "some/t.c"), [])

    def test_a_folder_that_rules_out_some_targets(self):
        self.write("lit.cfg.py", SUITE + "config.target_triple = 'x86_64-unknown-linux-gnu'\n")
        config = "import re\nif {}re.match(r'{}', config.target_triple):\n" \
                 "    config.unsupported = True\n"
        self.write("a/lit.local.cfg", config.format("", ".*-zos"))
        self.assertMended(LONG, 2, "fragile-target", "32 bits", "a/t.c")
        self.write("b/lit.local.cfg", config.format("", "i.86"))
        self.write("c/lit.local.cfg", config.format("not ", "x86_64-unknown"))
        for name in ("b/t.c", "c/t.c"):
            self.assertEqual(self.findings(LONG, name), [])
        self.write("d/lit.local.cfg", config.format("", "i686"))
        self.assertMended(LONG, 2, "fragile-target", "Windows", "d/t.c")

    def test_a_driver_that_lacks_the_headers_of_a_target(self):
        text = "// RUN: %clang -fsyntax-only %s\n#ifdef _WIN32\n#include <windows.h>\n#endif\n"
        self.assertEqual(self.findings(text), [])

    def test_value_names_on_either_kind_of_build(self):
        text = ("// RUN: clang --target=x86_64-linux-gnu -S -emit-llvm -o - %s | FileCheck %s\n"
                "// CHECK: %total = alloca\nvoid f(void) { int total; }\n")
        self.assertMended(text, 2, "fragile-value-names", "release build")
        self.add_tool("clang", 'exec clang-22 -fno-discard-value-names "$@"')
        self.assertPasses(self.check(text, "t.c"))
        self.assertMended(text, 2, "fragile-value-names", "release build")

    def test_a_second_run_in_either_shell(self):
        self.assertMended("RUN: mkdir %t.d\nRUN: cd %t.d\nRUN: touch a\n", 1,
                          "fragile-second-run", "a second time", "t.test")
        for _ in ("bash", "lit's own"):
            self.assertMended("RUN: echo a >> %t\nRUN: FileCheck %s < %t\nCHECK: a\nCHECK-NOT: a\n",
                              4, "fragile-second-run", "a second time", "t.test")
            self.write("lit.cfg.py", SUITE)

    def test_a_write_to_the_working_directory(self):
        text = "RUN: true\nRUN: echo a > result\nRUN: FileCheck %s --input-file=result\nCHECK: a\n"
        for _ in ("bash", "lit's own"):
            self.assertIn("--input-file=%t.result", self.assertMended(
                text, 2, "fragile-working-directory", "`result`", "t.test"))
            self.write("lit.cfg.py", SUITE)

    def test_a_checkout_named_after_a_forbidden_word(self):
        text = "; RUN: opt -S %s | FileCheck %s\n; CHECK-NOT: store\n@g = global i8 0\n"
        self.assertMended(text, 2, "fragile-path-word", "`/store`", "t.ll")

    def test_output_that_varies(self):
        self.add_tool("tool", f"echo x >> {self.marker}; wc -l < {self.marker}")
        (finding,) = self.findings("RUN: tool | FileCheck %s\nCHECK: 1\n", "t.test")
        self.assertEqual(finding["ruleId"], "fragile-varying-output")

    def test_it_costs_at_most_ten_runs_and_can_be_turned_off(self):
        text = (f"// RUN: echo x >> {self.marker}\n// RUN: %clang -S -emit-llvm -o %t %s\n"
                "// RUN: FileCheck %s < %t\n// CHECK: @g =\nint g;\n")
        self.assertEqual(self.findings(text), [])
        self.assertEqual(len(self.marker.read_text().split()), 9)
        self.marker.unlink()
        (finding,) = self.findings(text + "// RUN: mkdir %t.d\n")
        self.assertEqual(finding["ruleId"], "fragile-second-run")
        self.assertEqual(len(self.marker.read_text().split()), 9)
        self.assertEqual(self.findings("// filecheck-ignore-file(fragile-target)\n" + LONG), [])
        self.configure(disabledLints=["fragile-target"])
        self.assertEqual(self.findings(LONG), [])
