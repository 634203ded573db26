"""A client gets only what it asked for, and can do without willSave and prompts."""
from lsp_client import FULL_CAPABILITIES, RpcError
from server_test import DOUBLE, ServerTest

LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
ALL_KINDS = {"valueSet": list(range(1, 26))}


def quick_fixes(buffer, marked):
    place = buffer.position(marked)
    return buffer.request("codeAction", range={"start": place, "end": place},
                          context={"diagnostics": [], "only": ["quickfix"]}) or []


class Capabilities(ServerTest):
    def features(self, text_document):
        self.start({"textDocument": text_document})
        buffer = self.open("a.ll", DOUBLE.replace("%x, 1", "%x, 2") + "; OTHER-NEXT: a\n")
        buffer.idle()
        return (buffer.request("documentSymbol")[0]["kind"],
                buffer.at("< %‸s", "completion")["items"][0]["kind"],
                "isPreferred" in quick_fixes(buffer, "shl")[0],
                any("tags" in each for each in buffer.diagnostics()))

    def test_later_kinds_tags_and_preferences_go_only_to_a_client_that_knows_them(self):
        method, value, event, constant = 6, 12, 24, 21
        self.assertEqual(self.features({"codeAction": LITERALS}), (method, value, False, False))
        self.assertEqual(self.features({**FULL_CAPABILITIES["textDocument"],
                                        "documentSymbol": {"symbolKind": ALL_KINDS},
                                        "completion": {"completionItemKind": ALL_KINDS}}),
                         (event, constant, True, True))


class Consent(ServerTest):
    def test_an_edited_run_line_has_an_action_that_runs_it(self):
        buffer = self.open_passing(content=DOUBLE + "; RUN: mark first\n")
        self.assertEqual(quick_fixes(buffer, "mark"), [])
        buffer.replace("mark first", "mark second")
        buffer.save(None)
        buffer.status(state="idle", blocked="script-edited")
        self.assertEqual(quick_fixes(buffer, "define"), [])
        self.assertEqual(len(quick_fixes(buffer, "opt")), 1)
        (action,) = quick_fixes(buffer, "mark")
        self.client.request("workspace/executeCommand", **action["command"])
        self.assertVerdict(buffer, "pass")
        self.assertEqual(self.marks(), ["first", "second"])

    def test_a_client_that_cannot_prompt_is_told_how_to_trust(self):
        def refuse(_):
            raise RpcError({"code": -32601, "message": "Method not found"})
        self.start(trustedFolders=[]).answers["window/showMessageRequest"] = refuse
        self.open("a.ll", DOUBLE)
        (shown,) = self.client.wait(lambda: self.client.received("window/showMessage"))
        self.assertIn("filecheck-lsp trust", shown["message"])
        self.assertEqual(self.starts(), [])
