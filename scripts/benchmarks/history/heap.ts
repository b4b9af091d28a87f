import type { Page } from 'puppeteer-core';

/** What a page holds on to, once its garbage is collected. Only Chromium tells its driver. */
export async function heapMegabytes(page: Page): Promise<number> {
  const session = await page.createCDPSession();
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return (usedSize + backingStorageSize) / 1e6;
}
