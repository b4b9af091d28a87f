import { readdirSync, readFileSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PROBES } from '../../scripts/training/probes';
import { classify, classifyAll, loadClassifier } from '../../src/classifier/classifier';
import { loadModel, predict } from '../../src/classifier/model';
import { readModelFile } from '../../src/cli/model-files';
import { plainPage } from '../../src/core/page-text';
import { CATEGORY_IDS, KIND_IDS } from '../../src/core/taxonomy';
import { TOPIC_IDS } from '../../src/core/topics';
import { pageFromHtml } from '../../src/extraction/from-html';

const model = await loadModel(readModelFile);
const verdictOf = (url, title = '', text = '') =>
  classify(model, plainPage(url, title, text)).verdict;

test('the product’s code gives the trainer’s outputs', () => {
  const expected = JSON.parse(readFileSync('test/classifier/trainer-outputs.json', 'utf8'));
  const outputs = PROBES.map(({ page }) => {
    const { outputs, fused } = predict(model, page, { readsAll: true });
    const parts = [
      ...outputs.map(({ logits }) => logits),
      fused.categories,
      fused.kinds,
      fused.topics,
    ];
    return parts.flatMap((part) => [...part]);
  });
  expect(outputs).toEqual(expected.map((row) => row.map((value) => expect.closeTo(value, 1))));
});

test('pages classified together get what each gets alone, from a model that has seen no other', async () => {
  const pages = PROBES.map(({ page }) => page);
  const together = classifyAll(model, [...pages, ...pages]).slice(pages.length);
  const fresh = await loadModel(readModelFile);
  const alone = pages.toReversed().map((page) => classify(fresh, page));
  const said = ({ verdict, vector }) => [verdict, vector];
  expect(together.map(said)).toEqual(alone.reverse().map(said));
});

test('the BiLSTM reads only the start of a text where the other members are sure', () => {
  const isShortened = (text) => {
    const page = plainPage('', '', text);
    const [usual, whole] = [{}, { readsAll: true }].map((options) =>
      predict(model, page, options).outputs[2].logits.join(),
    );
    return usual !== whole;
  };
  expect(
    isShortened('Simmer the lentils with onion, garlic and cumin for a quick soup. '.repeat(20)),
  ).toBe(true);
  expect(
    isShortened('It was later than they had thought, and nobody said much about it. '.repeat(20)),
  ).toBe(false);
});

test('the manifest lists every class of the taxonomy, and the files stay within 32 MB', () => {
  expect(model.classes).toEqual({
    categories: CATEGORY_IDS,
    kinds: KIND_IDS,
    topics: expect.arrayContaining(TOPIC_IDS),
  });
  const sizes = readdirSync('models').map((name) => statSync(`models/${name}`).size);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(32e6);
});

test.each([
  ['https://en.wikipedia.org/wiki/Risotto', 'Risotto - Wikipedia', 'food'],
  ['https://en.wikipedia.org/wiki/Table_tennis', 'Table tennis - Wikipedia', 'sports'],
  ['https://en.wikipedia.org/wiki/Kidney_disease', 'Kidney disease - Wikipedia', 'health'],
  ['https://www.youtube.com/watch?v=x7Kq2', 'Teaching a puppy to sit - YouTube', 'animals'],
  ['https://www.youtube.com/watch?v=p0Lm9', 'Python list comprehensions - YouTube', 'programming'],
  ['https://www.reddit.com/r/askanyone/comments/1/a/', 'Should I overpay my mortgage?', 'finance'],
  [
    'https://www.reddit.com/r/askanyone/comments/2/b/',
    'Cheap hotels and flights for Lisbon?',
    'travel',
  ],
])('a site of many subjects yields to its page: %s', (url, title, category) => {
  expect(verdictOf(url, title).category).toBe(category);
});

test('a site of one subject decides, and is given as the reason', () => {
  expect(verdictOf('https://www.espn.com/x/19284', 'Tonight')).toMatchObject({
    category: 'sports',
    reasons: { site: 'espn.com' },
  });
});

