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

declare let aim: { missed: boolean } | undefined;

/** Runs in the page. Gives the centre of a control, if there is one and nothing covers it. */
function takeAim(wanted: string, scope: string): { x: number; y: number } | undefined {
  const root = document.querySelector('dialog:modal') ?? document.querySelector(scope);
  const controls = [
    ...(root?.querySelectorAll<HTMLElement>('button, a, input, label, summary, [role]') ?? []),
  ].filter((control) => control.checkVisibility() && !control.matches(':disabled'));
  const names = controls.map((control) => (control.ariaLabel ?? control.innerText).trim());
  const exact = names.lastIndexOf(wanted);
  const control = controls[exact < 0 ? names.findIndex((n) => n.startsWith(wanted)) : exact];
  if (!control) return undefined;
  control.scrollIntoView({ block: 'center', behavior: 'instant' });
  const box = control.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const area = control.closest('label') ?? control;
  // Until the next frame, a row that has grown lies under the rows below it.
  if (!area.contains(document.elementFromPoint(x, y))) return undefined;
  const found = { missed: false };
  Object.assign(globalThis, { aim: found });
  addEventListener(
    'click',
    (click) => {
      if (aim !== found || area.contains(click.target as Node)) return;
      found.missed = true;
      click.preventDefault();
      click.stopImmediatePropagation();
    },
    { capture: true, once: true },
  );
  return { x, y };
}

/** Waits for an enabled control whose text or label begins with `name`, and clicks it. */
export async function press(page: Page, name: string, within = ':root'): Promise<void> {
  await page.bringToFront();
  // What loads above a control moves it. A click that misses is swallowed, and made again.
  do {
    const { x, y } = await until(() => page.evaluate(takeAim, name, within));
    await page.mouse.click(x, y);
  } while (await page.evaluate('globalThis.aim?.missed').catch(() => false));
}

/** Waits for the field whose label begins with `name`, and sets it. */
export async function fill(page: Page, name: string, value: string): Promise<void> {
  await until(() =>
    page.evaluate(
      (label, given) => {
        const fields = document.querySelectorAll<HTMLInputElement>('input, select, textarea');
        const field = [...fields].find(
          (each) =>
            each.checkVisibility() &&
            (each.ariaLabel ?? each.labels?.[0]?.innerText ?? '').startsWith(label),
        );
        if (!field) return false;
        field.value = given;
        for (const type of ['input', 'change']) field.dispatchEvent(new Event(type));
        return true;
      },
      name,
      value,
    ),
  );
}

/** Chooses a file for the input with this name. */
export async function pick(page: Page, name: string, path: string): Promise<void> {
  await page.bringToFront();
  await (await until(() => page.$(`input[name=${name}]`))).uploadFile(path);
}
