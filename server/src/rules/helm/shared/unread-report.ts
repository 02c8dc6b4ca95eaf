// The words and the fixes for a value that nothing reads.
import { at, isMap, startsWithPath, type Path, type Value } from '../../../data';
import { defineMessages } from '../../../model/message';
import type { Fix, Report } from '../../../model/rule';
import { listed } from '../../../model/wording';
import { remove, renameKey, set, type Edit } from '../../../syntax/edit';
import type { Meaning } from './meant';

const NO_EFFECT = 'No template reads {path}, so it has no effect.';

const say = defineMessages({
  spelling: `${NO_EFFECT} The chart reads {meant}.`,
  level: `${NO_EFFECT} The chart reads {meant}.`,
  alias: `${NO_EFFECT} That subchart takes its values under its alias, {meant}.`,
  dotted: `${NO_EFFECT} Only --set splits a key at its dots: in a file, {meant} is written as nested keys.`,
  wrapper: `${NO_EFFECT} The chart reads what it holds {meant}.`,
  dependency: `${NO_EFFECT} The chart has no dependency of that name. Did you mean {meant}?`,
  noDependency:
    'The chart has no templates and no dependency named {path}, so this has no effect. Values for a dependency go under {keys}.',
  podSetting: 'No template reads {path}, so no pod gets this setting.',
});

export function dotted(path: Path): string {
  const spell = (step: string | number): string =>
    typeof step === 'number' ? `[${step}]` : step.includes('.') ? `."${step}"` : `.${step}`;
  return path.map(spell).join('').replace(/^\./, '');
}

export function unreadReport(data: Value, path: Path, { slip, paths }: Meaning): Report {
  const [meant = []] = paths;
  const choices = paths.map(dotted).join(' or ');
  const where = meant.length > 0 ? `directly under ${choices}` : 'at the top level';
  const fixTo = (target: Path): Fix => {
    const [key, id] = [String(target.at(-1)), `use:${dotted(target)}`];
    if (slip === 'wrapper')
      return { id, title: `Move its entries out of ${path.at(-1)}`, edits: move(data, path, target) };
    if ((slip === 'spelling' || slip === 'alias' || slip === 'dependency') && at(data, ...target) === undefined)
      return { id, title: `Change to ${key}`, edits: [renameKey(path, key)] };
    return {
      id,
      title: `${slip === 'dotted' ? 'Nest it as' : 'Move to'} ${dotted(target)}`,
      edits: move(data, path, target),
    };
  };
  return {
    path,
    key: true,
    meant: paths[0],
    ...say[slip]({ path: dotted(path), meant: slip === 'wrapper' ? where : choices }),
    fixes: paths.map(fixTo).filter(({ edits }) => edits.length > 0),
  };
}

export const unsupportedReport = (path: Path): Report => ({
  path,
  key: true,
  ...say.podSetting({ path: dotted(path) }),
});

export const noDependencyReport = (path: Path, keys: readonly string[]): Report => ({
  path,
  key: true,
  // Another program may read the same file.
  severity: 'info',
  ...say.noDependency({ path: dotted(path), keys: listed(keys, 4, 'or') }),
});

/** No edits, if it would overwrite a value. */
function move(data: Value, from: Path, to: Path): Edit[] {
  const added = additions(data, to, at(data, ...from)!);
  let emptied = from;
  // A map that held nothing else goes too.
  for (let parent = from.slice(0, -1); typeof parent.at(-1) === 'string'; parent = parent.slice(0, -1)) {
    if (Object.keys(at(data, ...parent)!).length > 1 || startsWithPath(to, parent)) break;
    emptied = parent;
  }
  return added.includes(undefined) ? [] : [...added.filter((edit) => edit !== undefined), remove(emptied)];
}

function additions(data: Value, path: Path, value: Value): (Edit | undefined)[] {
  const there = at(data, ...path);
  if (there === undefined) return [set(path, value)];
  if (!isMap(there) || !isMap(value)) return there === value ? [] : [undefined];
  return Object.entries(value).flatMap(([key, child]) => additions(data, [...path, key], child));
}
