// What people do to a healthy file by accident. Each mistake is made on one line, or on a run of lines that starts there.
import { ITEM_SLIPS, SLIPS } from './slips';

const MOST_SHIFTED = 6;
const SHIFTS = [-4, -2, -1, 1, 2, 4];

const OF_A_LINE = {
  ...SLIPS,
  ...ITEM_SLIPS,
  'quotes left out': (line) => line.replace(/(: |- )(["'])(.*)\2$/, '$1$3'),
  'all quotes left out': (line) => line.replace(/"/g, ''),
  'needless quotes': (line) => line.replace(/: 0?(\d+|true|false)\b/, ': "$1"'),
  'a key in the wrong case': (line) =>
    line.replace(/^([ -]*)([a-z]+[A-Z]\w*):/, (_, lead, key) => `${lead}${key.toLowerCase()}:`),
  'a letter left out of a key': (line) => line.replace(/^([ -]*\w{5,})\w(\w:)/, '$1$2'),
  'a dash left out': (line) => line.replace(/^( *)- /, '$1  '),
  'a stray dash': (line) => line.replace(/^( *) {2}(?=\w)/, '$1- '),
  'brackets left out': (line) => line.replace(/: \[(.*)\]$/, ': $1'),
  "a block's mark left out": (line) => line.replace(/ [|>]-?$/, ''),
};

const shifted = (line, by) => (by > 0 ? ' '.repeat(by) + line : line.replace(new RegExp(`^ {0,${-by}}`), ''));

/** The text with each mistake made in each place. */
export function mistakesIn(text) {
  const lines = text.split('\n');
  const made = new Map();
  for (const [index, line] of lines.slice(0, -1).entries()) {
    const add = (mistake, ...typed) =>
      made.set(lines.toSpliced(index, typed.length, ...typed).join('\n'), `${mistake} on line ${index + 1}`);
    for (const [mistake, make] of Object.entries(OF_A_LINE)) add(mistake, make(line));
    for (let count = 1; count <= MOST_SHIFTED && index + count < lines.length; count++) {
      const run = lines.slice(index, index + count);
      for (const by of SHIFTS) add(`${count} lines shifted by ${by}`, ...run.map((one) => shifted(one, by)));
    }
  }
  made.delete(text);
  return [...made].map(([typed, where]) => ({ typed, where }));
}
