// The flags that Argo CD is set up to give kustomize.
import { isMap, type Value } from '../../../data';
import { documentsOf } from '../../sources';
import type { Surroundings } from '../declaration';

const FLAG = /--load[-_]restrictor[= ]+(LoadRestrictionsNone|none)/;
/** As argocd-cm, the chart's values and the operator's ArgoCD object spell it. */
const SETTING = /^kustomize(\.b|B)uildOptions/;

const answers = new WeakMap<readonly string[], boolean>();

/** Whether no file lets a kustomization read files outside its folder. */
export function isLoadRestricted({ files, declaring }: Surroundings): boolean {
  const lifts = (uri: string): boolean =>
    FLAG.test(files.text(uri) ?? '') && documentsOf(files, uri).some(({ data }) => hasFlag(data, ''));
  if (!answers.has(declaring)) answers.set(declaring, !declaring.some(lifts));
  return answers.get(declaring)!;
}

function hasFlag(value: Value | undefined, key: string): boolean {
  if (Array.isArray(value)) return value.some((item) => hasFlag(item, key));
  if (isMap(value)) return Object.entries(value).some(([name, child]) => hasFlag(child, name));
  // A patch, a literal or a string of values has the key in its text.
  return (
    typeof value === 'string' && FLAG.test(value) && (SETTING.test(key) || /kustomize(\.b|B)uildOptions/.test(value))
  );
}
