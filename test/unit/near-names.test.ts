import { expect, test } from 'vitest';
import { isNearMiss, NearNames } from '../../server/src/near-miss';

const WORDS = ['web', 'checkout', 'billing', 'cache', 'settings', 'worker', 'gp2'];
const NAMES = WORDS.flatMap((first) => WORDS.map((second) => `${first}-${second}`));

const slipsOf = (name) =>
  Array.from(name, (letter, at) => [
    name.slice(0, at) + name.slice(at + 1),
    `${name.slice(0, at)}x${name.slice(at + 1)}`,
    `${name.slice(0, at)}x${name.slice(at)}`,
    name.slice(0, at) + (name[at + 1] ?? '') + letter + name.slice(at + 2),
    name.slice(0, at) + letter.toUpperCase() + name.slice(at + 1),
  ]).flat();

test('finds what comparing every name finds, among few candidates', () => {
  const index = new NearNames(NAMES, (name) => [name]);
  for (const written of NAMES.flatMap(slipsOf)) {
    const isNear = (name) => name === written || isNearMiss(written, name);
    const candidates = index.near(written);
    expect(candidates.filter(isNear)).toEqual(NAMES.filter(isNear));
    expect(candidates.length).toBeLessThan(5);
  }
});

test.each(['webb web', 'wbe web', 'dbb db', 'appi api', 'htp http'])('a short name has slips: %s', (pair) => {
  expect(isNearMiss(...pair.split(' '))).toBe(true);
});

test.each(['db1 db2', 'db11 db1', 'api app', 'apps app', 'ui gui', 'vpc pvc', 'web webui', 'www w', 'os oss'])(
  'short names that differ on purpose: %s',
  (pair) => expect(isNearMiss(...pair.split(' '))).toBe(false),
);
