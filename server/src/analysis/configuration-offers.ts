// The changes to .leadline.yaml that are offered for a file.
import { basename } from 'node:path';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import { addRelease, ignoreFile, turnOff, type ConfigurationChange } from '../config/edits';
import { planConfigurationEdit, type ConfigurationEdit } from '../ide/configuration-edit';
import { configuredReleases } from '../render/helm/configured';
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

/** For a values file that is rendered though no configuration lists it. */
function newReleases(workspace: Workspace, uri: string): Offer[] {
  if (workspace.builds.hasHandChanged) workspace.survey();
  return workspace.builds.reading(uri).flatMap(({ entry, ownValues, unconfigured }) => {
    if (!unconfigured || !ownValues?.includes(uri)) return [];
    const { chart, values } = unconfigured;
    // A chart's first entry would end the check of its defaults, and of its own values files.
    const unasked = valuesCheckedUnasked(workspace, entry)
      .filter((others) => others[0] !== values[0])
      .map((others) => addRelease(chart, others));
    const title = `Always check the chart ${basename(chart)} with ${nameOf(uri)}`;
    return [{ title, cured: [], changes: [...unasked, addRelease(chart, values)] }];
  });
}

function valuesCheckedUnasked({ view, builds, renders, settings }: Workspace, entry: string): string[][] {
  if (configuredReleases(view.snapshot(), settings, [entry]).some((release) => release.entry === entry)) return [];
  return (
    builds
      .reading(entry)
      // Many a chart cannot be rendered with its defaults alone.
      .filter((other) => other.entry === entry && !other.onlyFor && renders.latest(other.id)?.succeeded !== false)
      .map(({ ownValues = [] }) => ownValues.map(pathOf))
  );
}
