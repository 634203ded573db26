"""Rename, in a test and across the tests that share a check file."""
from lsp_buffer import edited, edits_by_uri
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

    def test_a_change_to_such_a_test_is_noticed(self):
        self.write("narrow.c", self.DRIVER.format("aarch64-linux", "NARROW"))
        self.buffer.status(state="idle", verdict="fail")
        self.assertErrorLines(self.buffer, "NARROW-SAME")
