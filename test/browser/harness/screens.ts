import axe from 'axe-core';
import type { Page } from 'puppeteer-core';
import { until } from './until';

/** What axe-core finds wrong with the page, one line for each element. */
export async function axeViolations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run();
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
}

export function textOf(page: Page, selector = 'body'): Promise<string> {
  return page.evaluate(
    (query) => document.querySelector<HTMLElement>(query)?.innerText ?? '',
    selector,
  );
}

/** Waits for an enabled control whose text or label begins with `name`, and clicks it. */
export async function press(page: Page, name: string, within = ':root'): Promise<void> {
  await page.bringToFront();
  const locate = (): Promise<{ x: number; y: number } | undefined> =>
    page.evaluate(
      (wanted, scope) => {
        const root = document.querySelector('dialog:modal') ?? document.querySelector(scope);
        const controls = [
          ...(root?.querySelectorAll<HTMLElement>('button, a, input, label, summary, [role]') ??
            []),
        ].filter((control) => control.checkVisibility() && !control.matches(':disabled'));
        const names = controls.map((control) => (control.ariaLabel ?? control.innerText).trim());
        const exact = names.lastIndexOf(wanted);
        const control = controls[exact < 0 ? names.findIndex((n) => n.startsWith(wanted)) : exact];
        control?.scrollIntoView({ block: 'center', behavior: 'instant' });
        const box = control?.getBoundingClientRect();
        return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      },
      name,
      within,
    );
  // What loads above a control moves it, so it must be seen twice in one place.
  const { x, y } = await until(async () => {
    const first = await locate();
    await page.evaluate(() => new Promise((done) => setTimeout(done, 50)));
    const second = await locate();
    // Firefox may centre it a pixel higher or lower each time.
    return first && second && Math.hypot(first.x - second.x, first.y - second.y) < 2 && second;
  });
  await page.mouse.click(x, y);
}
