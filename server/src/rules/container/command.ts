import { at, isUnknown, listAt, stringAt, type Path, type Value } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { insert, renameKey, set } from '../../syntax/edit';
import { containersOf } from '../../predictions/pods';
import { quote } from '../../model/wording';

const HOOKS = [
  ...['livenessProbe', 'readinessProbe', 'startupProbe'].map((probe) => [probe, 'exec', 'command']),
  ...['postStart', 'preStop'].map((hook) => ['lifecycle', hook, 'exec', 'command']),
];
const SHELL_SYNTAX = /[|&;<>()$`"'*?\n]|^\w+=/;
/** `/opt/my app/run` is one path. */
const SPACED_PATH = /^\/\S+( \w[^\s/]*)+(\/[^\s/]+)+$/;

const say = defineMessages({
  flag: 'A command starts with its program, and this is a flag, so nothing runs: "{error}".{hint}',
  wholeLine:
    'This whole line is read as the name of a program, so nothing runs: "{error}". Make {program} and each argument an item of its own.',
});

export default defineRule({
  id: 'container/command',
  severity: 'warning',
  summary: 'The first item of a command is a whole command line or a flag, and not a program.',
  explanation: `
No shell reads a \`command\`: its first item is the name of the file to run, spaces and all. The container does not start, or the
probe or hook fails. Write one item for each word, or hand the line to \`sh -c\`.

\`command\` replaces the image's entrypoint, so flags for that belong in \`args\`. Windows pods are not checked.`,
  kinds: POD_KINDS,
  reads: 'object',
  *check(workload) {
    const { kind, data } = workload;
    if (isForWindows(at(data, ...podSpecPath(kind)))) return;
    for (const container of containersOf(workload))
      for (const field of [['command'], ...HOOKS]) {
        const report = judge(data, [...container.path, ...field]);
        if (report) yield report;
      }
  },
});

function isForWindows(spec: Value | undefined): boolean {
  return /windows/i.test(JSON.stringify(['os', 'nodeSelector', 'securityContext'].map((key) => at(spec, key))));
}

function judge(data: Value, list: Path): Report | undefined {
  const path = [...list, 0];
  const program = stringAt(data, ...path) ?? '';
  const [first = '', ...rest] = program.trim().split(/\s+/);
  if (isUnknown(first) || /\{\{|\{%/.test(program) || /\\|\.exe$/.test(first) || SPACED_PATH.test(program))
    return undefined;
  const error = first.includes('/') ? 'no such file or directory' : 'executable file not found in $PATH';
  const isOwn = list.at(-2) !== 'exec';
  if (first.startsWith('-'))
    return {
      path,
      ...say.flag({ error, hint: isOwn ? " Flags for the image's entrypoint belong in args." : '' }),
      fixes:
        isOwn && at(data, ...list.slice(0, -1), 'args') === undefined
          ? [{ id: 'change-to-args', title: 'Change command to args', edits: [renameKey(list, 'args')] }]
          : [],
    };
  if (rest.length === 0) return undefined;
  return {
    path,
    // The rest of the line may hold a password.
    ...say.wholeLine({ error, program: /^[\w./-]+$/.test(first) ? quote(first) : 'the program' }),
    fixes: cures(data, list, program),
  };
}

function cures(data: Value, list: Path, line: string): Fix[] {
  const replacing = (items: string[]): Fix['edits'] => [
    set([...list, 0], items[0]!),
    ...items.slice(1).map((item, index) => insert([...list, index + 1], item)),
  ];
  if (!SHELL_SYNTAX.test(line.trim()))
    return [{ id: 'split', title: 'Split it into items', edits: replacing(line.trim().split(/\s+/)) }];
  // After the line, a shell would take further items as its own parameters.
  const isAlone = listAt(data, ...list).length + listAt(data, ...list.slice(0, -1), 'args').length === 1;
  return isAlone
    ? [
        {
          id: 'run-with-shell',
          title: 'Run it with sh -c',
          edits: [insert([...list, 0], 'sh'), insert([...list, 1], '-c')],
        },
      ]
    : [];
}
