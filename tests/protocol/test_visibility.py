"""Only the tests that an editor shows are run."""
from server_test import DOUBLE, ServerTest


class Visibility(ServerTest):
    def show(self, *names):
        self.client.notify("filecheck/visibleDocuments",
                           uris=[(self.project / name).as_uri() for name in names])

    def open_hidden(self):
        self.start()
        self.show("other.ll")
        buffer = self.open("t.ll", "; RUN: mark saved\n" + DOUBLE)
        self.assertVerdict(buffer, "not-run")
        self.assertTrue(buffer.status()["hidden"])
        return buffer

    def test_a_test_runs_when_it_is_first_shown_and_then_as_it_changes(self):
        buffer = self.open_hidden()
        buffer.replace("}\n", "}\n; code\n")
        buffer.save()
        self.assertVerdict(buffer, "not-run")
        for _ in range(2):
            self.show("t.ll")
            self.assertVerdict(buffer, "pass")
            self.show()
        buffer.replace("add i32 %x, %x", "mul i32 %x, 3")
        self.assertVerdict(buffer, "pass")
        self.assertEqual((buffer.status()["stale"], self.marks()), (True, ["saved"]))
        self.show("t.ll")
        self.assertVerdict(buffer, "fail")

    def test_a_save_out_of_sight_lifts_no_hold(self):
        buffer = self.open_hidden()
        buffer.replace("mark saved", "mark half")
        buffer.save()
        self.show("t.ll")
        buffer.idle()
        self.assertEqual((buffer.status()["blocked"], self.marks()), ("script-edited", []))

    def test_the_run_command_runs_a_hidden_test_once(self):
        buffer = self.open_hidden()
        buffer.command("run")
        self.assertVerdict(buffer, "pass")
        buffer.replace("}\n", "}\n; code\n")
        buffer.idle()
        self.assertEqual(self.marks(), ["saved"])
