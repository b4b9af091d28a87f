// What the fixtures hold. Released ones never change, so only ever add to this in a new version.
import type { Labelling } from '../src/core/label';
import type { Settings } from '../src/core/settings';
import type { SeedPage } from './seed';

const NOON = Date.UTC(2026, 10, 9, 12);

export const SETTINGS = {
  deviceName: 'Léa’s laptop',
  keepPrivateTitles: true,
  siteLevels: [{ site: 'diary.example', level: 'never' }],
  neverCategories: ['gambling'],
} satisfies Partial<Settings>;

export const LABELLING: Labelling = {
  rules: [
    {
      id: 'a',
      match: { type: 'path', site: 'forum.example', prefix: '/rust' },
      category: 'programming',
      at: NOON,
    },
  ],
  ownCategories: [
    {
      id: 'own-wedding',
      name: 'Wedding',
      code: 'WEDD',
      colour: '#a3195b',
      keywords: ['venue'],
      at: NOON,
    },
  ],
  edits: [{ id: 'vehicles', mergedInto: 'travel', at: NOON }],
  removed: [{ id: 'b', at: NOON }],
};

export const PAGES: SeedPage[] = [
  {
    url: 'https://pot.example/dal',
    title: 'Red lentil dal',
    text: 'Rinse the lentils, and simmer them with turmeric.',
    category: 'food',
    keywords: ['lentil', 'turmeric'],
    vector: [127],
    visits: [
      { time: NOON, zoneOffset: 60, transition: 'typed', spans: [{ start: NOON, ms: 4_500 }] },
      { time: NOON + 86_400_000, zoneOffset: null, source: 'imported' },
    ],
  },
  {
    url: 'https://barn.example/hire',
    title: '納屋の貸切',
    language: 'ja',
    correction: { category: 'own-wedding', at: NOON, via: 'review' },
    visits: [{ time: NOON + 1, container: 'firefox-container-2' }],
  },
  { url: 'https://forum.example/rust/1', title: 'Lifetimes', visits: [NOON + 2] },
  { url: 'https://mail.example/', level: 'site', category: 'social', visits: [NOON + 3] },
];

/** From database 4 on: enough texts to be stored as a run. */
export const ARTICLES: SeedPage[] = Array.from({ length: 40 }, (_, number) => ({
  url: `https://paper.example/${number}`,
  text: `The news of day ${number}.`,
  visits: [NOON - number],
}));
