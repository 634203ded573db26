"""Listing and running the tests on disk."""
from lsp_buffer import AFTER_DELAY
from server_test import CANCELLED, DOUBLE, INVALID_PARAMS, ServerTest

FAILING = DOUBLE.replace("%x, 1", "🙂 %x, 2")


class Suites(ServerTest):
    def run_tests(self, *names, **params):
        results = self.client.request(
            "filecheck/runTests", uris=[(self.project / name).as_uri() for name in names], **params)
        return {each["uri"].removeprefix(self.project.as_uri() + "/"): each for each in results}

    def test_a_listing_goes_by_content_and_starts_nothing(self):
        for name in ("b.txt", "a.ll", "README.md", "Inputs/c.ll", "deeper/d.ll", ".git/e.ll"):
            self.write(name, DOUBLE)
        self.write("notes.ll", "; CHECK: no RUN line\n")
        self.start({"workspace": {"configuration": True}}, trustedFolders=[])
        self.assertEqual(self.client.request("filecheck/tests", uri=self.project.as_uri()),
                         {"folders": ["deeper"], "tests": ["a.ll", "b.txt"]})
        self.assertRpcError(INVALID_PARAMS, self.client.request, "filecheck/tests", uri="untitled:")
        self.assertEqual(self.starts(), [])

    def test_a_folder_runs_under_the_editors_settings(self):
        self.write("pass.ll", DOUBLE.replace("opt", "%mine"))
        self.write("deeper/fail.ll", FAILING)
        self.write("unsupported.ll", "; REQUIRES: moonlight\n" + DOUBLE)
        for name in ("Inputs/a.ll", "excluded/a.ll"):
            self.write(name, "; RUN: mark wrongly\n")
        self.start(substitutions={"%mine": "opt"})
        results = self.run_tests("", exclude=[(self.project / "excluded").as_uri()])
        self.assertEqual({name: each["verdict"] for name, each in results.items()},
                         {"pass.ll": "pass", "deeper/fail.ll": "fail",
                          "unsupported.ll": "unsupported"})
        buffer = self.open("deeper/fail.ll")
        buffer.idle()
        self.assertEqual(results["deeper/fail.ll"]["errors"],
                         [{key: each[key] for key in ("range", "code", "message")}
                          for each in buffer.errors()])
        self.assertEqual(self.marks(), [])

    def test_a_lit_suite_says_what_is_a_test(self):
        self.write("lit.cfg.py", """\
            import lit.formats
            config.name, config.suffixes = "small", [".ll"]
            config.test_format = lit.formats.ShTest()
            """)
        self.write("a.ll", "; RUN: true\n")
        self.write("b.txt", "RUN: true\n")
        self.start()
        self.assertEqual(list(self.run_tests("")), ["a.ll"])

    def test_what_is_untrusted_or_held_does_not_run(self):
        self.write("../outside.ll", "; RUN: mark outside\n")
        buffer = self.open_passing()
        buffer.replace("; RUN:", "; RUN: mark half\n; RUN:")
        buffer.save(AFTER_DELAY)
        results = self.run_tests("", "../outside.ll").values()
        self.assertEqual([(each["verdict"], each["blocked"]) for each in results],
                         [("not-run", "untrusted"), ("not-run", "script-edited")])
        self.assertEqual(self.marks(), [])

    def test_results_come_one_by_one_and_a_run_can_be_cancelled(self):
        self.add_gate()
        self.write("a.ll", DOUBLE)
        self.write("b.ll", "; RUN: gate\n")
        request = self.start().start("filecheck/runTests", uris=[self.project.as_uri()],
                                     partialResultToken="results")
        gate = self.next_gate()
        (progress,) = self.client.wait(lambda: self.client.received("$/progress"))
        self.assertEqual((progress["token"], progress["value"][0]["verdict"]), ("results", "pass"))
        self.client.notify("$/cancelRequest", id=request)
        self.assertRpcError(CANCELLED, self.client.result, request)
        gate.wait_for_its_end()
