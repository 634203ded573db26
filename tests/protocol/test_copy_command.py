"""Copying a RUN line's command. A real bash runs what was copied, after the server has ended."""
import subprocess

from lsp_client import FULL_CAPABILITIES
from server_test import DOUBLE, LLVM, REQUEST_FAILED, ServerTest

STEPS = """\
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: export WORD=shl
; RUN: opt -passes=instcombine %s -o a.bc
; RUN: opt -S < a.bc \\
; RUN:   | FileCheck %s -DKEPT='$HOME!' && printenv WORD
; RUN: mark later
""" + DOUBLE.split("\n", 1)[1]
CONFIG = """\
import lit.formats
config.name, config.test_format = "own", lit.formats.ShTest({})
config.substitutions.append(("%greet", "printenv GREETING"))
config.environment["GREETING"] = "it's $me"
"""


class CopyCommand(ServerTest):
    def copy(self, buffer, marked, **more):
        return buffer.command("copyCommand", position=buffer.position(marked), **more)

    def paste(self, text):
        return subprocess.run(["bash", "-c", text], cwd=self.scratch, env=self.env, text=True,
                              capture_output=True, stdin=subprocess.DEVNULL)

    def test_the_files_folder_and_variables_of_earlier_lines_are_there(self):
        buffer = self.open_passing("it's a.ll", STEPS)
        text = self.copy(buffer, "| FileCheck")
        self.assertEqual(self.marks(), ["later"])
        self.client.close()
        result = self.paste(text)
        self.assertEqual((result.returncode, result.stdout), (0, "shl\n"), result)

    def test_a_debugger_gets_the_tool_alone(self):
        buffer = self.open_passing(content=DOUBLE.replace("opt", "not not opt"))
        self.assertEqual(self.copy(buffer, "RUN", form="debugger"),
                         f"{self.tools}/opt -passes=instcombine -S < {buffer.path}")
        self.assertIn(f"| {LLVM}/FileCheck {buffer.path})", self.copy(buffer, "RUN"))

    def test_unsaved_checks_are_the_ones_that_are_read(self):
        buffer = self.open_passing()
        buffer.replace("shl", "mul")
        self.assertIn("expected string not found", self.paste(self.copy(buffer, "RUN")).stderr)

    def test_a_suites_substitutions_environment_and_shell_are_honoured(self):
        for external, echoed in ((False, "$GREETING {a,b}"), (True, "it's $me a b")):
            with self.subTest(external=external):
                self.write(f"{external}/lit.cfg.py", CONFIG.format(external))
                buffer = self.open_passing(f"{external}/a.test",
                                           "RUN: %greet && echo $GREETING {a,b}\n")
                self.assertEqual(self.paste(self.copy(buffer, "RUN")).stdout,
                                 f"it's $me\n{echoed}\n")

    def test_the_action_reaches_the_clipboard_or_else_a_message(self):
        clipboard = {**FULL_CAPABILITIES, "experimental": {"filecheck": {"clipboard": True}}}
        for capabilities, method, key in ((clipboard, "filecheck/copy", "text"),
                                          (FULL_CAPABILITIES, "window/showMessage", "message")):
            self.start(capabilities)
            buffer = self.open_passing()
            start = buffer.position("RUN")
            actions = {each["title"]: each for each in buffer.request(
                "codeAction", range={"start": start, "end": start}, context={"diagnostics": []})}
            text = self.client.request("workspace/executeCommand",
                                       **actions["Copy this command for a shell"]["command"])
            self.assertEqual(self.paste(text).returncode, 0)
            self.assertIn(text, [each["params"][key] for each in self.client.history
                                 if each.get("method") == method])

    def test_nothing_runs_without_consent(self):
        script = "RUN: mark first > %t\nRUN: cat %t\n"
        self.start(trustedFolders=[])
        self.assertIn("Trust", self.assertRpcError(REQUEST_FAILED, self.copy,
                                                   self.open("a.test", script), "cat"))
        self.assertEqual(self.marks(), [])
        self.restart()
        buffer = self.open_passing("a.test", script)
        buffer.replace("first", "half-typed")
        self.assertIn("Save", self.assertRpcError(REQUEST_FAILED, self.copy, buffer, "cat"))
        self.assertEqual(self.marks(), ["first"])

    def test_a_refusal_names_its_cause(self):
        buffer = self.open("a.test", "RUN: false > %t\nRUN: cat %t\nprose\n")
        for marked, cause in (("cat", "earlier RUN line fails"), ("prose", "on a RUN line")):
            self.assertIn(cause, self.assertRpcError(REQUEST_FAILED, self.copy, buffer, marked))
