// Finds the folders at which lit's suites start, without reading more than the top of a tree.
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Reaches `compiler-rt/test/asan`. A deeper suite is found when one of its tests is opened. */
const maxDepth = 3;
const maxFolders = 3000;

const isConfig = (name: string): boolean => name === 'lit.cfg' || name === 'lit.cfg.py';

/** The nearest folder at or above `folder` that has a lit config. */
export async function suiteAbove(folder: string): Promise<string | undefined> {
  if ((await readdir(folder).catch(() => [])).some(isConfig)) return folder;
  return folder === dirname(folder) ? undefined : suiteAbove(dirname(folder));
}

/** The suites in a workspace folder, or that folder itself if it lies within one. */
export async function suitesIn(root: string): Promise<string[]> {
  if (await suiteAbove(root)) return [root];
  const suites = [];
  const queue = [{ folder: root, depth: 0 }];
  for (const [index, { folder, depth }] of queue.entries()) {
    if (index === maxFolders) break;
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    if (entries.some(({ name }) => isConfig(name))) suites.push(folder);
    else if (depth < maxDepth && !entries.some(({ name }) => name === 'CMakeCache.txt'))
      for (const entry of entries)
        if (entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
          queue.push({ folder: join(folder, entry.name), depth: depth + 1 });
  }
  return suites;
}
