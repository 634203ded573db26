"""The verbose log."""
import subprocess

from server_test import DOUBLE, LLVM, PROGRAM, ServerTest

A_RUN = r"(?s)double.ll: runs, as \w.*double.ll:1: opt -passes=instcombine.*ended after \d+ ms"


class Log(ServerTest):
    def traced(self):
        self.client.sync()
        return "\n".join(line["message"] for line in self.client.received("$/logTrace"))

    def test_check_logs_on_request(self):
        command = [PROGRAM, "check", "--tool-path", LLVM, self.write("double.ll", DOUBLE)]
        quiet, verbose = (subprocess.run(command + flags, env=self.env, capture_output=True,
                                         text=True, check=True).stderr
                          for flags in ([], ["--log-level", "verbose"]))
        self.assertEqual(quiet, "")
        self.assertRegex(verbose, A_RUN)

    def test_the_trace_setting_turns_it_on_and_off(self):
        self.launch().initialize(settings=self.settings, trace="messages")
        self.open_passing().close()
        self.assertRegex(self.traced(), A_RUN)
        buffer = self.open_passing()
        self.assertRegex(self.traced(), "(?s)cache miss.*cache hit")
        self.client.notify("$/setTrace", value="off")
        before = self.traced()
        buffer.save()
        buffer.idle()
        self.assertEqual(self.traced(), before)
