"""Checks for a whole file, for each kind of output, and moves between prefixes.

Each edited test is saved and given to the real lit, so its tools see the new lines too.
"""
import subprocess

from server_test import LLVM, ServerTest

CONFIG = f"""\
import os, lit.formats
config.name, config.test_format = "own", lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".ll", ".mir", ".s", ".test", ".txt"]
config.environment["PATH"] = "{LLVM}:" + os.environ["PATH"]
"""
WHOLE_FILE = "Write the missing checks for the whole file"
FUNCTIONS = """\
define i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}

define i32 @tw(i32 %x) {
  %less = xor i32 %x, 7
  ret i32 %less
}
"""
MIR = """\
# RUN: llc -mtriple=aarch64 -run-pass=instruction-select %s -o - | FileCheck %s
""" + "".join(f"""\
---
name: {name}
legalized: true
regBankSelected: true
body: |
    bb.0:
      liveins: $w0
      %0:gpr(s32) = COPY $w0
      %1:gpr(s32) = {opcode} %0, %0
      $w0 = COPY %1
...
""" for name, opcode in (("sum2", "G_ADD"), ("sum", "G_SUB")))
C = """\
int twice(int x);
int first(int x) {
  if (x)
    return twice(x);
  return 7;
}
int twice(int x) { return x + x; }
"""


class Rewrites(ServerTest):
    def setUp(self):
        super().setUp()
        self.write("lit.cfg.py", CONFIG)

    def offers(self, buffer, marked):
        buffer.idle()
        start = buffer.position(marked)
        return {each["title"]: each for each in buffer.request(
            "codeAction", range={"start": start, "end": start},
            context={"diagnostics": [], "only": ["refactor"]}) or []}

    def take(self, buffer, marked, title):
        buffer.apply(self.offers(buffer, marked)[title]["edit"])
        buffer.save()
        return buffer.text

    def lit_passes(self, buffer):
        result = subprocess.run([LLVM / "lit", "-v", buffer.path], capture_output=True, text=True)
        self.assertIn("Testing Time", result.stdout, result)
        return result.returncode == 0

    def assertPasses(self, buffer):
        self.assertVerdict(buffer, "pass")
        self.assertTrue(self.lit_passes(buffer), buffer.text)


class KindsOfOutput(Rewrites):
    def check(self, name, content, expected, bug):
        """The checks hold `expected`, and fail once `bug` is put into the code."""
        buffer = self.open(name, content)
        text = self.take(buffer, "RUN", WHOLE_FILE)
        self.assertRegex(text, expected)
        self.assertPasses(buffer)
        self.assertNotIn(WHOLE_FILE, self.offers(buffer, "RUN"))
        lines = [line if "CHECK" in line else line.replace(*bug) for line in text.split("\n")]
        buffer.path.write_bytes("\n".join(lines).encode())
        self.assertFalse(self.lit_passes(buffer), text)

    def test_mir(self):
        self.check("a.mir", MIR, r"(?s)\|\n    ; CHECK-LABEL: name: sum\{\{\$\}\}\n"
                   r".*\[\[SUBSWRR:%\[0-9\]\+\]\]:gpr32 = SUBSWrr \[\[COPY\]\]", ("G_ADD", "G_MUL"))

    def test_ptx(self):
        self.check("a.ll", "; RUN: llc -mtriple=nvptx64 < %s | FileCheck %s\n" + FUNCTIONS,
                   r"LABEL: \.visible \.func .* tw\(", (", 7", ", 70"))

    def test_an_analysis(self):
        self.check("a.ll", "; RUN: opt -passes='print<cost-model>' -disable-output %s 2>&1 "
                   "| FileCheck %s\n" + FUNCTIONS, r"NEXT: .*%less = xor i32 %x, 7", ("xor", "or"))

    def test_dumps_of_a_syntax_tree(self):
        for name, flag, expected in (
                ("tree.c", "-ast-dump", r"LABEL: FunctionDecl \{\{\.\*\}\} first 'int \(int\)'"),
                ("json.c", "-ast-dump=json", r'LABEL: "mangledName": "first"'),
                ("print.c", "-ast-print", r"NEXT: +return 7;")):
            with self.subTest(flag):
                self.check(name, f"// RUN: clang -cc1 {flag} %s | FileCheck %s\n{C}", expected,
                           ("x + x", "x - x"))

    def test_coverage_regions_follow_their_lines(self):
        self.check("a.c", "// RUN: clang -cc1 -fprofile-instrument=clang -fcoverage-mapping "
                   f"-dump-coverage-mapping -emit-llvm-only %s | FileCheck %s\n{C}",
                   r"File 0, \[\[@LINE\+\d+\]\]:18", ("if (x)", "while (x)"))

    def test_encodings_go_below_their_instructions(self):
        code = "f:\n  nop\n  li a0, 0x12345 # two\n  .p2align 2\n  ret"
        run = "# RUN: llvm-mc -triple=riscv32 -show-encoding %s | FileCheck %s"
        self.check("a.s", f"{run}\n{code}\n".replace("\n", "\r\n").encode(),
                   r"two\r\n# CHECK: +lui a0, 18 # encoding: .*\r\n# CHECK-NEXT: addi a0, a0, 837",
                   ("0x12345", "0x12346"))

    def test_an_assembler_and_objdump_share_the_instruction(self):
        self.check("a.s", """\
            # RUN: llvm-mc -triple=riscv32 -show-encoding %s \\
            # RUN:   | FileCheck %s --check-prefixes=CHECK,CHECK-ENC
            # RUN: llvm-mc -triple=riscv32 -filetype=obj %s | llvm-objdump -d - | FileCheck %s
            add a0, a1, a2
            sub a0, a1, a2
            """, r"a2\n# CHECK: +add a0, a1, a2\n# CHECK-ENC-SAME: encoding: \[0x33,.*\nsub",
                   ("sub", "xor"))

    def test_disassembly(self):
        self.check("a.txt", "# RUN: llvm-mc -triple=x86_64 -disassemble %s | FileCheck %s\n"
                   "0x90\n\n0xc3\n", r"0xc3\n# CHECK: retq", ("0xc3", "0xcc"))

    def test_messages_name_their_lines_by_offset_even_without_a_last_line_end(self):
        self.check("a.s", "# RUN: not llvm-mc -triple=riscv32 < %s 2>&1 | FileCheck %s\n"
                   "addi a0, a0, 5000\nnop\nfrob a0",
                   r"(?s)5000\n# CHECK: :\[\[@LINE-1\]\]:14: error"
                   r".*\[\[@LINE\+1\]\]:1: .*\nfrob a0$",
                   ("5000", "50"))


