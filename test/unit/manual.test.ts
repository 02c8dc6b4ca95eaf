import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '../support/project';

const PAGES = ['README.md', 'CHANGELOG.md', ...readdirSync(join(CHECKOUT, 'docs')).map((name) => `docs/${name}`)];

const proseOf = (path) => readFileSync(path, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
const anchorsOf = (path) => [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));

test.each(PAGES.filter((page) => page.endsWith('.md')))('every link of %s leads to a page and a heading', (page) => {
  const path = join(CHECKOUT, page);
  const broken = [...proseOf(path).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
