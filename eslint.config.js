import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

const NETWORK = ['fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'RTCPeerConnection'];

export default defineConfig(
  globalIgnores(['dist', 'release', '.cache', '.trial-profiles']),
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ['src/**/*.{ts,tsx}', 'scripts/**/*.ts', 'harness/*.ts', '*.config.ts'],
    ignores: ['**/assembly/**'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    // Numeric loops index typed arrays within bounds, and tests assert on what they set up.
    files: [
      'src/classifier/**',
      'src/import/estimate-time.ts',
      'src/learning/context/**',
      'src/library/codebook/**',
      'src/export/candidates.ts',
      'src/search/**',
      'src/store/{blocks,columns,encoded-*,visit-packs,word-segments}.ts',
      'src/time/**',
      'src/trails/**',
      'scripts/**',
      'harness/**',
      'test/**',
    ],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  {
    // The extension's CSP does not cover content scripts, so the network is banned here too.
    files: ['src/**/*.{ts,tsx}'],
    rules: {
      'no-restricted-globals': ['error', ...NETWORK],
      'no-restricted-properties': [
        'error',
        { property: 'sendBeacon' },
        ...NETWORK.map((property) => ({ property })),
      ],
    },
  },
  {
    // Imports between layers are held by .dependency-cruiser.js.
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/store/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'Identifier[name=/^(indexedDB|IDB[A-Za-z]+)$/], .property[name=db], Property > .key[name=db]',
          message: 'Only src/store/ knows IndexedDB. Use or add one of its operations.',
        },
        {
          selector:
            ':matches(JSXText, JSXAttribute[name.name=/^(alt|title|placeholder|label|aria-label)$/] > Literal)[value=/[a-z]{2}/i]:not([value=/^\\s*Waymark\\s*$/])',
          message: 'What a user reads goes in assets/_locales/.',
        },
      ],
    },
  },
);
