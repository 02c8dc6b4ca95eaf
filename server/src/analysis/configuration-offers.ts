// The changes to .leadline.yaml that are offered for a file.
import { basename, resolve } from 'node:path';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import { addRelease, ignoreFile, turnOff, type ConfigurationChange } from '../config/edits';
import { planConfigurationEdit, type ConfigurationEdit } from '../ide/configuration-edit';
import { isFileUri, nameOf, pathOf } from '../model/uris';
import type { PlainFinding } from './plain-finding';
import type { Workspace } from './workspace';

interface Offer {
  title: string;
  cured: PlainFinding[];
  changes: ConfigurationChange[];
}

export interface ConfigurationOffer {
  title: string;
  cured: PlainFinding[];
  edit: ConfigurationEdit;
}

export function configurationOffers(workspace: Workspace, uri: string, findings: PlainFinding[]): ConfigurationOffer[] {
  return [...newReleases(workspace, uri), ...silencers(workspace, uri, findings)].flatMap(
    ({ title, cured, changes }) => {
      const edit = planConfigurationEdit(workspace, workspace.configuredAs(uri), ...changes);
      return edit ? [{ title: `${title} (${CONFIGURATION_FILE})`, cured, edit }] : [];
    },
  );
}

function silencers(workspace: Workspace, uri: string, findings: PlainFinding[]): Offer[] {
  const offers = [...new Set(findings.map(({ rule }) => rule))]
    .filter((id) => !workspace.view.isLevelSetInEditor(workspace.configuredAs(uri), id))
    .map((id) => ({
      title: `Turn off ${id} for the project`,
      cured: findings.filter(({ rule }) => rule === id),
      changes: [turnOff(id)],
    }));
  if (findings.length === 0 || !isFileUri(uri) || nameOf(uri) === CONFIGURATION_FILE) return offers;
  return [...offers, { title: 'Stop checking this file', cured: findings, changes: [ignoreFile(uri)] }];
}

/** For a values file that is rendered only because it is open. */
function newReleases(workspace: Workspace, uri: string): Offer[] {
  if (workspace.builds.hasHandChanged) workspace.survey();
  return workspace.builds.reading(uri).flatMap(({ entry, onlyFor, unconfigured }) => {
    if (!unconfigured || !onlyFor?.includes(uri)) return [];
    const { chart, values } = unconfigured;
    // A chart's first entry would end the check of its defaults.
    const defaults = areDefaultsCheckedUnasked(workspace, entry, chart) ? [addRelease(chart, [])] : [];
    const title = `Always check the chart ${basename(chart)} with ${nameOf(uri)}`;
    return [{ title, cured: [], changes: [...defaults, addRelease(chart, values)] }];
  });
}

function areDefaultsCheckedUnasked(workspace: Workspace, entry: string, chart: string): boolean {
  const isConfigured = workspace.settings
    .configurations()
    .some(([folder, { helm }]) => helm.some((release) => resolve(pathOf(folder), release.chart) === chart));
  const defaults = workspace.builds.reading(entry).find((other) => other.entry === entry && !other.onlyFor);
  // Many a chart cannot be rendered with its defaults alone.
  return !isConfigured && defaults !== undefined && workspace.renders.latest(defaults.id)?.succeeded !== false;
}
