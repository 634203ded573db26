"""What is published for a test, and when."""
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsp_client import encode
from server_test import DOUBLE, ServerTest, codes, example


class AgainstRealOutput(ServerTest):
    def test_the_passing_examples_have_no_diagnostics(self):
        for name in ("widen.c", "strong.m", "shift.ll"):
            with self.subTest(name):
                self.assertEqual(self.open_passing(name, example(name)).diagnostics(), [])

    def test_the_examples_need_no_settings_whichever_llvm_is_found(self):
        self.start(toolPaths=[])
        for name in ("widen.c", "strong.m", "shift.ll"):
            self.open_passing(name, example(name))
        buffer = self.open("failing.c", example("failing.c"))
        self.assertVerdict(buffer, "fail")
        self.assertErrorLines(buffer, "%count, 3")

    def test_the_failing_example_points_at_the_check_and_at_the_output(self):
        buffer = self.open("failing.c", example("failing.c"))
        self.assertVerdict(buffer, "fail")
        self.assertErrorLines(buffer, "%count, 3")
        places = [note["location"] for note in buffer.errors()[0]["relatedInformation"]]
        output = next(place for place in places if place["uri"] != buffer.uri)
        self.assertIn("%count, 4", Path(unquote(urlparse(output["uri"]).path)).read_text())

    def test_a_fault_in_two_calls_is_one_diagnostic(self):
        buffer = self.open_passing("widen.c", example("widen.c"))
        buffer.replace("shl nsw", "mul nsw")
        self.assertErrorLines(buffer, "mul nsw")

    def test_a_fault_in_one_call_names_it(self):
        buffer = self.open_passing("widen.c", example("widen.c"))
        buffer.replace("to i32", "to i8")
        self.assertErrorLines(buffer, "to i8")
        self.assertRegex(buffer.errors()[0]["message"], "RUN line [67]")

    def test_an_expected_failure_has_no_errors(self):
        buffer = self.open("t.ll", "; XFAIL: *\n" + DOUBLE.replace("shl", "mul"))
        self.assertVerdict(buffer, "xfail")
        self.assertEqual(buffer.errors(), [])


class WithoutOutput(ServerTest):
    def test_malformed_directives_and_undefined_variables_need_no_run(self):
        self.start(trustedFolders=[])
        buffer = self.open("t.ll", DOUBLE)
        self.assertEqual(buffer.errors(), [])
        buffer.replace("ret i32 [[SUM]]", "ret i32 [[TOTAL]]")
        self.assertErrorLines(buffer, "TOTAL")
        buffer.replace("[[TOTAL]]", "[[SUM")
        self.assertErrorLines(buffer, "ret i32 [[SUM")
        self.assertEqual(self.starts(), [])

    def test_an_ordinary_file_is_left_alone(self):
        self.start(trustedFolders=[])
        buffer = self.open("main.c", "int main(void) { return 0; }\n")
        self.assertVerdict(buffer, "not-run")
        self.assertEqual(buffer.diagnostics(), [])
        self.assertFalse(buffer.status()["isTest"])
        self.assertEqual(self.client.received("window/showMessageRequest"), [])

    def test_a_flood_of_diagnostics_is_cut_short(self):
        self.start(trustedFolders=[])
        buffer = self.open("t.ll", DOUBLE + "".join(f"; CHECK: [[V{n}\n" for n in range(2500)))
        self.assertEqual(len(buffer.errors()), 2000)
        self.assertEqual(codes(buffer)[-1], "too-many-diagnostics")


class Versions(ServerTest):
    def test_an_error_does_not_flicker_while_typing_elsewhere(self):
        buffer = self.open("t.ll", DOUBLE.replace("shl", "mul"))
        self.assertVerdict(buffer, "fail")
        since = len(self.client.received("textDocument/publishDiagnostics"))
        for old, new in (("@double(\n", "@double(i32\n"), ("}\n", "}\n; code\n")):
            buffer.replace(old, new)
            buffer.idle()
        for published in self.client.received("textDocument/publishDiagnostics")[since:]:
            self.assertIn(1, [each["severity"] for each in published["diagnostics"]])

    def test_a_status_never_comes_before_the_diagnostics_of_its_version(self):
        buffer = self.open_passing()
        for _ in range(20):
            buffer.replace("}\n", "}\n\n")
        buffer.idle()
        published = None
        for message in self.client.history:
            if message.get("method") == "textDocument/publishDiagnostics":
                published = message["params"]["version"]
            elif message.get("method") == "filecheck/status":
                self.assertEqual(message["params"]["version"], published)

    def test_superseded_versions_are_skipped(self):
        buffer = self.open_passing()
        self.client.write(b"".join(
            encode(method="textDocument/didChange", params={
                "textDocument": {"uri": buffer.uri, "version": version},
                "contentChanges": [{"text": DOUBLE}]}) for version in range(2, 9)))
        buffer.version = 8
        buffer.idle()
        published = self.client.received("textDocument/publishDiagnostics")
        self.assertEqual({each["version"] for each in published}, {1, 8})

    def test_a_change_with_an_old_version_is_ignored(self):
        buffer = self.open_passing()
        buffer.replace("shl", "shl")
        self.client.notify("textDocument/didChange", contentChanges=[{"text": ""}],
                           textDocument={"uri": buffer.uri, "version": 1})
        self.assertTrue(buffer.at("[[‸SUM]]", "definition"))
