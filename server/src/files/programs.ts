// Where a program is looked for: never in the working folder, which is the user's repository.
import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';

type Environment = NodeJS.ProcessEnv;

/** Windows spells it `Path`. */
const pathKeyOf = (env: Environment): string =>
  'PATH' in env ? 'PATH' : (Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH');

/** An empty or relative entry leads from the working folder. */
const foldersOf = (env: Environment): string[] =>
  (env[pathKeyOf(env)] ?? '')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter(isAbsolute);

/** The path of a program on the PATH, with an ending such as `.cmd` on Windows. A path stays as it is. */
export function findProgram(name: string, env: Environment): string | undefined {
  if (/[/\\]/.test(name)) return name;
  // Given a bare name, `which` tries the working folder first on Windows.
  for (const folder of foldersOf(env)) {
    const found = which.sync(join(folder, name), { nothrow: true });
    if (found) return found;
  }
  return undefined;
}

/** For a program such as a shim, which looks for others in its turn. */
export function withoutWorkingFolder(env: Environment): Environment {
  return { ...env, [pathKeyOf(env)]: foldersOf(env).join(delimiter), NoDefaultCurrentDirectoryInExePath: '1' };
}
