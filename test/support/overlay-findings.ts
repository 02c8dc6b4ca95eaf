// What the rules make of an overlay, without kustomize. Its output is that of the simulation.
import { join } from 'node:path';
import { stringify } from 'yaml';
import { faultsIn } from '../../server/src/engine/build-checks';
import { RULES } from '../../server/src/engine/rules';
import { sourceFindings } from '../../server/src/findings/project';
import { fileUri } from '../../server/src/model/uris';
import { plain } from '../../server/src/provenance/traced';
import { reachedFrom, readLayers } from '../../server/src/render/kustomize/overlays';
import { SimulatedBuild } from '../../server/src/render/kustomize/simulated-build';
import { applyEdits } from '../../server/src/syntax/text';
import { surveyOverlays } from './overlays';
import { project } from './project';

/** Of the overlay in `prod`. `unforeseen` is more output. */
export function overlayFindings(written, unforeseen = []) {
  const folder = project(written);
  const { files } = surveyOverlays(folder);
  const path = join(folder, 'prod/kustomization.yaml');
  const layers = reachedFrom(path, readLayers(files, [fileUri(path)]));
  const objects = new SimulatedBuild(files, path).deployed.map(({ fields }) => stringify(plain(fields)));
  const output = { text: [...objects, ...unforeseen].join('---\n') };
  const faults = faultsIn({ name: 'overlay', data: { files, asWritten: files, layers, output } }, RULES, (error) => {
    throw error;
  });
  return sourceFindings({ skipped: '', faults }).map(({ uri, finding }) => ({
    rule: finding.rule.id,
    severity: finding.severity,
    text: files.text(uri).slice(finding.start, finding.end),
    fixed: finding.fixes.map(({ edits }) => applyEdits(files.text(uri), edits())),
  }));
}
