// What an address in a kustomization or a declaration stands for, and which addresses git may be given.
import { isUnknown } from '../../data';
import type { Remote, RemoteRepository } from '../../model/build';

const HOST = String.raw`(?:[a-z0-9][\w.-]*|\[[\da-f:]+\])`;
const USER = String.raw`(?:\w[\w.-]*@)?`;
const PATH = String.raw`[\w~][\w.~%+@/-]*`;
/** No local path, no transport helper such as `ext::`, and nothing that git or ssh could take for an option. */
const GIT_URL = new RegExp(
  String.raw`^(?:(?:https?://(?:[\w.~%+:=-]+@)?|(?:ssh|git)://${USER})${HOST}(?::\d+)?/|\w[\w.-]*@${HOST}:/?)${PATH}$`,
  'i',
);

const climbs = (path: string): boolean => /(^|[/\\:])(\.|%2e){2}([/\\]|%2f|$)/i.test(path);

export const isGitUrl = (url: string): boolean => GIT_URL.test(url) && !climbs(url);

/** The server or else the user, a host, and a path. */
const PARTS = /^((?:\w+:\/\/[^/]+\/)|(?:[^@/]+@[^:/]+[:/]))(.*)$/;
const OF_A_FILE = /\.(ya?ml|json)$|\/(raw|releases\/(latest\/)?download)(\/|$)/i;

export interface Address {
  remote: Remote;
  /** Inside a repository. */
  path: string;
}

/**
 * Undefined if it cannot be fetched. It splits an address as api/internal/git/repospec.go of kustomize does.
 * @param mayBeFolder It stands where kustomize takes a base.
 */
export function addressOf(name: string, mayBeFolder: boolean): Address | undefined {
  const written = name.trim().replace(/^git::/i, '');
  if (isUnknown(written)) return undefined;
  const [location = '', query = ''] = written.split('?');
  const isMarkedAsGit = /\.git(\/|$)/.test(location);
  if (/^https?:\/\//i.test(written) && (!mayBeFolder || (OF_A_FILE.test(location) && !isMarkedAsGit)))
    return { remote: { type: 'file', url: written }, path: '' };

  const full = location.replace(/^(github\.com|gitlab\.com|bitbucket\.org)[:/]/i, 'https://$1/');
  const [, server, rest = ''] = PARTS.exec(full) ?? [];
  const [, repository, path = ''] =
    [/^(.*?_git\/[^/]+)(.*)$/, /^(.+?)\/\/(.*)$/, /^(.+?\.git)(\/.*)?$/, /^([^/]+\/[^/]+)(.*)$/]
      .map((pattern) => pattern.exec(rest))
      .find((match) => match) ?? [];
  if (!mayBeFolder || !server || !repository || climbs(path)) return undefined;
  const parameters = new URLSearchParams(query);
  const url = (server.includes('://') ? server : server.replace(/\/$/, ':')) + repository;
  const remote = repositoryAt(url, parameters.get('ref') || parameters.get('version') || '');
  return remote && { remote, path: path.replace(/^\/+|\/+$/g, '') };
}

/** Undefined if git may not be given that URL. */
export function repositoryAt(url: string, ref: string): RemoteRepository | undefined {
  return isGitUrl(url) && !isUnknown(ref) ? { type: 'git', url, ref: ref || 'HEAD' } : undefined;
}
