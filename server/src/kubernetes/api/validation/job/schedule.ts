// A CronJob's schedule and time zone.
// Follows pkg/apis/batch/validation/validation.go: validateScheduleFormat, validateTimeZone.
// Follows vendor/github.com/robfig/cron/v3/parser.go: Parser.Parse, getRange, parseDescriptor.
import { parseDuration } from '../../../durations';
import { withMending, type Format } from '../formats';

interface Unit {
  least: number;
  most: number;
  names?: string[];
}

const UNITS: Unit[] = [
  { least: 0, most: 59 },
  { least: 0, most: 23 },
  { least: 1, most: 31 },
  { least: 1, most: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { least: 0, most: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];
const DESCRIPTORS = ['@yearly', '@annually', '@monthly', '@weekly', '@daily', '@midnight', '@hourly'];

/** A number, or the server's words. */
function readNumber(text: string, unit?: Unit): number | string {
  const named = unit?.names?.indexOf(text.toLowerCase()) ?? -1;
  if (named >= 0) return unit!.least + named;
  if (!/^[-+]?\d+$/.test(text))
    return `failed to parse int from ${text}: strconv.Atoi: parsing "${text}": invalid syntax`;
  return Number(text) < 0 ? `negative number (${Number(text)}) not allowed: ${text}` : Number(text);
}

function rangeFault(text: string, unit: Unit): string | undefined {
  const [range = '', ...steps] = text.split('/');
  const written = range.split('-');
  const isAll = written[0] === '*' || written[0] === '?';
  if (!isAll && written.length > 2) return `too many hyphens: ${text}`;
  if (steps.length > 1) return `too many slashes: ${text}`;
  const limits = isAll ? [unit.least, unit.most] : written.map((limit) => readNumber(limit, unit));
  const step = readNumber(steps[0] ?? '1');
  const unread = [...limits, step].find((part) => typeof part === 'string');
  if (unread !== undefined) return unread;
  const [start, end = steps.length > 0 ? unit.most : start] = limits as [number, number?];
  if (start < unit.least) return `beginning of range (${start}) below minimum (${unit.least}): ${text}`;
  if (end > unit.most) return `end of range (${end}) above maximum (${unit.most}): ${text}`;
  if (start > end) return `beginning of range (${start}) beyond end of range (${end}): ${text}`;
  return step === 0 ? `step of range should be a positive number: ${text}` : undefined;
}

export const cronSchedule: Format = (text) => {
  if (text.includes('TZ')) return 'cannot use TZ or CRON_TZ in schedule, use timeZone field instead';
  if (text.startsWith('@every ')) {
    return parseDuration(text.slice('@every '.length)) === undefined ? `failed to parse duration ${text}` : undefined;
  }
  if (text.startsWith('@')) return DESCRIPTORS.includes(text) ? undefined : `unrecognized descriptor: ${text}`;
  const fields = text.split(/\s+/).filter(Boolean);
  if (fields.length !== UNITS.length) return `expected exactly 5 fields, found ${fields.length}: [${fields.join(' ')}]`;
  return fields
    .flatMap((field, index) =>
      field
        .split(',')
        .filter(Boolean)
        .map((range) => rangeFault(range, UNITS[index]!)),
    )
    .find(Boolean);
};

/** JavaScript knows more abbreviations than the time zone database has. */
const SHORT_ZONES = 'CET EET EST GMT HST MET MST PRC ROC ROK UCT UTC WET'.split(' ');
/** An older runtime may not know these. */
const RARE_ZONES = ['America/Ciudad_Juarez', 'America/Coyhaique', 'Europe/Kyiv', 'Factory'];

function canonicalZone(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function isZone(text: string): boolean {
  if (RARE_ZONES.includes(text)) return true;
  if (text.length <= 3) return SHORT_ZONES.includes(text) || text === 'GB' || text === 'NZ';
  if (!/^[A-Z][\w+-]*(\/[A-Z][\w+-]*)*$/.test(text) || text.startsWith('SystemV/')) return false;
  // Go minds the case and JavaScript does not. For an alias it gives another name, whose case says nothing.
  const canonical = canonicalZone(text);
  return canonical !== undefined && (canonical === text || canonical.toLowerCase() !== text.toLowerCase());
}

export const timeZone = withMending(
  (text) => {
    if (text === '') return 'timeZone must be nil or non-empty string';
    if (text.toLowerCase() === 'local') {
      return 'timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones';
    }
    // Some systems keep second copies of the database in these folders.
    return isZone(text.replace(/^(posix|right)\//, '')) ? undefined : `unknown time zone ${text}`;
  },
  (text) => [canonicalZone(text.trim().replaceAll(' ', '_')) ?? []].flat(),
);
