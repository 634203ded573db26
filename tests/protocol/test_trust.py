"""Nothing runs without consent. The harmless tool `mark` stands in for a dangerous command."""
from lsp_buffer import AFTER_DELAY, FOCUS_OUT, MANUAL, Buffer
from lsp_client import FULL_CAPABILITIES
from server_test import DOUBLE, INVALID_PARAMS, REQUEST_FAILED, ServerTest, codes

MARKED = "; RUN: mark saved\n" + DOUBLE
PROMPT = "window/showMessageRequest"


def agree(prompt):
    return prompt["actions"][0]


class Folders(ServerTest):
    def assertUntrusted(self, buffer):
        self.assertVerdict(buffer, "not-run")
        self.assertEqual(buffer.status()["blocked"], "untrusted")
        self.assertEqual(codes(buffer), ["untrusted"])
        self.assertEqual(self.starts(), [])

    def test_an_untrusted_file_never_runs_and_prompts_once(self):
        client = self.start(trustedFolders=[])
        client.answers[PROMPT] = lambda prompt: prompt["actions"][1]
        for name in ("a.ll", "b.ll"):
            buffer = self.open(name, MARKED)
            buffer.replace("add", "mul")
            buffer.save()
            self.assertUntrusted(buffer)
        (prompt,) = client.received(PROMPT)
        self.assertIn(str(self.project), prompt["message"])

    def test_a_yes_runs_the_open_tests_and_is_remembered(self):
        client = self.start(trustedFolders=[])
        client.answers[PROMPT] = agree
        for buffer in [self.open(name, MARKED) for name in ("a.ll", "b.ll")]:
            buffer.status(state="idle", verdict="pass")
        self.restart(trustedFolders=[])
        self.open_passing("c.ll", MARKED)
        self.assertEqual(self.client.received(PROMPT), [])

    def test_commands_only_ask(self):
        client = self.start(trustedFolders=[])
        buffer = self.open("t.ll", MARKED)
        buffer.command("trust", folder=str(self.project), confirmed=True)
        buffer.command("run")
        self.assertUntrusted(buffer)
        self.assertEqual(len(client.received(PROMPT)), 3)
        client.answers[PROMPT] = agree
        buffer.command("trust")
        buffer.status(state="idle", verdict="pass")

    def test_commands_take_only_open_documents(self):
        client = self.start()
        closed = self.write("closed.ll", MARKED).as_uri()
        for command in ("filecheck.run", "filecheck.trust", "filecheck.doctor", "mark"):
            for arguments in ([{"uri": closed}], [], ["mark"], None):
                self.assertRpcError(INVALID_PARAMS, client.request, "workspace/executeCommand",
                                    command=command, arguments=arguments)
        self.assertEqual(self.starts(), [])

    def test_doctor_starts_nothing_in_an_untrusted_folder(self):
        self.start(trustedFolders=[])
        buffer = self.open("t.ll", MARKED)
        self.assertIn("trust", buffer.command("doctor"))
        self.assertUntrusted(buffer)

    def test_a_repository_cannot_trust_itself(self):
        self.write(".filecheck-lsp.json", '{"trustedFolders": ["/", "."]}')
        self.start(trustedFolders=[])
        buffer = self.open("t.ll", MARKED)
        self.assertVerdict(buffer, "not-run")
        self.assertEqual(self.starts(), [])

    def test_eglots_directory_variables_cannot_grant_trust(self):
        self.launch().initialize(FULL_CAPABILITIES, {**self.settings, "trustedFolders": []},
                                 clientInfo={"name": "Eglot"})
        self.push_settings(self.settings)
        self.assertUntrusted(self.open("t.ll", MARKED))

    def test_no_spelling_leads_out_of_a_trusted_folder(self):
        outside = self.write("../project-two/t.ll", MARKED).resolve()
        (self.project / "link").symlink_to(outside.parent)
        self.start()
        for uri in (outside.as_uri(), f"{self.project.as_uri()}/link/t.ll",
                    f"{self.project.as_uri()}/../project-two/t.ll",
                    f"{self.project.as_uri()}/%2e%2e%2fproject-two/t.ll"):
            with self.subTest(uri):
                buffer = Buffer(self.client, outside, uri=uri)
                self.assertUntrusted(buffer)
                buffer.close()

    def test_losing_trust_ends_the_run(self):
        self.add_gate()
        buffer = self.open("t.ll", "; RUN: gate\n" + DOUBLE)
        gate = self.next_gate()
        self.push_settings({"trustedFolders": []})
        gate.wait_for_its_end()
        buffer.status(state="idle", blocked="untrusted")

    def test_a_buffer_without_a_file_never_runs(self):
        self.start(trustedFolders=["/"])
        buffer = Buffer(self.client, self.project / "t.ll", MARKED, "untitled:1")
        self.assertRpcError(REQUEST_FAILED, buffer.command, "run")
        self.assertVerdict(buffer, "not-run")
        self.assertEqual(self.starts(), [])

    def test_a_folder_name_cannot_put_a_link_in_the_prompt(self):
        self.start(trustedFolders=[])
        self.open("[Docs](command:evil)/t.ll", MARKED).idle()
        self.assertNotIn("](", self.client.received(PROMPT)[0]["message"])


