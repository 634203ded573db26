"""What is over a limit is refused, under a cap on memory and processor time."""
import os

from lsp_client import frame
from server_test import PARSE_ERROR, PROGRAM, ServerTest, codes

MEGABYTE = 1 << 20


class Limits(ServerTest):
    def start_capped(self, megabytes):
        # The stacks of the worker threads count too.
        kilobytes = (megabytes + os.cpu_count()) * 1024
        caps = f'ulimit -s 1024 && ulimit -d {kilobytes} && ulimit -t 60 && exec "$0"'
        self.launch(["bash", "-c", caps, PROGRAM]).initialize(settings=self.settings)
        return self.client

    def refusal(self):
        return self.assertRpcError(PARSE_ERROR, self.client.result, None)

    def test_a_flood_of_values_is_refused_before_it_is_parsed(self):
        self.start_capped(80).write(frame(b"[" + b"0," * 5_000_000 + b"0]"))
        self.assertIn("values", self.refusal())
        self.client.sync()

    def test_an_oversized_message_is_refused_at_its_header_and_skipped(self):
        client = self.start_capped(48)
        client.write(b"Content-Length: %d\r\n\r\n" % (129 * MEGABYTE))
        self.assertIn("over the limit", self.refusal())
        for _ in range(129):
            client.write(b" " * MEGABYTE)
        client.sync()

    def test_an_endless_header_is_not_kept(self):
        client = self.start_capped(48)
        for _ in range(100):
            client.write(b"x" * MEGABYTE)
        client.sync()

    def test_an_oversized_document_gets_one_diagnostic(self):
        self.start_capped(640)
        buffer = self.open("t.test", "CHECK: [[A:a]] [[A]]\nRUN: FileCheck %s")
        buffer.change({"text": " " * (64 * MEGABYTE + 1)})
        self.assertEqual(codes(buffer), ["file-too-large"])
        self.assertIsNone(buffer.at("[[‸A]]", "definition"))
