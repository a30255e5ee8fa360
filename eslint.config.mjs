import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { layersRule } from './build/layers.mjs';

const TESTS = ['**/*.test.{ts,tsx}'];
const EVERYWHERE = { ...globals.builtin, ...globals['shared-node-browser'] };

/** One tsconfig.json gives every file the globals of both Node and the DOM. This takes them back. */
const withoutGlobals = (files, forbidden) => ({
  files,
  ignores: TESTS,
  rules: {
    'no-restricted-globals': ['error', ...Object.keys(forbidden).filter((g) => !(g in EVERYWHERE))],
  },
});

export default defineConfig(
  globalIgnores(['dist', 'release', 'test-results', '.cache']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { project: { rules: { layers: layersRule } } },
    rules: {
      'project/layers': 'error',
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ImportDeclaration[source.value="zod"][importKind="value"] > ImportSpecifier[imported.name="z"]',
          message: 'Write `import * as z`: the named export puts all of zod into every bundle.',
        },
      ],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: [...TESTS, 'e2e/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  withoutGlobals(['shared/**/*.ts'], { ...globals.node, ...globals.browser }),
  withoutGlobals(['{native-bridge,engine,electron,cli}/**/*.ts'], globals.browser),
  withoutGlobals(['renderer/**/*.{ts,tsx}'], globals.node),
  {
    files: ['renderer/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
);
