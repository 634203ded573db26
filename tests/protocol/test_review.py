from pathlib import Path
from urllib.parse import unquote, urlparse

from server_test import INVALID_PARAMS, LLVM, REQUEST_FAILED, ServerTest, codes

TEXT = """\
; RUN: opt -passes=instcombine -S < %s | FileCheck %s
; CHECK-LABEL: @dozen(
; CHECK-NEXT: ret i32 12
define i32 @dozen() {
  %n = mul i32 3, 4
  ret i32 %n
}
define i32 @two() {
  %n = add i32 1, 1
  ret i32 %n
}
; the end
"""


def read(uri):
    return Path(unquote(urlparse(uri).path)).read_text()


def places(buffer):
    return {d["code"]: buffer.slice(d["range"]) for d in buffer.diagnostics()}


class ReviewTest(ServerTest):
    def reviewed(self):
        buffer = self.open_passing("t.ll", TEXT)
        self.assertEqual(codes(buffer), [])
        starts = self.starts()
        self.assertEqual(buffer.command("review"), {"findings": 2, "comparisons": []})
        # The changes are tried in process. The one further run looks for output that varies.
        self.assertEqual(self.starts(), starts * 2)
        return buffer

    def fixes(self, buffer, marked):
        at = buffer.position(marked)
        return buffer.request("codeAction", range={"start": at, "end": at},
                              context={"diagnostics": [], "only": ["quickfix"]})

    def test_findings_follow_their_lines_until_those_change(self):
        buffer = self.reviewed()
        both = {"weak-number": "ret i32 12", "weak-unchecked-function": "define i32 @two() {"}
        self.assertEqual(places(buffer), both)
        buffer.replace("; CHECK-LABEL", "; A remark.\n; CHECK-LABEL")
        buffer.replace("; the end", "\n; the very end")
        buffer.replace("\n\n; the very end", "\n; the end\n; more")
        self.assertVerdict(buffer, "pass")
        self.assertEqual(places(buffer), both)
        buffer.replace("  %n = add", "; CHECK: @two(\n  %n = add")
        self.assertEqual(codes(buffer), ["weak-number"])
        buffer.apply(self.fixes(buffer, "ret i32 12")[0]["edit"])
        self.assertIn("\n; CHECK-NEXT: ret i32 12{{$}}\n", buffer.text)
        self.assertEqual(codes(buffer), [])

    def test_a_finding_links_to_its_change_and_can_be_ignored(self):
        buffer = self.reviewed()
        [finding] = [d for d in buffer.diagnostics() if d["code"] == "weak-number"]
        link = finding["relatedInformation"][0]["location"]
        shown = read(link["uri"]).splitlines()[link["range"]["start"]["line"]:]
        self.assertEqual(shown[:2], ["-  ret i32 12", "+  ret i32 120"])
        buffer.replace("; CHECK-NEXT", "; filecheck-ignore(weak-number)\n; CHECK-NEXT")
        self.assertEqual(codes(buffer), ["weak-unchecked-function"])

    def test_a_fix_is_not_offered_once_it_would_fail_the_test(self):
        buffer = self.reviewed()
        buffer.replace("mul i32 3, 4", "mul i32 16, 8")
        self.assertVerdict(buffer, "pass")
        self.assertIn("weak-partial-match", codes(buffer))
        self.assertEqual([action["title"] for action in self.fixes(buffer, "ret i32 12")],
                         ["Match only the whole word"])

    def test_it_waits_for_the_output_of_edited_code(self):
        buffer = self.open_passing("t.ll", TEXT)
        buffer.replace("3, 4", "3, 5")
        message = self.assertRpcError(REQUEST_FAILED, buffer.command, "review")
        self.assertIn("`fail`", message)

    def test_it_runs_nothing_without_consent(self):
        buffer = self.open_passing("t.ll", TEXT)
        buffer.replace("; the end", "; RUN: mark edited")
        self.assertRpcError(REQUEST_FAILED, buffer.command, "review")
        self.restart(trustedFolders=[])
        buffer = self.open("u.ll", "; RUN: mark untrusted\n")
        self.assertRpcError(REQUEST_FAILED, buffer.command, "review",
                            against=str(self.tools))
        self.assertEqual(self.marks(), [])

    def test_against_gives_both_outputs(self):
        old = self.write(self.scratch / "old/opt",
                         f'#!/bin/sh\n{LLVM}/opt "$@" | sed "s/i32 2$/i32 3/"\n')
        old.chmod(0o755)
        buffer = self.open_passing("t.ll", TEXT)
        [pair] = buffer.command("review", against=str(old.parent))["comparisons"]
        self.assertEqual(read(pair["before"]), read(pair["after"]).replace("i32 2\n", "i32 3\n"))
        self.assertNotEqual(read(pair["before"]), read(pair["after"]))
        self.assertIn("weak-passes-without-patch", codes(buffer))
        self.assertRpcError(INVALID_PARAMS, buffer.command, "review", against="old")
        self.assertRpcError(REQUEST_FAILED, buffer.command, "review",
                            against=str(self.scratch / "absent"))
