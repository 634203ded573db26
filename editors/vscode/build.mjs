// Bundles the extension into out/ with its libraries' notices, and derives the schema of
// .filecheck-lsp.json from its settings. Its argument is the platform of the server in out/.
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const platform = process.argv[2] ?? `${process.platform}-${process.arch}`;

const { metafile } = await build({
  entryPoints: ['src/extension.ts'],
  outfile: 'out/extension.js',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  define: { SERVER_PLATFORM: JSON.stringify(platform) },
  metafile: true,
});

const libraryOf = (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
let notices = '';
for (const library of new Set(Object.keys(metafile.inputs).flatMap(libraryOf))) {
  const licence = (await readdir(library)).find((name) => /^licen[cs]e/i.test(name));
  const text = await readFile(`${library}/${licence}`, 'utf8');
  notices += `== ${library.split('node_modules/').at(-1)} ==\n\n${text}\n`;
}
await writeFile('out/notices.txt', notices);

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
