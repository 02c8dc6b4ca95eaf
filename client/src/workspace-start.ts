import { Disposable, type Uri, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { mayBeManifest } from './telltales';

const SETTING = 'leadline.backgroundChecks';
const ENTRIES = '**/{kustomization.yaml,kustomization.yml,Kustomization,Chart.yaml,helmfile.yaml}';
const YAML = '**/*.{yaml,yml}';
const LEFT_OUT = '**/node_modules/**';
const MOST_READ = 200;
const MOST_BYTES = 2 ** 20;

async function holdsManifest(uri: Uri): Promise<boolean> {
  try {
    const { size } = await workspace.fs.stat(uri);
    return size <= MOST_BYTES && mayBeManifest(new TextDecoder().decode(await workspace.fs.readFile(uri)));
  } catch {
    return false;
  }
}

async function isAboutKubernetes(): Promise<boolean> {
  if ((await workspace.findFiles(ENTRIES, LEFT_OUT, 1)).length > 0) return true;
  for (const uri of await workspace.findFiles(YAML, LEFT_OUT, MOST_READ)) if (await holdsManifest(uri)) return true;
  return false;
}

/** Starts the server with no file open, so that it checks the builds. Other workspaces with YAML files pay no process. */
export function startForWorkspace(client: LanguageClient): Disposable {
  const isWanted = (): boolean => workspace.isTrusted && workspace.getConfiguration().get(SETTING) !== false;
  let isOver = false;
  const end = (): void => {
    isOver = true;
    listeners.dispose();
  };
  async function look(): Promise<void> {
    if (isWanted() && (await isAboutKubernetes()) && !isOver) await client.start();
  }
  // A checkout may bring the first build.
  const watcher = workspace.createFileSystemWatcher(ENTRIES, false, true, true);
  const listeners = Disposable.from(
    watcher,
    watcher.onDidCreate((uri) => isWanted() && !uri.path.includes('/node_modules/') && client.start()),
    workspace.onDidGrantWorkspaceTrust(look),
    workspace.onDidChangeWorkspaceFolders(look),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && look()),
    client.onDidChangeState(end),
  );
  void look();
  return new Disposable(end);
}
