import { subscribe } from 'node:diagnostics_channel';

const children = [];
subscribe('child_process', ({ process: child }) => children.push(child));

/** The language servers that the extension has started since the suite was loaded. */
export const serverProcesses = () =>
  children.filter(({ spawnargs }) => spawnargs.some((argument) => /dist[\\/]server\.js$/.test(argument)));
