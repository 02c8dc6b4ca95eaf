// Runs a tool on some files, unless it has been run on the same before.
import { unrepeatable } from '../cache/observations';
import type { RenderRequest } from '../model/build';
import { fingerprintOf, type ToolInput } from './fingerprint';
import { isInstalled, runTool, type Running, type Tool, type ToolResult } from './run';
import { withStage, type Stage } from './staging';
import { identityOf } from './tool-identity';

export interface ToolRun extends ToolInput, Omit<Running, 'mayDownload'> {
  tool: Tool;
  args(pathTo: Stage['pathTo']): string[];
  /** What else its output follows from. */
  variant?: unknown;
  /** It may read more than is `needed`. */
  readsUnknownFiles?: boolean;
}

/** The variables that the tools read. */
export const toolEnvironment = (): [string, unknown][] =>
  Object.entries(process.env)
    .filter(([name]) => /^(HELM|HELMFILE|KUSTOMIZE|KUBECTL)_/.test(name))
    .sort();

/** A tool's own verdict on its input, unlike a crash or a lack of memory or of open files. */
const isVerdict = (stderr: string): boolean =>
  /^error: /im.test(stderr) &&
  !/too many open files|cannot allocate|no space left|permission denied|input\/output error/i.test(stderr);

/** Undefined if the tool is not installed. What it says of a failure has the user's own paths. */
export async function runOnFiles(
  run: ToolRun,
  { signal, take = 1 }: Pick<RenderRequest, 'signal' | 'take'>,
): Promise<ToolResult | undefined> {
  const { tool, files, folder, input, env, variant } = run;
  if (!isInstalled(tool)) return undefined;
  const { cache } = files;
  const identity = cache && !run.readsUnknownFiles ? await identityOf(tool, folder) : undefined;
  const taken = identity === undefined ? undefined : fingerprintOf(run);
  const fingerprint = tool === 'helm' && taken?.mayReadClock ? undefined : taken;
  const args = run.args((path) => path);
  const key = ['output', identity, fingerprint?.digest, args, input, env, toolEnvironment(), variant, take];
  const known = fingerprint && cache!.get(key);
  if (known) return decoded(known);

  const result = await runAfresh(run, signal).catch((error: unknown) => {
    unrepeatable();
    throw error;
  });
  const isLasting = result && ('text' in result || ('stderr' in result && isVerdict(result.stderr)));
  if (isLasting && fingerprint?.stillHolds()) cache!.set(key, encoded(result));
  else unrepeatable();
  return result;
}

function runAfresh(run: ToolRun, signal: AbortSignal): Promise<ToolResult | undefined> {
  const { tool, args, files, needed, mounts, folder, input, env } = run;
  const use = async ({ pathTo, restore }: Stage): Promise<ToolResult | undefined> => {
    const result = await runTool(tool, args(pathTo), signal, { folder, input, env });
    return result && 'stderr' in result ? { ...result, stderr: restore(result.stderr) } : result;
  };
  return withStage(files, needed, use, mounts);
}

/** Most are a long text, which JSON would have to escape. */
const encoded = (result: ToolResult): Buffer =>
  Buffer.from('text' in result ? `\n${result.text}` : JSON.stringify(result));

const decoded = (bytes: Buffer): ToolResult =>
  bytes[0] === 0x0a ? { text: bytes.toString('utf8', 1) } : (JSON.parse(bytes.toString()) as ToolResult);
