import { readFile } from 'node:fs/promises';
import { beforeAll, expect, test } from 'vitest';
import { axeViolations, inEachBrowser, press, textOf, until } from './each-browser';

const MINUTE = 60_000;
const at = (time: string): number => new Date(`2025-03-${time}`).getTime();
const spent = (time: string, minutes: number) => ({
  time: at(time),
  spans: [{ start: at(time), ms: minutes * MINUTE }],
});

const [DAL, BRULEE, TRAINS, RATES] = [
  'Red lentil dal',
  'Crème brûlée',
  'Nachtzüge nach Wien',
  'Rates this week',
];
const MARKUP = '<img src=x onerror=alert(1)>';
const PAGES = [
  {
    url: 'https://cook.example/dal',
    title: DAL,
    category: 'food',
    text: 'Simmer with cumin.',
    keywords: ['pulses'],
    vector: [127],
    visits: [spent('12T19:00', 20), spent('12T12:00', 10), spent('04T12:00', 15)],
  },
  {
    url: 'https://cook.example/brulee',
    title: BRULEE,
    category: 'food',
    kind: 'media',
    vector: [120, 40],
    visits: [spent('12T09:00', 15)],
  },
  {
    url: 'https://rail.example/wien',
    title: TRAINS,
    category: 'travel',
    language: 'de',
    vector: [0, 0, 127],
    visits: [{ ...spent('11T23:30', 60), device: 'Desktop' }],
  },
  {
    url: 'https://loans.example/',
    title: RATES,
    category: 'finance',
    text: 'A fixed mortgage costs more.',
    visits: [{ time: at('10T08:00'), source: 'imported' }],
  },
  { url: 'javascript:alert(1)', title: MARKUP, category: 'unsure', visits: [at('01T08:00')] },
];
const ALL = [DAL, BRULEE, TRAINS, RATES, DAL, MARKUP];

