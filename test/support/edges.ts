// The manual's Pod, and ways to ask about the name in it.
import { startServer } from './language-client';
import { snippet } from './manual';
import { leadline, project } from './project';

export const POD = snippet('wiring.md', 'yaml', 1);
export const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: database\n';
export const NAME = { line: 10, character: 20 };

export const check = (files, ...args) => leadline(['check', ...args], { cwd: project(files) });
export const json = async (files, ...args) => JSON.parse((await check(files, '--format', 'json', ...args)).stdout);

export async function hovering(files, name, options) {
  const client = await startServer(project(files), options);
  await client.indexed();
  await client.open(name);
  const textDocument = { uri: client.uriOf(name) };
  return async (position) => (await client.request('textDocument/hover', { textDocument, position }))?.contents.value;
}
