"""Which events start tools, shown by counting their starts."""
import os

from lsp_buffer import AFTER_DELAY, MANUAL
from server_test import DOUBLE, LLVM, ServerTest, codes, example


class Typing(ServerTest):
    def test_typing_in_a_check_line_runs_nothing(self):
        for name, old, new in (("widen.c", "shl nsw", "mul nsw"), ("shift.ll", "lshr", "ashr")):
            buffer = self.open_passing(name, example(name))
            starts = self.starts()
            buffer.replace(old, new)
            self.assertErrorLines(buffer, new)
            buffer.save(AFTER_DELAY)
            self.assertVerdict(buffer, "fail")
            self.assertFalse(buffer.status()["stale"])
            buffer.replace(new, old)
            self.assertEqual(buffer.errors(), [])
            self.assertVerdict(buffer, "pass")
            self.assertEqual(self.starts(), starts)

    def test_unsaved_code_is_compiled_and_the_file_is_left_alone(self):
        buffer = self.open_passing("widen.c", example("widen.c"))
        buffer.replace("count * 2", "count * 4")
        self.assertTrue(buffer.status()["stale"])
        self.assertVerdict(buffer, "fail")
        self.assertFalse(buffer.status()["stale"])
        self.assertErrorLines(buffer, "shl nsw")
        self.assertEqual(buffer.path.read_text(), example("widen.c"))
        self.assertEqual(os.listdir(self.project), ["widen.c"])

    def test_the_newest_run_wins(self):
        self.add_gate()
        buffer = self.open("t.ll", "; RUN: gate\n" + DOUBLE)
        first = self.next_gate()
        buffer.replace("add i32 %x, %x", "mul i32 %x, 3")
        first.wait_for_its_end()
        self.next_gate().open()
        self.assertVerdict(buffer, "fail")

    def test_checks_are_matched_against_the_last_output_during_a_run(self):
        self.add_gate()
        buffer = self.open("t.ll", "; RUN: gate\n" + DOUBLE)
        self.next_gate().open()
        self.assertVerdict(buffer, "pass")
        buffer.replace("}\n", "}\n@global = global i8 0\n")
        self.next_gate()
        buffer.replace("shl", "mul")
        self.assertErrorLines(buffer, "= mul")
        self.assertTrue(buffer.status(state="running")["stale"])

    def test_results_appear_as_each_run_line_ends(self):
        self.add_gate()
        buffer = self.open("t.ll", DOUBLE.replace("shl", "mul") + "; RUN: gate\n")
        self.next_gate()
        self.client.wait(buffer.errors)
        self.assertErrorLines(buffer, "= mul")
        self.assertEqual(buffer.status()["state"], "running")

    def test_a_failing_tool_keeps_the_last_output_in_use(self):
        buffer = self.open_passing()
        buffer.replace("add i32", "nonsense i32")
        self.assertVerdict(buffer, "fail")
        self.assertErrorLines(buffer, "RUN:")
        self.assertIn("expected instruction opcode", buffer.errors()[0]["message"])
        self.assertTrue(buffer.status()["stale"])
        self.assertIn("%sum", buffer.at("[[‸SUM]]", "hover")["contents"]["value"])

    def test_escape_codes_of_a_tool_do_not_reach_the_editor(self):
        self.add_tool("noisy", r"printf '\033]0;title\007 \377' >&2; exit 1")
        buffer = self.open("t.ll", "; RUN: noisy\n" + DOUBLE)
        self.assertVerdict(buffer, "fail")
        self.assertNotRegex(buffer.errors()[0]["message"], "[\x07\x1b]")


