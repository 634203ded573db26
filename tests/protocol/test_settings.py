"""The ways in which settings reach the server."""
import json

from lsp_client import FULL_CAPABILITIES
from server_test import ServerTest, codes

GREETING = "RUN: echo %greeting | FileCheck %s\nCHECK: hello\n"
ASKABLE = {**FULL_CAPABILITIES, "workspace": {"configuration": True}}


def greeting(word):
    return {"substitutions": {"%greeting": word}}


class FromTheClient(ServerTest):
    def test_a_pushed_section_goes_on_top_of_the_initial_options(self):
        self.start(**greeting("hello"))
        buffer = self.open_passing("t.test", GREETING)
        self.push_settings(greeting("goodbye"))
        self.assertVerdict(buffer, "fail")

    def test_a_setting_can_be_unset(self):
        self.start(**greeting("hello"))
        self.push_settings(greeting("hello"))
        buffer = self.open_passing("t.test", GREETING)
        self.push_settings({})
        buffer.idle()
        self.assertEqual(codes(buffer), ["unknown-substitution"])

    def test_the_same_settings_again_run_nothing(self):
        buffer = self.open_passing()
        starts = self.starts()
        self.push_settings(self.settings)
        self.push_settings({"disabledLints": ["narrow-not"]})
        self.assertVerdict(buffer, "pass")
        self.assertEqual(self.starts(), starts)

    def test_each_folder_is_asked_for_its_section_before_anything_runs(self):
        words = {(self.project / "a").as_uri(): "hello", (self.project / "b").as_uri(): "goodbye"}
        client = self.launch()
        client.answers["workspace/configuration"] = lambda params: [
            {**self.settings, **greeting(words[item["scopeUri"]])} for item in params["items"]]
        client.initialize(ASKABLE, workspaceFolders=[{"uri": uri, "name": ""} for uri in words])
        first, second = self.open("a/t.test", GREETING), self.open("b/t.test", GREETING)
        self.assertVerdict(first, "pass")
        self.assertVerdict(second, "fail")
        self.assertEqual(client.received("window/showMessageRequest"), [])

        words[second.path.parent.as_uri()] = "hello"
        client.notify("workspace/didChangeConfiguration", settings=None)
        second.status(state="idle", verdict="pass")

    def test_a_folder_that_is_added_gets_its_own_section(self):
        added = {"uri": (self.project / "added").as_uri(), "name": ""}
        self.start(ASKABLE).answers["workspace/configuration"] = lambda params: [
            greeting("hello" if item["scopeUri"] == added["uri"] else "goodbye")
            for item in params["items"]]
        buffer = self.open("added/t.test", GREETING)
        self.assertVerdict(buffer, "fail")
        for change, verdict in (("added", "pass"), ("removed", "fail")):
            self.client.notify("workspace/didChangeWorkspaceFolders",
                               event={"added": [], "removed": [], change: [added]})
            buffer.status(state="idle", verdict=verdict)

    def test_a_client_with_no_section_keeps_its_initial_options(self):
        self.start(ASKABLE, **greeting("hello"))
        self.open_passing("t.test", GREETING)


class FromTheProject(ServerTest):
    def test_a_settings_file_is_noticed_when_it_arrives(self):
        buffer = self.open("sub/t.test", GREETING)
        buffer.idle()
        self.assertEqual(codes(buffer), ["unknown-substitution"])
        self.write(".filecheck-lsp.json", json.dumps(greeting("hello")))
        buffer.status(state="idle", verdict="pass")

    def test_a_bad_settings_file_is_reported_with_its_line(self):
        settings = self.write(".filecheck-lsp.json", '{\n  "features": [],\n  oops\n}')
        (diagnostic,) = self.open_passing().diagnostics()
        place = diagnostic["relatedInformation"][0]["location"]
        self.assertEqual((place["uri"], place["range"]["start"]["line"]), (settings.as_uri(), 2))

    def test_an_edited_command_waits_like_a_run_line(self):
        self.write(".filecheck-lsp.json", json.dumps({"commands": {"*.txt": "echo hello"}}))
        buffer = self.open_passing("t.txt", "CHECK: hello\n")
        self.write(".filecheck-lsp.json", json.dumps({"commands": {"*.txt": "mark half"}}))
        buffer.status(state="idle", blocked="script-edited")
        self.assertEqual(self.marks(), [])
        buffer.command("run")
        buffer.idle()
        self.assertEqual(self.marks(), ["half"])
