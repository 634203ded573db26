"""The installed Neovim plugin. The neovim suite runs this, so that the others need no Neovim."""
import os

from installed import InstallTest


class NeovimPluginTest(InstallTest):
    def test_installed_plugin_loads(self):
        prefix = self.install()
        env = {**os.environ, "XDG_DATA_DIRS": str(prefix / "share")}
        env["PATH"] = f"{prefix}/bin:{env['PATH']}"
        self.run_command("nvim", "--clean", "--headless", "+packadd filecheck",
                         "+checkhealth filecheck", "+write health", "+quitall!", env=env)
        health = (self.scratch / "health").read_text()
        self.assertIn(f"at {prefix}/bin/filecheck-lsp", health)
        self.assertIn("OK The tree-sitter parser", health)
