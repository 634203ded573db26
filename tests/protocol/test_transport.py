"""Framing and JSON-RPC."""
import subprocess

from lsp_client import encode, frame
from server_test import (DOUBLE, INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND, PARSE_ERROR,
                         PROGRAM, ServerTest)


def ping(request_id):
    return encode(id=request_id, method="filecheck/calls",
                  params={"textDocument": {"uri": "untitled:none"}})


class Framing(ServerTest):
    def test_a_frame_may_arrive_a_byte_at_a_time(self):
        client = self.start()
        for byte in ping("slow"):
            client.write(bytes([byte]))
        self.assertIsNone(client.result("slow"))

    def test_frames_may_arrive_joined(self):
        client = self.start()
        client.write(b"".join(ping(f"r{number}") for number in range(200)))
        for number in range(200):
            self.assertIsNone(client.result(f"r{number}"))

    def test_header_names_ignore_case_and_other_fields_are_allowed(self):
        client = self.start()
        client.write(b"Content-Type: application/vscode-jsonrpc; charset=utf8\r\n"
                     + ping("typed").replace(b"Content-Length", b"content-length"))
        self.assertIsNone(client.result("typed"))

    def test_input_and_output_may_be_files(self):
        transcript, answers = self.scratch / "in", self.scratch / "out"
        transcript.write_bytes(encode(id=1, method="initialize", params={"capabilities": {}})
                               + encode(id=2, method="shutdown") + encode(method="exit"))
        with transcript.open("rb") as stdin, answers.open("wb") as stdout:
            subprocess.run([PROGRAM], stdin=stdin, stdout=stdout, env=self.env, check=True)
        self.assertTrue(answers.read_bytes().endswith(b'{"id":2,"jsonrpc":"2.0","result":null}'))


class BadMessages(ServerTest):
    def refusal(self, data, code, request_id=None):
        """Returns the error's message, once the server has shown that it still answers."""
        self.client.write(data)
        message = self.assertRpcError(code, self.client.result, request_id)
        self.client.sync()
        return message

    def test_bad_frames_and_json_are_parse_errors(self):
        self.start()
        for data in (frame(b"{"), frame(b""), frame(b'{"id": 1e999}'), frame(b"\xff\x00"),
                     b"Content-Length: ten\r\n\r\n", b"Content-Length: -1\r\n\r\n",
                     b"Content-Length: 99999999999999999999999\r\n\r\n",
                     b"Host: none\r\n\r\n{}", b'Content-Length: 3\r\n\r\n{"too": "short"}'):
            with self.subTest(data):
                self.refusal(data, PARSE_ERROR)

    def test_json_that_is_no_request_is_an_invalid_request(self):
        self.start()
        for data in (frame(b"[]"), frame(b"7"), frame(b"{}"), encode(id=[1], method="shutdown"),
                     encode(id=None, method="shutdown"), encode(method=3)):
            with self.subTest(data):
                self.refusal(data, INVALID_REQUEST)
        self.refusal(encode(id="a", method=3), INVALID_REQUEST, "a")
        self.refusal(encode(id="b", method="shutdown", jsonrpc="1.0"), INVALID_REQUEST, "b")

    def test_unknown_requests_are_refused_and_unknown_notifications_ignored(self):
        client = self.start()
        for method in ("no/such", "$/noSuch", "textDocument/didOpen"):
            self.assertRpcError(METHOD_NOT_FOUND, client.request, method)
        before = len(client.history)
        client.notify("no/such")
        client.notify("$/setTrace", value="verbose")
        client.notify("$/cancelRequest", id=12345)
        client.write(encode(id=999, result=None))
        client.sync()
        self.assertEqual(len(client.history), before + 1)

    def test_wrong_types_are_invalid_params(self):
        buffer = self.open_passing()
        for position in (None, 3, {}, {"line": "1", "character": 0}, {"line": -1, "character": 0}):
            for method in ("hover", "definition", "references", "rename"):
                with self.subTest(method=method, position=position):
                    self.assertRpcError(INVALID_PARAMS, buffer.request, method, position=position)
        for document in (None, [], {"uri": 1}):
            self.assertRpcError(INVALID_PARAMS, self.client.request, "textDocument/hover",
                                textDocument=document)
        self.assertRpcError(INVALID_PARAMS, buffer.at, "[[‸SUM]]", "rename", newName=5)
        self.refusal(encode(id="bare", method="textDocument/hover"), INVALID_PARAMS, "bare")

    def test_a_malformed_change_is_dropped_whole(self):
        buffer = self.open_passing()
        buffer.change({"text": "; CHECK: [[LOST"}, {"range": 1, "text": ""})
        self.client.notify("textDocument/didOpen", textDocument={"uri": buffer.uri})
        buffer.replace("shl", "shl")
        self.assertVerdict(buffer, "pass")

    def test_deep_nesting_is_refused(self):
        self.start()
        self.assertIn("nested", self.refusal(frame(b"[" * 1_000_000), PARSE_ERROR))

    def test_brackets_in_strings_are_not_nesting(self):
        self.open_passing(content=DOUBLE + "; " + '\\"[{' * 1000 + "\n")
