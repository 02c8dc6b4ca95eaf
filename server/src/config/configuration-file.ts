import { closest, distance } from 'fastest-levenshtein';
import { isMap, type Path, type Span, type Value } from '../data';
import { parseVersion } from '../kubernetes/version';
import { nearMiss } from '../near-miss';
import type { Rule, Severity } from '../model/rule';
import { quote } from '../model/wording';
import { parseDocument } from '../syntax/document';
import { renameKey, set } from '../syntax/edit';
import { locate } from '../syntax/locate';
import { rewrite } from '../syntax/rewrite';
import type { Judge } from '../syntax/slips/reading';
import { findSlips } from '../syntax/slips/search';
import { splitDocuments } from '../syntax/split';
import { difference, type TextEdit } from '../syntax/text';
import { ruleKeys } from './rule-levels';
import { defineMessages, type Message } from '../model/message';

export const CONFIGURATION_FILE = '.leadline.yaml';

export type RuleLevel = Severity | 'off';

/** One render of a chart, or several if it has patterns. Paths count from the configuration file's folder. */
export interface HelmRelease {
  chart: string;
  values: string[];
  /** Each as it would be written after `--set KEY=`. */
  parameters?: Record<string, string>;
}

export interface Configuration {
  rules: Record<string, RuleLevel>;
  ignore: string[];
  kubernetesVersion?: string;
  helm: HelmRelease[];
  /** Files and folders, from the configuration file's folder. */
  crds: string[];
  /** Folders, from the configuration file's folder, and URLs. Even an empty list turns the default catalogue off. */
  catalogs?: string[];
  /** A file, from the configuration file's folder. */
  baseline?: string;
}

export interface Mistake extends Message {
  span: Span;
  fixes: { id: string; title: string; safe: boolean; edits: TextEdit[] }[];
}

export const CONFIGURATION_KEYS = {
  rules: 'The level of each rule, by its id, or of a family such as api/*',
  ignore: 'Paths that are not checked, as in .gitignore',
  kubernetesVersion: 'The version that the files are meant for',
  helm: 'The releases to render, each a chart with its values',
  crds: 'Files and folders that hold CustomResourceDefinitions',
  catalogs: 'Folders and URLs with definitions, laid out as GROUP/kind_version.json',
  baseline: 'The file that lists the known findings',
};

export const HELM_KEYS = {
  chart: 'The folder that holds Chart.yaml, or a pattern such as charts/*',
  values: 'The values files of this release. A pattern such as envs/*.yaml makes one release for each file',
  parameters: 'Single values by their paths, such as image.tag, as --set gives them',
};

export const RULE_LEVELS: Record<RuleLevel, string> = {
  error: 'Report it as an error',
  warning: 'Report it as a warning',
  info: 'Report it as information',
  off: 'Do not report it',
};

export function isRuleLevel(value: unknown): value is RuleLevel {
  return typeof value === 'string' && Object.hasOwn(RULE_LEVELS, value);
}

function meantLevel(written: Value | undefined): string | undefined {
  const start = String(written).toLowerCase().slice(0, 3);
  return Object.keys(RULE_LEVELS).find((level) => level.startsWith(start) && start !== '');
}

/** Also finds a rule whose family was left out or mistaken, or whose name has two slips. */
export function meantRule(written: string, rules: readonly Pick<Rule, 'id' | 'summary'>[]): string | undefined {
  const ids = Object.keys(ruleKeys(rules));
  const family = written.replace(/\/?\**$/, '/*');
  if (ids.includes(family)) return family;
  const nameIn = (id: string): string => id.slice(id.indexOf('/') + 1);
  const [namesake, another] = ids.filter((id) => nameIn(id) === nameIn(written));
  const nearest = closest(written, ids);
  return (
    nearMiss(written, ids) ??
    (another ? undefined : namesake) ??
    (distance(written, nearest) <= 2 ? nearest : undefined)
  );
}

/**
 * Reads .leadline.yaml. What is right in it applies, whatever mistakes it has elsewhere.
 * @param rules Without them, any id is taken. One that no rule has does no harm.
 */
