import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { DAY } from '../../src/core/calendar';
import { NO_LABELLING } from '../../src/core/label';
import { completionsOf } from '../../src/search/completion';
import { NO_FILTER } from '../../src/search/filter';
import { searchIndex, findMatches } from '../../src/search/find';
import { excerpt, highlightTerms, termOf } from '../../src/search/highlight';
import { loadIndex } from '../../src/search/history-index';
import { listByRank } from '../../src/search/listing';
import { wordQuery } from '../../src/search/query';
import { Searcher } from '../../src/search/searcher';
import { loadVectors, similarPages } from '../../src/search/similarity';
import { suggestPages } from '../../src/search/suggest';

const PAGES = {
  brulee: { title: 'Crème Brûlée for beginners' },
  strasse: { title: 'Die längste Straße in Łódź' },
  tokyo: { title: '東京の天気予報', text: '明日はガラス工房で陶芸教室が開かれます。' },
  seoul: { title: '서울에서 가볼 만한 곳' },
  moscow: { url: 'https://ru.example/wiki/%D0%9C%D0%BE%D1%81%D0%BA%D0%B2%D0%B0', title: 'Wiki' },
  house: { url: 'https://www.thisoldhouse.example/stairs', title: 'Fixing a squeak' },
  scarf: { title: 'Knit a scarf', keywords: ['merino'] },
  cpp: { title: 'Templates in C++' },
  history: { title: '한국의 문화', text: '조선의 역사를 배웁니다.' },
  garden: {
    title: 'Planting tomatoes',
    text: 'Studies of running beans.',
    category: 'home',
    topic: 'home/garden',
    starred: true,
    visits: [Date.now() - DAY],
  },
  books: { title: 'Лучшие книги года', visits: [Date.UTC(2024, 4, 15, 12)] },
  loan: { title: 'Rates this week', text: 'A fixed mortgage costs more at first.' },
};

let store;
beforeAll(async () => {
  store = await memoryStore();
  await seed(
    store,
    Object.values(PAGES).map((page, index) => ({ url: `https://s${index}.example/`, ...page })),
  );
});

test.each([
  ['CREME brulee', ['brulee']],
  ['brûl', ['brulee']],
  ['strasse lodz', ['strasse']],
  ['天気', ['tokyo']],
  ['ガラス', ['tokyo']],
  ['カラス', []],
  ['陶芸教室', ['tokyo']],
  ['서울', ['seoul']],
  ['москва', ['moscow']],
  ['house', ['house']],
  ['https://www.thisoldhouse.example/stairs', ['house']],
  ['merino', ['scarf']],
  ['car', []],
  ['c++', ['cpp']],
  ['mortgages', ['loan']],
  ['rates mortg', ['loan']],
  ['rates scarf', []],
  ['https', []],
  ['(*', []],
  ['がらす', ['tokyo']],
  ['ｶﾞﾗｽ', ['tokyo']],
  ['ｋｎｉｔ', ['scarf']],
  ['역사', ['history']],
  ['문화는', ['history']],
  ['planted tomato', ['garden']],
  ['study run', ['garden']],
  ['книга', ['books']],
  ['tempaltes', ['cpp']],
  ['gemplates', ['cpp']],
  ['morgage', ['loan']],
  ['knit scarff', ['scarf']],
  ['"fixed mortgage"', ['loan']],
  ['“a SCARF”', ['scarf']],
  ['"mortgage fixed"', []],
  ['"fixed morgage"', []],
  ['"fixed mortg', ['loan']],
  ['fix -squeak', ['loan']],
  ['fix -mortgages', ['house']],
  ['fix -mort', ['house', 'loan']],
  ['fix site:thisoldhouse.example', ['house']],
  ['site:thisold', ['house']],
  ['SITE:ru.example site:s0.example', ['brulee', 'moscow']],
  ['in:home', ['garden']],
  ['in:garden tomato', ['garden']],
  ['in:"News & Politics" tomato', []],
  ['is:starred', ['garden']],
  ['yesterday', ['garden']],
  ['tomato last week', ['garden']],
  ['tomato today', []],
  ['before:2025', ['books']],
  ['after:2024/5/15 before:2024-05-16', ['books']],
  ['before:2024-05-15', []],
  ['before:soon', []],
  ['in:nowhere', []],
  ['site:', []],
])('“%s” finds %j', async (q, names) => {
  const { ids } = await findMatches(store, { ...NO_FILTER, q });
  expect([...ids].map((id) => Object.keys(PAGES)[id])).toEqual(names);
});