class WholeFile(Rewrites):
    def test_functions_that_come_out_in_another_order(self):
        buffer = self.open("a.cpp", """\
            // RUN: clang -cc1 -triple x86_64-linux -emit-llvm %s -o - | FileCheck %s
            static int late(int x) { return x * 3; }
            int early(int x) { return late(x); }
            int early(long x) { return x; }
            """)
        text = self.take(buffer, "RUN", WHOLE_FILE)
        self.assertRegex(text, r"(?s)LABEL.*earlyi\(.*\nint early\(int.*LABEL.*earlyl\(")
        self.assertEqual(text.count("LABEL"), 3)
        self.assertPasses(buffer)

    def test_a_new_run_line_gets_its_own_checks_under_the_shared_labels(self):
        old = FUNCTIONS.replace("{\n  %sum", "{\n; ALL-LABEL: @twice(\n; OLD: shl\n  %sum")
        buffer = self.open("a.ll", """\
; RUN: opt -S -passes=instcombine %s | FileCheck %s --check-prefixes=ALL,OLD
; RUN: opt -S %s | FileCheck %s --check-prefixes=ALL,NEW
""" + old)
        text = self.take(buffer, "opt -S %s", "Write the missing checks for RUN line 2")
        self.assertRegex(text, r"ALL-LABEL: @twice\(\n; OLD: shl\n; NEW-SAME: +i32 \[\[X:")
        self.assertIn("NEW-LABEL: define i32 @tw(", text)
        self.assertEqual(text.count("OLD"), 2)
        self.assertPasses(buffer)

    def test_written_checks_are_kept_unless_replacing_is_asked_for(self):
        buffer = self.open("a.ll", "; RUN: opt -S %s | FileCheck %s\n" + FUNCTIONS.replace(
            "{\n  %sum", "{\n; CHECK-LABEL: @twice(\n; CHECK: add\n  %sum"))
        self.assertIn("; CHECK: add\n", self.take(buffer, "RUN", WHOLE_FILE))
        text = self.take(buffer, "RUN", "Replace the checks of every function")
        self.assertEqual((text.count("LABEL"), text.count("= add i32 [[X]]")), (2, 1))
        self.assertPasses(buffer)

    def test_one_new_instruction_gets_its_check(self):
        buffer = self.open("a.s", "# RUN: llvm-mc -triple=x86_64 -show-encoding %s | FileCheck %s\n"
                           "nop\n# CHECK: nop\ncli\nsti\n")
        self.assertEqual(self.offers(buffer, "nop"), {})
        text = self.take(buffer, "cli", "Check what the output says about this line")
        self.assertTrue(text.endswith("cli\n# CHECK: cli # encoding: [0xfa]\nsti\n"), text)
        self.assertPasses(buffer)


