"""Rename, in a test and across the tests that share a check file."""
from lsp_buffer import AFTER_DELAY, edited, edits_by_uri
from server_test import REQUEST_FAILED, ServerTest, example


class Rename(ServerTest):
    def rename(self, name, place, new_name):
        """Returns the buffer, and its text before."""
        buffer = self.open_passing(name, example(name))
        before = buffer.text
        buffer.apply(buffer.at(place, "rename", newName=new_name))
        buffer.save()
        self.assertVerdict(buffer, "pass")
        return buffer, before

    def test_prepare_gives_the_name(self):
        buffer = self.open("widen.c", example("widen.c"))
        self.assertEqual(buffer.slice(buffer.at("[[VA‸LUE]]", "prepareRename")), "VALUE")
        self.assertEqual(buffer.slice(buffer.at("CH‸ECK-SAME", "prepareRename")), "CHECK")

    def test_a_variable_is_renamed_across_prefixes_but_not_its_namesake(self):
        buffer, before = self.rename("widen.c", "LINUX:         [[‸RESULT", "WIDE")
        self.assertEqual(buffer.text, before.replace("[[RESULT", "[[WIDE", 3))

    def test_a_numeric_variable_is_renamed_in_expressions(self):
        buffer, before = self.rename("shift.ll", "[[#‸BITS:", "N")
        self.assertEqual(buffer.text, before.replace("BITS", "N"))

    def test_a_variable_is_renamed_in_its_flags(self):
        buffer, before = self.rename("widen.c", "[[‸LONG]]", "TYPE")
        self.assertEqual(buffer.text, before.replace("LONG", "TYPE"))

    def test_a_prefix_is_renamed_in_directives_and_flags(self):
        buffer, before = self.rename("widen.c", "‸LINUX:", "SYSV")
        self.assertEqual(buffer.text, before.replace("LINUX:", "SYSV: ").replace(",LINUX", ",SYSV"))

    def test_aligned_patterns_stay_in_line(self):
        for before, after in (
                (["ALL:      a", "X-NEXT:   b"], ["ALL:       a", "WIDE-NEXT: b"]),
                (["ALL-LABEL: a", "X:           b"], ["ALL-LABEL: a", "WIDE:        b"]),
                (["ALL-LABEL: a", "        X: b"], ["ALL-LABEL: a", "     WIDE: b"]),
                (["X-LABEL: a", "X:       b"], ["WIDE-LABEL: a", "WIDE:       b"]),
                (["ALL: a", "X: b"], ["ALL: a", "WIDE: b"])):
            with self.subTest(before):
                buffer = self.open("a.c", "// RUN: true | FileCheck %s --check-prefixes=ALL,X\r\n"
                                   .encode() + "".join(f"// {e}\r\n" for e in before).encode())
                buffer.apply(buffer.at(",‸X", "rename", newName="WIDE"))
                self.assertEqual([line[3:] for line in buffer.text.splitlines()[1:]], after)
                buffer.close()

    def test_blanks_that_a_call_reads_are_left_alone(self):
        text = ("RUN: true | FileCheck %s --check-prefixes=ALL,X --strict-whitespace "
                "--match-full-lines\nALL:  a\nX:    b\n")
        buffer = self.open("a.test", text)
        buffer.apply(buffer.at("‸X:", "rename", newName="XY"))
        self.assertEqual(buffer.text, text.replace("X", "XY"))

    def test_a_bad_name_is_refused_with_the_reason(self):
        buffer = self.open("widen.c", example("widen.c"))
        for place, name, reason in (("[[‸VALUE]]", "1 2", "1 2"), ("[[‸RESULT:", "LONG", "line 13"),
                                    ("‸LINUX:", "WINDOWS", "RUN line")):
            with self.subTest(name):
                self.assertIn(reason, self.assertRpcError(REQUEST_FAILED, buffer.at, place,
                                                          "rename", newName=name))

    def test_the_edit_names_its_version(self):
        buffer = self.open("widen.c", example("widen.c"))
        buffer.replace("One", "A")
        (change,) = buffer.at("[[‸VALUE]]", "rename", newName="V")["documentChanges"]
        self.assertEqual(change["textDocument"], {"uri": buffer.uri, "version": 2})


