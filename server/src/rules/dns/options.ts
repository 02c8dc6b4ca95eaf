import { at, isUnknown, listAt, stringAt } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { RESOLVER_OPTIONS } from '../../kubernetes/dns/resolver-options';
import { replaceText, set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { defineMessages, type Message } from '../../model/message';
import { RESOLV_CONF, type KubeObject } from '../../model/object';
import { defineRule, type Report, type Severity } from '../../model/rule';
import { quote } from '../../model/wording';
import { podDns } from '../../predictions/dns/pod-dns';
import { optionsIn } from './shared/pod-options';
import { isTemplated, meantValues, resolvFile, withKeyword } from './shared/resolv-file';

interface Mistake {
  said: Message;
  severity?: Severity;
  /** The option as it should be written. */
  better?: string;
  safe?: boolean;
}

const say = defineMessages({
  unknownOption: 'libc silently skips the unknown option {name}. Did you mean {meant}?',
  equalsSign: 'libc ignores {option}: the number follows a colon.',
  noNumber: '{name} needs a number, as in {name}:2. {effect}.',
  comma: 'Options are separated by spaces, so glibc loses what follows the comma.',
  overCap: 'glibc caps {name} at {glibc}, and musl at {musl}, so this value is not used.',
  repeated: '{name} is set again on this line. glibc and the kubelet take {last}, and musl takes the first.',
});

export default defineRule({
  id: 'dns/options',
  severity: 'warning',
  summary: 'A resolver option is misspelled, malformed, repeated or above its maximum.',
  explanation: `
Nothing checks options, in resolv.conf or in \`dnsConfig\`, and libc silently skips what it does not know. A number
follows a colon: \`ndots=3\` is ignored, and \`ndots:x\` is 0 to glibc. glibc caps ndots, timeout and attempts at 15, 30
and 5. Of an option repeated on one line, glibc takes the last and musl the first.`,
  kinds: [RESOLV_CONF, ...POD_KINDS],
  reads: 'object',
  checksPartial: true,
  check: (object) => (object.kind === RESOLV_CONF ? checkFile(object) : checkPod(object)),
});

function mistakeIn(option: string): Mistake | undefined {
  const [, name = '', separator, value = ''] = /^([^:=]*)([:=])?(.*)$/s.exec(option)!;
  const known = RESOLVER_OPTIONS.get(name);
  if (!known) {
    const meant = nearMiss(name.replace(/,$/, '_'), RESOLVER_OPTIONS.keys());
    return meant
      ? {
          said: say.unknownOption({ name: quote(name), meant }),
          better: meant + (separator ? `:${value}` : ''),
        }
      : undefined;
  }
  if (!known.caps) return undefined;
  if (separator === '=')
    return {
      said: say.equalsSign({ option: quote(option) }),
      better: /^\d+$/.test(value) ? `${name}:${value}` : undefined,
      safe: true,
    };
  if (!/^\d/.test(value))
    return {
      said: say.noNumber({
        name,
        effect: separator ? 'glibc reads this as 0, and musl ignores it' : 'Without one it is ignored',
      }),
    };
  if (/^\d+,./.test(value))
    return {
      said: say.comma(),
      better: option.replaceAll(',', ' '),
      safe: optionsIn(option) !== undefined,
    };
  const { glibc, musl } = known.caps;
  if (parseInt(value, 10) <= glibc) return undefined;
  return {
    said: say.overCap({ name, glibc, musl }),
    better: `${name}:${value.replace(/^\d+/, String(glibc))}`,
  };
}

function* checkFile(object: KubeObject): Generator<Report> {
  for (const directive of withKeyword(resolvFile(object).directives, 'options')) {
    const words = isTemplated(directive) ? [] : meantValues(directive);
    const lastByName = new Map(words.map((word) => [word.text.split(':')[0]!, word]));
    for (const [index, word] of words.entries()) {
      const name = word.text.split(':')[0]!;
      const last = lastByName.get(name)!;
      const { said, better, safe } = mistakeIn(word.text) ?? {};
      if (said)
        yield {
          span: word,
          ...said,
          fixes: better
            ? [{ id: `use:${better}`, title: `Change to ${better}`, safe, edits: [replaceText(word, better)] }]
            : [],
        };
      else if (last.text !== word.text && RESOLVER_OPTIONS.get(name)?.caps) {
        yield {
          span: word,
          ...say.repeated({ name, last: last.text }),
          fixes: [
            {
              id: 'remove',
              title: `Remove ${word.text}`,
              edits: [replaceText({ start: word.start, end: words[index + 1]!.start }, '')],
            },
          ],
        };
      }
    }
  }
}

function* checkPod(object: KubeObject): Generator<Report> {
  const { config, configPath } = podDns(object);
  for (const [index, option] of listAt(config, 'options').entries()) {
    const [name, value] = [stringAt(option, 'name'), at(option, 'value')];
    if (!name || isUnknown(name) || isUnknown(value) || (value != null && typeof value !== 'string')) continue;
    const { said, better } = mistakeIn(value ? `${name}:${value}` : name) ?? {};
    const path = [...configPath, 'options', index];
    const [newName, newValue] = /^[\w-]+(:[^\s:]*)?$/.test(better ?? '') ? better!.split(':') : [];
    const edits = newName
      ? [set([...path, 'name'], newName), ...(newValue ? [set([...path, 'value'], newValue)] : [])]
      : [];
    if (said)
      yield {
        path: [...path, RESOLVER_OPTIONS.has(name) && value ? 'value' : 'name'],
        ...said,
        fixes: newName ? [{ id: `use:${better}`, title: `Change to ${better}`, edits }] : [],
      };
  }
}
