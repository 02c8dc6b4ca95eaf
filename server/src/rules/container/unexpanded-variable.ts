import { at, isUnknown, listAt, select, stringAt, type Path, type Selected, type Span, type Value } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { defineRule, type Report } from '../../model/rule';
import { insert, remove, replaceText } from '../../syntax/edit';
import { containersOf } from '../../predictions/pods';

/** `$$` is an escape, and is matched so that what follows it is not. */
const SHELL_FORM = /\$\$|\$\{([A-Za-z_]\w*)\}|\$([A-Za-z_]\w*)/g;
const OWN_FORM = /\$\$|\$\(([A-Za-z_][\w.-]*)\)/g;
/** A word of a command line by which something may go on to expand variables. */
const EXPANDER =
  /(^|[/\s])((ba|a|da|z|k|pw|power)?sh|envsubst|eval)(\.exe)?(\s|$)|\.sh(\s|$)|entrypoint|^-[a-z]{0,3}[ce]$|\n/;

const say = defineMessages({
  definedLater:
    '{name} is defined further down, and Kubernetes expands only earlier variables, so $({name}) stays as it is written.',
  noShell: 'Kubernetes expands only $({name}). No shell runs here, so the program gets the name and not the value.',
  leftToEntrypoint:
    "Kubernetes expands only $({name}). Unless the image's entrypoint expands this, the program gets the name and not the value.",
});

export default defineRule({
  id: 'container/unexpanded-variable',
  severity: 'warning',
  summary: "A container's own variable is named in a way that Kubernetes does not expand.",
  explanation: `
In \`command\` and \`args\`, Kubernetes expands only \`$(NAME)\`. Without a shell, \`$NAME\` and \`\${NAME}\` reach the program as they are
written. It is an info where the image's entrypoint runs, since that may be a script that expands them.

In \`env\`, \`$(NAME)\` is expanded only if the variable is defined earlier in the list. Names that the container does not define are not
checked.`,
  kinds: POD_KINDS,
  reads: 'object',
  *check(workload) {
    for (const container of containersOf(workload)) {
      yield* inShellForm(workload.data, container);
      yield* usedTooEarly(workload.data, container);
    }
  },
});

function usesIn(text: Value | undefined, form: RegExp): { name: string; span: Span }[] {
  return [...(typeof text === 'string' ? text : '').matchAll(form)].flatMap((match) => {
    const name = match[1] ?? match[2];
    return name ? { name, span: { start: match.index, end: match.index + match[0].length } } : [];
  });
}

function* inShellForm(data: Value, container: Selected): Iterable<Report> {
  const words = ['command.*', 'args.*'].flatMap((pattern) => select(data, pattern, container.path));
  if (words.some(({ value }) => EXPANDER.test(String(value)))) return;
  // A variable whose own value is a placeholder shows that a tool fills in the file first.
  const isOwn = (name: string): boolean =>
    listAt(container.value, 'env').some((entry) => at(entry, 'name') === name && !isUnknown(at(entry, 'value')));
  const hasCommand = listAt(container.value, 'command').length > 0;
  for (const { path, value } of words)
    for (const { name, span } of usesIn(value, SHELL_FORM).filter((use) => isOwn(use.name)))
      yield {
        path,
        span,
        severity: hasCommand ? undefined : 'info',
        ...(hasCommand ? say.noShell : say.leftToEntrypoint)({ name }),
        fixes: [
          { id: 'use-parentheses', title: `Change to $(${name})`, edits: [replaceText(span, `$(${name})`, path)] },
        ],
      };
}

function* usedTooEarly(data: Value, container: Selected): Iterable<Report> {
  // What envFrom brings is defined before all of env.
  if (listAt(container.value, 'envFrom').length > 0) return;
  const entries = listAt(container.value, 'env');
  const names = entries.map((entry) => stringAt(entry, 'name'));
  const entryAt = (index: number): Path => [...container.path, 'env', index];
  for (const [index, entry] of entries.entries())
    for (const { name, span } of usesIn(at(entry, 'value'), OWN_FORM)) {
      const later = names.indexOf(name);
      if (later <= index) continue;
      const definition = at(data, ...entryAt(later))!;
      const move = {
        id: 'move-up',
        title: `Move ${name} up`,
        edits: [remove(entryAt(later)), insert(entryAt(index), definition)],
      };
      yield {
        path: [...entryAt(index), 'value'],
        span,
        ...say.definedLater({ name }),
        fixes: usesIn(at(definition, 'value'), OWN_FORM).length === 0 ? [move] : [],
      };
    }
}
