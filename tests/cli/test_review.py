"""`review`, with the real tools: each kind of weak test, its mended form, and the fixes."""
import random
import re
import subprocess
import textwrap

from project import LLVM, ProjectTest

OPT = "; RUN: opt -passes=instcombine -S %s | FileCheck %s\n"
CAT = "// RUN: cat %S/out.txt | FileCheck %s\n"
CLANG = "// RUN: %clang_cc1 -triple x86_64-linux-gnu -emit-llvm -o - %s | FileCheck %s\n"
DOZEN = OPT + """\
; CHECK-LABEL: @dozen(
; CHECK-NEXT: ret i32 12
define i32 @dozen() {
  %n = mul i32 3, 4
  ret i32 %n
}
"""

# The file's name and text, its output, the line and code of its finding, and what mends it.
CASES = {
    "longer number": ("t.ll", DOZEN.replace("3, 4", "16, 8"), "", 3, "weak-partial-match",
                      ("i32 12", "i32 128{{$}}")),
    "passes without the pass": ("t.ll", OPT + """\
; CHECK-LABEL: @twice(
; CHECK: ret i32
define i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}
""", "", 2, "weak-matches-input", ("CHECK: ret i32", "CHECK-NEXT: shl i32 %x, 1{{$}}")),
    "next function answers": ("t.c", CLANG + """\
// CHECK: define {{.*}}@first(
// CHECK: udiv
int first(int a, int b) { return a / b; }
unsigned second(unsigned a, unsigned b) { return a / b; }
""", "", 3, "weak-other-function", ("udiv", "sdiv")),
    "next function of MIR answers": ("t.mir", """\
# RUN: cat %S/out.txt | FileCheck %s
# CHECK-LABEL: name: first
# CHECK: G_SUB
""", "".join(f"---\nname: {name}\nbody: |\n  bb.0:\n    %1:_(s32) = {opcode} %0, %0\n...\n"
             for name, opcode in (("first", "G_ADD"), ("second", "G_SUB"))),
                                     3, "weak-other-function", ("G_SUB", "G_ADD")),
    "NOT never matches": ("t.ll", OPT.replace("instcombine", "verify") + """\
; CHECK-LABEL: @keep(
; CHECK-NOT: store i32 0, i32* %p
; CHECK: ret void
define void @keep(ptr %p) {
  store i32 0, ptr %p
  ret void
}
""", "", 3, "weak-not", ("-NOT: store i32 0, i32*", ": store i32 0, ptr")),
    "unchecked function": ("t.ll", DOZEN.replace("12", "12{{$}}") + """\
define i32 @two() {
  %n = add i32 1, 1
  ret i32 %n
}
""", "", 8, "weak-unchecked-function", ("@two() {", "@two() {\n; CHECK: @two(\n; CHECK: 2{{$}}")),
    "COUNT is a minimum": ("t.c", CAT + "// CHECK-COUNT-2: warning: unused\n",
                           "warning: unused a\nwarning: unused b\nwarning: unused c\n", 2,
                           "weak-count", ("-2", "-3")),
    "wrapped line": ("t.c", CAT + "// CHECK: store i32 1, ptr %slot,\n// align 16\n",
                     "store i32 1, ptr %slot, align 4\n", 3, "weak-wrapped-line",
                     ("align 16", "CHECK-SAME: align 4")),
}


def findings(report):
    return [(d["line"], d["code"]) for d in report["diagnostics"] if d["severity"] != "hint"]


