// The build gives this to commander and vscode-languageserver in place of Node's module. They require it at once, for
// features that Leadline does not use, and loading it would slow every start.
import { childProcess } from './libraries';

type Arguments<Name extends 'fork' | 'spawn' | 'spawnSync'> = Parameters<ReturnType<typeof childProcess>[Name]>;

export const fork = (...args: Arguments<'fork'>): unknown => childProcess().fork(...args);
export const spawn = (...args: Arguments<'spawn'>): unknown => childProcess().spawn(...args);
export const spawnSync = (...args: Arguments<'spawnSync'>): unknown => childProcess().spawnSync(...args);
