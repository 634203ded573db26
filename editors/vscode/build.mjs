// Bundles the extension into out/, and derives the schema of .filecheck-lsp.json from its settings.
import { readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

await build({
  entryPoints: ['src/extension.ts'],
  outfile: 'out/extension.js',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
});

const manifest = JSON.parse(await readFile('package.json', 'utf8'));
const project = manifest.contributes.configuration.find(({ id }) => id === 'project');
const properties = { $schema: { type: 'string' } };
for (const [key, setting] of Object.entries(project.properties)) {
  properties[key.replace('filecheck.', '')] = {
    ...setting,
    description: setting.markdownDescription,
    scope: undefined,
  };
}
const schema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'filecheck-lsp settings',
  type: 'object',
  allowComments: true,
  additionalProperties: false,
  properties,
};
await writeFile('out/settings.schema.json', JSON.stringify(schema, null, 2));