class ReviewTest(ProjectTest):
    def review(self, content, *flags, name="t.ll"):
        self.write(name, content)
        return self.reports("review", *flags, name)[name]

    def test_each_case_has_its_finding_and_its_mended_form_has_none(self):
        for case, (name, text, output, line, code, mend) in CASES.items():
            with self.subTest(case):
                self.write("out.txt", output)
                report = self.review(text, name=name)
                self.assertEqual((report["verdict"], findings(report)), ("pass", [(line, code)]))
                report = self.review(text.replace(*mend), name=name)
                self.assertEqual((report["verdict"], findings(report)), ("pass", []))

    def test_a_finding_fails_review_and_only_what_gets_through_now_is_in_check(self):
        self.write("t.ll", DOZEN)
        done = self.command("review", "t.ll")
        self.assertEqual(done.returncode, 1)
        self.assertIn("t.ll:3:15: warning: still passes if output line 5 reads `ret i32 120`",
                      done.stdout)
        self.assertEqual(findings(self.check(DOZEN, "t.ll")), [])
        self.assertEqual(findings(self.check(DOZEN.replace("3, 4", "16, 8"), "t.ll")),
                         [(3, "weak-partial-match")])

    def test_fix_and_its_preview_keep_the_bytes_of_the_file(self):
        text = DOZEN.replace("\n", "\r\n").rstrip().encode() + b"\r\n; caf\xe9"
        path = self.write("t.ll", text)
        done = self.command("review", "--fix", "--diff", "t.ll")
        self.assertIn("+; CHECK-NEXT: ret i32 12{{$}}", done.stdout)
        self.assertEqual((done.returncode, path.read_bytes()), (1, text))
        self.assertEqual(self.command("review", "--fix", "t.ll").returncode, 0)
        self.assertEqual(path.read_bytes(), text.replace(b"i32 12", b"i32 12{{$}}"))

    def test_fix_leaves_a_bug_that_is_getting_through_to_the_author(self):
        text = DOZEN.replace("3, 4", "16, 8")
        self.assertEqual(findings(self.review(text, "--fix")), [(3, "weak-partial-match")])
        self.assertEqual((self.project / "t.ll").read_text(), text)

    def test_fix_adds_no_line_that_would_move_a_checked_line_number(self):
        text = textwrap.dedent("""\
            // RUN: grep -n '^item' %s | FileCheck %s
            // CHECK-COUNT-2: item a
            // CHECK: 7:item b
            item a
            item a
            item a
            item b
            """)
        self.assertEqual(findings(self.review(text, "--fix", name="t.c")), [(2, "weak-count")])
        self.assertEqual((self.project / "t.c").read_text(), text)
        relative = text.replace("7:", "[[@LINE+4]]:")
        self.assertEqual(findings(self.review(relative, "--fix", name="t.c")), [])

    def test_comments_and_settings_turn_a_finding_off(self):
        above = "; filecheck-ignore(weak-number)\n; CHECK-NEXT"
        self.assertEqual(findings(self.review(DOZEN.replace("; CHECK-NEXT", above))), [])
        self.assertEqual(findings(self.review(DOZEN + "; filecheck-ignore-file(weak-number)")), [])
        self.configure(disabledLints=["weak-number"])
        self.assertEqual(findings(self.review(DOZEN)), [])

    def old_opt(self, body):
        tool = self.write(self.scratch / "old/bin/opt", f"#!/bin/sh\n{body}\n")
        tool.chmod(0o755)
        return str(self.scratch / "old")

    def test_against_reports_what_passes_without_the_patch(self):
        text = DOZEN.replace("12", "12{{$}}") + textwrap.dedent("""\
            ; CHECK-LABEL: @twice(
            ; CHECK-NEXT: shl i32 %x, 1{{$}}
            define i32 @twice(i32 %x) {
              %sum = add i32 %x, %x
              ret i32 %sum
            }
            """)

        def against(script):
            old = self.old_opt(f"{LLVM}/opt \"$@\" | sed '{script}'")
            return [(d["line"], d["severity"], d["message"])
                    for d in self.review(text, "--against", old)["diagnostics"]]

        self.assertEqual(against(""), [
            (1, "warning", "this test passes without the patch too: the output is the same")])
        self.assertEqual(against("s/shl/mul/"), [
            (2, "information",
             "the checks of `@dozen` pass without the patch too: its output is the same")])
        self.assertEqual(against("s/i32 12/i32 7/; s/ret i32 %sum/ret i32 %x/"), [
            (8, "warning", "the checks of `@twice` pass without the patch too: its output "
                           "differs, but not where it is checked")])
        crashing = self.old_opt(f"{LLVM}/opt \"$@\"; exit 1")
        self.assertEqual(findings(self.review(text, "--against", crashing)), [])

    def test_against_a_folder_without_the_tools_is_an_error(self):
        self.write("t.ll", DOZEN)
        done = self.command("review", "--against", str(self.tmp), "t.ll")
        self.assertEqual(done.returncode, 2)
        self.assertIn("it uses no tool from there", done.stderr)
        self.assertNotIn("without the patch", done.stdout)


