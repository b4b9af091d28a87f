import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import walk from 'ignore-walk';

/** A zip holds local time with no zone, so a local date gives the same bytes everywhere. */
const NO_TIME = new Date(2000, 0, 1);

/** Zips a folder, less what git ignores. The bytes depend only on the files' names and contents. */
export async function archive(folder: string): Promise<Uint8Array> {
  const found = await walk({ path: folder, ignoreFiles: ['.gitignore'] });
  const files: Record<string, Uint8Array> = {};
  for (const name of found.filter((path) => !/^\.git(\/|$)/.test(path)).sort()) {
    files[name] = await readFile(join(folder, name));
  }
  return zipSync(files, { level: 9, mtime: NO_TIME });
}
