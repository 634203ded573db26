"""What the install tests share: a scratch folder, and the main job done by an installed program."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"


def cached(name):
    """The value of a variable in the build's CMake cache."""
    lines = (BUILD / "CMakeCache.txt").read_text().splitlines()
    return next(line.partition("=")[2] for line in lines if line.startswith(name + ":"))


class InstallTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp(prefix="filecheck-install-")).resolve()
        self.addCleanup(shutil.rmtree, self.scratch)

    def run_command(self, *words, status=0, env=None):
        result = subprocess.run(words, cwd=self.scratch, env=env, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, f"{words}\n{result.stdout}{result.stderr}")
        return result.stdout

    def install(self):
        """Installs, then moves the result, since all of it should be relocatable."""
        self.run_command("cmake", "--install", BUILD, "--prefix", self.scratch / "first")
        return (self.scratch / "first").rename(self.scratch / "moved prefix")

    def assert_does_the_main_job(self, program):
        """With a new home and a bare PATH, so that nothing of the checkout can help."""
        env = {"HOME": str(self.scratch / "home"), "PATH": os.defpath}
        source = (ROOT / "tests/editors/fixtures/twice.c").read_text()
        (self.scratch / "good.c").write_text(source)
        (self.scratch / "bad.c").write_text(source.replace("value * 2", "value * 3"))
        output = self.run_command(program, "check", "--json", "good.c", "bad.c", status=1, env=env)
        results = {Path(line["file"]).name: line for line in map(json.loads, output.splitlines())}
        self.assertEqual(results["good.c"]["verdict"], "pass")
        self.assertEqual(results["bad.c"]["verdict"], "fail")
        self.assertEqual(results["bad.c"]["diagnostics"][0]["line"], 11)
        self.assertIn("%value.addr", self.hover(program, self.scratch / "good.c", env))

    def hover(self, program, test, env):
        """Holds a conversation with the server, up to a hover on the first use of SLOT."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([program], env=env, cwd=self.scratch, **pipes) as server:
            def send(method, params, **more):
                body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more})
                server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
                server.stdin.flush()

            def receive(wanted):
                while True:
                    length = int(server.stdout.readline().split(b":")[1])
                    message = json.loads(server.stdout.read(length + 2))
                    if wanted(message):
                        return message

            options = {"trustedFolders": [str(self.scratch)]}
            send("initialize", {"capabilities": {}, "initializationOptions": options}, id=1)
            receive(lambda message: message.get("id") == 1)
            send("initialized", {})
            document = {"uri": test.as_uri(), "languageId": "c", "version": 1}
            send("textDocument/didOpen", {"textDocument": {**document, "text": test.read_text()}})
            receive(lambda message: message.get("params", {}).get("state") == "idle")
            position = {"line": 8, "character": 48}
            send("textDocument/hover", {"textDocument": document, "position": position}, id=2)
            return receive(lambda message: message.get("id") == 2)["result"]["contents"]["value"]
