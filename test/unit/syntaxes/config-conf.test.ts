import { expect, test } from 'vitest';
import { tokenize } from './tokenize';

const scopesIn = async (text) => Object.fromEntries(await tokenize('source.yaml', text));
const KEY = 'entity.name.tag.yaml';
const BLOCK_TEXT = expect.stringMatching(/^string\.unquoted\.block/);

test.each(['|', '|-', '|+', '|2-', '| # the proxy'])('config.conf: %s holds YAML', async (header) => {
  const scopes = await scopesIn(`data:
  config.conf: ${header}
    mode: "ipvs" # why

    nodePortAddresses: [10.0.0.0/8]
    conntrack:
      min: 131072
      tcpBeLiberal: false`);
  expect(scopes).toMatchObject({
    'config.conf': KEY,
    mode: KEY,
    '"ipvs"': 'string.quoted.double.yaml',
    '# why': 'comment.line.number-sign.yaml',
    nodePortAddresses: KEY,
    '10.0.0.0/8': 'string.unquoted.plain.out.yaml',
    min: KEY,
    131072: 'constant.numeric.yaml',
    false: 'constant.language.yaml',
  });
});

test('the block ends at the next key, even with a quote left open', async () => {
  const scopes = await scopesIn(`data:
  first: x
  config.conf: |
    mode: "ipvs
  notes: |
    this: is text
immutable: true`);
  expect(scopes).toMatchObject({ mode: KEY, 'this: is text': BLOCK_TEXT, true: 'constant.language.boolean.yaml' });
});

test('other keys, and config.conf inside another block, stay text', async () => {
  const scopes = await scopesIn(`data:
  myconfig.conf: |
    one: 1
  script: |
    cat <<END
    config.conf: |
      two: 2`);
  expect(scopes).toMatchObject({ 'one: 1': BLOCK_TEXT, 'two: 2': BLOCK_TEXT });
});

test('a config.conf that is not YAML is not marked as wrong', async () => {
  const scopes = await scopesIn('data:\n  config.conf: |\n    [main]\n    server { listen 80; }\n    @include *.conf');
  expect(scopes.listen).toBe('string.unquoted.plain.out.yaml');
  expect(Object.values(scopes).join()).not.toContain('invalid');
});
