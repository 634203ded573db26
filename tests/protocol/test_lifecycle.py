"""Start, end, cancellation and progress."""
import collections
import subprocess

from lsp_client import FULL_CAPABILITIES, PATIENCE_SECONDS, encode
from server_test import CANCELLED, DOUBLE, INVALID_REQUEST, NOT_INITIALIZED, ServerTest

GATED = "; RUN: gate\n" + DOUBLE


class Phases(ServerTest):
    def test_nothing_is_served_before_initialize(self):
        client = self.launch()
        self.assertRpcError(NOT_INITIALIZED, client.request, "shutdown")
        early = self.open("early.ll", DOUBLE)
        client.initialize(settings=self.settings)
        self.assertIsNone(early.at("[[‸SUM]]", "definition"))

    def test_initialize_happens_once(self):
        self.assertRpcError(INVALID_REQUEST, self.start().request, "initialize", capabilities={})

    def test_nothing_is_served_after_shutdown(self):
        client = self.start()
        self.assertIsNone(client.request("shutdown"))
        self.open("late.ll", DOUBLE)
        for method in ("shutdown", "initialize", "textDocument/hover"):
            self.assertRpcError(INVALID_REQUEST, client.request, method)
        client.notify("exit")
        self.assertEqual(client.process.wait(PATIENCE_SECONDS), 0)
        self.assertEqual(self.starts(), [])

    def test_exit_without_shutdown_is_a_failure(self):
        for client in (self.launch(), self.start()):
            client.notify("exit")
            self.assertEqual(client.process.wait(PATIENCE_SECONDS), 1)


