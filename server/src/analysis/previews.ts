import { CONFIGURATION_FILE } from '../config/configuration-file';
import type { Build } from '../model/build';
import { folderOf, nameOf } from '../model/uris';
import type { Outcome } from '../protocol';
import { CHART_FILE } from '../render/helm/chart';
import { outputUri } from '../render/output-uri';
import { withoutSecrets } from '../secrets/in-file';
import { fetchFor, missingFor, type FetchOutcome, type FetchRequest, type Missing } from './fetch';
import { renderFor } from './render-for';
import { secretsOf } from './secrets';
import type { Workspace } from './workspace';
import type { Download, FetchedDefinitions } from './published/fetch';

/** The renders that are kept current for an editor, and their text. An output is known by its build's id. */
export class Previews {
  constructor(private readonly workspace: Workspace) {}

  /** Renders what the open documents need, once typing has paused. */
  async update(openUris: () => readonly string[]): Promise<void> {
    await this.workspace.renders.whenQuiet();
    // The light bulb that adds a release asks whether the chart renders without it.
    await renderFor(this.workspace, openUris(), { withDefaults: true });
  }

  /** `start` is called when a closed file's findings wait for a render. It returns whether one may run. */
  onWanted(start: () => boolean): void {
    this.workspace.renderSoon = start;
  }

  /** Keeps an output current from the next update on. */
  want(id: string): void {
    const { builds, renders } = this.workspace;
    this.workspace.survey();
    renders.want([builds.withId(id) ?? []].flat());
  }

  /** Returns whether a render reads the file. */
  outdate(uri: string): boolean {
    return this.workspace.renders.outdate(uri);
  }

  /** Holds renders back, if an edit of the file bears on any. Returns whether it does. */
  holdAfterEdit(uri: string, milliseconds: number): boolean {
    const { builds, renders } = this.workspace;
    const name = nameOf(uri);
    const defines = name === CONFIGURATION_FILE || builds.isEntryName(name) || builds.declares(uri);
    if (!defines && builds.reading(uri).length === 0) return false;
    renders.holdFor(milliseconds);
    return true;
  }

  /** The outputs that a file feeds, or the one that it is. */
  list(uri: string): { uri: string; label: string }[] {
    this.workspace.survey();
    const shown = this.workspace.builds.withId(uri);
    return (shown ? [shown] : this.fedBy(uri)).map((found) => ({ uri: found.id, label: fullLabel(found) }));
  }

  textOf(id: string, isTrusted: boolean): Outcome<{ yaml: string }> {
    const { workspace } = this;
    const { builds, renders } = workspace;
    const build = builds.withId(id);
    if (!build) return { error: 'This overlay or release is no longer in the workspace.' };
    if (!isTrusted)
      return {
        error:
          'Not rendered: Leadline runs kustomize and helm only in a trusted workspace. Trust this workspace to see it.',
      };
    const { rendering = { skipped: 'the file that it was rendered for is closed. Open that file again' } } =
      renders.latest(id) ?? {};
    const secrets = secretsOf(workspace);
    if ('text' in rendering) return { yaml: withoutSecrets(rendering.text) };
    if ('skipped' in rendering) return { error: `Not rendered: ${secrets.redactReason(build, rendering.skipped)}.` };
    return { error: `The build fails: ${secrets.redactReason(build, rendering.failure)}.` };
  }

  hasFailed(id: string): boolean {
    return this.workspace.renders.latest(id)?.succeeded === false;
  }

  /** The output that has taken the place of one that is gone. */
  successorOf(id: string): string | undefined {
    return this.workspace.builds.successorOf(id);
  }

  /** Downloads the charts, repositories and files of all builds. */
  fetch(request: FetchRequest): Promise<FetchOutcome> {
    const scope = { builds: () => this.workspace.builds.all, render: () => this.renderRemoteCharts() };
    return fetchFor(this.workspace, scope, request);
  }

  /** All that a fetch would add. Undefined unless these files lack something whose key is not `known`. */
  missingFor(uris: readonly string[], known: ReadonlySet<string>): Promise<Missing | undefined> {
    return missingFor(this.workspace, uris, known);
  }

  /** Downloads the definitions that the files lack. The downloaded charts are rendered first, for their CRDs. */
  async fetchDefinitions(download: Download): Promise<FetchedDefinitions> {
    await this.renderRemoteCharts();
    return (await import('./published/fetch')).fetchDefinitionsOf(this.workspace, download);
  }

  stop(): void {
    this.workspace.renders.stop();
  }

  private renderRemoteCharts(): Promise<Build[]> {
    const { workspace } = this;
    const files = workspace.view.snapshot();
    const releases = workspace.builds.all.filter((build) => build.charts?.(files).length);
    return renderFor(
      workspace,
      releases.map(({ entry }) => entry),
    );
  }

  /** A values file that lies inside a chart feeds only the releases that name it. */
  private fedBy(uri: string): Build[] {
    const readers = this.workspace.builds.wantedFor([uri]);
    const naming = readers.filter(({ sources }) => sources.includes(uri));
    return naming.length > 0 ? naming : readers;
  }
}

/** A release's label names its values files, so it is silent about having none. */
function fullLabel({ id, entry, label }: Build): string {
  const hasOnlyDefaults = nameOf(entry) === CHART_FILE && id === outputUri(entry, nameOf(folderOf(entry)));
  return hasOnlyDefaults ? `${label} with its default values` : label;
}
