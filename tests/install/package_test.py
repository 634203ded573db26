"""The .deb, the tarball and `cmake --install`, used away from the checkout."""
import json
import re

from installed import BUILD, ROOT, InstallTest, cached


class PackageTest(InstallTest):
    def pack(self, generator, pattern):
        config = BUILD / "CPackConfig.cmake"
        self.run_command("cpack", "--config", config, "-G", generator, "-B", self.scratch)
        [package] = self.scratch.glob(pattern)
        return package

    def test_deb_does_the_main_job(self):
        deb = self.pack("DEB", "*.deb")
        depends = self.run_command("dpkg-deb", "--field", deb, "Depends")
        self.assertEqual(re.sub(r" \(.*?\)", "", depends).strip(), "libc6")
        self.run_command("dpkg-deb", "--extract", deb, "root")
        self.assert_does_the_main_job(self.scratch / "root/usr/bin/filecheck-lsp")

    def test_tarball_does_the_main_job_and_holds_no_link(self):
        self.run_command("tar", "-xf", self.pack("TGZ", "*.tar.gz"))
        [program] = self.scratch.glob("filecheck-lsp-*/bin/filecheck-lsp")
        self.assertEqual([path for path in program.parents[1].rglob("*") if path.is_symlink()], [])
        self.assert_does_the_main_job(program)

    def test_the_libraries_notices_go_with_the_program(self):
        self.run_command("cmake", "--install", BUILD, "--component", "program", "--prefix", "p")
        notices = list((self.scratch / "p/share/doc/filecheck-lsp/notices").iterdir())
        self.assertEqual(["Copyright" in path.read_text() for path in notices], [True] * 5)

    def test_every_part_has_one_version(self):
        version = cached("CMAKE_PROJECT_VERSION")
        self.assertIn(version, self.run_command(self.install() / "bin/filecheck-lsp", "--version"))
        manifest = json.loads((ROOT / "editors/vscode/package.json").read_text())
        self.assertEqual(manifest["version"], version)
        package = (ROOT / "editors/emacs/filecheck-lsp.el").read_text()
        self.assertIn(f";; Version: {version}\n", package)

    def test_man_page_names_every_command_and_option_of_the_help(self):
        prefix = self.install()
        program = prefix / "bin/filecheck-lsp"
        page = self.run_command("man", "-M", prefix / "share/man", "--nh", "filecheck-lsp")
        overview = self.run_command(program, "--help")
        commands = re.findall(r"^  ([a-z]+) ", overview.partition("ommands:")[2], re.MULTILINE)
        self.assertIn("check", commands)
        helps = [self.run_command(program, name, "--help") for name in commands if name != "match"]
        for word in commands + re.findall(r"--[a-z][a-z-]+", overview + "".join(helps)):
            self.assertIn(word, page)

    def test_another_project_links_the_core(self):
        prefix = self.install()
        source = ROOT / "tests/install/consumer"
        self.run_command("cmake", "-G", "Ninja", "-S", source, "-B", "b",
                         f"-DCMAKE_PREFIX_PATH={prefix}")
        self.run_command("cmake", "--build", "b")
        checks = "CHECK: [[WORD:[a-z]+]]\nCHECK-NEXT: [[WORD]]\n"
        self.assertEqual(self.run_command("b/consumer", checks, "echo\necho\n"), "")
        self.assertRegex(self.run_command("b/consumer", checks, "echo\nfox\n", status=1), "^2: ")

    def test_installed_emacs_package_loads(self):
        prefix = self.install()
        program = self.run_command("emacs", "--batch", "-L", prefix / "share/emacs/site-lisp", "-l",
                                   "filecheck-lsp", "--eval", "(princ filecheck-lsp-program)")
        self.assertEqual(program, "filecheck-lsp")
