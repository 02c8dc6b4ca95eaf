// What Argo CD stops at, in an Application or an ApplicationSet.
import type { Fact } from '../../../model/build';
import type { Traced } from '../../../provenance/traced';
import { settled, type Part } from '../declared-build';

export interface Refusal<Cause> {
  cause: Cause;
  field: Traced;
  /** The name or the words that the cause is about. */
  detail?: string;
}

export type ApplicationRefusal = Refusal<
  | 'noRepository'
  | 'noPath'
  | 'noChartVersion'
  | 'noCluster'
  | 'serverAndName'
  | 'badRef'
  | 'refTwice'
  | 'severalTypes'
  | 'notFolder'
  | 'noChart'
  | 'noKustomization'
  | 'badOverride'
  | 'helmVersion'
  | 'releaseName'
  | 'kubeVersion'
  | 'valuesNoMap'
  | 'openList'
  | 'badImage'
  | 'badCount'
  | 'labelTwice'
  | 'annotationTwice'
  | 'templatesWithSelector'
  | 'noKind'
>;

export type SetRefusal = Refusal<
  | 'notString'
  | 'badElements'
  | 'badFile'
  | 'noPattern'
  | 'badSelector'
  | 'matrixSize'
  | 'matrixClash'
  | 'mergeSize'
  | 'noMergeKeys'
  | 'mergeKeyTwice'
  | 'mergedValues'
  | 'template'
  | 'patchNotYaml'
  | 'patchType'
  | 'parameterType'
>;

export const refusal = (cause: ApplicationRefusal['cause'], field: Traced, detail?: string): Fact => ({
  name: 'applicationRefusal',
  data: { cause, field, detail },
});

export const setRefusal = (cause: SetRefusal['cause'], field: Traced, detail?: string): Fact => ({
  name: 'setRefusal',
  data: { cause, field, detail },
});

/** A source that cannot be rendered for it. */
export const refused = (...args: Parameters<typeof refusal>): Part => ({
  ...settled({ failure: 'Argo CD refuses its source' }),
  facts: [refusal(...args)],
});
