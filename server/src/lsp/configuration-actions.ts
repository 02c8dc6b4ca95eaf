// The light bulbs that write to .leadline.yaml.
import { basename, resolve } from 'node:path';
import { CodeActionKind, type CodeAction } from 'vscode-languageserver/node';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import { addRelease, ignoreFile, turnOff, type ConfigurationChange } from '../config/edits';
import { planConfigurationEdit } from '../ide/configuration-edit';
import type { Finding } from '../model/finding';
import { isFileUri, nameOf, pathOf } from '../model/uris';
import { toDiagnostic } from './diagnostics';
import { toCreation, toWorkspaceEdit, type Editor } from './editor';

interface Offer {
  title: string;
  cured: Finding[];
  changes: ConfigurationChange[];
}

export function configurationActions(editor: Editor, uri: string, findings: Finding[]): CodeAction[] {
  const { workspace } = editor;
  return [...newReleases(editor, uri), ...silencers(editor, uri, findings)].flatMap(({ title, cured, changes }) => {
    const planned = planConfigurationEdit(workspace, workspace.configuredAs(uri), ...changes);
    const edit = planned && (planned.isNew ? toCreation(editor, planned) : toWorkspaceEdit(editor, [planned]));
    if (!edit) return [];
    const diagnostics = cured.map((finding) => toDiagnostic(editor, uri, finding));
    return [{ title: `${title} (${CONFIGURATION_FILE})`, kind: CodeActionKind.QuickFix, diagnostics, edit }];
  });
}

function silencers({ workspace }: Editor, uri: string, findings: Finding[]): Offer[] {
  const offers = [...new Set(findings.map(({ rule }) => rule.id))]
    .filter((id) => !workspace.view.isLevelSetInEditor(workspace.configuredAs(uri), id))
    .map((id) => ({
      title: `Turn off ${id} for the project`,
      cured: findings.filter(({ rule }) => rule.id === id),
      changes: [turnOff(id)],
    }));
  if (findings.length === 0 || !isFileUri(uri) || nameOf(uri) === CONFIGURATION_FILE) return offers;
  return [...offers, { title: 'Stop checking this file', cured: findings, changes: [ignoreFile(uri)] }];
}

/** For a values file that is rendered only because it is open. */
function newReleases(editor: Editor, uri: string): Offer[] {
  const { workspace } = editor;
  if (workspace.builds.hasHandChanged) workspace.survey();
  return workspace.builds.reading(uri).flatMap(({ entry, onlyFor, unconfigured }) => {
    if (!unconfigured || !onlyFor?.includes(uri)) return [];
    const { chart, values } = unconfigured;
    // A chart's first entry would end the check of its defaults.
    const defaults = areDefaultsCheckedUnasked(editor, entry, chart) ? [addRelease(chart, [])] : [];
    const title = `Always check the chart ${basename(chart)} with ${nameOf(uri)}`;
    return [{ title, cured: [], changes: [...defaults, addRelease(chart, values)] }];
  });
}

function areDefaultsCheckedUnasked({ workspace }: Editor, entry: string, chart: string): boolean {
  const isConfigured = workspace.settings
    .configurations()
    .some(([folder, { helm }]) => helm.some((release) => resolve(pathOf(folder), release.chart) === chart));
  const defaults = workspace.builds.reading(entry).find((other) => other.entry === entry && !other.onlyFor);
  // Many a chart cannot be rendered with its defaults alone.
  return !isConfigured && defaults !== undefined && workspace.renders.latest(defaults.id)?.succeeded !== false;
}
