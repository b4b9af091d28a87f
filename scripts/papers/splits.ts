import { hash } from 'node:crypto';
import { getDomain } from 'tldts';
import { taskOf, type Example, type Task } from './task';

/** A number from 0 up to 1 that depends on nothing but the key. */
export function lot(key: string): number {
  return parseInt(hash('md5', key).slice(0, 12), 16) / 2 ** 48;
}

export function shuffled<Item>(items: Item[], seed = 0): Item[] {
  return items
    .map((item, place) => ({ item, order: lot(`${seed} ${place}`) }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}

export function byClass<Item extends { label: string }>(items: Item[]): Item[][] {
  return [...new Set(items.map(({ label }) => label))]
    .sort()
    .map((name) => items.filter(({ label }) => label === name));
}

/** The first so many of each class. */
export function balanced<Item extends { label: string }>(items: Item[], each: number): Item[] {
  return byClass(items).flatMap((members) => members.slice(0, each));
}

/** Tests on one stretch of each shuffled class, given as shares of it, and trains on the rest. */
export function stratified(examples: Example[], from: number, to = 1): Task {
  const [train, test]: [Example[], Example[]] = [[], []];
  for (const members of byClass(shuffled(examples))) {
    const [start, end] = [from, to].map((share) => Math.round(share * members.length));
    train.push(...members.slice(0, start), ...members.slice(end));
    test.push(...members.slice(start, end));
  }
  return taskOf(train, test);
}

export function folds(examples: Example[], count: number): Task[] {
  return Array.from({ length: count }, (_, fold) =>
    stratified(examples, fold / count, (fold + 1) / count),
  );
}

/** Every address of a registrable domain falls in the same one of five folds. */
export function domainFold(url: string): number {
  return Math.floor(5 * lot(getDomain(url) ?? url));
}
