import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';

const LOCALES = 'assets/_locales';

/** Joins each locale's files, one for each area of the interface, into its messages.json. */
export async function writeLocales(outdir: string): Promise<void> {
  for (const locale of await readdir(LOCALES)) {
    const messages: Record<string, { message: string }> = {};
    for (const file of await readdir(join(LOCALES, locale))) {
      const json = await readFile(join(LOCALES, locale, file), 'utf8');
      for (const [key, message] of Object.entries(JSON.parse(json) as Record<string, string>)) {
        messages[`${basename(file, '.json')}_${key}`] = { message };
      }
    }
    await mkdir(join(outdir, '_locales', locale), { recursive: true });
    await writeFile(join(outdir, '_locales', locale, 'messages.json'), JSON.stringify(messages));
  }
}
