import { join } from 'node:path';
import { faultsIn } from '../../server/src/engine/build-checks';
import { RULES } from '../../server/src/engine/rules';
import { FileView } from '../../server/src/files/file-view';
import { sourceFindings } from '../../server/src/findings/project';
import { fileUri, relativePath } from '../../server/src/model/uris';
import { ReleaseView } from '../../server/src/render/helm/release-view';
import { valuesFacts } from '../../server/src/render/helm/facts';
import { applyEdits } from '../../server/src/syntax/text';
import { project } from './project';

export const chartFile = (name, ...lines) => ['apiVersion: v2', `name: ${name}`, 'version: 1.0.0', ...lines].join('\n');

/** The findings in the values of the chart in `web/`, with `prod.yaml` if there is one. */
export async function valueFindings(
  written,
  {
    runHelm = async () => undefined,
    isGuessed = false,
    folder = project({ 'web/Chart.yaml': chartFile('web'), ...written }),
  } = {},
) {
  const files = Object.assign(new FileView(), { roots: [fileUri(folder)] }).snapshot();
  const values = 'prod.yaml' in written ? [join(folder, 'prod.yaml')] : [];
  const view = new ReleaseView(files, { entry: fileUri(join(folder, 'web/Chart.yaml')), values, isGuessed });
  const faults = (await valuesFacts(view, runHelm)).flatMap((fact) =>
    faultsIn(fact, RULES, (error) => {
      throw error;
    }),
  );
  return sourceFindings({ skipped: '', faults }).map(({ uri, finding }) => ({
    rule: finding.rule.id,
    severity: finding.severity,
    file: relativePath(uri, fileUri(folder)),
    text: files.text(uri).slice(finding.start, finding.end),
    message: finding.message,
    fixes: Object.fromEntries(finding.fixes.map(({ title, edits }) => [title, applyEdits(files.text(uri), edits())])),
  }));
}
