import { spawnSync } from 'node:child_process';
import { watch } from 'node:fs';

const SOURCES = ['src', 'assets', 'models', 'manifest.json'];
/** Editors write a file in several steps. */
const SETTLE_MS = 150;

/** Builds after each change to the sources, and then calls `reload`. Gives a function to stop. */
export function rebuildOnChange(reload: () => Promise<unknown>): () => void {
  const rebuild = (): void => {
    // In a process of its own, since this one holds the manifest as it first read it.
    const { status } = spawnSync(process.execPath, ['--import', 'tsx', 'build.config.ts'], {
      stdio: 'inherit',
    });
    if (status === 0) void reload().then(() => console.log('Rebuilt and reloaded.'));
  };
  let timer: NodeJS.Timeout | undefined;
  const watchers = SOURCES.map((path) =>
    watch(path, { recursive: true }, () => {
      clearTimeout(timer);
      timer = setTimeout(rebuild, SETTLE_MS);
    }),
  );
  return () => watchers.forEach((watcher) => watcher.close());
}
