import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { folder, rowsOf, saved, shell, waymark } from './run';

const PANEL = `Wave 3 of the panel

participant;target;seen;seconds;category;heading
p1;https://kitchen.example/soup;2026-03-09T10:00Z;30;mine;Lentil soup recipe
p2;https://goal.example/report;2026-03-09T10:01Z;-1;mine;=Arsenal beat Chelsea in the Premier League
p1;http://;2026-03-09T10:02Z;5;mine;Broken
p1;https://kitchen.example/soup;2026-03-09T10:03Z;12;mine;Lentil soup recipe
`;
const COLUMNS = '--url-column target --title-column Heading --time-column seen'.split(' ');
const csvIn = (name) =>
  Papa.parse(readFileSync(join(folder, name), 'utf8'), { header: true, skipEmptyLines: true }).data;

test('a study’s columns pass through, in order, with threads, groups and every added field', async () => {
  const rules = JSON.parse(readFileSync('test/fixtures/rules-1.json', 'utf8'));
  rules.labelling.rules[0] = {
    id: 'a',
    match: { type: 'site', site: 'kitchen.example' },
    category: 'own-wedding',
    at: 1,
  };
  const flags =
    '--keep --context --group participant --jobs 2 --scores --embedding --threshold 0 --taxonomy iab --rules'.split(
      ' ',
    );
  const result = await waymark([
    'classify',
    saved('panel.csv', PANEL),
    ...COLUMNS,
    ...flags,
    saved('rules.json', JSON.stringify(rules)),
  ]);
  const rows = rowsOf(result);
  expect(rows).toMatchObject([
    {
      participant: 'p1',
      input_category: 'mine',
      category: 'own-wedding',
      labelledBy: 'rule',
      taxonomyId: null,
      language: 'en',
    },
    {
      participant: 'p2',
      category: 'sports',
      labelledBy: 'model',
      taxonomyName: expect.stringMatching(/^Sports/),
    },
    { participant: 'p1', line: 6, error: expect.stringContaining('address') },
    { seconds: '12', visitedAt: '2026-03-09T10:03:00.000Z' },
  ]);
  expect(rows[1]).toHaveProperty('trail');
  expect(Object.values(rows[1].scores).reduce((a, b) => a + b)).toBeCloseTo(1, 2);
  expect(Math.hypot(...rows[1].embedding)).toBeCloseTo(1, 1);
  expect(result).toMatchObject({ status: 1, stderr: '' });
});

test('--group keeps one participant’s visits out of another’s trails', async () => {
  const visits = ['a', 'b'].flatMap((person) =>
    ['Lentil soup recipe', 'Easy red lentil soup'].map((title, n) => ({
      person,
      title,
      url: `https://soup.example/${n}`,
      visitedAt: `2026-03-09T10:0${n}:00Z`,
    })),
  );
  const result = await waymark(
    ['classify', '--context', '--group', 'person'],
    visits.map((visit) => JSON.stringify(visit)).join('\n'),
  );
  expect(rowsOf(result).map(({ trail }) => trail)).toEqual(['1-t1', '1-t1', '2-t1', '2-t1']);
});

