"""Seeing the output: its file, the links both ways, lenses, marks and actions."""
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsp_buffer import position_of, slice_of
from server_test import DOUBLE, ServerTest, example, lines


def path_of(uri):
    return Path(unquote(urlparse(uri).path))


def text_at(location):
    return slice_of(path_of(location["uri"]).read_text(), location["range"])


def actions_at(buffer, marked, **context):
    position = buffer.position(marked)
    return buffer.request("codeAction", range={"start": position, "end": position},
                          context={"diagnostics": [], **context}) or []


class Links(ServerTest):
    def test_a_directive_leads_to_what_it_matched_in_each_call(self):
        buffer = self.open_passing("widen.c", example("widen.c"))
        found = buffer.at("‸ret [[LONG]]", "implementation")
        self.assertEqual([text_at(each) for each in found], ["ret i64 %conv", "ret i32 %conv"])

    def test_a_failing_directive_leads_to_the_likely_line(self):
        buffer = self.open("failing.c", example("failing.c"))
        buffer.idle()
        (found,) = buffer.at("‸shl i64", "implementation")
        line = path_of(found["uri"]).read_text().splitlines()[found["range"]["start"]["line"]]
        self.assertIn("%count, 4", line)

    def test_the_output_leads_back(self):
        buffer = self.open_passing()
        uri = buffer.command("showOutput")["uri"]
        text = path_of(uri).read_text()
        self.client.notify("textDocument/didOpen", textDocument={
            "uri": uri, "version": 1, "languageId": "filecheck-output", "text": text})
        for method in ("definition", "implementation"):
            def back(needle):
                return self.client.request("textDocument/" + method, textDocument={"uri": uri},
                                           position=position_of(text, text.index(needle)))
            self.assertEqual(lines(back("shl")), [buffer.line("= shl")])
            self.assertEqual(lines(back("define")), [buffer.line("CHECK-LABEL")])
            self.assertEqual(back("shl")[0]["uri"], buffer.uri)
            self.assertIsNone(back("source_filename"))

    def test_the_code_action_shows_the_match(self):
        buffer = self.open_passing()
        (action,) = [each for each in actions_at(buffer, "ret i32 [[") if "kind" not in each]
        self.client.request("workspace/executeCommand", **action["command"])
        (shown,) = self.client.wait(lambda: self.client.received("window/showDocument"))
        self.assertEqual(text_at({**shown, "range": shown["selection"]}), "ret i32 %sum")
        self.assertEqual(actions_at(buffer, "ret i32 [[", only=["quickfix"]), [])

    def test_the_call_is_chosen_by_the_line_and_then_by_failure(self):
        buffer = self.open_passing("widen.c", example("widen.c"))

        def target(**argument):
            text = path_of(buffer.command("showOutput", show=False, **argument)["uri"]).read_text()
            return "windows" if "windows" in text else "linux"
        self.assertEqual(target(), "linux")
        self.assertEqual(target(call=1), "windows")
        self.assertEqual(target(position=buffer.position("x86_64-windows")), "windows")
        self.assertEqual(target(position=buffer.position("WINDOWS:")), "windows")
        buffer.replace("to i32", "to i8")
        self.assertEqual(target(), "windows")
        self.assertEqual(target(position=buffer.position("LINUX:")), "linux")
        self.assertIsNone(buffer.command("showOutput", call=2))
        self.assertEqual(self.client.received("window/showDocument"), [])


class Files(ServerTest):
    def test_the_file_is_private_and_read_only_and_follows_the_output(self):
        buffer = self.open_passing()
        path = path_of(buffer.command("showOutput")["uri"])
        self.assertEqual(path.name, "double.ll.1.filecheck-output")
        self.assertEqual([each.stat().st_mode & 0o777 for each in (path, path.parent)],
                         [0o400, 0o700])
        buffer.replace("}\n", "}\n@added = global i8 0\n")
        buffer.idle()
        self.assertIn("@added", path.read_text())

    def test_ranges_fit_the_file_whatever_its_bytes(self):
        self.write("in.txt", b"\x1b[1m\xff\xe2\x82 \r \xf0\x9f\x98\x80\t  found   it\r\n")
        buffer = self.open_passing("t.test", "RUN: FileCheck %s < %S/in.txt\nCHECK: found it\n")
        (found,) = buffer.at("‸found", "implementation")
        self.assertEqual(text_at(found), "found   it")
        self.assertNotIn(b"\x1b", path_of(found["uri"]).read_bytes())

    def test_the_next_server_removes_the_files_of_a_killed_one(self):
        path = path_of(self.open_passing().command("showOutput")["uri"])
        killed = self.client.process
        self.start()
        self.open_passing()
        self.assertTrue(path.exists())
        killed.kill()
        killed.wait()
        self.start()
        self.open_passing()
        self.client.close()
        self.assertFalse(path.parent.exists())


