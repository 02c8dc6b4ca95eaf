// Text that Kubernetes hands to a program or a chart unread. Nothing tells whether a name in it means an object.
import { at, isMap, stringAt, type Path } from '../../data';
import type { FileObject } from '../../model/file-object';

const COMMAND_LINE = /(^| )(args|command)( \d+| -)?$/;
const SETTINGS =
  /(^| )env (\d+|-) value$|^(data|stringData) |(^| )(annotations|commonAnnotations|literals|valuesInline) /;

/** The path of a field, or in a JSON patch the path that its value gets. */
export function stepsOf({ data }: FileObject, path: Path): string[] {
  const pointer = Array.isArray(data) && path[1] === 'value' ? stringAt(data, path[0]!, 'path') : undefined;
  return (pointer === undefined ? path : [...pointer.split('/').slice(1), ...path.slice(2)]).map(String);
}

/** An env value, an argument, an annotation, or an entry of a ConfigMap or Secret. */
export function isHandedOn(object: FileObject, path: Path): boolean {
  const steps = stepsOf(object, path).join(' ');
  return (COMMAND_LINE.test(steps) || SETTINGS.test(steps)) && !isProgram(object, path);
}

function isProgram({ data }: FileObject, path: Path): boolean {
  return path.at(-2) === 'command' && path.at(-1) === 0 && !/\s/.test(stringAt(data, ...path) ?? '');
}

/** A document that is no manifest and no JSON patch: a chart's values, wherever the chart is, or a generator's file. */
export function isSettingsDocument({ kind, data }: FileObject): boolean {
  return kind === '' && !Array.isArray(data) && !(isMap(data) && data.kind && data.metadata);
}

/**
 * Whether the name stands in the field as a value of its own: `NAME`, `key=NAME`, `key: NAME`, `a,NAME`, `shop/NAME`, or
 * a word of a command. As a host it is a Service's name, and in a web address or an absolute path a folder's.
 */
export function holdsAsValue(object: FileObject, path: Path, name: string): boolean {
  const text = String(at(object.data, ...path)).replace(/https?:\/\/[^\s,"']*/g, 'URL');
  const isCommandLine = COMMAND_LINE.test(stepsOf(object, path).join(' '));
  const [before, after] = isCommandLine
    ? [String.raw`[\s=:,;"'[({]`, String.raw`[\s,;"'\])}/]`]
    : [String.raw`(?:[=:,;"'[({]|^\s*-|(?<!\S)--?[\w-]+\s)\s*`, String.raw`[,;"'\])}/]|\s*$|\s+[#-]`];
  const qualified = String.raw`(?:(?://)?[\w$][\w.$(){}-]*/)*${name.replaceAll('.', '\\.')}`;
  return new RegExp(`(?:^|${before})${qualified}(?:$|${after})`, 'm').test(text);
}
