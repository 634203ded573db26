"""In a slow test, the edited function gets a provisional result before the full run ends."""
from server_test import LLVM, ServerTest

BRANCHES = """\
define i32 @f{n}(i32 %x) {{
; CHECK-LABEL: f{n}:
; CHECK: je .LBB{n}_
; CHECK: movl $1{n}, %edi
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %done, label %call
call:
  %y = call i32 @g(i32 1{n})
  %z = add i32 %y, %x
  ret i32 %z
done:
  ret i32 0
}}
"""
LLC = ("; RUN: slow llc -mtriple=x86_64 < %s | FileCheck %s\ndeclare i32 @g(i32)\n"
       + "".join(BRANCHES.format(n=n) for n in range(4)))
C = ("// RUN: slow clang -S -emit-llvm -x c - -o - < %s | FileCheck %s\n"
     + "".join(f"// CHECK-LABEL: @f{n}(\n// CHECK: ret i32 1{n}\nint f{n}(void) {{\n"
               f"  return 1{n};\n}}\n" for n in range(4)))


class Preview(ServerTest):
    def open_slow(self, name, text):
        """The whole test, which has `f0`, is slow the first time and then waits at the gate."""
        self.add_gate()
        self.add_tool("slow", f"""\
            text=$(cat); tool=$1; shift
            case $text in *'f0(i32'* | *'f0(void'*)
                if mkdir {self.scratch}/ran; then sleep 0.5; else gate; fi
            esac
            echo "$text" | {LLVM}/$tool "$@"
            """)
        return self.open_passing(name, text)

    def assertProvisional(self, buffer, verdict):
        buffer.status(state="running", verdict=verdict, stale=True, provisional=True)

    def assertEndsAs(self, buffer, verdict):
        self.next_gate().open()
        self.assertVerdict(buffer, verdict)
        self.assertNotIn("provisional", buffer.status())
        self.assertFalse(buffer.status()["stale"])

    def assertFailsFirst(self, buffer, line):
        self.assertProvisional(buffer, "fail")
        self.assertErrorLines(buffer, line)
        self.assertIn("(provisional)", buffer.errors()[0]["message"])
        self.assertEndsAs(buffer, "fail")
        self.assertErrorLines(buffer, line)
        self.assertNotIn("provisional", buffer.errors()[0]["message"])

    def test_a_failure_in_assembly(self):
        buffer = self.open_slow("t.ll", LLC)
        buffer.replace("i32 12)", "i32 5)")
        self.assertFailsFirst(buffer, "movl $12")

    def test_a_failure_in_the_ir_of_c(self):
        buffer = self.open_slow("t.c", C)
        buffer.replace("return 12", "return 5")
        self.assertFailsFirst(buffer, "ret i32 12")

    def test_labels_keep_the_numbers_of_the_whole_file(self):
        buffer = self.open_slow("t.ll", LLC)
        buffer.replace("12)\n  %z = add", "12)\n  %z = sub")
        self.assertProvisional(buffer, "pass")
        self.assertEndsAs(buffer, "pass")

    def test_no_repair_goes_by_it(self):
        buffer = self.open_slow("t.ll", LLC)
        buffer.replace("i32 12)", "i32 5)")
        self.assertProvisional(buffer, "fail")
        place = buffer.position("movl $12")
        actions = buffer.request("codeAction", range={"start": place, "end": place},
                                 context={"diagnostics": []})
        self.assertEqual([action for action in actions or [] if "edit" in action], [])

    def test_a_command_that_writes_is_not_run_for_it(self):
        buffer = self.open_slow("t.ll", LLC.replace("| FileCheck", "| tee %t | FileCheck"))
        starts = len(self.starts())
        buffer.replace("i32 12)", "i32 5)")
        self.assertEndsAs(buffer, "fail")
        self.assertEqual([line.split()[0] for line in self.starts()[starts:]], ["slow", "gate"])