class EditedScripts(ServerTest):
    def setUp(self):
        super().setUp()
        self.buffer = self.open_passing("t.ll", MARKED)

    def half_type(self):
        self.buffer.replace("mark saved", "mark half")

    def assertHeld(self, buffer):
        buffer.idle()
        self.assertNotIn("half", self.marks())
        self.assertEqual(buffer.status()["blocked"], "script-edited")
        self.assertIn("script-edited", codes(buffer))

    def assertRan(self, buffer):
        self.assertVerdict(buffer, "pass")
        self.assertEqual(self.marks()[-1], "half")
        self.assertNotIn("blocked", buffer.status())

    def test_an_edited_run_line_waits_for_a_manual_save(self):
        self.half_type()
        self.assertHeld(self.buffer)
        self.buffer.replace("}\n", "}\n; code\n")
        self.assertHeld(self.buffer)
        self.buffer.save()
        self.assertRan(self.buffer)

    def test_its_quick_fix_runs_it(self):
        self.half_type()
        self.assertHeld(self.buffer)
        (action,) = self.buffer.request("codeAction", range=self.buffer.diagnostics()[0]["range"],
                                        context={"diagnostics": [], "only": ["quickfix"]})
        self.assertNotIn("isPreferred", action)
        self.client.request("workspace/executeCommand", **action["command"])
        self.assertRan(self.buffer)

    def test_its_flags_take_effect_at_once(self):
        self.buffer.replace("FileCheck %s", "FileCheck %s --implicit-check-not=source_filename")
        self.assertTrue(self.buffer.errors())
        self.assertEqual(self.marks(), ["saved"])

    def test_an_edited_definition_waits_too(self):
        self.buffer.replace("; RUN: mark saved", "; DEFINE: %{m} = mark whole\n; RUN: %{m}")
        self.buffer.save()
        self.assertVerdict(self.buffer, "pass")
        self.buffer.replace("whole", "half")
        self.assertHeld(self.buffer)

    def test_no_other_kind_of_save_is_consent(self):
        self.half_type()
        for reason in (AFTER_DELAY, FOCUS_OUT, None):
            self.buffer.save(reason)
            self.assertHeld(self.buffer)

    def test_an_edit_between_the_halves_of_a_save_is_not_covered(self):
        self.client.notify("textDocument/willSave", textDocument={"uri": self.buffer.uri},
                           reason=MANUAL)
        self.half_type()
        self.buffer.save(None)
        self.assertHeld(self.buffer)

    def test_an_auto_save_does_not_run_on_reopening_or_after_a_crash(self):
        self.half_type()
        self.buffer.save(AFTER_DELAY)
        self.buffer.close()
        self.assertHeld(self.open("t.ll"))
        self.client.process.kill()
        self.client.process.wait()
        self.start()
        reopened = self.open("t.ll")
        self.assertHeld(reopened)
        reopened.save()
        self.assertRan(reopened)

    def test_an_auto_save_that_is_undone_but_left_on_disk_does_not_run(self):
        self.half_type()
        self.buffer.save(AFTER_DELAY)
        self.buffer.replace("mark half", "mark saved")
        self.assertVerdict(self.buffer, "pass")
        self.assertNotIn("blocked", self.buffer.status())
        self.restart()
        self.assertHeld(self.open("t.ll"))

    def test_a_restored_unsaved_buffer_does_not_run(self):
        self.restart()
        half = MARKED.replace("saved", "half")
        for name in ("t.ll", "never-saved.ll"):
            buffer = Buffer(self.client, self.project / name, half)
            self.assertHeld(buffer)
            buffer.save(AFTER_DELAY)
            buffer.close()
            self.assertHeld(self.open(name))

    def test_an_auto_save_that_overtakes_the_opening_does_not_run(self):
        self.write("late.ll", MARKED.replace("saved", "half"))
        buffer = Buffer(self.client, self.project / "late.ll", MARKED)
        buffer.replace("mark saved", "mark half")
        self.assertHeld(buffer)

    def test_an_auto_save_does_not_run_under_a_new_name(self):
        self.half_type()
        self.buffer.save(AFTER_DELAY)
        self.buffer.close()
        self.buffer.path.rename(self.project / "renamed.ll")
        self.assertHeld(self.open("renamed.ll"))
        self.assertHeld(self.open("copy.ll", self.buffer.text))

    def test_a_first_run_line_does_not_run_as_it_is_typed(self):
        buffer = self.open("new.ll", "")
        buffer.replace("", "; RUN: mark half\n")
        buffer.save(AFTER_DELAY)
        self.assertHeld(buffer)

    def test_a_manual_save_in_one_editor_does_not_cover_another(self):
        self.half_type()
        self.buffer.idle()
        self.start()
        other = self.open("t.ll")
        other.save()
        other.idle()
        # New settings make the first server read the holds again.
        self.client = self.buffer.client
        self.push_settings({**self.settings, "timeoutSeconds": 77})
        self.assertHeld(self.buffer)
        self.buffer.replace("}\n", "}\n; code\n")
        self.assertHeld(self.buffer)
        self.buffer.save(AFTER_DELAY)
        self.assertHeld(self.buffer)
        self.restart()
        self.assertHeld(self.open("t.ll"))

    def test_trusting_the_folder_does_not_cover_an_edit(self):
        self.restart(trustedFolders=[])
        buffer = self.open("t.ll")
        buffer.replace("mark saved", "mark half")
        self.push_settings(self.settings)
        self.assertHeld(buffer)

    def test_an_auto_saved_test_does_not_run_through_its_check_file(self):
        self.write("checks.inc", "CHECK: hello\n")
        driver = self.open("d.test", "RUN: echo hello | FileCheck %S/checks.inc\n")
        checks = self.open_passing("checks.inc", None)
        driver.replace("RUN:", "RUN: mark half\nRUN:")
        driver.save(AFTER_DELAY)
        self.assertHeld(checks)
        checks.save()
        self.assertHeld(checks)
        driver.save()
        self.assertRan(checks)
