import type { Guess } from './figures';

const INK = '#1f5f8b';

/** A page's label, and the chance that the model gave each category. */
export interface Scored {
  label: string;
  chances: ArrayLike<number>;
}

/** Rows are labels and columns the best-ranked category; a cell's shade is its share of its row. */
export function confusionMatrix(guesses: Guess[], classes: readonly string[]): string {
  const [cell, margin] = [26, 120];
  const size = margin + cell * classes.length + 16;
  const shapes = classes.flatMap((label, row) => {
    const members = guesses.filter((guess) => guess.label === label);
    const middle = margin + (row + 0.5) * cell + 4;
    const cells = classes.map((given, column) => {
      const count = members.filter((guess) => guess.given === given).length;
      const share = count && 0.08 + (0.92 * count) / members.length;
      const [x, y] = [margin + column * cell, margin + row * cell];
      const box = `<rect x="${x}" y="${y}" width="${cell}" height="${cell}" fill="${INK}" fill-opacity="${share.toFixed(2)}" stroke="#eee"/>`;
      const ink = `text-anchor="middle" fill="${share > 0.6 ? '#fff' : '#222'}"`;
      return count ? box + text(x + cell / 2, middle, String(count), ink) : box;
    });
    const heading = text(6 - margin, middle, label, 'transform="rotate(-90)"');
    return [text(margin - 6, middle, label, 'text-anchor="end"'), heading, ...cells];
  });
  const axes = [
    text(8, margin - 8, 'Label ↓', 'font-weight="bold"'),
    text(margin, 18, 'Best-ranked category →', 'font-weight="bold"'),
  ];
  return picture(Math.max(size, margin + 170), size, [...axes, ...shapes]);
}

/** One small ROC curve for each category that has enough pages: it against all the rest. */
export function rocCurves(pages: Scored[], classes: readonly string[], fewest: number): string {
  const [side, gap, columns] = [130, 44, 5];
  const shown = classes.filter((id) => pages.filter(({ label }) => label === id).length >= fewest);
  const panels = shown.map((id, place) => {
    const { points, area } = roc(pages, id, classes.indexOf(id));
    const path = points.map(([x, y]) => `${(x * side).toFixed(1)},${((1 - y) * side).toFixed(1)}`);
    const [x, y] = [place % columns, Math.floor(place / columns)].map(
      (at) => 28 + at * (side + gap),
    );
    return `<g transform="translate(${x} ${y})">${text(0, -7, id, 'font-weight="bold"')}
<path d="M0 0H${side}V${side}H0ZM0 ${side}L${side} 0" fill="none" stroke="#ddd"/>
<polyline points="${path.join(' ')}" fill="none" stroke="${INK}" stroke-width="2"/>
${text(side - 6, side - 8, `AUC ${area.toFixed(3)}`, 'text-anchor="end"')}</g>`;
  });
  const height = 28 + Math.ceil(shown.length / columns) * (side + gap);
  const caption = text(
    28,
    height - 14,
    'Across: false positive rate, 0 to 1. Up: true positive rate, 0 to 1.',
  );
  return picture(12 + Math.min(columns, Math.max(shown.length, 3)) * (side + gap), height, [
    ...panels,
    caption,
  ]);
}

function roc(
  pages: Scored[],
  id: string,
  place: number,
): { points: [number, number][]; area: number } {
  const positives = pages.filter(({ label }) => label === id).length;
  const points: [number, number][] = [[0, 0]];
  let [x, y, area] = [0, 0, 0];
  for (const { label } of pages.toSorted((a, b) => b.chances[place]! - a.chances[place]!)) {
    if (label === id) {
      points.push([x, y], [x, (y += 1 / positives)]);
      area += (1 - x) / positives;
    } else x += 1 / (pages.length - positives);
  }
  return { points: [...points, [1, 1]], area };
}

function text(x: number, y: number, words: string, attributes = ''): string {
  return `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;
}

function picture(width: number, height: number, shapes: string[]): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12" fill="#222">
<rect width="${width}" height="${height}" fill="#fff"/>
${shapes.join('\n')}
</svg>\n`;
}