inEachBrowser((app) => {
  let page;
  const all = (selector) =>
    page.evaluate(
      (query) => [...document.querySelectorAll(query)].map((node) => node.textContent),
      selector,
    );
  const titles = () => all('.page-title');
  const search = () => page.evaluate(() => location.search);
  const open = async (address = '') => {
    await app.open(`history.html${address}`, page);
    await until(() => textOf(page, '.page-row, .empty-state, .timeline, .week-summary'));
  };
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const focused = () => page.evaluate(() => document.activeElement.textContent);

  beforeAll(async () => {
    await app.turnOn();
    page = await app.browser.newPage();
  });

  test('an empty history offers the import, and fills while it is open', async () => {
    await open();
    expect(await textOf(page)).toContain('Import browser history');
    expect(await axeViolations(page)).toEqual([]);
    await app.seed(PAGES);
    await expect.poll(titles).toEqual(ALL);
    expect(await all('.lines-heading')).toHaveLength(5);
    expect(await textOf(page, '.action-count')).toBe('5 pages · 7 visits');
  });

  test('a title stays text, and only a web address is a link', async () => {
    expect(await all('.lines img')).toEqual([]);
    expect(await all('.page-title:not([href])')).toEqual([MARKUP]);
  });

  test('a row opens to its visits, its text and similar pages', async () => {
    await press(page, `Details of ${BRULEE}`);
    await expect.poll(() => textOf(page, '.page-details')).toContain('Only the address and title');
    await press(page, 'Similar pages');
    await expect.poll(titles).toEqual([DAL]);
    await press(page, `Details of ${DAL}`);
    await expect.poll(() => textOf(page, '.page-text')).toBe('Simmer with cumin.');
    await expect.poll(() => textOf(page, '.page-details')).toContain('pulses');
    expect(await all('.page-visits li')).toHaveLength(3);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('filters mix, keep their counts live, and are undone by going back', async () => {
    await open();
    await press(page, 'Food & Drink', '.filter-categories');
    await press(page, 'Travel & Places', '.filter-categories');
    await press(page, 'Kind');
    await expect.poll(() => all('.filter-panel label')).toEqual(['Article2', 'Video or audio1']);
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'Article');
    await expect.poll(titles).toEqual([DAL, TRAINS, DAL]);
    expect(await search()).toBe('?category=food,travel&kind=article');
    expect(await all('[data-category=food] .filter-count')).toEqual(['1']);
    await page.evaluate(() => history.back());
    await expect.poll(titles).toEqual([DAL, BRULEE, TRAINS, DAL]);

    await open('?site=rail.example&language=de&device=Desktop&from=2025-03-11&to=2025-03-11');
    expect(await titles()).toEqual([TRAINS]);
  });

  test('search marks titles and stored text as it is typed', async () => {
    await open();
    await keys('/');
    await page.keyboard.type('CREME');
    await expect.poll(() => all('mark')).toEqual(['Crème']);
    await press(page, 'Clear');
    await keys('/');
    await page.keyboard.type('mortgages');
    await expect.poll(() => all('mark')).toEqual(['mortgage']);
    expect((await titles())[0]).toBe(RATES);
    await expect.poll(search).toBe('?q=mortgages');
    expect(await axeViolations(page)).toEqual([]);
  });

  test('an operator is completed, shown as a chip, and removed by it', async () => {
    await open();
    await page.type('.filter-search input', 'site:rai');
    await expect.poll(() => all('[role=option]')).toEqual(['site:rail.example']);
    expect(await axeViolations(page)).toEqual([]);
    await keys('ArrowDown', 'Enter');
    await expect.poll(titles).toEqual([TRAINS]);
    await page.keyboard.type('-nowhere');
    await expect.poll(() => all('.filter-chips li')).toEqual(['rail.example', 'Without “nowhere”']);
    await press(page, 'Remove the filter rail.example');
    await expect.poll(search).toBe('?q=-nowhere');
    await expect.poll(titles).toEqual(ALL);
  });

  test('the popup searches too, past a typo', async () => {
    await app.open('popup.html', page);
    await (await until(() => page.$('.popup-search input'))).type('morgage');
    await expect.poll(async () => (await all('.popup-result'))[0]).toContain(RATES);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('each of several deletions is undone in turn, but not from the search box', async () => {
    const undo = async () => {
      await page.keyboard.down('Control');
      await keys('z');
      await page.keyboard.up('Control');
    };
    await open();
    await keys('ArrowDown');
    for (const gone of [1, 2]) {
      await expect.poll(focused).toBe(ALL[gone - 1]);
      await keys('Delete');
      await expect.poll(titles).toEqual(ALL.slice(gone));
    }
    await keys('/');
    await undo();
    expect(await textOf(page, '.toast')).toContain('Undo all 2');
    await keys('ArrowDown');
    for (const gone of [1, 0]) {
      await undo();
      await expect.poll(titles).toEqual(ALL.slice(gone));
    }
  });

  test('rows are selected, deleted and brought back by keyboard', async () => {
    await open();
    await keys('ArrowDown');
    await expect.poll(focused).toBe(DAL);
    await keys('x', 'j', 'x');
    await expect.poll(() => textOf(page, '.action-count')).toBe('2 selected');
    expect(await axeViolations(page)).toEqual([]);
    await keys('Delete');
    await expect.poll(titles).toEqual([TRAINS, RATES, DAL, MARKUP]);
    expect(await focused()).toBe(TRAINS);
    expect(await app.everythingStored()).not.toContain('brulee');
    await page.keyboard.down('Control');
    await keys('z');
    await page.keyboard.up('Control');
    await expect.poll(titles).toEqual(ALL);
  });

  test('a filter is deleted only after a question, and no more than it shows', async () => {
    await open('?site=cook.example&from=2025-03-12');
    await press(page, 'Delete…');
    await expect.poll(() => textOf(page, 'dialog')).toContain('Delete 3 visits to 2 pages?');
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'Delete');
    await press(page, 'Show all pages');
    await expect.poll(titles).toEqual([TRAINS, RATES, DAL, MARKUP]);
    await press(page, 'Undo');
    await expect.poll(titles).toEqual(ALL);
  });

  test('selected pages open in tabs', async () => {
    app.web.serve('https://rail.example/wien', '<title>Trains</title>');
    await app.changeSettings({ pausedUntil: 'resumed' });
    await press(page, `Select ${TRAINS}`, '.lines');
    await press(page, 'Open', '.action-bar');
    const urls = () =>
      app.probe.evaluate(async () => (await probe.browser.tabs.query({})).map(({ url }) => url));
    await expect.poll(urls).toContain('https://rail.example/wien');
  });

  test('a row says who labelled it, and is relabelled in place', async () => {
    await press(page, 'Money. Labelled by the model, 90% sure');
    await press(page, 'Home & Garden');
    await press(page, 'Done');
    await expect.poll(() => all('.page-label[data-by=user]')).toEqual(['Home & Garden']);
  });

  test('the overview adds up a week, and its marks lead to their pages', async () => {
    await open('?view=overview&from=2025-03-10&to=2025-03-16');
    expect(await textOf(page, '[data-total=time]')).toMatch(/1 hr 45 min.*\+600%/s);
    expect(await textOf(page, '.shares [data-category=food]')).toMatch(
      /45 min.*\+200%.*cook\.example/s,
    );
    expect(await textOf(page)).toContain('1 imported visit has no duration');
    expect(await textOf(page, '.shares [data-category=food] .share-percent')).toBe('43%');
    expect(await axeViolations(page)).toEqual([]);
    // Wednesday's first hour holds the second half of a visit that began on Tuesday.
    await page.evaluate(() =>
      document.querySelector('.week-map [href*="weekday=3&hour=0&"]').click(),
    );
    await expect.poll(titles).toEqual([TRAINS]);
  });

  test('a week in review says what grew, and is saved as a picture', async () => {
    await open('?view=overview&show=week&from=2025-03-11');
    await expect
      .poll(() => textOf(page))
      .toMatch(/What grew.*Food & Drink\s+\+30 min.*What shrank/s);
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'Save…');
    const picture = await readFile(await app.download(() => press(page, 'Save picture')));
    expect(String(picture.subarray(1, 4))).toBe('PNG');
    expect(await axeViolations(page)).toEqual([]);
  });

  test('a typed range is one step back, keeps its start, and says when it is reversed', async () => {
    const enter = (index, value) =>
      page.evaluate(
        (at, date) => {
          const input = document.querySelectorAll('.date-fields input')[at];
          Object.assign(input, { value: date }).dispatchEvent(new Event('change'));
        },
        index,
        value,
      );
    const week = '?view=overview&from=2025-03-10&to=2025-03-16';
    await open(week);
    await press(page, 'Range');
    await enter(1, '2025-03-02');
    await expect.poll(() => textOf(page, '.date-fields')).toContain('The start is after the end');
    expect(await search()).toBe(week);
    for (const day of ['20', '21']) {
      await enter(1, `2025-03-${day}`);
      await expect.poll(search).toBe(week.replace('16', day));
    }
    await page.evaluate(() => history.back());
    await expect.poll(search).toBe(week);
  });

  test('a star is set, and filtered by', async () => {
    await open();
    await press(page, `Star ${TRAINS}`);
    await press(page, 'Only starred pages');
    await expect.poll(titles).toEqual([TRAINS]);
    expect(await search()).toBe('?starred=1');
  });

  test('a run is one row that opens, and the focus outlives its deletion', async () => {
    const pans = [1, 2, 3].map((zoom) => ({
      url: `https://atlas.example/maps/@52.1,8.2,${zoom}z`,
      title: 'Atlas',
      visits: [at(`14T10:0${zoom}`)],
    }));
    const results = { url: 'https://find.example/search?q=night+trains', title: 'Results' };
    await app.seed([...pans, { ...results, visits: [at('14T10:00')] }]);
    await open('?from=2025-03-14');
    expect(await titles()).toEqual(['Atlas', 'night trains']);
    await press(page, 'The 3 pages of Atlas');
    await expect.poll(() => all('[data-in-run]')).toHaveLength(3);
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'The 3 pages of Atlas');
    await press(page, 'Select Atlas');
    await press(page, 'Delete', '.action-bar');
    await expect.poll(focused).toBe('night trains');
    expect(await app.everythingStored()).not.toContain('atlas.example');
  });

  test('a row is shown in its trail, which is renamed, found, reopened, exported and deleted', async () => {
    const step = (address, title, minute, from) => ({
      url: `https://${address}`,
      title,
      category: 'home',
      visits: [
        {
          time: at(`15T19:0${minute}`),
          view: `v${minute}`,
          referrer: from && { view: from, by: 'link' },
        },
      ],
    });
    const steps = [
      step('find.example/search?q=combi+boiler', 'Results', 1),
      step('heat.example/combi', 'Combi boilers', 2, 'v1'),
      step('heat.example/prices', 'Prices', 3, 'v2'),
    ];
    await app.seed(steps);
    await open();
    await press(page, 'Details of Prices');
    await press(page, 'Show in context');
    await expect.poll(() => all('article [aria-level="3"][aria-current] a')).toEqual(['Prices']);
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'Rename');
    await page.keyboard.type('Cold kitchen\n');
    await expect.poll(() => all('.trail h3')).toEqual(['Cold kitchen']);

    await press(page, 'All trails');
    await until(() => textOf(page, '.trails .trail'));
    await keys('/');
    await page.keyboard.type('kitchen');
    await expect.poll(() => all('.trail h3')).toEqual(['Cold kitchen']);
    await expect.poll(search).toBe('?view=trails&q=kitchen');
    expect(await axeViolations(page)).toEqual([]);
    for (const { url } of steps) app.web.serve(url, '<title>Boilers</title>');
    await press(page, 'Reopen');
    const grouped = () =>
      app.probe.evaluate(async () => {
        const [group] = await probe.browser.tabGroups.query({ title: 'Cold kitchen' });
        return group && (await probe.browser.tabs.query({ groupId: group.id })).length;
      });
    await expect.poll(grouped).toBe(3);
    await press(page, 'Export', '.trail');
    await expect.poll(() => textOf(page, 'main')).toMatch(/3 chosen pages[^]*Prices/);
    await page.evaluate(() => history.back());
    await press(page, 'Delete the trail');
    await expect.poll(() => textOf(page, 'main')).toContain('No trails found');
    expect(await app.everythingStored()).not.toContain('kitchen');
  });

  test('a long list draws only what is in sight, and scrolls to its end', async () => {
    await app.seed(
      Array.from({ length: 700 }, (_, index) => ({
        url: `https://long.example/${index}`,
        title: `Page ${index}`,
        visits: [at('20T12:00') - index * MINUTE],
      })),
    );
    await open('?site=long.example');
    const scrollDown = async () => (await page.evaluate(() => scrollBy(0, 1e6)), titles());
    await expect.poll(scrollDown).toContain('Page 699');
    expect((await titles()).length).toBeLessThan(40);
  });

  test('a long history shows its newest rows first, with no counts until it has them all', async () => {
    await app.deleteEverything();
    await app.probe.evaluate(async (start) => {
      for (let block = 0; block < 20; block++) {
        const visits = [start + block];
        await probe.seed([{ url: `https://a.example/${block}`, title: `Page ${block}`, visits }]);
        await probe.editHistory(await probe.historyStore(), (e) =>
          Promise.all(Array.from({ length: 255 }, () => e.pages.newId())),
        );
      }
    }, at('20T12:00'));
    await app.open('history.html?view=import', page);
    await page.evaluate(() => {
      const seen = (globalThis.seen = new Set());
      new MutationObserver(() => {
        const parts = ['.action-count', '.page-title'].map((part) => document.querySelector(part));
        if (parts.every(Boolean)) seen.add(parts.map((part) => part.textContent).join(': '));
      }).observe(document.body, { childList: true, subtree: true, characterData: true });
    });
    await press(page, 'History');
    await expect
      .poll(() => page.evaluate(() => [...globalThis.seen]))
      .toEqual(['Opening your history…: Page 19', '20 pages · 20 visits: Page 19']);
  });

  test('search finds a page by its meaning alone', async () => {
    await app.deleteEverything();
    const named = ['Auto coverage quotes', 'Easy sourdough bread', 'Premier League results'];
    await app.seed(
      named.map((title, index) => ({ url: `https://site${index}.example/`, title })),
      { classify: true },
    );
    await open('?q=car+insurance');
    expect(await titles()).toEqual(['Auto coverage quotes']);
    expect(await textOf(page, '.page-related')).toBe('Related');
    expect(await textOf(page, '.action-count')).toMatch(/^\d related page/);
  });
});
