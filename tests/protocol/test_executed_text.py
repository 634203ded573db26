"""A test that is itself a script is held as a RUN line is. `mark` stands in for a danger."""
from lsp_buffer import AFTER_DELAY
from server_test import ServerTest

BODY = "mark saved\necho one\n# CHECK: one\n"


class ExecutedText(ServerTest):
    def assertHeld(self, buffer):
        buffer.idle()
        self.assertEqual(buffer.status().get("blocked"), "script-edited")
        self.assertNotIn("half", self.marks())

    def test_its_code_waits_for_a_manual_save_however_it_is_run(self):
        self.add_tool("launch", 'exec sh "$1"')
        for number, (name, head) in enumerate((
                ("t.test", "# RUN: bash -e %s | FileCheck %s\n"),
                ("t.test", "# RUN: sh < %s | FileCheck %s\n"),
                ("t.test", "# RUN: cat %s | bash | FileCheck %s\n"),
                ("t.test", "# RUN: split-file %s %t && sh %t/a.sh | FileCheck %s\n#--- a.sh\n"),
                ("t.sh", "# RUN: launch %s | FileCheck %s\n"))):
            with self.subTest(head):
                buffer = self.open_passing(f"{number}{name}", head + BODY)
                buffer.replace("CHECK: one", "CHECK: on")
                self.assertVerdict(buffer, "pass")
                self.assertNotIn("blocked", buffer.status())
                buffer.replace("mark saved", "mark half")
                buffer.save(AFTER_DELAY)
                self.assertHeld(buffer)
                buffer.replace("mark half", f"mark whole {number}")
                buffer.save()
                self.assertVerdict(buffer, "pass")
                self.assertEqual(self.marks()[-1], f"whole {number}")

    def test_a_part_that_is_only_data_runs_as_it_is_typed(self):
        buffer = self.open_passing("t.test", """\
            # RUN: split-file %s %t && sh %t/a.sh %t/data | FileCheck %s
            # CHECK: one
            #--- a.sh
            cat $1
            #--- data
            one
            """)
        buffer.replace("data\none", "data\ntwo")
        self.assertVerdict(buffer, "fail")

    def leave_old_note(self, text, identity):
        """Leaves the note that release 0.1.0 wrote when the RUN line of `text` was edited."""
        buffer = self.open_passing("t.test", text)
        buffer.replace("RUN: ", "RUN: mark half; ")
        buffer.idle()
        note, = (self.scratch / "config/filecheck-lsp/held").iterdir()
        self.restart()
        note.write_text(f"version 1\n{identity}\n")

    def test_old_notes_hold_and_release_the_same_scripts(self):
        for command, identity in (("bash %s", 6386853187913841468),
                                  ("bash -e %s", 11613880322729172440)):
            with self.subTest(command):
                text = f"# RUN: {command} | FileCheck %s\n" + BODY
                self.leave_old_note(text, identity)
                buffer = self.open("t.test", text.replace("RUN: ", "RUN: mark half; "))
                self.assertHeld(buffer)
                buffer.replace("mark half; ", "")
                self.assertVerdict(buffer, "pass")
                buffer.replace("mark saved", "mark half")
                self.assertHeld(buffer)
                buffer.replace("mark half", "mark saved")
                buffer.save()
                buffer.close()