test('an operator and the same filter both apply', async () => {
  const { ids } = await findMatches(store, {
    ...NO_FILTER,
    q: 'site:ru.example',
    site: ['s0.example'],
  });
  expect([...ids]).toEqual([]);
});

test.each([
  ['soup si', ['soup site:']],
  ['soup site:this', ['soup site:thisoldhouse.example ']],
  ['in:garde', ['in:"Home & Garden" ', 'in:garden ']],
  ['in:fin', ['in:Money ']],
  ['is:', ['is:starred ']],
  ['yes', ['yesterday ']],
  ['yes ', []],
])('“%s” is completed to %j', (q, queries) => {
  const sites = () =>
    new Map([
      ['thisoldhouse.example', 1],
      ['other.example', 2],
    ]);
  expect(completionsOf(q, NO_LABELLING, sites).map(({ query }) => query)).toEqual(queries);
});

test('any one edit of a title’s word finds it', async () => {
  const historyIndex = await loadIndex(store);
  const edits = fc
    .tuple(fc.nat(8), fc.nat(1), fc.constantFrom('', 'x'))
    .map(([at, cut, added]) => [...'beginners'].toSpliced(at, cut, added).join(''));
  const property = fc.property(edits, (q) => {
    expect([...searchIndex(historyIndex, { ...NO_FILTER, q }, {}).ids]).toEqual([0]);
  });
  fc.assert(property, { seed: 17, numRuns: 50 });
});

const termsOf = (q) => (wordQuery(q)?.words ?? []).map((word) => termOf(word));