class SharedCheckFile(ServerTest):
    DRIVER = ("// RUN: %clang_cc1 -triple {} -emit-llvm %s -o - "
              '| FileCheck %S/size.inc --check-prefixes=ALL,{}\n#include "size.inc"\n')

    def setUp(self):
        super().setUp()
        self.wide = self.write("wide é.c", "\ufeff" + self.DRIVER.format("x86_64-linux", "WIDE"))
        self.narrow = self.write("narrow.c", self.DRIVER.format("i686-linux", "NARROW"))
        self.buffer = self.open_passing("size.inc", """\
            // ALL: @size = global
            // WIDE-SAME: i32 [[BYTES:8]]
            // NARROW-SAME: i32 [[BYTES:4]]
            int size = sizeof(void *);
            """)

    def test_it_is_checked_under_the_prefixes_of_every_test(self):
        self.assertIn("size = global i32 4",
                      self.buffer.at("[[‸BYTES:4", "hover")["contents"]["value"])
        starts = self.starts()
        self.buffer.replace("BYTES:8", "BYTES:9")
        self.assertErrorLines(self.buffer, "WIDE-SAME")
        self.assertVerdict(self.buffer, "fail")
        self.assertEqual(self.starts(), starts)

    def test_its_first_line_has_the_lenses(self):
        self.buffer.replace("BYTES:8", "BYTES:9")
        run, show = (lens["command"] for lens in self.buffer.request("codeLens"))
        self.assertEqual(run["title"], "Run (fail)")
        self.assertEqual(self.client.request("workspace/executeCommand", **show)["uri"],
                         self.buffer.at("‸WIDE-SAME", "implementation")[0]["uri"])

    def test_renaming_a_prefix_edits_their_run_lines(self):
        edits = edits_by_uri(self.buffer.at("‸ALL:", "rename", newName="BOTH"))
        self.assertEqual(set(edits), {self.buffer.uri, self.wide.as_uri(), self.narrow.as_uri()})
        for path in (self.wide, self.narrow, self.buffer.path):
            text = path.read_text(encoding="utf-8-sig")
            self.assertEqual(edited(text, edits[path.as_uri()]), text.replace("ALL", "BOTH"))

    def test_renaming_is_refused_while_such_a_run_line_is_unsaved(self):
        self.open("narrow.c").replace("-emit-llvm", "-O0 -emit-llvm")
        self.assertIn("narrow.c", self.assertRpcError(REQUEST_FAILED, self.buffer.at, "‸ALL:",
                                                      "rename", newName="BOTH"))

    def test_places_follow_unsaved_edits_to_such_a_test(self):
        narrow = self.open("narrow.c")
        narrow.replace("// RUN", "// A remark.\n\n// RUN")
        narrow.replace("#include", "int more;\n#include")
        edit = self.buffer.at("‸ALL:", "rename", newName="BOTH")
        self.assertEqual({each["textDocument"]["uri"]: each["textDocument"]["version"]
                          for each in edit["documentChanges"]},
                         {self.buffer.uri: 1, narrow.uri: 3, self.wide.as_uri(): None})
        self.assertEqual(edited(narrow.text, edits_by_uri(edit)[narrow.uri]),
                         narrow.text.replace("ALL", "BOTH"))
        for old, new in (("-emit", "-DNARROW🙂 -emit"), (",NARROW", ",NARROW --strict-whitespace")):
            narrow.replace(old, new)
            found = self.buffer.at("‸NARROW-SAME", "references", context={})
            self.assertEqual([each["range"]["start"] for each in found
                              if each["uri"] == narrow.uri], [narrow.position(",‸NARROW")])

    def rename_in_closed_tests(self):
        """As VS Code does it: it opens each test, edits it, saves it unasked, and closes it."""
        edit = self.buffer.at("‸ALL:", "rename", newName="BOTH")
        self.buffer.apply(edit)
        self.buffer.save(AFTER_DELAY)
        for path in (self.wide, self.narrow):
            test = self.open(path.name)
            test.apply(edit)
            test.save(AFTER_DELAY)
            test.close()
        self.buffer.status(state="idle", blocked="script-edited")

    def assertRunsAgain(self):
        self.buffer.status(state="idle", verdict="pass", stale=False)
        self.assertNotIn("blocked", self.buffer.status())
        self.assertEqual(self.buffer.diagnostics(), [])
        self.open_passing("narrow.c", None)

    def test_after_a_rename_in_closed_tests_a_save_runs_them(self):
        self.rename_in_closed_tests()
        self.buffer.save()
        self.assertRunsAgain()

    def test_after_a_rename_in_closed_tests_the_note_names_them_and_its_fix_runs_them(self):
        self.rename_in_closed_tests()
        (note,) = [each for each in self.buffer.diagnostics() if each["code"] == "script-edited"]
        self.assertIn("narrow.c, wide é.c", note["message"])
        (fix,) = self.buffer.request("codeAction", range=note["range"],
                                     context={"diagnostics": [], "only": ["quickfix"]})
        self.client.request("workspace/executeCommand", **fix["command"])
        self.assertRunsAgain()

    def half_type(self):
        narrow = self.open("narrow.c")
        narrow.replace("// RUN", "// RUN: mark half\n// RUN")
        return narrow

    def test_a_save_covers_no_edit_that_follows_the_rename(self):
        self.rename_in_closed_tests()
        self.half_type().save(AFTER_DELAY)
        self.buffer.save()
        self.buffer.idle()
        self.assertEqual((self.buffer.status()["blocked"], self.marks()), ("script-edited", []))

    def test_a_save_covers_no_edit_that_came_before_the_rename(self):
        narrow = self.half_type()
        narrow.save(AFTER_DELAY)
        narrow.close()
        self.buffer.status(state="idle", blocked="script-edited")
        self.rename_in_closed_tests()
        self.buffer.save()
        self.buffer.idle()
        self.assertEqual((self.buffer.status()["blocked"], self.marks()), ("script-edited", []))

    def test_running_covers_no_unsaved_edit_to_such_a_test(self):
        self.rename_in_closed_tests()
        narrow = self.half_type()
        self.buffer.command("run")
        self.buffer.status(state="idle", verdict="pass", stale=False)
        narrow.replace("#include", "\n#include")
        narrow.idle()
        self.assertEqual((narrow.status()["blocked"], self.marks()), ("script-edited", []))

    def test_a_change_to_such_a_test_is_noticed(self):
        self.write("narrow.c", self.DRIVER.format("aarch64-linux", "NARROW"))
        self.buffer.status(state="idle", verdict="fail")
        self.assertErrorLines(self.buffer, "NARROW-SAME")