class EndingRuns(ServerTest):
    def running(self):
        self.add_gate()
        return self.open("slow.ll", GATED), self.next_gate()

    def assertLeavesNothing(self, gate):
        gate.wait_for_its_end()
        self.client.process.wait(PATIENCE_SECONDS)
        self.assertEqual(list(self.tmp.iterdir()), [])

    def test_close_ends_the_run_and_clears_diagnostics(self):
        buffer, gate = self.running()
        buffer.replace("[[SUM]]", "[[NONE]]")
        self.assertTrue(buffer.errors())
        buffer.close()
        gate.wait_for_its_end()
        self.assertEqual(buffer.diagnostics(), [])

    def test_shutdown_ends_the_run(self):
        _, gate = self.running()
        self.client.request("shutdown")
        gate.wait_for_its_end()

    def test_the_end_of_input_ends_the_run(self):
        self.open_passing()
        _, gate = self.running()
        self.client.close()
        self.assertLeavesNothing(gate)

    def test_a_termination_signal_ends_the_run(self):
        _, gate = self.running()
        self.client.process.terminate()
        self.assertLeavesNothing(gate)

    def test_killing_the_server_ends_the_run(self):
        _, gate = self.running()
        self.client.process.kill()
        self.client.process.wait()
        gate.wait_for_its_end()

    def test_the_death_of_the_editor_ends_the_server(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
            self.launch().initialize(settings=self.settings, processId=editor.pid)
            _, gate = self.running()
        self.assertLeavesNothing(gate)


class Cancellation(ServerTest):
    def test_a_request_that_waits_for_a_match_can_be_cancelled(self):
        buffer = self.open_passing()
        document = {"uri": buffer.uri, "version": 2}
        # One write is one turn of the server's loop, so the match cannot end in between.
        self.client.write(
            encode(method="textDocument/didChange",
                   params={"textDocument": document, "contentChanges": [{"text": DOUBLE}]})
            + encode(id="h", method="textDocument/hover",
                     params={"textDocument": document, "position": buffer.position("[[‸SUM]]")})
            + encode(method="$/cancelRequest", params={"id": "h"}))
        self.assertRpcError(CANCELLED, self.client.result, "h")

    def test_every_request_is_answered_exactly_once(self):
        buffer = self.open_passing()
        ids = []
        for turn in range(120):
            buffer.replace("CHECK-LABEL:", "CHECK-LABEL: ")
            ids.append(self.client.start(
                "textDocument/" + ("hover", "definition", "codeLens", "noSuch")[turn % 4],
                textDocument={"uri": buffer.uri}, position=buffer.position("[[‸SUM]]")))
            if turn % 3 == 0:
                self.client.notify("$/cancelRequest", id=ids[-1])
        self.client.close()
        answers = collections.Counter(m["id"] for m in self.client.history if "method" not in m)
        self.assertEqual([answers[each] for each in ids], [1] * len(ids))

    def test_a_request_is_answered_for_the_version_that_it_was_asked_about(self):
        buffer = self.open_passing()
        hovers = []
        for _ in range(20):
            buffer.replace("; CHECK-LABEL", "; CHECK-NOT: x\n; CHECK-LABEL")
            position = buffer.position("[[‸SUM]]")
            hovers.append((position["line"], self.client.start(
                "textDocument/hover", textDocument={"uri": buffer.uri}, position=position)))
        for line, request in hovers:
            hover = self.client.result(request)
            self.assertEqual(hover["range"]["start"]["line"], line)
            self.assertIn("%sum", hover["contents"]["value"])


class LongMatches(ServerTest):
    def test_a_long_match_holds_up_neither_requests_nor_the_next_version(self):
        self.write("in.txt", ("block\n" + "a" * 100 + "\n") * 50)
        cheap = "RUN: FileCheck %s < %S/in.txt\n" + "CHECK-LABEL: block\nCHECK: [[A:a]][[A]]\n" * 50
        buffer = self.open_passing("t.test", cheap)
        buffer.text = cheap.replace("a]][[A]]", "(a*)*]][[B:(a*)*]][[A]][[B]]{{[bc]}}")
        buffer.change({"text": buffer.text})
        self.assertTrue(buffer.at("[[‸A]]", "definition"))
        buffer.change({"text": cheap})
        self.assertVerdict(buffer, "pass")
        published = self.client.received("textDocument/publishDiagnostics")
        self.assertEqual({each["version"] for each in published}, {1, 3})


class Progress(ServerTest):
    def kinds(self):
        return [each["value"]["kind"] for each in self.client.received("$/progress")]

    def test_a_run_begins_and_ends_its_progress(self):
        self.open_passing()
        self.client.wait(lambda: "end" in self.kinds())
        (created,) = self.client.received("window/workDoneProgress/create")
        self.assertEqual(self.kinds(), ["begin", "end"])
        self.assertEqual({each["token"] for each in self.client.received("$/progress")},
                         {created["token"]})

    def test_cancelling_the_progress_ends_the_run_until_it_is_asked_for(self):
        self.add_gate()
        buffer = self.open("slow.ll", GATED)
        gate = self.next_gate()
        (begin, *_) = self.client.wait(lambda: self.client.received("$/progress"))
        self.client.notify("window/workDoneProgress/cancel", token=begin["token"])
        gate.wait_for_its_end()
        self.assertVerdict(buffer, "not-run")
        buffer.command("run")
        self.next_gate().open()
        self.assertVerdict(buffer, "pass")


class FewCapabilities(ServerTest):
    def test_a_bare_client_is_asked_nothing_and_gets_plain_forms(self):
        client = self.start(capabilities={})
        self.assertIs(client.capabilities["renameProvider"], True)
        self.assertIs(client.capabilities["codeActionProvider"], True)
        buffer = self.open_passing()
        self.assertEqual(buffer.at("[[‸SUM]]", "hover")["contents"]["kind"], "plaintext")
        self.assertEqual(list(buffer.at("[[‸SUM]]", "rename", newName="A")), ["changes"])
        self.assertTrue(buffer.command("showOutput"))

        buffer.replace("shl", "mul")
        self.assertNotIn("relatedInformation", buffer.errors()[0])
        actions = buffer.request("codeAction", range=buffer.errors()[0]["range"],
                                 context={"diagnostics": []})
        self.assertIsNone(actions)
        buffer.replace("-S", "-S -S")
        actions = buffer.request("codeAction", range=buffer.diagnostics()[0]["range"],
                                 context={"diagnostics": []})
        self.assertEqual([action["command"] for action in actions],
                         ["filecheck.run", "filecheck.copyCommand", "filecheck.copyCommand"])
        self.assertEqual([m for m in client.history if "id" in m and "method" in m], [])

    def test_nonsense_in_initialize_counts_as_absent(self):
        client = self.launch()
        client.initialize({**FULL_CAPABILITIES, "window": 5}, settings=[1], processId="x",
                          rootUri=7, workspaceFolders=[3, {"uri": None}])
        self.assertVerdict(self.open("double.ll", DOUBLE), "not-run")
