// Looks for slips in a document with what Kubernetes' structure says about it.
import { at, isMap, mapAt, type Value, type ValueMap } from '../data';
import { INSTALLERS } from '../ecosystem/installers';
import { fieldNamesOf, measureFit, type Fit } from '../kubernetes/api/structure';
import { PROXY_API_VERSION, PROXY_SCHEMA } from '../kubernetes/proxy/schema';
import { isNearMiss } from '../near-miss';
import { parseDocument, type YamlDocument } from '../syntax/document';
import { afterEmptyYamlBlocks, mayHaveOddities } from '../syntax/slips/oddities';
import type { Judge, Misfit } from '../syntax/slips/reading';
import { findSlips } from '../syntax/slips/search';
import type { Slip } from '../syntax/slips/repair';
import { maskTemplates } from '../syntax/templates';
import { embeddings, type Embedding } from './embedded';
import { identify, kindOf, objectsIn } from './kinds';

/** Rules read these, and their structure is not known. */
const INSTALLER_FILES = [
  ...INSTALLERS.keys(),
  ...['Kubelet', 'Cluster', 'Init', 'Join'].map((name) => `${name}Configuration`),
];

function judgeOf(impliedKind: string | undefined): Judge {
  return (value) => {
    const fit: Fit = { misfits: [], knownKeys: 0, incomplete: [], mistyped: [] };
    const objects = objectsIn(value, impliedKind);
    const misfits = objects.flatMap(({ kind, data, path }) => {
      measureFit(kind, data, path, fit);
      return fit.misfits.splice(0).map(({ path, key, fields }): Misfit => ({
        path,
        key,
        resembles: fields && resemblance(String(path.at(-1)), Object.keys(fields), fieldNamesOf(kind, data)),
      }));
    });
    if (objects.length === 0 && !at(value, 'items')) misfits.push({ path: [], key: false });
    const outsideBlock = objects.flatMap(({ kind, data, path }) =>
      settingsBesideTheirFile(kind, data).map((key) => [...path, 'data', key]),
    );
    return {
      ...fit,
      misfits,
      outsideBlock,
      wrapsNoStrings: objects.some(({ kind }) => INSTALLER_FILES.includes(kind)),
    };
  };
}

/** The keys of kube-proxy's ConfigMap that are its settings, and so do nothing there. */
function settingsBesideTheirFile(kind: string, data: ValueMap): string[] {
  const keys =
    kind === 'ConfigMap'
      ? Object.keys(mapAt(data, 'data') ?? {}).filter((key) => Object.hasOwn(PROXY_SCHEMA, key))
      : [];
  return keys.length > 0 && embeddings(identify(data, kind)).some(({ text }) => text.includes(PROXY_API_VERSION))
    ? keys
    : [];
}

/** A key in camel case may be a field that is newer than our schemas. */
function resemblance(key: string, siblings: string[], ofKind: ReadonlySet<string>): Misfit['resembles'] {
  if (ofKind.has(key)) return 'field';
  if (siblings.some((field) => isNearMiss(key, field))) return 'typo';
  return /^[a-z]+[A-Z]\w*$/.test(key) ? 'field' : undefined;
}

/** Also weighs the configurations that strings hold, so that a line goes back into the one that it belongs to. */
function withEmbedded(judge: Judge): Judge {
  // Most repairs leave these texts as they are.
  const weights = new Map<string, number>();
  const weigh = ({ text, impliedKind }: Embedding): number => {
    const key = `${impliedKind}\n${text}`;
    if (!weights.has(key)) {
      const { problems, value } = parseDocument(text);
      const fit = problems.length === 0 ? judgeOf(impliedKind)(value) : undefined;
      weights.set(key, fit ? fit.knownKeys - fit.misfits.length : 0);
    }
    return weights.get(key)!;
  };
  return (value) => {
    const verdict = judge(value);
    const knownKeys = objectsIn(value)
      .flatMap(({ kind, data }) => embeddings(identify(data, kind)))
      .filter(({ format }) => format === 'yaml')
      .reduce((sum, file) => sum + weigh(file), verdict.knownKeys);
    return { ...verdict, knownKeys };
  };
}

export interface Diagnosis {
  slips: Slip[];
  /** What the document most likely means. */
  value: Value;
  /** That is not what it says. */
  isGuessed: boolean;
}

/** The documents that have no slip, each with the `isTyped` under which it was searched. */
const sound = new WeakMap<YamlDocument, boolean>();

/** @param isTyped A person laid these lines out, not a tool or a template. */
export function diagnosisOf(document: YamlDocument, impliedKind: string | undefined, isTyped: boolean): Diagnosis {
  if (impliedKind !== undefined) return diagnose(document, impliedKind, isTyped);
  if (sound.get(document) === isTyped) return { slips: [], value: document.value, isGuessed: false };
  const diagnosis = diagnose(document, undefined, isTyped);
  if (!diagnosis.isGuessed) sound.set(document, isTyped);
  return diagnosis;
}

function diagnose(document: YamlDocument, impliedKind: string | undefined, isTyped: boolean): Diagnosis {
  const { text, value, problems, isTemplate, limit } = document;
  const asWritten = { slips: [], value, isGuessed: problems.some(({ isInvalidYaml }) => isInvalidYaml) };
  const isObject = kindOf(value) !== undefined || (impliedKind !== undefined && isMap(value));
  // SOPS wrote these lines, with a key of its own, and any edit would break their checksum.
  const isEncrypted = at(value, 'sops', 'mac') !== undefined;
  if (limit || (problems.length === 0 && (!isObject || isEncrypted))) return asWritten;

  const judge = judgeOf(impliedKind);
  const { misfits, wrapsNoStrings, incomplete, mistyped, outsideBlock } = judge(value);
  const isSuspect = problems.length > 0 || misfits.length > 0 || wrapsNoStrings || mayHaveOddities(text);
  if (isTemplate) {
    // Its actions may mend what looks like a slip, so none is reported.
    const masked = maskTemplates(text).text;
    const isGuessed =
      parseDocument(masked).problems.length > 0 || (isSuspect && findSlips(masked, judge) !== undefined);
    return { slips: [], value, isGuessed };
  }
  const hints = [incomplete, mistyped, outsideBlock, afterEmptyYamlBlocks(text), document.duplicates];
  const hasHints = isTyped && hints.some((found) => found?.length);
  const found = isSuspect || hasHints ? findSlips(text, withEmbedded(judge), { doubtsLayout: isTyped }) : undefined;
  return found ? { slips: found.slips, value: found.meant, isGuessed: true } : asWritten;
}
