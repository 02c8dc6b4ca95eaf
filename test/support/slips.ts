/** Each way of mistyping a line. One that does not apply gives the line back. */
export const SLIPS = {
  'no space after a colon': (line) => line.replace(/: +/, ':'),
  'no space after the last colon': (line) => line.replace(/(: .*:) +/, '$1'),
  'no space after a dash': (line) => line.replace(/^( *-) /, '$1'),
  'a missing colon': (line) => line.replace(/:(?= |$)/, ''),
  'an equals sign': (line) => line.replace(/:( |$)/, '='),
  'a spaced equals sign': (line) => line.replace(/: /, ' = '),
  'a tab for the indentation': (line) => line.replace(/^ +/, '\t'),
  'a tab for the last two spaces': (line) => line.replace(/^( *) {2}/, '$1\t'),
  'a tab before the line': (line) => `\t${line}`,
  'one space too many': (line) => ` ${line}`,
  'one space too few': (line) => line.replace(/^ /, ''),
  'curly quotes': (line) => line.replace(/"(.*?)"/g, '“$1”').replace(/'(.*?)'/g, '‘$1’'),
  'one curly quote': (line) => line.replace(/"(.*?)"/, '"$1”'),
  'an unclosed bracket': (line) => line.replace(/[\]}]$/, ''),
  'an unclosed quote': (line) => line.replace(/["']$/, ''),
};

/** Slips of a list item's first line, which often leave another reading. */
export const ITEM_SLIPS = {
  'a deleted dash': (line) => line.replace(/^( *)- /, '$1'),
  'an item two spaces too far right': (line) => line.replace(/^ *- /, '  $&'),
  'an item two spaces too far left': (line) => line.replace(/^ {2}( *- )/, '$1'),
};

/** The text with each slip made on each line in turn. */
export function* mistyped(text, slips = SLIPS) {
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    for (const [slip, make] of Object.entries(slips)) {
      const typed = make(line);
      if (line !== '' && typed !== line)
        yield { slip, line: index + 1, typed, text: lines.with(index, typed).join('\n') };
    }
  }
}

const indentOf = (line) => line.search(/\S/);
const isKey = (line) => /^ *[\w./-]+:( |$)/.test(line);
const shifted = (line, by) => (by > 0 ? ' '.repeat(by) + line : line.slice(-by));

/** The slips of a first hour with YAML that stay within a line. */
const BEGINNERS_SLIPS = {
  'a semicolon': (line) => line.replace(/:(?= |$)/, ';'),
  'a full-width colon': (line) => line.replace(/:( |$)/, '：'),
  'a full-width colon and a space': (line) => line.replace(/: /, '： '),
  'a full-width space': (line) => line.replace(/: /, ':\u3000'),
  'full-width indentation': (line) => line.replace(/^( {2})+/, (spaces) => '\u3000'.repeat(spaces.length / 2)),
  'a no-break space': (line) => line.replace(/^ +/, (spaces) => '\u00A0'.repeat(spaces.length)),
  'an equals sign': (line) => line.replace(/: /, '='),
  'two colons': (line) => line.replace(/:(?= |$)/, '::'),
  'the space before the colon': (line) => line.replace(/: /, ' :'),
  'a dash before a key': (line) => (isKey(line) ? line.replace(/^ +/, '$&- ') : line),
  'two dashes for an item': (line) => line.replace(/^( *)- /, '$1-- '),
  'a bullet for an item': (line) => line.replace(/^( *)- /, '$1* '),
  'two dashes for three': (line) => line.replace(/^---$/, '--'),
  'a space in an image': (line) => line.replace(/(image: \S+:)/, '$1 '),
  'a bare wildcard': (line) => line.replace(/"(\*.*?)"/, '$1'),
  'bare text with a colon': (line) => line.replace(/: "(.*: .*)"$/, ': $1'),
  'no comma': (line) => line.replace(/", "/, '" "'),
  'an extra bracket': (line) => line.replace(/(?<=: [[{].*)[\]}]$/, '$&$&'),
  'the wrong bracket': (line) => line.replace(/(?<=: \[.*)\]$/, '}'),
};

/** For each line, the position of the header of the block scalar that holds it, if one does. */
function blockHeaders(lines) {
  let header;
  return lines.map((line, index) => {
    if (header !== undefined && indentOf(line) > indentOf(lines[header])) return header;
    header = /[:-] [|>]-?$/.test(line) ? index : undefined;
    return undefined;
  });
}

