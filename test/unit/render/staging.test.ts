import { existsSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FileView } from '../../../server/src/files/file-view';
import { fileUri } from '../../../server/src/model/uris';
import { withStage } from '../../../server/src/render/staging';
import { project } from '../../support/project';

test('unsaved text behind a link reaches both spellings in the copy, and never the file itself', async () => {
  const folder = project({ 'shared/a.yaml': 'saved', 'app/b.yaml': 'other', 'app/.git/HEAD': 'main' });
  symlinkSync(join(folder, 'shared'), join(folder, 'app/link'), 'junction');
  symlinkSync(join(folder, 'app'), join(folder, 'app/loop'), 'junction');
  const view = Object.assign(new FileView(), { roots: [fileUri(folder)] });
  const files = view.snapshot(new Map([[fileUri(join(folder, 'app/link/a.yaml')), 'typed']]));
  const copy = await withStage(files, [fileUri(join(folder, 'app'))], async ({ pathTo, restore }) => {
    const copyOf = (name) => pathTo(join(folder, name));
    const texts = ['app/link/a.yaml', 'shared/a.yaml', 'app/loop/b.yaml'].map((name) =>
      readFileSync(copyOf(name), 'utf8'),
    );
    expect(texts).toEqual(['typed', 'typed', 'other']);
    expect(realpathSync(copyOf('app/link'))).toBe(copyOf('shared'));
    expect(existsSync(copyOf('app/.git'))).toBe(false);
    expect(restore(`in ${copyOf('app')}`)).toBe(`in ${join(folder, 'app')}`);
    return copyOf('');
  });
  expect(existsSync(copy)).toBe(false);
  expect(readFileSync(join(folder, 'shared/a.yaml'), 'utf8')).toBe('saved');
});