test.each([
  ['https://www.google.com/maps/@48.85,2.35,12z', 'Google Maps', 'travel/maps'],
  ['https://www.bbc.co.uk/', 'BBC - Home', 'news/headlines'],
  ['https://claude.ai/new', 'Claude', 'tools/assistants'],
  ['http://localhost:5173/', '', 'programming/webdev'],
  ['https://accounts.google.com/v3/signin/identifier', 'Sign in', 'tools/accounts'],
  ['https://duckduckgo.com/?q=premier+league+table', '', 'sports/football'],
  ['', 'Inbox (4) - Gmail', 'social/mail'],
])('an everyday row has its category and topic: %s %s', (url, title, topic) => {
  expect(verdictOf(url, title)).toMatchObject({ category: topic.split('/')[0], topic });
});

test('a redirect takes its destination’s label, and names nothing of it', () => {
  const destination = encodeURIComponent('https://www.espn.com/nba/standings');
  expect(verdictOf(`https://login.example/signin?continue=${destination}`)).toMatchObject({
    category: 'sports',
    reasons: { site: null, words: [] },
  });
});

test('where the subject can’t be told, the site’s category is given, and marked so', () => {
  expect(verdictOf('https://en.wikipedia.org/wiki/Xq', 'Xq - Wikipedia')).toMatchObject({
    category: 'tools',
    reasons: { site: 'en.wikipedia.org', bySite: true },
  });
});

test('the reasons are words of the page that speak for its category', () => {
  const { category, reasons } = verdictOf(
    'https://a.example/',
    'A quick note on the interest rate of my mortgage',
  );
  expect([category, reasons.words[0]]).toEqual(['finance', 'mortgage']);
});

test.each([
  ['de', 'Rezept für eine einfache Linsensuppe mit Karotten und Zwiebeln'],
  ['fr', 'Recette facile de la soupe aux lentilles et aux carottes'],
  ['es', 'Receta fácil de sopa de lentejas con zanahoria y cebolla'],
  ['pt', 'Receita fácil de sopa de lentilhas com cenoura, não leva carne'],
  ['it', 'Ricetta facile della zuppa di lenticchie con le carote'],
  ['nl', 'Makkelijk recept voor linzensoep met wortel en een ui'],
  ['pl', 'Prosty przepis na zupę z soczewicy z marchewką'],
  ['ru', 'Простой рецепт чечевичного супа с морковью'],
  ['ja', 'レンズ豆とにんじんのスープの簡単レシピ'],
  ['el', 'Εύκολη συνταγή για σούπα με φακές και καρότα'],
  ['he', 'מתכון קל למרק עדשים עם גזר'],
  ['hi', 'गाजर और दाल का सूप बनाने की आसान रेसिपी'],
  ['th', 'สูตรอาหาร วิธีทำซุปถั่วใส่แครอท'],
  ['zh', '胡萝卜扁豆汤的家常做法和食谱'],
])('it reads %s', (language, title) => {
  expect(verdictOf('https://a.example/', title)).toMatchObject({ language, category: 'food' });
});

test('a name is split into its words', () => {
  expect(model.segmenter.split('thisoldhouse')).toEqual(['this', 'old', 'house']);
  const name = fc.stringMatching(/^[a-z\d]{1,32}$/);
  fc.assert(
    fc.property(name, (joined) => model.segmenter.split(joined).join('') === joined),
    { seed: 1 },
  );
});

describe('with nothing to go on', () => {
  test.each([
    ['an empty page', plainPage('')],
    ['a malformed address', plainPage('http://[:%')],
    ['a page with no body', pageFromHtml('https://10.0.0.1/', '<html><head></head></html>')],
  ])('%s is Unsure', (_, page) => {
    expect(classify(model, page).verdict.category).toBe('unsure');
  });

  test('any text gives a verdict with real numbers', () => {
    const text = fc.string({ unit: 'binary' });
    fc.assert(
      fc.property(text, text, text, (path, title, body) => {
        const { confidence, ranked } = verdictOf(`https://a.example/${path}`, title, body);
        return [confidence, ...ranked.map(({ score }) => score)].every((x) => x >= 0 && x <= 1);
      }),
      { seed: 1 },
    );
  });

  test('a damaged file of weights is refused by name', async () => {
    const damaged = async (name) =>
      (await readModelFile(name)).subarray(name === 'url.bin' ? 1 : 0);
    await expect(loadClassifier(damaged)).rejects.toThrow('url.bin is damaged');
  });
});
