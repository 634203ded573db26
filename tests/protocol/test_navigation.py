"""Definition, references, highlights and hover."""
from server_test import DOUBLE, ServerTest, example, lines

SHARED_USE = "ret [[LONG]] [[‸RESULT]]"


class Navigation(ServerTest):
    def setUp(self):
        super().setUp()
        self.start(trustedFolders=[])
        self.buffer = self.open("widen.c", example("widen.c"))

    def assertPlaces(self, found, text, *markers):
        self.assertEqual(lines(found), [self.buffer.line(marker) for marker in markers])
        self.assertEqual({self.buffer.slice(each["range"]) for each in found}, {text})

    def test_a_use_goes_to_the_definition_under_each_prefix(self):
        self.assertPlaces(self.buffer.at(SHARED_USE, "definition"), "RESULT", "LINUX:", "WINDOWS:")

    def test_a_use_goes_to_the_definition_that_reaches_it(self):
        self.assertPlaces(self.buffer.at("i32 [[‸RESULT]]", "definition"), "RESULT", "= shl")

    def test_a_use_goes_to_the_flags_that_define_it(self):
        self.assertPlaces(self.buffer.at("[[‸LONG]]", "definition"), "LONG", "=i64", "=i32")

    def test_a_prefix_goes_to_the_run_line_that_enables_it(self):
        self.assertPlaces(self.buffer.at("LIN‸UX:", "definition"), "LINUX", "CHECK,LINUX")

    def test_references_are_of_one_variable_only(self):
        found = self.buffer.at(SHARED_USE, "references", context={"includeDeclaration": True})
        self.assertPlaces(found, "RESULT", "LINUX:", "WINDOWS:", SHARED_USE)
        found = self.buffer.at(SHARED_USE, "references", context={"includeDeclaration": False})
        self.assertPlaces(found, "RESULT", SHARED_USE)

    def test_highlights_tell_definitions_from_uses(self):
        found = self.buffer.at(SHARED_USE, "documentHighlight")
        self.assertPlaces(found, "RESULT", "LINUX:", "WINDOWS:", SHARED_USE)
        self.assertEqual([each["kind"] for each in found], [3, 3, 2])

    def test_code_and_prose_are_left_to_other_servers(self):
        for place in ("return ‸value", "This ‸RESULT is"):
            for method in ("definition", "references", "documentHighlight", "hover", "rename",
                           "prepareRename", "implementation"):
                with self.subTest(place=place, method=method):
                    self.assertIsNone(self.buffer.at(place, method, newName="X"))

    def test_a_half_typed_line_does_not_stop_navigation(self):
        self.buffer.replace("// CHECK-LABEL: @twice", "// CHECK: [[HALF:\n// CHECK-LABEL: @twice")
        self.assertPlaces(self.buffer.at("i32 [[‸RESULT]]", "definition"), "RESULT", "= shl")


class Hover(ServerTest):
    def text(self, buffer, place):
        return buffer.at(place, "hover")["contents"]["value"]

    def test_a_variable_shows_its_value_and_the_output_line(self):
        buffer = self.open_passing()
        hover = buffer.at("[[S‸UM]]", "hover")
        self.assertIn("SUM", buffer.slice(hover["range"]))
        self.assertEqual(hover["contents"]["kind"], "markdown")
        self.assertIn("**SUM** `%sum`", hover["contents"]["value"])
        self.assertIn("%sum = shl i32 %x, 1", hover["contents"]["value"])

    def test_a_use_shows_its_definition_and_says_when_that_is_in_another_function(self):
        buffer = self.open_passing("self.ll", """\
            ; RUN: opt -S %s | FileCheck %s
            ; CHECK: @first(ptr [[SELF:%.*]])
            ; CHECK: load i8, ptr [[SELF]]
            ; CHECK: store i8 0, ptr [[SELF]]
            define void @first(ptr %self) {
              load i8, ptr %self
              ret void
            }
            define void @second(ptr %self) {
              store i8 0, ptr %self
              ret void
            }
            """)
        here, there = (self.text(buffer, f"{before}, ptr [[‸SELF") for before in ("i8", "0"))
        for text in (here, there):
            self.assertRegex(text, r"Defined on \[line 2\].*\s+```text\nCHECK: @first\(ptr ")
        self.assertNotIn("another function", here)
        self.assertIn("**in another function**: `first`, and not `second`", there)
        self.assertNotIn("Defined on", self.text(buffer, "[[‸SELF:"))

    def test_the_calls_of_a_shared_check_file_are_grouped_by_value(self):
        for name in ("map_a.test", "map_b.test"):
            self.write(name, "".join(f"RUN: echo size {size} | FileCheck %S/map.inc\n"
                                     for size in (4, 8, 4, 8, 4)))
        text = self.text(self.open_passing("map.inc", "CHECK: size [[N:.]]\n"), "[[‸N")
        self.assertRegex(text, r"(?s)^\*\*N\*\* `4`\s+3 calls in map_a.test, 3 calls in map_b.test"
                               r".*\*\*N\*\* `8`\s+2 calls in map_a.test, 2 calls in map_b.test")
        self.assertEqual(text.count("**N**"), 2)
        self.assertNotIn("\\", text)

    def test_each_call_shows_its_own_value(self):
        buffer = self.open_passing("widen.c", example("widen.c"))
        self.assertRegex(self.text(buffer, "[[‸LONG]]"), "(?s)i64.*i32")

    def test_a_numeric_expression_is_evaluated(self):
        buffer = self.open_passing("shift.ll", example("shift.ll"))
        self.assertIn("`4`", self.text(buffer, "[[#BITS ‸+ 1]]"))

    def test_a_directive_shows_what_it_matched(self):
        self.assertIn("ret i32 %sum", self.text(self.open_passing(), "CHECK-N‸EXT: ret"))

    def test_output_stays_text(self):
        self.write("input.txt", b"say \x1b[31m```[x](command:evil)<img src=x>\xff\n")
        buffer = self.open_passing("t.test", """\
            RUN: FileCheck %s < %S/input.txt
            CHECK: say [[WORDS:.*]]
            """)
        text = self.text(buffer, "[[‸WORDS")
        shown = "␛[31m```[x](command:evil)<img src=x>\ufffd"
        self.assertIn(f"```` {shown} ````", text)
        self.assertIn(f"````text\nsay {shown}\n````", text)
        outside_code = "".join(text.split("````")[::2])
        self.assertNotRegex(outside_code, r"(?<!\\)<img|(?<!\\)\]\(command")
        self.assertNotIn("\x1b", text)

    def test_a_long_line_is_cut_short(self):
        self.write("input.txt", "é" * 50_000 + ";")
        buffer = self.open_passing("t.test", "RUN: FileCheck %s < %S/input.txt\nCHECK: [[ALL:.*]];")
        text = self.text(buffer, "[[‸ALL")
        self.assertEqual(text.count("é" * 2000 + "..."), 2)
        self.assertEqual(text.count("é"), 4000)

    def test_hover_does_not_wait_for_a_compiler(self):
        self.add_gate()
        buffer = self.open("slow.ll", "; RUN: gate\n" + DOUBLE)
        self.next_gate()
        self.assertIn("SUM", self.text(buffer, "[[‸SUM]]"))
