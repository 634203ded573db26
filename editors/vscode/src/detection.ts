// Tells a test by what it holds. tests/editors/detection.json has the cases that every editor's
// copy of this rule must agree on.

/** Past this, a large file that is no test would be slow to open. */
export const linesToSearch = 10_000;

const suffixed = String.raw`[A-Za-z][\w-]*-(NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+)`;
const colon = String.raw`(\{LITERAL\})?:`;
const comment = String.raw`^[^"'\x60]*(//|/\*|[;#!@]|--)\s*`;

const directive = new RegExp(
  [
    String.raw`${comment}(RUN|CHECK[\w-]*|${suffixed})${colon}`,
    String.raw`${comment}(?!TODO|FIXME|NOTE|XXX)[A-Z][A-Z\d_-]*: .*(\[\[|\{\{)`,
    // Outside a comment, such a word may as well be a label or a key.
    String.raw`^[\s*]*(CHECK(-[\w-]+)?|${suffixed})${colon}\s*\S`,
    String.raw`^[^"'\x60]*\bRUN:.*(%[a-zA-Z{]|FileCheck)`,
  ].join('|'),
);

/** The start of quoted text: a patch, lit's log, a code block, or a program's long string. */
const quotation = /^@@ -\d|RUN: at line \d|^```|[=(,]\s*\w?("""|''')\\?$|\bR"\w*\($/;

export function isDirective(line: string): boolean {
  return line.includes(':') && directive.test(line.slice(0, 500));
}

/** Whether a directive comes before any quotation. Manuals only ever quote. */
export function isTest(name: string, lines: Iterable<string>): boolean {
  if (/\.(md|rst)$/.test(name)) return false;
  for (const line of lines) {
    if (quotation.test(line)) return false;
    if (isDirective(line)) return true;
  }
  return false;
}
