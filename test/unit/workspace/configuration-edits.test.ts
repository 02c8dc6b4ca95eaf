import { expect, test } from 'vitest';
import { append, changeConfiguration, ignoreFile, turnOff } from '../../../server/src/config/edits';
import { readConfiguration } from '../../../server/src/config/configuration-file';
import { RULES } from '../../../server/src/engine/rules';
import { SettingsStore } from '../../../server/src/config/settings';
import { fileUri } from '../../../server/src/model/uris';

const FOLDER = fileUri('/repo');
const RULE = 'dns/host-network';
const RELEASE = { chart: 'charts/shop', values: ['prod.yaml'] };

const FILES = [
  '',
  '# ours',
  '---\n',
  '# ours\n---\n# more\n',
  '{}\n',
  'null # none\n',
  'rules:\nignore:\nhelm:\n',
  'rules: # levels\n  # none yet\nignore: # paths\nhelm: # releases\n',
  'rules: {}\nignore: []\nhelm: []\n',
  `rules:\n    # why\n    ${RULE}: error # for now\nignore:\n- vendor/ # theirs\n# end`,
  'rules: { storage/invalid: off }\nignore: [vendor/] # theirs\nkubernetesVersion: 1.30\n',
  'helm:\n  - chart: a # first\n    values: [b.yaml]\n',
  '{\n  "rules": { "storage/invalid": "info" }\n}\n',
  `ignore: [old/]\n---\nrules:\n  ${RULE}: info\n`,
].flatMap((text) => [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);

test.each(FILES)('%j gains each change, and keeps its comments, line ends and other settings', (text) => {
  const before = readConfiguration(text).configuration;
  for (const [change, changed] of [
    [turnOff(RULE), { rules: { ...before.rules, [RULE]: 'off' } }],
    [ignoreFile(`${FOLDER}/a/b.json`), { ignore: [...before.ignore, '/a/b.json'] }],
    [append('helm', () => RELEASE), { helm: [...before.helm, RELEASE] }],
  ]) {
    const after = changeConfiguration(text, FOLDER, change);
    expect(readConfiguration(after, RULES)).toEqual({ configuration: { ...before, ...changed }, mistakes: [] });
    expect(after.match(/#.*/g)).toEqual(text.match(/#.*/g));
    if (text.includes('\r')) expect(after).not.toMatch(/(?<!\r)\n/);
  }
});

test.each(['ignore: vendor/\n', 'ignore: [vendor/\n', '- vendor/\n'])('%j is not written over', (text) => {
  expect(changeConfiguration(text, FOLDER, ignoreFile(`${FOLDER}/a.yaml`))).toBeUndefined();
});

test.each([
  ['a.yaml', 'deep/a.yaml'],
  ['[id]/a.yaml', 'i/a.yaml'],
  ['a*.yaml', 'ab.yaml'],
  ['#1 é/!a: b.yaml', 'a.yaml'],
])('ignoring %s spares %s', (name, other) => {
  const [uri, otherUri] = [name, other].map((path) => fileUri(`/repo/${path}`));
  const settings = new SettingsStore();
  settings.setFile(FOLDER, readConfiguration(changeConfiguration('', FOLDER, ignoreFile(uri))).configuration);
  expect([settings.isIgnored(uri), settings.isIgnored(otherUri)]).toEqual([true, false]);
});