def random_test(rng):
    """An output of a few functions, and loose checks that it passes."""
    output, checks = [], []
    for name in "abcd"[:rng.randint(2, 4)]:
        output.append(f"define i32 @{name}(i32 %p, i32 %q) {{")
        checked = rng.random() < 0.7
        lines = [f"CHECK{rng.choice(['', '-LABEL'])}: define i32 @{name}("]
        for n in range(rng.randint(1, 5)):
            value, number = f"%v{n}", rng.choice([1, 12])
            line, patterns = rng.choice([
                (f"{value} = or i32 %p, %q", ["or i32", "[[V:%v.]] = or i32 [[P:%.]],"]),
                (f"{value} = add i32 %p, {number}", ["add", f"add i32 [[P:%.]], {number}"]),
                (f"store i32 {number}, ptr @g", [f"store i32 {number}", "store"]),
                ("call void @log()", ["@log", "call void @log()"])])
            output.append("  " + line)
            if rng.random() < 0.5:
                lines.append("CHECK: " + rng.choice(patterns))
        number = rng.choice([0, 3, 12])
        output += [f"  ret i32 {number}", "}"]
        lines += [f"CHECK: ret i32 {number}"] * rng.randint(0, 1)
        checks += lines * checked
    return output + ["declare void @log()"], checks or ["CHECK: define"]


def random_assembly_test(rng):
    output, checks = ["\t.text"], []
    for name in rng.sample(["f1", "f10", "g1", "h1"], rng.randint(2, 4)):
        body = rng.sample(["neg r0", "add r0, r1", "sub r0, r1"], rng.randint(1, 2))
        output += [f"\t.globl {name}", f"{name}:", *(f"\t{line}" for line in body), "\tret"]
        checks += [f"CHECK: {name}{rng.choice(['', ':'])}", f"CHECK: {rng.choice(body)}"]
    return output, checks


class SurvivorTest(ProjectTest):
    def accepts(self, name, lines):
        return subprocess.run([LLVM / "FileCheck", self.project / name], input="\n".join(lines),
                              capture_output=True, text=True).returncode == 0

    def test_filecheck_confirms_each_survivor_and_each_fix(self):
        rng, outputs = random.Random(15), {}
        for n, make in enumerate([random_test] * 100 + [random_assembly_test] * 15):
            outputs[f"{n}.test"], checks = make(rng)
            self.write(f"{n}.out", "\n".join(outputs[f"{n}.test"]))
            self.write(f"{n}.test", "\n".join([f"RUN: cat %S/{n}.out | FileCheck %s", *checks, ""]))

        def survivors():
            for name, report in self.reports("review", *outputs).items():
                for finding in report["diagnostics"]:
                    if change := re.search(r"output line (\d+) (?:is deleted|reads `(.*?)`)",
                                           finding["message"]):
                        lines, at = outputs[name], int(change[1]) - 1
                        new = ["  " + change[2]] if change[2] else []
                        yield name, finding["code"], (*lines[:at], *new, *lines[at + 1:])

        before = set(survivors())
        self.assertEqual({code for _, code, _ in before},
                         {"weak-number", "weak-opcode", "weak-operand", "weak-lost-line"})
        for name, code, lines in before:
            self.assertTrue(self.accepts(name, lines), (name, code))

        self.command("review", "--fix", *outputs)
        for name, lines in outputs.items():
            self.assertTrue(self.accepts(name, lines), name)
        left = [(name, code) for name, code, lines in before if self.accepts(name, lines)]
        self.assertLess(len(left), len(before) / 3)
        self.assertEqual([name for name, code in left if code == "weak-number"], [])

    def test_filecheck_confirms_that_the_checks_match_the_input(self):
        rng, inputs = random.Random(15), {}
        for n in range(30):
            operation = rng.choice(["add i32 %x, %x", "mul i32 %x, 8", "sub i32 %x, 0"])
            check = rng.choice(["ret i32", "ret i32 %x", "i32 %x", "{{shl|ret i32 %x}}"])
            code = ["define i32 @twice(i32 %x) {", f"  %y = {operation}", "  ret i32 %y", "}"]
            self.write(f"{n}.ll", "\n".join([OPT, "; CHECK-LABEL: @twice(", f"; CHECK: {check}",
                                             *code, ""]))
            inputs[f"{n}.ll"] = code
        reported = [name for name, report in self.reports("review", *inputs).items()
                    if any(code == "weak-matches-input" for _, code in findings(report))]
        self.assertTrue(reported)
        for name in reported:
            self.assertTrue(self.accepts(name, inputs[name]), name)
