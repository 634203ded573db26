"""A user who gets no output, repair or checks is told the cause."""
import copy

from lsp_client import FULL_CAPABILITIES
from server_test import DOUBLE, ServerTest

FAILING = DOUBLE.replace("%x, 1", "%x, 2")
START = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 0}}
DISABLING = copy.deepcopy(FULL_CAPABILITIES)
DISABLING["textDocument"]["codeAction"]["disabledSupport"] = True


def repairs(buffer, **context):
    return buffer.request("codeAction", range=START, context={
        "diagnostics": [], "only": ["source.fixAll.filecheck"], **context})


class Causes(ServerTest):
    def last_message(self):
        return self.client.received("window/showMessage")[-1]["message"]

    def assertNoRepair(self, buffer, cause):
        (action,) = repairs(buffer)
        self.assertNotIn("edit", action)
        self.assertIn(cause, action["disabled"]["reason"])

    def assertNoOutput(self, buffer, cause, **argument):
        self.assertIsNone(buffer.command("showOutput", **argument))
        self.assertIn(cause, self.last_message())

    def test_what_stops_a_run_stops_both(self):
        self.start(DISABLING)
        for name, text, cause in (
                ("../outside.ll", FAILING, "not trusted"),
                ("alone.ll", "; CHECK: a\n", "no RUN line"),
                ("unsupported.ll", "; REQUIRES: moonlight\n" + FAILING, "moonlight"),
                ("unknown.ll", FAILING.replace("opt", "%nothing"), "%nothing"),
                ("stopped.ll", "; RUN: false\n" + FAILING, "false")):
            with self.subTest(name):
                buffer = self.open(name, text)
                buffer.idle()
                self.assertNoRepair(buffer, cause)
                self.assertNoOutput(buffer, cause)

    def test_a_test_that_is_running_or_held(self):
        self.add_gate()
        self.start(DISABLING)
        buffer = self.open("a.ll", FAILING.replace("RUN:", "RUN: gate &&"))
        self.next_gate()
        self.assertNoOutput(buffer, "still running")
        self.assertNoRepair(buffer, "still running")
        buffer.replace("gate &&", "")
        self.assertNoOutput(buffer, "edited RUN lines")
        self.assertNoRepair(buffer, "edited RUN lines")

    def test_a_test_with_nothing_to_repair(self):
        self.start(DISABLING)
        for name, text, cause in (
                ("a.ll", DOUBLE, "every check passes"),
                ("b.ll", "; XFAIL: *\n" + FAILING, "expected to fail"),
                ("c.ll", DOUBLE.replace("NEXT: ret i32 [[SUM]]", "NOT: ret"), "No repair")):
            with self.subTest(name):
                buffer = self.open(name, text)
                buffer.idle()
                self.assertNoRepair(buffer, cause)
        self.assertFalse(repairs(buffer, triggerKind=2))
        self.assertNoOutput(buffer, "no such FileCheck call", call=1)

    def test_a_client_without_disabled_actions_gets_a_message(self):
        self.assertFalse(repairs(self.open_passing()))
        self.assertIn("every check passes", self.last_message())

    def test_output_lines_that_are_checked_already(self):
        self.start(DISABLING)
        buffer = self.open_passing()
        (place,) = buffer.at("‸shl", "implementation")
        (action,) = self.client.request(
            "textDocument/codeAction", textDocument={"uri": place["uri"]}, range=place["range"],
            context={"diagnostics": [], "only": ["refactor.rewrite"]})
        self.assertIn("checked already", action["disabled"]["reason"])
