import { readDataset } from './datasets';

interface DomainName {
  words: string[];
  split: 'train' | 'eval' | 'test';
}

/** Domain names as people split them into words, in lower case: capitals would give it away. */
export function domainNames(split: DomainName['split']): string[][] {
  return readDataset<DomainName>('papers/domain-words.jsonl.gz')
    .filter((name) => name.split === split)
    .map(({ words }) => words.map((word) => word.toLowerCase()));
}