class Views(ServerTest):
    def setUp(self):
        super().setUp()
        self.buffer = self.open_passing("widen.c", example("widen.c"))
        self.buffer.replace("to i32", "to i8")

    def test_calls(self):
        listed = self.buffer.request("filecheck/calls")
        self.assertEqual(listed["version"], 2)
        self.assertEqual(
            [(each["call"], each["prefixes"], each["verdict"], each["stale"],
              self.buffer.slice(each["location"]["range"]), path_of(each["outputUri"]).exists())
             for each in listed["calls"]],
            [(0, ["CHECK", "LINUX"], "pass", False, "FileCheck", True),
             (1, ["CHECK", "WINDOWS"], "fail", False, "FileCheck", True)])

    def test_matches_and_captures(self):
        output = self.buffer.request("filecheck/output", call=0)
        text = path_of(output["uri"]).read_text()
        (match,) = [m for m in output["matches"] if "LINUX" in self.buffer.slice(m["directive"])]
        self.assertEqual(slice_of(text, match["range"]), "%conv = sext i16 %value to i64")
        self.assertEqual([(each["name"], slice_of(text, each["range"]))
                          for each in match["captures"]], [("RESULT", "%conv")])
        self.assertFalse(match["failed"])
        narrowed = self.buffer.request("filecheck/output", call=0, range=match["range"])
        self.assertEqual(narrowed["matches"], [match])
        self.assertIsNone(self.buffer.request("filecheck/output", call=2))

    def test_marks(self):
        marks = self.buffer.request("filecheck/marks")
        self.assertEqual(marks["failed"], [self.buffer.line("WINDOWS:")])
        self.assertIn(self.buffer.line("= shl"), marks["passed"])
        position = self.buffer.position("LINUX:")
        self.assertEqual(
            self.buffer.request("filecheck/marks", range={"start": position, "end": position}),
            {"version": 2, "passed": [position["line"]], "failed": []})

    def test_lenses(self):
        lenses = self.buffer.request("codeLens")
        linux, windows = self.buffer.line("x86_64-linux"), self.buffer.line("x86_64-windows")
        self.assertEqual(list(zip(lines(lenses), (each["command"]["title"] for each in lenses))),
                         [(linux, "Run (passed)"), (linux, "Show output"),
                          (windows, "Run (failed)"), (windows, "Show output")])
        shown = self.client.request("workspace/executeCommand", **lenses[3]["command"])
        self.assertIn("windows", path_of(shown["uri"]).read_text())

    def test_lenses_are_refreshed_by_a_run_but_not_by_typing(self):
        self.buffer.idle()
        before = len(self.client.received("workspace/codeLens/refresh"))
        self.buffer.replace("to i8", "to i32")
        self.buffer.idle()
        self.client.sync()
        self.assertEqual(len(self.client.received("workspace/codeLens/refresh")), before)
        self.buffer.command("run")
        self.client.wait(lambda: len(self.client.received("workspace/codeLens/refresh")) > before)


class QuickFixes(ServerTest):
    def assertMended(self, buffer, marked):
        action = actions_at(buffer, marked, only=["quickfix"])[0]
        self.assertIn(action["diagnostics"][0], buffer.diagnostics())
        buffer.apply(action["edit"])
        self.assertVerdict(buffer, "pass")

    def test_a_misspelled_variable_is_mended(self):
        buffer = self.open("t.ll", DOUBLE.replace("[[SUM]]", "[[SUMM]]"))
        buffer.idle()
        self.assertMended(buffer, "SUMM")
        self.assertEqual(buffer.text, DOUBLE)
