import { expect, test } from 'vitest';
import { SortedUris } from '../../../server/src/files/sorted-uris';
import { Readers } from '../../../server/src/render/readers';

test('the files of a folder are told from those of folders whose names start alike', () => {
  const uris = ['a/b/1', 'a/b-c/1', 'a/b.yaml', 'a/b/c/2', 'a/b0/1', 'a/a/1'].map((path) => `file:///${path}`);
  expect(new SortedUris(uris).inside('file:///a/b')).toEqual(['file:///a/b/1', 'file:///a/b/c/2']);
  expect(new SortedUris(uris).inside('file:///z')).toEqual([]);
});

test('only the builds around a file are asked whether they read it, and they keep their order', () => {
  const asked = [];
  const build = (id, within, answer = true) => ({ id, within, reads: () => asked.push(id) && answer });
  const readers = new Readers([
    build('chart', ['file:///web']),
    build('elsewhere', ['file:///web-2', 'file:///web/other.yaml']),
    build('ignoring', ['file:///web/templates'], false),
    build('overlay', ['file:///web/templates/a.yaml', 'file:///web']),
  ]);
  expect(readers.of('file:///web/templates/a.yaml').map(({ id }) => id)).toEqual(['chart', 'overlay']);
  expect(asked).toEqual(['chart', 'ignoring', 'overlay']);
});