test('Parquet loads in DuckDB and is read back, and CSV keeps numbers but no formula', async () => {
  await waymark([
    'classify',
    saved('panel.csv', PANEL),
    ...COLUMNS,
    '--keep',
    '--out',
    'labelled.parquet',
  ]);
  const duck = await (await DuckDBInstance.create()).connect();
  const table = await duck.runAndReadAll(
    `SELECT participant, category FROM '${join(folder, 'labelled.parquet')}'`,
  );
  expect(table.getRows().map(String)).toEqual(['p1,food', 'p2,sports', 'p1,', 'p1,food']);
  await duck.run(
    `COPY (SELECT url, title, seconds::BIGINT AS seconds FROM '${join(folder, 'labelled.parquet')}' WHERE error IS NULL) TO '${join(folder, 'duck.parquet')}' (COMPRESSION zstd)`,
  );
  await waymark(['classify', 'duck.parquet', '--keep', '--threshold', '1', '--out', 'again.csv']);
  expect(csvIn('again.csv')[1]).toMatchObject({
    seconds: '-1',
    title: expect.stringMatching(/^'=Arsenal/),
    category: 'unsure',
  });
});

test.each([
  ['--url-column link', 'there is no column "link". The columns are "participant", "target"'],
  ['--context --group person', 'there is no column "person"'],
  ['--model panel.csv', 'panel.csv: the model file is cut short, or is not from'],
  ['--rules panel.csv', "panel.csv: the rules file is not one of Waymark's"],
  ['--threshold 80', 'a number from 0 to 1'],
])('%s is refused before any output', async (flags, message) => {
  const result = await waymark([
    'classify',
    saved('panel.csv', PANEL),
    '--out',
    'never.csv',
    ...flags.split(' '),
  ]);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  expect(readdirSync(folder).filter((name) => name.startsWith('never'))).toEqual([]);
});

test('the rows before a file that ends the run are still answered', async () => {
  const files = [
    saved('panel.csv', PANEL),
    saved('other.csv', 'url,title\nhttps://a.example/,A\n'),
  ];
  const result = await waymark(['classify', ...files, ...COLUMNS]);
  expect(result.stderr).toContain('other.csv: there is no column "target"');
  expect(rowsOf(result).map(({ category }) => category)).toEqual([
    'food',
    'sports',
    undefined,
    'food',
  ]);
});

test('it reads WARC, WET and a backup', async () => {
  const record = (type, url, body) =>
    gzipSync(
      Buffer.concat([
        Buffer.from(
          `WARC/1.0\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\nWARC-Date: 2026-03-09T10:00:00Z\r\nContent-Type: ${type === 'conversion' ? 'text/plain' : 'application/http'}\r\nContent-Length: ${body.length}\r\n\r\n`,
        ),
        Buffer.from(`${body}\r\n\r\n`, 'latin1'),
      ]),
    );
  const response = (status, charset) =>
    `HTTP/1.1 ${status}\r\nContent-Type: text/html${charset}\r\n\r\n<title>Crème brûlée recipe</title>`;
  const warc = Buffer.concat([
    record('request', 'https://a.example/', 'GET / HTTP/1.1\r\n\r\n'),
    record('response', 'https://a.example/', response('200 OK', '; charset=iso-8859-1')),
    record('response', 'https://b.example/', response('404 Not Found', '')),
    record('response', 'https://c.example/', response('200 OK', '')),
    record(
      'conversion',
      'https://d.example/',
      'Simmer the lentils with onion and cumin, and serve the soup with bread.',
    ),
  ]);
  const backup = saved('backup.jsonl.gz', readFileSync('test/fixtures/backup-1.jsonl.gz'));
  const rows = rowsOf(await waymark(['classify', saved('crawl.warc.gz', warc), backup, '--keep']));
  expect(rows.slice(0, 4)).toMatchObject([
    { title: 'Crème brûlée recipe', category: 'food', visitedAt: '2026-03-09T10:00:00.000Z' },
    { line: 4, error: expect.stringContaining('c.example') },
    { url: 'https://d.example/', category: 'food' },
    {
      url: 'https://pot.example/dal',
      seconds: 4.5,
      keywords: expect.arrayContaining(['turmeric']),
    },
  ]);
  expect(rows).toHaveLength(8);
});

test('hostile HTML and a directory get an answer, and a limit on address space is no obstacle', async () => {
  const pages = [
    '<div>a'.repeat(300_000),
    `<table>${'<tr><td>1<td>2'.repeat(500_000)}`,
    '<title>Lentil soup recipe</title>',
  ];
  saved('hostile.jsonl', pages.map((html) => JSON.stringify({ html })).join('\n'));
  const limited = await shell(
    `${process.platform === 'linux' ? 'ulimit -v 16000000' : ''}\nwaymark classify hostile.jsonl`,
  );
  expect(limited).toMatchObject({ status: 0, stderr: '' });
  expect(rowsOf(limited)).toMatchObject([
    { kind: expect.any(String) },
    { kind: expect.any(String) },
    { category: 'food' },
  ]);
  expect(await shell('waymark classify < .')).toMatchObject({
    status: 1,
    stderr: 'waymark: standard input: it is a directory.\n',
  });
});

test('the commands of the page for researchers run', async () => {
  const subjects = {
    leisure: [
      'Lentil soup recipe',
      'Arsenal beat Chelsea',
      'Chocolate cake recipe',
      'NBA finals highlights',
      'Pasta with pesto',
    ],
    work: [
      'Python list comprehension',
      'Git rebase tutorial',
      'SQL join explained',
      'Docker compose reference',
      'Rust borrow checker',
    ],
  };
  const rows = Object.entries(subjects).flatMap(([label, titles]) =>
    [...titles, ...titles].map((title, n) => ({
      participant: `p${n % 2}`,
      url: `https://${label[0]}${n}.example/`,
      title,
      visited_at: '2026-03-09T10:00Z',
      seconds: 60,
    })),
  );
  saved('panel.csv', Papa.unparse(rows));
  const blocks = [
    ...readFileSync('docs/research.md', 'utf8').matchAll(/```sh\n(waymark [^`]*)```/g),
  ].map(([, script]) => script);
  const [classify, sample, ...rest] = blocks;
  expect(await shell(classify + sample)).toMatchObject({ status: 0, stderr: '' });
  expect(csvIn('labelled.csv')[0]).toMatchObject({
    participant: 'p0',
    seconds: '60',
    category: 'food',
  });

  const sheet = csvIn('sheet.csv').map((row, at) => ({
    ...row,
    label: subjects.work.includes(row.title) ? ['Work', 'work '][at % 2] : 'Leisure',
  }));
  saved('sheet.csv', Papa.unparse(sheet, { delimiter: ';' }));
  expect(await shell(rest.join(''))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Accuracy +1\.000/),
  });
  expect(csvIn('coded.csv').map(({ label }) => label.toLowerCase())).toEqual(
    rows.map(({ url }) => (url.includes('//w') ? 'work' : 'leisure')),
  );
  expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('<polyline');
});
