// A file mode is written in octal everywhere else, and the API takes a decimal number.
import type { Path } from '../../../data';
import type { Fix } from '../../../model/rule';
import { set } from '../../../syntax/edit';

export const isModeField = (path: Path): boolean => /^(defaultM|m)ode$/.test(String(path.at(-1)));

const digitsOf = (mode: number): number[] => [mode >> 6, (mode >> 3) & 7, mode & 7];

/** Whoever may do anything may read, and nobody may do more than the owner. */
function isUsual(mode: number): boolean {
  return digitsOf(mode).every((digit, index, all) => digit === 0 || (digit >= 4 && !(digit & ~(all[index - 1] ?? 7))));
}

function describeMode(mode: number): string {
  const letters = [...'rwxrwxrwx'].map((letter, index) => (mode & (0o400 >> index) ? letter : '-'));
  return `0${mode.toString(8).padStart(3, '0')} (${letters.join('')})`;
}

/** The digits read as octal and as decimal, the likelier first. None is safe, because they differ in who may read. */
export function modeFixes(path: Path, text: string): Fix[] {
  const octal = /^(?:0o?)?([0-7]{3})$/.exec(text)?.[1];
  const readings = [...(octal ? [parseInt(octal, 8)] : []), ...(/^[1-9]\d*$/.test(text) ? [Number(text)] : [])];
  return readings
    .filter((mode) => mode <= 0o777)
    .sort((a, b) => Number(isUsual(b)) - Number(isUsual(a)))
    .map((mode) => ({
      id: `use:${mode}`,
      title: `Change to ${mode}, which is mode ${describeMode(mode)}`,
      edits: [set(path, mode)],
    }));
}
