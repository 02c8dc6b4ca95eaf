// A render's signal reaches every tool that it starts, so it also tells which of them may wait for other programs.
const unhurried = new WeakSet<AbortSignal>();

export function lowPriorityController(): AbortController {
  const controller = new AbortController();
  unhurried.add(controller.signal);
  return controller;
}

export const hasLowPriority = (signal: AbortSignal): boolean => unhurried.has(signal);
