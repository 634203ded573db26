// Says why the extension's own server cannot run on a machine.

/** Platforms are named as VS Code's targets are, such as `linux-x64`. Undefined if it can run. */
export function whyNoServer(packagedFor: string, here: string): string | undefined {
  if (here === packagedFor) return undefined;
  if (here.startsWith('win32-')) {
    return (
      'FileCheck has no server for Windows. ' +
      'Open the folder in WSL (WSL: Reopen Folder in WSL), and install the extension there.'
    );
  }
  const remedy = ['linux-x64', 'linux-arm64'].includes(here)
    ? `Install filecheck-lsp-${here}.vsix instead.`
    : 'Build filecheck-lsp from source, and set filecheck.serverPath to it.';
  return `This copy of FileCheck has a server for ${packagedFor}, and none for ${here}. ${remedy}`;
}