/** Every slip of a beginner that can be made in a text, each with the lines that it changes. */
export function* beginnersSlips(text) {
  const lines = text.split('\n');
  const headers = blockHeaders(lines);
  const made = (slip, first, typed) => ({
    slip,
    first: first + 1,
    last: first + typed.length,
    text: lines.toSpliced(first, typed.length, ...typed).join('\n'),
  });
  const moved = (slip, first, end, by) =>
    made(
      slip,
      first,
      lines.slice(first, end).map((line) => shifted(line, by)),
    );
  const step = Math.min(...lines.map(indentOf).filter((indent) => indent > 0));

  for (const [index, line] of lines.entries()) {
    const indent = indentOf(line);
    if (indent < 0) continue;
    const header = headers[index];
    if (header !== undefined) {
      const margin = indentOf(lines[header + 1]);
      for (let end = index + 1; headers[end - 1] === header; end++) {
        const leftmost = Math.min(...lines.slice(index, end).map(indentOf));
        if (leftmost === margin) yield moved('lines left of their block', index, end, -step);
      }
      if (indent === margin) yield moved('a line of a block at the left edge', index, index + 1, -indent);
      continue;
    }
    if (line.startsWith('#')) continue;
    for (const [slip, make] of Object.entries(BEGINNERS_SLIPS))
      if (make(line) !== line) yield made(slip, index, [make(line)]);

    const holder = lines.slice(0, index).findLast((above) => indentOf(above) < indent);
    if (isKey(line) && /^ *- /.test(holder ?? '')) {
      yield made("a dash in the item's column", index, [line.replace(/ {2}(?=\S)/, '- ')]);
      yield moved("a key in the dash's column", index, index + 1, -2);
    }
    if (line === '---') continue;
    for (const by of [-step, step]) {
      for (let end = index + 1; end <= lines.length; end++) {
        const last = lines[end - 1];
        if (indentOf(last) < Math.max(indent, -by) || last === '---') break;
        const endsAnEntry = indentOf(lines[end] ?? '') <= indent;
        if (end === index + 1 || endsAnEntry)
          yield moved(`${end === index + 1 ? 'a line' : 'lines'} too far ${by < 0 ? 'left' : 'right'}`, index, end, by);
      }
    }
  }
}

/** What is typed for `nodePortAddresses`, and what the first fix makes of it. */
export const ADDRESS_SLIPS = [
  ['192.168.10.5', '[192.168.10.5/32]'],
  ['192.168.10.0', '[192.168.10.0/24]'],
  ['[10.0.0.0]', '[10.0.0.0/8]'],
  ['["10.0.0.0/8" "192.168.0.0/16"]', '["10.0.0.0/8", "192.168.0.0/16"]'],
  ['["10.0.0.0/8"; "192.168.0.0/16"]', '["10.0.0.0/8", "192.168.0.0/16"]'],
  ['[10.0.0.0/8; 192.168.0.0/16]', '[10.0.0.0/8, 192.168.0.0/16]'],
  ['[10.0.0.0/8，192.168.0.0/16]', '[10.0.0.0/8, 192.168.0.0/16]'],
  ['{10.0.0.0/8}', '[10.0.0.0/8]'],
  ['{"10.0.0.0/8", "192.168.0.0/16"}', '[10.0.0.0/8, 192.168.0.0/16]'],
  ['(10.0.0.0/8)', '[10.0.0.0/8]'],
  ['10.0.0.0\\8', '[10.0.0.0/8]'],
  ['[10.0.0.0\\8]', '[10.0.0.0/8]'],
  ['["10.0.0.0\\8"]', '["10.0.0.0/8"]'],
  ['null[10.0.0.0/8]', '[10.0.0.0/8]'],
  ['null ["10.0.0.0/8"]', '["10.0.0.0/8"]'],
  ['[][10.0.0.0/8]', '[10.0.0.0/8]'],
  ['[10.0.0.0/8]null', '[10.0.0.0/8]'],
  ['[10.0.0.0/8]]', '[10.0.0.0/8]'],
  ['10.0.0.0/8]', '[10.0.0.0/8]'],
  ['[10.0.0.0/8}', '[10.0.0.0/8]'],
];
