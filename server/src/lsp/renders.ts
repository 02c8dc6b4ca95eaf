import { GetRenderedText, ListRenders, RenderChanged } from '../protocol';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import type { Build } from '../model/build';
import { canonical, folderOf, nameOf } from '../model/uris';
import { CHART_FILE } from '../render/helm/chart';
import { outputUri } from '../render/output-uri';
import { secretsOf } from '../analysis/secrets';
import { withoutSecrets } from '../secrets/in-file';
import { isTrusted, type Editor } from './editor';
import type { Indexer } from './indexer';
import { TYPING_PAUSE_MS } from './pauses';

/** Saving several files at once gives one render. */
const SETTLE_MS = 50;

/** Renders what an open document takes part in, and keeps those renders current. */
export function serveRenders(editor: Editor, indexer: Indexer): { resume(): void } {
  const { connection, workspace, documents } = editor;
  const { builds, renders } = workspace;
  let settling: NodeJS.Timeout | undefined;

  async function update(): Promise<void> {
    // Until all is indexed, a base would be taken for a top-level overlay.
    await indexer.whenIdle();
    if (!isTrusted(editor)) return;
    await renders.whenQuiet();
    workspace.survey();
    const wanted = builds.wantedFor(documents.uris);
    renders.want(wanted, builds.peersOf(wanted));
    // The light bulb that adds a release asks whether the chart renders without it.
    renders.want(builds.wantedFor(wanted.flatMap(({ entry, unconfigured }) => (unconfigured ? entry : []))));
    renders.want(documents.uris.flatMap((uri) => builds.withId(uri) ?? []));
    await renders.update();
  }

  function resume(): void {
    clearTimeout(settling);
    settling = setTimeout(() => update().catch((error) => editor.log(error, 'Rendering failed')), SETTLE_MS);
  }

  /** A chart also reads files that the workspace does not hold, such as _helpers.tpl. */
  function outdate(uri: string): void {
    if (renders.outdate(uri)) resume();
  }

  function edited(uri: string): void {
    const name = nameOf(uri);
    const defines = name === CONFIGURATION_FILE || builds.isEntryName(name) || builds.declares(uri);
    if (!defines && builds.reading(uri).length === 0) return;
    renders.holdFor(TYPING_PAUSE_MS);
    resume();
  }

  /** A values file that lies inside a chart feeds only the releases that name it. */
  function fedBy(uri: string): Build[] {
    const readers = builds.wantedFor([uri]);
    const naming = readers.filter(({ sources }) => sources.includes(uri));
    return naming.length > 0 ? naming : readers;
  }

  documents.on('opening', resume).on('closed', resume).on('edited', edited).on('saved', outdate);
  indexer.on('idle', resume).on('touched', outdate);
  workspace.listen((event) => {
    if ((event.type === 'disk' || event.type === 'settings') && !indexer.isBusy) resume();
    if (event.type === 'rendered')
      void connection.sendNotification(RenderChanged, { uri: event.uri, movedTo: builds.successorOf(event.uri) });
  });

  connection.onRequest(ListRenders, async ({ uri }) => {
    await indexer.whenIdle();
    workspace.survey();
    const shown = builds.withId(canonical(uri));
    return (shown ? [shown] : fedBy(canonical(uri))).map((found) => ({ uri: found.id, label: fullLabel(found) }));
  });
  connection.onRequest(GetRenderedText, async ({ uri }) => {
    const id = canonical(uri);
    await indexer.whenIdle();
    workspace.survey();
    renders.want([builds.withId(id) ?? []].flat());
    await update();
    const build = builds.withId(id);
    if (!build) return { error: 'This overlay or release is no longer in the workspace.' };
    if (!isTrusted(editor))
      return { error: 'Not rendered: Leadline runs kustomize and helm only in a trusted workspace.' };
    const { rendering = { skipped: 'the file that it was rendered for is closed' } } = renders.latest(id) ?? {};
    const secrets = secretsOf(workspace);
    if ('text' in rendering) return { yaml: withoutSecrets(rendering.text) };
    if ('skipped' in rendering) return { error: `Not rendered: ${secrets.redactReason(build, rendering.skipped)}.` };
    return { error: `The build fails: ${secrets.redactReason(build, rendering.failure)}.` };
  });
  return { resume };
}

/** A release's label names its values files, so it is silent about having none. */
function fullLabel({ id, entry, label }: Build): string {
  const hasOnlyDefaults = nameOf(entry) === CHART_FILE && id === outputUri(entry, nameOf(folderOf(entry)));
  return hasOnlyDefaults ? `${label} with its default values` : label;
}