class Cache(ServerTest):
    def test_a_new_server_shows_the_cached_result_while_it_runs(self):
        self.add_gate()
        buffer = self.open("t.ll", "; RUN: gate\n" + DOUBLE.replace("shl", "mul"))
        self.next_gate().open()
        self.assertVerdict(buffer, "fail")
        self.restart()
        buffer = self.open("t.ll")
        gate = self.next_gate()
        self.assertErrorLines(buffer, "= mul")
        self.assertFalse(buffer.status(state="running", verdict="fail")["stale"])
        gate.open()
        self.assertVerdict(buffer, "fail")

    def test_only_a_manual_save_runs_an_unchanged_test(self):
        buffer = self.open_passing(content="; RUN: mark\n" + DOUBLE)
        for reason, runs in ((AFTER_DELAY, 1), (MANUAL, 2)):
            buffer.save(reason)
            self.assertVerdict(buffer, "pass")
            self.assertEqual(len(self.marks()), runs)

    def test_the_run_command_ignores_the_cache(self):
        buffer = self.open_passing(content="; RUN: mark\n" + DOUBLE)
        buffer.command("run")
        self.assertVerdict(buffer, "pass")
        self.assertEqual(len(self.marks()), 2)


class StayingFresh(ServerTest):
    def test_a_rebuilt_tool_is_noticed(self):
        buffer = self.open_passing()
        self.add_tool("opt", f'{LLVM}/opt "$@" | sed s/shl/add/')
        buffer.status(state="idle", verdict="fail", stale=False)

    def test_a_tool_that_is_rebuilt_during_the_run_is_noticed(self):
        self.add_gate()
        buffer = self.open("t.ll", DOUBLE + "; RUN: gate\n")
        gate = self.next_gate()
        self.client.wait(lambda: any(each.startswith("opt") for each in self.starts())
                         and buffer.request("filecheck/calls")["calls"][0]["verdict"] == "pass")
        self.add_tool("opt", f'{LLVM}/opt "$@" | sed s/shl/add/')
        gate.open()
        self.next_gate().open()
        buffer.status(state="idle", verdict="fail", stale=False)

    def test_a_tool_that_arrives_is_noticed(self):
        buffer = self.open("t.test", "RUN: greet | FileCheck %s\nCHECK: hello\n")
        buffer.idle()
        self.assertEqual(codes(buffer), ["missing-tool"])
        self.add_tool("greet", "echo hello")
        buffer.status(state="idle", verdict="pass")

    def test_a_changed_header_is_noticed(self):
        self.write("limit.h", "#define LIMIT 7\n")
        buffer = self.open_passing("t.c", """\
            // RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s
            #include "limit.h"
            // CHECK: i32 7
            int limit = LIMIT;
            """)
        self.write("limit.h", "#define LIMIT 80\n")
        buffer.status(state="idle", verdict="fail", stale=False)

    def test_a_changed_input_is_noticed(self):
        self.write("Inputs/in.txt", "one\n")
        buffer = self.open_passing("t.test", "RUN: cat %S/Inputs/in.txt | FileCheck %s\nCHECK: one")
        self.write("Inputs/in.txt", "three\n")
        buffer.status(state="idle", verdict="fail", stale=False)

    def test_a_test_that_changes_its_own_input_does_not_run_forever(self):
        log = self.write("log.txt", "line\n")
        self.add_tool("grow", f"echo line >> {log}")
        buffer = self.open("t.test", """\
            RUN: grow
            RUN: cat %S/log.txt | FileCheck %s
            CHECK: line
            """)
        self.assertVerdict(buffer, "pass")
        self.client.notify("workspace/didChangeWatchedFiles", changes=[])
        self.assertVerdict(buffer, "pass")
        self.assertLessEqual(self.starts().count("grow "), 2)


class ManyFiles(ServerTest):
    def test_runs_are_bounded_by_the_cores_and_the_edited_file_goes_first(self):
        self.add_gate()
        cores = len(os.sched_getaffinity(0))
        buffers = [self.open(f"t{n}.test", f"RUN: gate {n} | FileCheck %s --allow-empty\n"
                             "CHECK-NOT: x\n") for n in range(cores)]
        running = [self.next_gate() for _ in buffers]
        waiting = [self.open(f"w{n}.test", f"RUN: gate w{n} | FileCheck %s --allow-empty\n"
                             "CHECK-NOT: x\n") for n in range(12)]
        waiting[9].replace(": x", ": y")
        for buffer in waiting:
            buffer.status(state="running")
        self.assertEqual(len(self.starts()), cores)
        # Others may slip in while its shell starts, but it must not have to wait its turn.
        gate = running[0]
        for _ in range(6):
            gate.open()
            if (gate := self.next_gate()).name == "w9":
                break
        self.assertEqual(gate.name, "w9")