export function readConfiguration(
  fileText: string,
  rules?: readonly Rule[],
): { configuration: Configuration; mistakes: Mistake[] } {
  const configuration = emptyConfiguration();
  const mistakes = splitDocuments(fileText).flatMap(({ text, offset }) => {
    const faults = new ConfigurationReader(text, rules).readInto(configuration, parseDocument(text).value);
    const moved = <T extends Span>(span: T): T => ({ ...span, start: span.start + offset, end: span.end + offset });
    return mistakesIn(text, faults, rules).map(({ span, fixes, ...said }) => ({
      ...said,
      span: moved(span),
      fixes: fixes.map((fix) => ({ ...fix, edits: fix.edits.map(moved) })),
    }));
  });
  return { configuration, mistakes };
}

const say = defineMessages({
  unread: 'This file is not read: {limit}. Make it smaller.',
  syntax: '{problem}.',
  duplicate: '{key} is set again below, which replaces this.',
  unknownLevel: '{level} is not a level. Use error, warning, info or off.',
  notAFile: 'This must be the path of a file.',
  noChart: 'Each helm entry needs "chart": the folder that holds Chart.yaml.',
  notAVersion: '{version} is not a Kubernetes version. Write it like "1.34".',
  notAMap: 'This must be a map of keys and values.',
  unknownKey: 'Unknown {noun} {key}. {hint}',
  notAList: 'This must be a list.',
  notAParameter: 'This must be one value. Write a path as the key, such as "image.tag", and a list as "{list}".',
  notAPath: 'This must be a path. Put it in quotes.',
});

const emptyConfiguration = (): Configuration => ({ rules: {}, ignore: [], helm: [], crds: [] });

function mistakesIn(text: string, faults: Fault[], rules: readonly Rule[] | undefined): Mistake[] {
  const { problems, duplicates, limit } = parseDocument(text);
  const plain = ({ start, end }: Span, { code, args, message }: Message): Mistake => ({
    span: { start, end },
    code,
    args,
    message,
    fixes: [],
  });
  if (limit) return [plain(locate(text, [], { path: [] }), say.unread({ limit }))];
  const judge: Judge = (value) => ({
    misfits: new ConfigurationReader(text, rules).readInto(emptyConfiguration(), value),
    knownKeys: 0,
    wrapsNoStrings: false,
  });
  const slips = problems.length + faults.length > 0 ? findSlips(text, judge)?.slips : undefined;
  if (slips) {
    return slips.map(({ span, message, repairs, isCertain }) => ({
      span,
      ...say.syntax({ problem: message }),
      fixes: repairs.map((repair, rank) => ({ ...repair, id: `repair:${rank}`, safe: isCertain })),
    }));
  }
  if (problems[0]) return [plain(problems[0].span, say.syntax({ problem: problems[0].message }))];
  return [
    ...duplicates.map(({ earlier, path }) => plain(earlier, say.duplicate({ key: quote(path.at(-1)) }))),
    ...faults.map(({ path, key, said, meant }) => {
      const mistake = plain(locate(text, [], { path, key }), said);
      const fixed = meant && rewrite(text, [], key ? renameKey(path, meant) : set(path, meant));
      const fixes = fixed
        ? [{ id: 'respell', title: `Change to ${meant}`, safe: false, edits: [difference(text, fixed)] }]
        : [];
      return { ...mistake, fixes };
    }),
  ];
}

interface Fault {
  path: Path;
  key: boolean;
  said: Message;
  /** The key or value that was probably meant. */
  meant?: string;
}

class ConfigurationReader {
  private readonly faults: Fault[] = [];

  constructor(
    private readonly text: string,
    private readonly rules: readonly Rule[] | undefined,
  ) {}

