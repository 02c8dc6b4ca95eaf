// What a run leaves out because a test owns it, a generator copies it, or nothing deploys it any more.
import type { LeftOut } from '../files/left-out';
import { addToList } from '../kubernetes/label-indexes';
import type { NotDeployed } from '../model/object';
import { folderOf, isInside, nameOf, pathOf } from '../model/uris';
import { objectsOf } from '../render/sources';
import type { Workspace } from './workspace';
import type { Files } from '../model/files';

/** Of these files, those that hold something to check. */
export function notDeployedAmong({ view, builds }: Workspace, uris: readonly string[]): LeftOut[] {
  const files = view.snapshot();
  const byReason = new Map<NotDeployed, string[]>();
  for (const uri of uris) {
    const reason = view.content(uri) && builds.leftOutAs(uri);
    if (reason && (builds.isEntryName(nameOf(uri)) || holdsObjects(files, uri))) addToList(byReason, reason, uri);
  }
  return Array.from(byReason, ([reason, some]) => ({ reason, uris: some.sort() }));
}

/** Most need no parsing to tell, and a repository may have thousands. */
function holdsObjects(files: Files, uri: string): boolean {
  return /^apiVersion: \S+\r?\nkind: \w/m.test(files.text(uri) ?? '') || objectsOf(files, uri).length > 0;
}

/** To name a folder that holds nothing else, or that is commented out, is to ask for such files. The whole project names nothing. */
export function takeNamedFolders(workspace: Workspace, folders: readonly string[]): void {
  const { view, builds, files } = workspace;
  const isProject = (path: string): boolean => path === (view.git.repositoryOf(path) ?? process.cwd());
  const isChecked = (uri: string): boolean =>
    files.has(uri) && (builds.isEntryName(nameOf(uri)) || files.get(uri)!.objects.length > 0);
  const named = folders.filter((folder) => {
    const uris = isProject(pathOf(folder)) ? [] : view.uris.filter((uri) => isInside(uri, folder));
    const entry = uris.find((uri) => folderOf(uri) === folder && builds.isEntryName(nameOf(uri)));
    if (entry && builds.leftOutAs(entry) === 'commented-out') return true;
    return !uris.some(isChecked) && uris.some((uri) => builds.leftOutAs(uri));
  });
  if (named.length === 0) return;
  builds.takeWhole(named);
  workspace.survey();
}
