"""Inlay hints with the value of each capture."""
from server_test import ServerTest


class InlayHints(ServerTest):
    def hints(self, buffer, start, end):
        found = buffer.request("inlayHint", range={"start": buffer.position(start),
                                                   "end": buffer.position(end)})
        return [(hint["position"], hint["label"]) for hint in found or []]

    def test_a_capture_shows_its_value(self):
        buffer = self.open_passing()
        self.assertEqual(self.hints(buffer, "define", "}"), [(buffer.position("+]]‸"), "%sum")])

    def test_only_the_range_is_answered(self):
        self.assertEqual(self.hints(self.open_passing(), "ret i32", "}"), [])

    def test_a_hint_follows_an_edit_at_once(self):
        buffer = self.open_passing()
        buffer.replace("%x, 1", "%x, [[#N:]]")
        self.assertEqual([label for _, label in self.hints(buffer, "define", "}")], ["%sum", "1"])