  readInto(configuration: Configuration, value: Value): Fault[] {
    const { rules, ignore, kubernetesVersion, helm, crds, catalogs, baseline } = this.map(
      value,
      [],
      Object.keys(CONFIGURATION_KEYS),
    );
    const ids = Object.keys(this.rules ? ruleKeys(this.rules) : isMap(rules) ? rules : {});
    for (const [id, written] of Object.entries(this.map(rules, ['rules'], ids))) {
      // YAML reads an unquoted `off` as false.
      const level = written === false ? 'off' : written;
      if (isRuleLevel(level)) configuration.rules[id] = level;
      else
        this.refuse(['rules', id], say.unknownLevel({ level: quote(written) }), {
          meant: meantLevel(written),
        });
    }
    configuration.ignore.push(...this.strings(ignore, ['ignore']));
    configuration.crds.push(...this.strings(crds, ['crds']));
    if (catalogs != null) (configuration.catalogs ??= []).push(...this.strings(catalogs, ['catalogs']));
    if (typeof baseline === 'string' && baseline !== '') configuration.baseline = baseline;
    else if (baseline != null) this.refuse(['baseline'], say.notAFile());
    if (kubernetesVersion != null) configuration.kubernetesVersion = this.version(kubernetesVersion);
    for (const [index, release] of this.list(helm, ['helm']).entries()) {
      const { chart, values, parameters } = this.map(release, ['helm', index], Object.keys(HELM_KEYS));
      if (typeof chart === 'string')
        configuration.helm.push({
          chart,
          values: this.strings(values, ['helm', index, 'values']),
          ...(parameters != null && { parameters: this.parameters(parameters, ['helm', index, 'parameters']) }),
        });
      else this.refuse(['helm', index, 'chart'], say.noChart());
    }
    return this.faults;
  }

  private parameters(written: Value, path: Path): Record<string, string> {
    const entries = Object.entries(this.map(written, path, Object.keys(isMap(written) ? written : {})));
    return Object.fromEntries(
      entries.flatMap(([key, value]) => {
        if (typeof value === 'object' && value !== null) {
          this.refuse([...path, key], say.notAParameter({ list: '{a,b}' }));
          return [];
        }
        // As a number, 1.10 would be 1.1.
        const { start, end } = locate(this.text, [], { path: [...path, key] });
        const text = this.text.slice(start, end);
        return [[key, typeof value === 'number' && /^[-+.\d]/.test(text) ? text : String(value)]];
      }),
    );
  }

  private version(value: Value): string | undefined {
    // As a number, 1.30 would be 1.3.
    const { start, end } = locate(this.text, [], { path: ['kubernetesVersion'] });
    const written = typeof value === 'string' ? value : this.text.slice(start, end);
    if (parseVersion(written) !== undefined) return written;
    this.refuse(['kubernetesVersion'], say.notAVersion({ version: quote(value) }));
    return undefined;
  }

  /** The entries with known keys. */
  private map(value: Value | undefined, path: Path, known: string[]): Partial<Record<string, Value>> {
    if (value != null && !isMap(value)) this.refuse(path, say.notAMap());
    const entries = Object.entries(isMap(value) ? value : {});
    for (const [key] of entries.filter(([key]) => !known.includes(key))) {
      const meant = path[0] === 'rules' ? meantRule(key, this.rules ?? []) : nearMiss(key, known);
      const hint = meant
        ? `Did you mean ${quote(meant)}?`
        : path[0] === 'rules'
          ? '`leadline rules` lists them.'
          : `The keys are ${known.join(', ')}.`;
      this.refuse(
        [...path, key],
        say.unknownKey({ noun: path[0] === 'rules' ? 'rule' : 'key', key: quote(key), hint }),
        {
          key: true,
          meant: isMap(value) && meant && !(meant in value) ? meant : undefined,
        },
      );
    }
    return Object.fromEntries(entries.filter(([key]) => known.includes(key)));
  }

  private list(value: Value | undefined, path: Path): Value[] {
    if (value != null && !Array.isArray(value)) this.refuse(path, say.notAList());
    return Array.isArray(value) ? value : [];
  }

  private strings(value: Value | undefined, path: Path): string[] {
    return this.list(value, path).filter((item, index): item is string => {
      if (typeof item !== 'string') this.refuse([...path, index], say.notAPath());
      return typeof item === 'string';
    });
  }

  private refuse(path: Path, said: Message, details?: Partial<Fault>): void {
    this.faults.push({ path, said, key: false, ...details });
  }
}