describe('marks', () => {
  const marked = (text, query) =>
    highlightTerms(text, termsOf(query))
      .filter((piece) => piece.marked)
      .map((piece) => piece.text);

  test('fall on the letters as they were written', () => {
    expect(marked('ﬁne Straße, Cre\u0300me', 'strasse creme')).toEqual(['Straße', 'Cre\u0300me']);
    expect(marked('東京の天気予報', '天気')).toEqual(['天気']);
    expect(marked('A scarf in a car', 'car')).toEqual(['car']);
  });

  test('never change the text, whatever is typed', () => {
    const any = fc.string({
      unit: fc.oneof(
        fc.constantFrom(...'ab+#(\\ é\u0301'),
        fc.string({ unit: 'binary', maxLength: 1 }),
      ),
    });
    fc.assert(
      fc.property(any, any, (text, query) => {
        expect(
          highlightTerms(text, termsOf(query))
            .map((piece) => piece.text)
            .join(''),
        ).toBe(text);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('an excerpt begins just before the match', () => {
    const text = `Nothing here.\n${'Stir it well. '.repeat(40)}Add the lentils now.`;
    expect(excerpt(text, termsOf('lentil'))).toMatch(/^….{10,20}lentils now\.$/);
    expect(excerpt(text, termsOf('it lentil'))).toMatch(/lentils now\.$/);
    expect(excerpt(text, termsOf('here'))).toBe('Nothing here.');
    expect(excerpt(text, termsOf('bean'))).toBe('');
  });
});

async function listed(pages, q, vector = [127]) {
  const ranked = await memoryStore();
  await seed(
    ranked,
    pages.map((page, index) => ({ url: `https://a.example/${index}`, visits: [1], ...page })),
  );
  const embedding = {
    model: 'test',
    vector: Int8Array.from({ length: 128 }, (_, at) => vector[at] ?? 0),
  };
  const matches = await (
    await new Searcher().update(ranked)
  ).search(ranked, wordQuery(q), embedding);
  const found = searchIndex(await loadIndex(ranked), { ...NO_FILTER, q }, { matches });
  return [...listByRank(found)].map(({ page, group }) =>
    group === 'meaning' ? `~${page.title}` : page.title,
  );
}

test('one list ranks title over address over text, then by how often and how lately', async () => {
  const pages = [
    { title: 'Pulses', vector: [120, 40] },
    { title: 'Dal', text: 'Rinse each lentil.', visits: [Date.now()] },
    { url: 'https://c.example/lentil', title: 'Soup' },
    { title: 'Lentil pies', visits: [Date.now()] },
    { title: 'Lentil stew', visits: [1, 2] },
    { title: 'Lentil bake' },
    { title: 'Tax forms', vector: [0, 127] },
  ];
  expect(await listed(pages, 'lentil')).toEqual([
    'Lentil pies',
    'Lentil stew',
    'Lentil bake',
    'Soup',
    'Dal',
    '~Pulses',
  ]);
});

test('of two matches, the one that is nearer in meaning comes first', async () => {
  const pages = [
    { title: 'Jaguar cubs', vector: [0, 127] },
    { title: 'Jaguar cars', vector: [100, 78] },
    { title: 'Jaguar dens', vector: [0, 127] },
  ];
  expect((await listed(pages, 'jaguar'))[0]).toBe('Jaguar cars');
});

test('a title with most of the words passes a long text that happens to have all', async () => {
  const filler = Array.from({ length: 2_000 }, (_, n) => `w${n}`).join(' ');
  const pages = [
    { title: 'All posts', text: `${filler} cheap merino socks` },
    { title: 'Merino socks', vector: [90, 90] },
  ];
  expect(await listed(pages, 'cheap merino socks')).toEqual(['~Merino socks', 'All posts']);
});

test('a typo is forgiven though it looks like a form of another word', async () => {
  const pages = [{ title: 'Cameras: where to begin' }, { title: 'Cameras for a beginner' }];
  expect(await listed(pages, 'cameras beginer')).toContain('Cameras for a beginner');
});

test('a dish is not related to every recipe', async () => {
  const recipes = Array.from({ length: 30 }, (_, n) => ({
    title: `Recipe ${n}`,
    vector: [80 + (n % 3), 98],
  }));
  expect(
    await listed([...recipes, { title: 'Baked pasta', vector: [126, 15] }], 'lasagne'),
  ).toEqual(['~Baked pasta']);
});

test('similar pages are the nearest by the same model, without the page itself', async () => {
  const similar = await memoryStore();
  const vectors = [[127], [100, 78], [125, 22], [0, 127]];
  await seed(
    similar,
    vectors.map((vector, index) => ({ url: `https://a.example/${index}`, vector })),
  );
  await seed(similar, [{ url: 'https://a.example/old', vector: [127] }], 'older');
  expect([...similarPages(await loadVectors(similar), 0).keys()]).toEqual([2, 1]);
});

test('the address bar is offered only web addresses, and only a few', async () => {
  const typed = await memoryStore();
  await seed(typed, [
    { url: 'javascript:alert(1)', title: 'Soup', visits: [9] },
    ...[1, 2, 3].map((time) => ({
      url: `https://a.example/${time}`,
      title: 'Soup',
      visits: [time],
    })),
  ]);
  const pages = suggestPages(await loadIndex(typed), 'sou', 2);
  expect(pages.map(({ url }) => url)).toEqual(['https://a.example/3', 'https://a.example/2']);
});

test('only an index that is asked to keep keywords finds a page by them', async () => {
  const found = async (options) => suggestPages(await loadIndex(store, options), 'merino', 5);
  expect(await found({ hasKeywords: true })).toMatchObject([{ title: 'Knit a scarf' }]);
  expect(await found({})).toEqual([]);
});
