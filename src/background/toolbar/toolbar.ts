import browser, { type Action, type Tabs } from 'webextension-polyfill';
import { toBase64 } from '../../core/base64';
import { recordingState } from '../../core/settings';
import { lookOf } from '../../labels/categories';
import { drawMark } from '../../platform/category-marks';
import { connect, connectTab } from '../../platform/messages';
import { withBudget } from '../budgets/badge';
import { updateNotice } from '../budgets/notice';
import { budgetsRunningOut, runningOutIn } from '../budgets/statuses';
import { warnings } from '../health-warnings';
import { tabState, updateTabState } from '../tabs/tab-states';
import { badgeFor, warningBadge, type Badge } from './badge';
import { statusReader, type StatusReader } from './tab-status';

const OWN_ICON = { 16: 'icons/waymark-16.png', 32: 'icons/waymark-32.png' };

/** Painting reads the history first, so a later call can finish sooner. Only the latest paints. */
const latestCall = new Map<number, symbol>();

export type KnownTab = Pick<Tabs.Tab, 'url' | 'title'> & { id: number };

/** `updateToolbar` for a tab that has just told of itself. A plain label is shown before the browser is asked anything. */
export async function updateAtOnce(tab: KnownTab, reader: StatusReader): Promise<void> {
  const call = Symbol();
  latestCall.set(tab.id, call);
  const [status, current, budgets] = await Promise.all([
    reader.statusOf(tab),
    warnings(),
    budgetsRunningOut(),
  ]);
  if (latestCall.get(tab.id) !== call) return;
  if (status.label && !warningBadge(current) && budgets.length === 0)
    void Promise.allSettled([show(badgeFor(status, reader.labelling, current), tab.id)]);
  await updateToolbar([tab.id], reader);
}

/** Brings the toolbar up to date for these tabs, or for every tab. */
export async function updateToolbar(tabIds?: number[], prepared?: StatusReader): Promise<void> {
  const ids = tabIds ?? (await browser.tabs.query({})).map(({ id }) => id ?? -1);
  const call = Symbol();
  for (const id of ids) latestCall.set(id, call);
  // A history that won't open has raised a warning, which is then all there is to show.
  const reader = prepared ?? (await statusReader().catch(() => null));
  const current = await warnings();

  const badgeOf = async (tab?: Tabs.Tab): Promise<Badge | null> => {
    if (!reader) return warningBadge(current);
    const recording = recordingState(reader.settings, Date.now());
    const status = tab
      ? await reader.statusOf(tab)
      : ({ state: recording === 'on' ? 'unreadable' : recording, label: null } as const);
    const badge = badgeFor(status, reader.labelling, current);
    if (!tab) return warningBadge(current) ?? badge;
    const budgets = await runningOutIn(tab, status);
    if (latestCall.get(tab.id ?? -1) === call) void updateNotice(tab, budgets).catch(console.error);
    const name = lookOf(reader.labelling, status.label?.category ?? 'unsure').name;
    return warningBadge(current) ?? (budgets[0] ? withBudget(badge, name, budgets[0]) : badge);
  };
  const updateTab = async (id: number): Promise<void> => {
    const [badge, title] = await Promise.all([
      browser.tabs.get(id).then(badgeOf),
      // A page is painted at each stage of its load, and redrawing the button is dear. Its title
      // tells what it shows, unless a category's look has changed, which repaints every tab.
      tabIds && browser.action.getTitle({ tabId: id }),
    ]);
    if (latestCall.get(id) !== call) return;
    latestCall.delete(id);
    if (!badge) return;
    await Promise.all([
      badge.title !== title && show(badge, id),
      reader && markTab(id, badge, reader),
    ]);
  };
  // A tab falls back to this between a navigation and its next painting.
  const fallback = tabIds ? null : await badgeOf();
  // Any tab may close meanwhile, which is no error.
  await Promise.allSettled([...ids.map(updateTab), fallback && show(fallback)]);
  await Promise.allSettled([connect('announcements').statusChanged()]);
}

function pixels(...mark: Parameters<typeof drawMark>): Action.ImageDataType {
  const canvas = drawMark(...mark);
  const image = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height);
  return image as Action.ImageDataType;
}

function show(
  { text, title, colour, textBackground = colour, mark }: Badge,
  tabId?: number,
): Promise<unknown> {
  const icon = mark
    ? { imageData: { 16: pixels(mark, colour, 16), 32: pixels(mark, colour, 32) } }
    : { path: OWN_ICON };
  return Promise.all([
    browser.action.setBadgeText({ tabId, text }),
    browser.action.setTitle({ tabId, title }),
    browser.action.setBadgeBackgroundColor({ tabId, color: textBackground }),
    browser.action.setBadgeTextColor({ tabId, color: '#ffffff' }),
    browser.action.setIcon({ tabId, ...icon }),
  ]);
}

async function markTab(tabId: number, badge: Badge, { settings }: StatusReader): Promise<void> {
  const mark = settings.markTabIcons && badge.mark !== 'paused' ? badge.mark : null;
  if (!mark && !(await tabState(tabId)).marked) return;
  await updateTabState(tabId, (state) => ({ ...state, marked: mark !== null }));
  const png = mark && (await drawMark(mark, badge.colour, 32).convertToBlob());
  const bytes = png && new Uint8Array(await png.arrayBuffer());
  const image = bytes && `data:image/png;base64,${toBase64(bytes)}`;
  // A frozen tab answers only when it thaws, so nothing waits for it.
  void Promise.allSettled([connectTab(tabId).markIcon({ image })]);
}
