// Finds the tables and descriptions among the lines of a text.
import { afterCaption, splitAtTags, withoutRemark } from './asides';
import { fromName, keyOf, readDescription, splitFields } from './describe';
import { isCommand, isCut, isFence, undecorated, wordsOf, type Cell, type Line } from './lines';
import { nodeRows } from './node-rows';
import { dnsEvents, podRows } from './pod-rows';
import { CLAIM, type Sighting } from './sighting';
import { claimRows, classRows, volumeRows } from './storage-rows';
import { columnsOf, type Heading } from './table';

/** One table or one description. */
export interface Printout {
  sightings: Sighting[];
  hasHeader: boolean;
}

/** If one comes again, it is of another object, whose name was cut. */
const ONCE_EACH: unknown[] = ['Addresses', 'Status', 'StorageClass'];
/** The fields that follow a name. */
const AFTER_NAME: unknown[] = ['Namespace', 'Labels'];
const NAMESPACE_FLAG = /\s(?:-n[ =]?|--namespace[ =])\s*([a-z0-9][-a-z0-9]*)(?:\s|$)/;
const NO_HEADING: Heading = { columns: [], command: '' };

/** A table of one namespace has no column for it. */
function inNamespaceOf(command: string, row: Sighting): Sighting {
  if (row.namespace !== undefined || (row.kind !== CLAIM && row.kind !== 'Pod')) return row;
  return { ...row, namespace: NAMESPACE_FLAG.exec(command)?.[1] };
}

/** The flags after a pipe are another program's. Only the written line still has the pipe. */
function beforePipe(command: Cell, written: Cell): string {
  const pipe = written.text.slice(command.start - written.start).indexOf('|');
  return pipe < 0 ? command.text : command.text.slice(0, pipe);
}

function rowsIn(words: Cell[], heading: Heading): Sighting[] {
  for (const read of [nodeRows, volumeRows, podRows, claimRows, classRows]) {
    const rows = read(words, heading);
    if (rows.length > 0) return rows.map((row) => inNamespaceOf(heading.command, row));
  }
  return [];
}

export function findPrintouts(lines: Line[]): Printout[] {
  const printouts: Printout[] = [];
  let heading = NO_HEADING;
  let table: Printout | undefined;
  let description: Cell[] | undefined;
  const endDescription = (): void => {
    const found = description && readDescription(description);
    if (found) printouts.push({ sightings: [found], hasHeader: false });
    description = undefined;
  };

  const parts = lines
    .flatMap(splitAtTags)
    .flatMap(splitFields)
    .filter(({ text }) => text !== '');
  for (const [index, written] of parts.entries()) {
    const line = fromName(withoutRemark(undecorated(written)), parts[index + 1]);
    const words = wordsOf(line);
    const key = keyOf(line);
    const columns = columnsOf(words);
    if (isCommand(line)) heading = { columns: [], command: beforePipe(line, written).slice(0, 300) };
    if (columns) heading = { ...heading, columns };
    let rows = rowsIn(words, heading);
    if (rows.length === 0) rows = rowsIn(wordsOf(afterCaption(line)), heading);
    if (columns || rows.length > 0 || isCommand(line) || isFence(written) || key === 'Name' || key === 'Events')
      endDescription();
    if (ONCE_EACH.includes(key) && description?.some((other) => keyOf(other) === key)) endDescription();
    const isNameCut = AFTER_NAME.includes(key) && index > 0 && isCut(parts[index - 1]!);
    if (isNameCut && description?.some((other) => keyOf(other) === 'Labels')) endDescription();
    if (key === 'Name' || key === 'Addresses' || isNameCut) description ??= [];
    if (words.length > 0) description?.push(line);

    const isFiller = /^[-:|+\s]*$/.test(line.text) || isCut(line) || isFence(written);
    if (columns || (rows.length === 0 && !isFiller)) table = undefined;
    if (!columns && rows.length === 0 && !isFiller && !isCommand(line) && !isRowLike(words)) heading = NO_HEADING;
    if (rows.length > 0 && !table) printouts.push((table = { sightings: [], hasHeader: heading.columns.length > 0 }));
    for (const row of rows) table!.sightings.push(row);
    for (const event of dnsEvents(undecorated(written))) printouts.push({ sightings: [event], hasHeader: false });
  }
  endDescription();
  return printouts;
}

/** A row that was not understood, or the rest of one that was wrapped, leaves the header in force. */
function isRowLike(words: Cell[]): boolean {
  return words.filter(({ text }) => /[\d<]|^[A-Z-]{3,}$/.test(text)).length * 2 >= words.length;
}
