"""What is committed is enough to build and install the program."""
import os
import shutil

from installed import ROOT, InstallTest, cached


class CloneTest(InstallTest):
    def test_build_of_a_clone_does_the_main_job(self):
        clone = self.scratch / "clone"
        self.run_command("git", "clone", "--quiet", ROOT.as_uri(), clone)
        # The same options and relative paths as the checkout's build, so that ccache has it all.
        options = [f"-D{name}={cached(name)}"
                   for name in ("CMAKE_BUILD_TYPE", "FILECHECK_WERROR", "FILECHECK_TESTS")]
        env = {**os.environ, "CCACHE_BASEDIR": str(clone)}
        self.run_command("cmake", "-G", "Ninja", "-S", clone, "-B", clone / "build",
                         *options, env=env)
        self.run_command("cmake", "--build", clone / "build",
                         "--target", "filecheck-lsp", "filecheck-parser", env=env)
        self.run_command("cmake", "--install", clone / "build", "--prefix", self.scratch / "prefix")
        shutil.rmtree(clone)
        self.assert_does_the_main_job(self.scratch / "prefix/bin/filecheck-lsp")
