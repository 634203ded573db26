"""Semantic tokens."""
from unittest import mock

from lsp_buffer import LANGUAGES
from server_test import ServerTest

TEST = "; RUN: FileCheck %s\n; DEAD: a\n; CHECK: 🙂 [[V:.]]\n; CHECK-NEXT: [[V]]\n"


class SemanticTokens(ServerTest):
    def setUp(self):
        super().setUp()
        self.legend = self.start(trustedFolders=[]).capabilities["semanticTokensProvider"]["legend"]

    def decode(self, buffer, data):
        line = column = 0
        for down, right, length, kind, modifiers in zip(*[iter(data)] * 5):
            line, column = line + down, right + (0 if down else column)
            text = buffer.slice({"start": {"line": line, "character": column},
                                 "end": {"line": line, "character": column + length}})
            if self.legend["tokenTypes"][kind] != "operator":
                yield text, self.legend["tokenTypes"][kind], modifiers

    def test_live_directives_definitions_and_uses_have_tokens(self):
        buffer = self.open("a.ll", TEST)
        last = [("CHECK-NEXT:", "keyword", 0), ("V", "variable", 0)]
        self.assertEqual(list(self.decode(buffer, buffer.request("semanticTokens/full")["data"])),
                         [("CHECK:", "keyword", 0), ("🙂 ", "string", 0), ("V", "variable", 1),
                          (".", "regexp", 0), *last])
        part = {"start": buffer.position("; CHECK-NEXT"), "end": buffer.position("[[V]]‸")}
        found = buffer.request("semanticTokens/range", range=part)
        self.assertEqual(list(self.decode(buffer, found["data"])), last)

    def test_languages_with_a_server_of_their_own_get_null(self):
        for language in ("c", "cpp", "objective-c", "objective-cpp", "cuda-cpp", "rust", "swift"):
            with self.subTest(language), mock.patch.dict(LANGUAGES, {".x": language}):
                self.assertIsNone(self.open(f"{language}.x", TEST).request("semanticTokens/full"))
