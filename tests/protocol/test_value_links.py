"""Between a capture and the value in the test's own IR."""
from server_test import DOUBLE, ServerTest, lines

MLIR = """\
// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: @square(
// CHECK: %[[PRODUCT:.*]] = arith.muli
// CHECK: return %[[PRODUCT]]
func.func @square(%side: i32) -> i32 {
  %area = arith.muli %side, %side : i32
  return %area : i32
}
"""


class ValueLinks(ServerTest):
    def test_references_on_a_value_give_its_functions_captures(self):
        other = DOUBLE.split("\n", 1)[1].replace("double", "again").replace("SUM", "OTHER")
        buffer = self.open_passing(content=DOUBLE + other)
        found = buffer.at("ret i32 %s‸um", "references", context={"includeDeclaration": False})
        self.assertEqual(lines(found), [buffer.line("[[SUM:"), buffer.line("[[SUM]]")])

    def test_hover_links_to_a_value_that_mlir_has_renamed(self):
        buffer = self.open_passing("square.mlir", MLIR)
        text = buffer.at("return %[[‸PRODUCT]]", "hover")["contents"]["value"]
        line = buffer.line("%area") + 1
        self.assertRegex(text, rf"area in \\?@square.*\]\(.*square\.mlir#L?{line}")
