"""Mismatches of `clang -verify` and of MLIR's verifier are on their lines, and their fixes work."""
import json

from project import ProjectTest, errors

CLANG = "// RUN: %clang_cc1 -fsyntax-only -verify %s\n"
MLIR = "// RUN: mlir-opt %s --split-input-file --verify-diagnostics\n"


class Verify(ProjectTest):
    def fixed(self, name):
        """The text after the first fix of each diagnostic."""
        results = json.loads(self.command("check", "--sarif", name).stdout)["runs"][0]["results"]
        lines = (self.project / name).read_bytes().decode().splitlines(keepends=True)
        edits = set()
        for result in results:
            fix = result["fixes"][0]
            self.assertIn("changes what it claims", fix["description"]["text"])
            for replacement in fix["artifactChanges"][0]["replacements"]:
                region = replacement["deletedRegion"]
                begin, end = (len("".join(lines[:region[side + "Line"] - 1]))
                              + region[side + "Column"] - 1 for side in ("start", "end"))
                edits.add((begin, end, replacement["insertedContent"]["text"]))
        text = "".join(lines)
        for begin, end, new in sorted(edits, reverse=True):
            text = text[:begin] + new + text[end:]
        return text

    def assertMended(self, name, before, lines, after):
        self.assertFails(self.check(before.encode(), name), *lines)
        self.assertEqual(self.fixed(name), after)
        self.assertPasses(self.check(after.encode(), name))

    def test_clang(self):
        before = CLANG + (
            "int f(void) { return missing; } // expected-error {{undefined identifier}}\n"
            "int g(void) { return other; }\n"
            "// expected-warning@+1 {{gone}}\n"
            "int h; // expected-note {{gone too}}\n")
        after = CLANG + (
            "int f(void) { return missing; } "
            "// expected-error {{use of undeclared identifier 'missing'}}\n"
            "int g(void) { return other; } "
            "// expected-error {{use of undeclared identifier 'other'}}\n"
            "int h;\n")
        for end in ("\n", "\r\n"):
            self.assertMended("a.c", before.replace("\n", end), (2, 3, 4, 5),
                              after.replace("\n", end))

    def test_the_first_and_the_last_comment(self):
        self.assertMended("a.c", CLANG + "// expected-no-diagnostics\nint a = b;\n", (3,), CLANG
                          + "\nint a = b; // expected-error {{use of undeclared identifier 'b'}}\n")
        self.assertMended("a.c", CLANG + "int a; // expected-error {{x}}\n", (2,),
                          CLANG + "int a; // expected-no-diagnostics\n")

    def test_a_removal_keeps_the_offsets_of_other_comments(self):
        head = CLANG.replace("-verify", "-verify=c") + "// c-error@+2 {{undeclared}}\n"
        self.assertMended("a.c", head + "// c-warning@+1 {{x}}\nint a = b;\n", (3,),
                          head + "\nint a = b;\n")

    def test_no_fix_adds_or_changes_a_directive(self):
        head = CLANG + "// RUN: echo a b | FileCheck %s --check-prefix=A\n// A: a\n"
        for code, has_fix in (('_Static_assert(0, "B: b");', True),
                              ('_Static_assert(0, "A" ": b");', False),
                              ("int a = b; // A: b // expected-error {{x}}", False)):
            self.write("a.c", head + code + "\n// expected-warning@+1 {{}}\n#warning\n")
            sarif = json.loads(self.command("check", "--sarif", "a.c").stdout)
            self.assertEqual([bool(result.get("fixes")) for result in sarif["runs"][0]["results"]
                              if result["ruleId"].endswith("-diagnostic")], [has_fix], code)

    def test_a_removal_keeps_the_line_that_a_check_spells(self):
        head = CLANG + "// RUN: not %clang_cc1 -fsyntax-only %s 2>&1 | FileCheck %s\n"
        tail = "int a = b; // expected-error {{undeclared}}\n// CHECK: a.c:4:9: error\n"
        self.assertMended("a.c", head + "// expected-warning {{x}}\n" + tail, (3,),
                          head + "\n" + tail)

    def test_mlir(self):
        def test(first, second, third):
            return MLIR + "// -----\n".join(
                f"func.func @f() {{\n{comment}  return %x : i32\n}}\n"
                for comment in (first, second, third))
        self.assertMended(
            "a.mlir", test("", "  // expected-error @+1 {{wrong}}\n",
                           "  // expected-warning @below {{undeclared}}\n"), (3, 7, 8, 12),
            test("  // expected-error @below {{use of undeclared SSA value name}}\n",
                 "  // expected-error @+1 {{use of undeclared SSA value name}}\n",
                 "  // expected-error @below {{undeclared}}\n"))

    def test_a_part_of_a_split_file_and_two_commands(self):
        run = "// RUN: %clang_cc1 -fsyntax-only -verify %t/b.c\n"
        self.assertFails(self.check("// RUN: split-file %s %t\n" + run + "//--- b.c\nint a = b;\n",
                                    "a.c"), 4)
        self.assertFails(self.check(CLANG + CLANG + "int a = b;\n", "a.c"), 3)

    def test_what_is_in_another_file_stays_on_the_run_line(self):
        self.write("a.h", "int a = b;\n")
        report = self.check(CLANG + '#include "a.h"\nint c = d;\n', "a.c")
        self.assertEqual([(e["line"], e["code"]) for e in errors(report)],
                         [(1, "command-failed"), (3, "unexpected-diagnostic")])

    def test_fix_changes_no_comment(self):
        test = CLANG + "int a = b; // expected-error {{x}}\n"
        self.write("a.c", test)
        self.command("check", "--fix", "a.c")
        self.assertEqual((self.project / "a.c").read_text(), test)
