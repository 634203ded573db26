"""Document symbols."""
from server_test import ServerTest

NAMES = ["opt -passes=instcombine -S < %s | FileCheck %s", "@double("]


class Outline(ServerTest):
    def test_run_lines_and_labels_are_listed(self):
        takes_trees = {"hierarchicalDocumentSymbolSupport": True}
        self.start({"textDocument": {"documentSymbol": takes_trees}})
        buffer = self.open_passing()
        symbols = buffer.request("documentSymbol")
        self.assertEqual([symbol["name"] for symbol in symbols], NAMES)
        self.assertEqual(buffer.slice(symbols[1]["selectionRange"]), "CHECK-LABEL: @double(")
        self.assertEqual(symbols[1]["range"]["end"], buffer.position("[[SUM]]‸"))

    def test_a_client_without_trees_gets_locations(self):
        buffer = self.open_passing()
        self.assertEqual([(symbol["name"], symbol["location"]["uri"])
                          for symbol in buffer.request("documentSymbol")],
                         [(name, buffer.uri) for name in NAMES])

    def test_a_file_that_is_no_test_is_left_to_other_servers(self):
        self.assertIsNone(self.open("plain.c", "int x;\n").request("documentSymbol"))
