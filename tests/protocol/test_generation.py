"""Code actions that write checks. The real FileCheck judges what they write."""
import subprocess

from lsp_buffer import position_of
from server_test import DOUBLE, LLVM, ServerTest

TARGETS = ("x86_64-linux-gnu", "x86_64-windows-msvc")
TWO_TARGETS = f"""\
// RUN: clang -target {TARGETS[0]} -O1 -S -emit-llvm %s -o - | FileCheck %s -check-prefixes=ALL,LIN
// RUN: clang -target {TARGETS[1]} -O1 -S -emit-llvm %s -o - | FileCheck %s -check-prefixes=ALL,WIN
int same(int x) {{ return x * 3; }}
long differs(long x) {{ return x + 1; }}
"""


def span(start, end=None):
    return {"start": start, "end": end or start}


class Generation(ServerTest):
    def actions(self, uri, selection, only="refactor"):
        return self.client.request("textDocument/codeAction", textDocument={"uri": uri},
                                   range=selection, context={"diagnostics": [], "only": [only]})

    def take(self, buffer, marked, title):
        [action] = self.actions(buffer.uri, span(buffer.position(marked)))
        self.assertEqual((action["title"], action["kind"]), (title, "refactor.rewrite"))
        buffer.apply(action["edit"])
        return buffer.idle()

    def test_functions_get_the_shared_prefix_where_targets_agree(self):
        buffer = self.open("two.c", TWO_TARGETS)
        buffer.idle()
        self.take(buffer, "x + 1", "Write the checks for `differs`")
        self.assertEqual(self.take(buffer, "x * 3", "Write the checks for `same`"), "pass")
        self.assertRegex(buffer.text, r"ALL-NEXT: +\[\[\w+:%\.\*\]\] = mul nsw i32 \[\[")
        self.assertRegex(buffer.text, r"(?s)LIN-NEXT: +ret i64.*WIN-NEXT: +ret i32")
        self.assertEqual(buffer.diagnostics(), [])
        buffer.save()
        for target, prefix in zip(TARGETS, ("LIN", "WIN")):
            output = subprocess.check_output([LLVM / "clang", "-target", target, "-O1", "-S",
                                              "-emit-llvm", buffer.path, "-o", "-"])
            subprocess.run([LLVM / "FileCheck", buffer.path, f"--check-prefixes=ALL,{prefix}"],
                           input=output, check=True)

    def test_failing_checks_are_replaced_with_the_files_line_ends(self):
        buffer = self.open("a.ll", DOUBLE.replace("shl", "mul").replace("\n", "\r\n").encode())
        self.assertVerdict(buffer, "fail")
        self.assertEqual(self.take(buffer, "define", "Replace the checks for `double`"), "pass")
        self.assertNotRegex(buffer.text, "mul|[^\r]\n")

    def test_lines_chosen_in_the_output_are_written_to_the_test(self):
        buffer = self.open_passing(content=DOUBLE.replace("; CHECK-NEXT: ret i32 [[SUM]]\n", ""))
        uri = buffer.command("showOutput", show=False)["uri"]
        output = next(self.tmp.rglob("*.filecheck-output")).read_text()
        lines = span(*(position_of(output, output.index(text)) for text in ("  ret", "}")))
        self.assertIsNone(self.actions(uri, lines, only="quickfix"))
        [action] = self.actions(uri, lines)
        buffer.apply(action["edit"])
        self.assertEqual(buffer.text, DOUBLE)

    def test_a_literal_becomes_a_capture(self):
        literal = DOUBLE.replace("[[SUM:%.+]]", "%sum").replace("[[SUM]]", "%sum")
        buffer = self.open_passing(content=literal)
        self.assertEqual(self.take(buffer, "%s‸um", "Capture `%sum` as SUM, with 1 use"), "pass")
        self.assertEqual(buffer.text, DOUBLE.replace(".+", ".*"))

    def test_output_that_looks_like_a_run_line_does_not_become_one(self):
        self.write("printed.txt", "RUN: mark smuggled\n")
        buffer = self.open("a.test", "# RUN: cat %S/printed.txt | FileCheck %s\n")
        buffer.idle()
        uri = buffer.command("showOutput", show=False)["uri"]
        buffer.apply(self.actions(uri, span({"line": 0, "character": 0}))[0]["edit"])
        buffer.save()
        self.assertVerdict(buffer, "pass")
        self.assertEqual(self.marks(), [])

    def test_nothing_is_offered_without_an_output(self):
        self.start(trustedFolders=[])
        buffer = self.open("two.c", TWO_TARGETS)
        self.assertIsNone(self.actions(buffer.uri, span(buffer.position("x * 3"))))
