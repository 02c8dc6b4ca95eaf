// Judges the values that a chart is given as one map, and puts each report in the file that has the last word.
import { at, isMap, type Path, type Value, type ValueMap } from '../../../data';
import type { BuildReport, Fix, Report } from '../../../model/rule';
import { below, valueOf } from '../../../provenance/written';
import type { ChartValues } from '../../../render/helm/facts';
import { merged } from '../../../render/helm/release-view';
import { renameKey, set } from '../../../syntax/edit';

export type ValuesReport = Report & { path: Path };

export function judged({ layers }: ChartValues, judge: (values: ValueMap) => Iterable<ValuesReport>): BuildReport[] {
  if (layers.some(({ object: { document } }) => document?.problems.length || document?.isTemplate)) return [];
  const values = layers.map(valueOf).filter(isMap).reduce<Value>(merged, {}) as ValueMap;
  return [...judge(values)].flatMap((report) => {
    const layer = layers.findLast((each) => valueOf(below(each, ...report.path)) !== undefined);
    if (!layer) return [];
    const rooted = (fix: Fix): Fix => ({
      ...fix,
      edits: fix.edits.map((edit) => (edit.path ? { ...edit, path: [...layer.path, ...edit.path] } : edit)),
    });
    const path = [...layer.path, ...report.path];
    return { object: layer.object, report: { ...report, path, fixes: report.fixes?.map(rooted) } };
  });
}

export const changeTo = (path: Path, value: string): Fix => ({
  id: `use:${value}`,
  title: `Change to ${value}`,
  edits: [set(path, value)],
});

/** None if that key is there too. */
export function renamings(values: Value, path: Path, key: string): Fix[] {
  const isTaken = at(values, ...path.with(-1, key)) !== undefined;
  return isTaken ? [] : [{ id: `use:${key}`, title: `Change to ${key}`, edits: [renameKey(path, key)] }];
}
