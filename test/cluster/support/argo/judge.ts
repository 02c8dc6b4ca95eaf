// What real Argo CD makes of some declarations. It is called in a network namespace.
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ok } from '../control-plane';
import { ARGO, CHARTS_PORT } from './addresses';
import { startArgoCd } from './argo-cd';

const errorIn = ({ status }) =>
  status?.conditions?.find(({ type, status = 'True' }) => /Error/.test(type) && status === 'True')?.message;

function hydrationError({ status }) {
  const { phase, message } = status?.sourceHydrator?.currentOperation ?? {};
  return phase === 'Failed' ? message : undefined;
}

/** The controller leaves out what is false or empty, but for maps. */
const asStored = (source = null) =>
  JSON.parse(JSON.stringify(source), (_, value) => (value === false || value?.length === 0 ? undefined : value));

/** The controller tidies a spec after its first comparison, and then compares again. */
function isSettled(application) {
  const { spec, status } = application;
  if (status?.conditions?.some(({ type }) => type === 'InvalidSpecError') || hydrationError(application)) return true;
  if (spec.sourceHydrator) return status?.sourceHydrator?.lastSuccessfulOperation && status.resources;
  const { source, sources } = status?.sync?.comparedTo ?? {};
  const isCurrent = isDeepStrictEqual(asStored(spec.sources ?? spec.source), asStored(spec.sources ? sources : source));
  return status?.reconciledAt && isCurrent;
}

function serveCharts(folder) {
  return createServer(({ url }, response) => {
    const path = join(folder, basename(url));
    if (existsSync(path)) response.end(readFileSync(path));
    else response.writeHead(404).end();
  }).listen(CHARTS_PORT, '127.0.0.1');
}

/**
 * For each declaration, by name: `{ error }`, or `{ applications }` with `{ error }` or `{ objects }` for each.
 * @param synced The Applications that also get a dry run of a sync, which alone shows hooks and projects at work.
 */
export default async function judge({ objects, synced, charts }) {
  const server = serveCharts(charts);
  const argo = await startArgoCd(objects);
  let waiting = [];
  const every = (kind, isDone) =>
    argo
      .until(`each ${kind}`, async () => {
        const items = await argo.list(kind);
        waiting = items.filter((each) => !isDone(each));
        return waiting.length === 0 && items;
      })
      .catch((error) => {
        throw new Error(`${error.message} ${JSON.stringify(waiting.slice(0, 3))}`);
      });
  try {
    const sets = await every('ApplicationSet', (set) => set.status?.conditions?.length > 0 || argo.crashOf(set));
    const compared = await every('Application', isSettled);
    const targets = argo.targets();
    const tried = compared.filter((each) => synced.includes(each.metadata.name) && !errorIn(each));
    for (const each of tried) {
      const operation = { sync: { dryRun: true, syncOptions: each.spec.syncPolicy?.syncOptions } };
      await ok(argo.api.patch({ ...each, apiVersion: ARGO, kind: 'Application' }, { operation }));
    }
    const applications = await every('Application', (each) => !each.operation);

    const verdictOn = (application) => {
      const { metadata, spec, status } = application;
      const { phase, message, syncResult } = status.operationState ?? {};
      const refusal = syncResult?.resources?.find((each) => each.status === 'SyncFailed')?.message ?? message;
      const error = hydrationError(application) ?? errorIn(application) ?? (/Failed|Error/.test(phase) && refusal);
      if (error) return { error };
      const isApplied = ({ kind, metadata: { name } }) =>
        !syncResult || syncResult.resources?.some((each) => each.kind === kind && each.name === name);
      return { namespace: spec.destination.namespace, objects: (targets.get(metadata.name) ?? []).filter(isApplied) };
    };
    const verdicts = Object.fromEntries(
      sets.map((set) => [set.metadata.name, { error: errorIn(set) ?? argo.crashOf(set), applications: {} }]),
    );
    for (const application of applications) {
      const { name, ownerReferences: [owner] = [] } = application.metadata;
      (verdicts[owner?.name ?? name] ??= { applications: {} }).applications[name] = verdictOn(application);
    }
    return verdicts;
  } finally {
    server.close();
    await argo.stop();
  }
}
