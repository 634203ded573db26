import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const grammarFunctions = [
  'alias', 'blank', 'choice', 'field', 'grammar', 'optional', 'prec', 'repeat', 'repeat1',
  'reserved', 'seq', 'token',
];

export default defineConfig(
  globalIgnores(['build*/', 'editors/vscode/out/']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['grammar/**/*.js'],
    languageOptions: {
      globals: Object.fromEntries(grammarFunctions.map((name) => [name, 'readonly'])),
    },
    // Every rule takes `$`, whether or not it refers to another.
    rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^[$_]$' }] },
  },
  { files: ['tests/editors/vscode/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
);