class Prefixes(Rewrites):
    def echoes(self, *calls):
        return "".join(f"# RUN: printf '{text}' | FileCheck %s{flags}\n" for text, flags in calls)

    def test_a_split_adds_the_prefixes_that_tell_calls_apart(self):
        buffer = self.open("a.test", self.echoes(
            (r"load\nadd 1\n", ""), (r"load\nadd 2\n", " -check-prefix CHECK"),
            (r"load\nadd 1\n", "")) + "# CHECK:      load\n# CHECK-NEXT: add 1\n")
        self.assertEqual(self.offers(buffer, "CHECK: "), {})
        text = self.take(buffer, "CHECK-NEXT", "Split CHECK where its calls disagree")
        self.assertEqual(text, self.echoes(
            (r"load\nadd 1\n", " --check-prefixes=CHECK,CHECK1"),
            (r"load\nadd 2\n", " -check-prefixes=CHECK,CHECK2"),
            (r"load\nadd 1\n", " --check-prefixes=CHECK,CHECK1"))
            + "# CHECK:      load\n# CHECK1-NEXT: add 1\n# CHECK2-NEXT: add 1\n")
        self.assertVerdict(buffer, "fail")
        self.assertErrorLines(buffer, "CHECK2-NEXT")
        buffer.replace("CHECK2-NEXT: add 1", "CHECK2-NEXT: add 2")
        buffer.save()
        self.assertPasses(buffer)

    def test_a_split_uses_the_prefixes_that_are_there_and_drops_an_empty_one(self):
        buffer = self.open("a.test", self.echoes(
            ("a x", " --check-prefixes=ALL,A"), ("b y", " --check-prefix=ALL --check-prefix=B"))
            + "# ALL: a\n# A: x\n# B: y\n")
        self.assertEqual(self.take(buffer, "ALL: a", "Split ALL where its calls disagree"),
                         self.echoes(("a x", " --check-prefix=A"), ("b y", " --check-prefix=B"))
                         + "# A: a\n# B: a\n# A: x\n# B: y\n")

    def test_equal_blocks_merge_into_the_prefix_that_their_calls_share(self):
        runs = self.echoes(("f 1 g 2 h 4", " --check-prefixes=ALL,A"),
                           ("f 1 g 3 h 4", " --check-prefixes=ALL,B"))
        differ = "# A-LABEL: g\n# A: 2\n# B-LABEL: g\n# B: 3\n"
        buffer = self.open("a.test", runs + "# A-LABEL: f\n# A: 1\n#\n# B-LABEL: f\n# B:   1\n"
                           + differ + "# ALL-LABEL: h\n# B:         4\n# A:         4\n")
        self.assertEqual(self.offers(buffer, "A: 2"), {})
        self.assertEqual(
            self.take(buffer, "B:   1", "Merge A and B into ALL where their lines are the same"),
            runs + "# ALL-LABEL: f\n# ALL: 1\n" + differ + "# ALL-LABEL: h\n# ALL:       4\n")
        self.assertPasses(buffer)

    def test_prefixes_that_are_the_same_throughout_become_one(self):
        lines = "# A-LABEL: f\n# A-LABEL: g\n"
        buffer = self.open("a.test", self.echoes(("f g", " --check-prefix=A"),
                                                 ("f g", " --check-prefix=B"))
                           + lines + lines.replace("A-", "B-"))
        self.assertEqual(self.take(buffer, "A-LABEL", "Merge A and B into A"),
                         self.echoes(*[("f g", " --check-prefix=A")] * 2) + lines)
        self.assertPasses(buffer)

    def test_no_merge_changes_what_a_call_reads(self):
        for flags, lines in ((" --check-prefixes=B,C", "# A: x\n# C: y\n# B: x\n"),
                             (" --check-prefixes=A,B", "# A: x\n# B: x\n"),
                             (" --check-prefix=B", "# A: x[[@LINE]]\n# B: x[[@LINE]]\n")):
            with self.subTest(lines):
                runs = self.echoes(("x", " --check-prefix=A"), ("y x x", flags))
                buffer = self.open("a.test", runs + lines)
                self.assertEqual([t for t in self.offers(buffer, "A: x") if "Merge" in t], [])
                buffer.close()
