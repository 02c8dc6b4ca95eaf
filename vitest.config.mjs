import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

/** No test, and no program that one starts, may reach the default catalogue. */
const env = { LEADLINE_CATALOG: 'none' };

const project = (name, options) => ({ test: { name, include: [`test/${name}/**/*.test.ts`], env, ...options } });
const patient = { testTimeout: 10 * MINUTE, hookTimeout: 10 * MINUTE };

export default defineConfig({
  test: {
    // Vitest would leave a core idle, while most files wait for a server. A cluster test has a control plane of its own.
    maxWorkers: Math.min(availableParallelism(), 4),
    projects: [
      project('unit', { isolate: false, testTimeout: MINUTE }),
      project('lsp', { testTimeout: MINUTE, hookTimeout: MINUTE }),
      project('cluster', patient),
      project('editor', { ...patient, fileParallelism: false }),
      project('install', { ...patient, fileParallelism: false }),
    ],
  },
});
