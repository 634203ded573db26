"""Positions, changes and URIs, and files as people save them."""
import json
import random

from lsp_buffer import Buffer, edited, edits_by_uri, position_of
from lsp_client import frame
from server_test import DOUBLE, ServerTest, lines

UNICODE = """\
RUN: echo '😀 é 7 and 7' | FileCheck %s
😀😀 CHECK: 😀 é [[N:[0-9]+]] and [[N]]
"""


def span(start, end):
    return {"start": dict(zip(("line", "character"), start)),
            "end": dict(zip(("line", "character"), end))}


class Positions(ServerTest):
    def test_columns_are_utf16(self):
        buffer = self.open_passing("t.test", UNICODE)
        (found,) = buffer.at("[[‸N]]", "definition")
        self.assertEqual(found["range"], span((1, 19), (1, 20)))
        buffer.replace("and [[", "or [[")
        self.assertErrorLines(buffer, "CHECK")
        buffer.replace("or [[", "and [[")
        self.assertVerdict(buffer, "pass")

    def test_positions_past_the_end_are_clamped(self):
        buffer = self.open_passing()
        self.assertIsNone(buffer.request("hover", position={"line": 2**31 - 1, "character": 2**40}))
        buffer.change({"range": span((3, 999), (3, 9999)), "text": "0"})
        self.assertEqual(lines(buffer.errors()), [3])
        buffer.change({"range": span((99, 0), (100, 0)), "text": "; CHECK: [[BROKEN"})
        self.assertIn(8, lines(buffer.errors()))

    def test_the_changes_of_one_message_apply_in_order(self):
        self.start(trustedFolders=[])
        source = random.Random(1)
        head, tail = "RUN: x | FileCheck %s\nCHECK: [[V:.]]\n", "CHECK: [[V]] [[V]]\n"
        buffer = self.open("t.test", head + "CHECK: a😀 [[V]] é [[V]]\r\n" * 6 + tail)
        for turn in range(60):
            changes = []
            places = [at for at, c in enumerate(buffer.text) if c == " " and at > len(head)]
            chosen = source.sample(places, 5)
            for at in sorted(chosen, reverse=True) if turn % 2 else chosen:
                at = buffer.text.index(" ", min(at, buffer.text.rindex(" ")))
                new = source.choice([" ", " 😀 ", " x\nCHECK: ", " [[V]] "])
                changes.append({"text": new, "range": {"start": position_of(buffer.text, at),
                                                       "end": position_of(buffer.text, at + 1)}})
                buffer.text = edited(buffer.text, [{**changes[-1], "newText": new}])
            buffer.change(*changes)
            edits = edits_by_uri(buffer.at("[[‸V:", "rename", newName="W"))[buffer.uri]
            self.assertEqual(edited(buffer.text, edits), buffer.text.replace("[[V", "[[W"))

    def test_stray_bytes_and_half_surrogates_in_a_message_take_one_column_each(self):
        buffer = self.open_passing()
        change = {"range": span((4, 0), (4, 0)), "text": "\ud83d<\udc00"}
        message = {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {
            "textDocument": {"uri": buffer.uri, "version": 2}, "contentChanges": [change]}}
        self.client.write(frame(json.dumps(message).encode().replace(b"<", b"\xe2\x82")))
        found = buffer.at("[[‸SUM:", "references")
        self.assertEqual(found[1]["range"], span((4, 28), (4, 31)))


class Uris(ServerTest):
    def test_a_file_name_stays_a_name(self):
        for name in ("a b/ü 100%.ll", "it's #1?.ll", "$(mark name);`mark name`.ll"):
            with self.subTest(name):
                buffer = self.open_passing(name)
                self.assertEqual(buffer.at("[[‸SUM]]", "definition")[0]["uri"], buffer.uri)
        self.assertEqual(self.marks(), [])

    def test_the_clients_spelling_is_understood_and_kept(self):
        path = self.write("c++ [é].ll", DOUBLE)
        self.start()
        for uri in (f"file://{path}", f"file:{path}", f"FILE://localhost{path}",
                    path.as_uri().replace("%2B", "%2b").replace(".ll", ".%6cl")):
            with self.subTest(uri):
                buffer = Buffer(self.client, path, uri=uri)
                self.assertVerdict(buffer, "pass")
                self.assertEqual(buffer.at("[[‸SUM]]", "definition")[0]["uri"], uri)
                buffer.close()

    def test_other_documents_get_what_needs_no_run(self):
        path = self.write("t.ll", DOUBLE)
        self.start()
        for uri in ("untitled:Untitled-1", f"git:{path}?ref=HEAD", f"file://elsewhere{path}",
                    path.as_uri() + "%00", path.as_uri() + "%4", path.as_uri() + "%-1",
                    "not a uri %zz"):
            with self.subTest(uri):
                buffer = Buffer(self.client, path, uri=uri)
                self.assertEqual(buffer.at("[[‸SUM]]", "definition")[0]["uri"], uri)
                self.assertVerdict(buffer, "not-run")
                self.assertEqual(buffer.diagnostics(), [])
        self.assertEqual(self.starts(), [])


class AsPeopleSave(ServerTest):
    CLEAN = (b"// RUN: %clang_cc1 -emit-llvm %s -o - \\\n// RUN:   | FileCheck %s\n"
             b"/* note */ // CHECK: @a = {{.*}}i32 [[N:[0-9]+]]\n"
             b"/* note */ // CHECK: @b = {{.*}}i32 [[N]]\nint a = 1, b = 1;\n")

    def test_each_variant_behaves_as_the_clean_file(self):
        variants = {
            "crlf": self.CLEAN.replace(b"\n", b"\r\n"),
            "mixed": self.CLEAN.replace(b"\n", b"\r\n", 3),
            "bom": b"\xef\xbb\xbf" + self.CLEAN,
            "tabs": self.CLEAN.replace(b": ", b":\t"),
            "unterminated": self.CLEAN.rstrip(),
            "unicode": self.CLEAN.replace(b"note", "noté 😀".encode()),
            "latin1": self.CLEAN.replace(b"note", b"not\xe9 \xff"),
            "truncated": self.CLEAN.replace(b"note", b"not\xe2\x82"),
        }
        for name, content in variants.items():
            with self.subTest(name):
                buffer = self.open_passing(name + ".c", content)
                before = buffer.text
                edits = edits_by_uri(buffer.at("[[‸N]]", "rename", newName="ONE"))[buffer.uri]
                self.assertEqual(edited(before, edits), before.replace("[[N", "[[ONE"))
                buffer.replace("@b", "@c")
                self.assertErrorLines(buffer, "@c")
                self.assertFalse(buffer.status()["stale"])

    def test_the_verdict_is_for_the_bytes_on_disk_however_the_editor_decodes_them(self):
        path = self.write("t.c", b'// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s\n'
                                 b'char s[] = "caf\xe9"; // CHECK: c"caf\\E9\\00"\n')
        self.start()
        for encoding in ("latin-1", "utf-8"):
            buffer = Buffer(self.client, path, path.read_bytes().decode(encoding, "replace"))
            self.assertVerdict(buffer, "pass")
            buffer.replace("E9", "E8")
            self.assertVerdict(buffer, "fail")
            buffer.replace("E8", "E9")
            self.assertVerdict(buffer, "pass")
            buffer.close()
