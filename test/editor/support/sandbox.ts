import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = resolve(fileURLToPath(import.meta.url), '../../../..');

const SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

/** A temporary folder with a copy of the test workspace and an editor profile. The kubeconfig does not exist yet. */
export function createSandbox(settings = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'leadline-')));
  const sandbox = {
    root,
    workspace: join(root, 'platform'),
    userData: join(root, 'user'),
    extensions: join(root, 'extensions'),
    kubeconfig: join(root, 'kubeconfig'),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 10 }),
  };
  cpSync(join(projectRoot, 'test/editor/workspace'), sandbox.workspace, { recursive: true });
  const settingsFile = join(sandbox.userData, 'User/settings.json');
  mkdirSync(dirname(settingsFile), { recursive: true });
  writeFileSync(settingsFile, JSON.stringify({ ...SETTINGS, ...settings }));
  return sandbox;
}
