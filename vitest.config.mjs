import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

const project = (name, options) => ({ test: { name, include: [`test/${name}/**/*.test.ts`], ...options } });
// These suites start servers of their own, so their files take turns.
const withServers = { fileParallelism: false, testTimeout: 10 * MINUTE, hookTimeout: 10 * MINUTE };

export default defineConfig({
  test: {
    projects: [
      project('unit', { isolate: false, testTimeout: MINUTE }),
      project('lsp', { testTimeout: MINUTE, hookTimeout: MINUTE }),
      project('cluster', withServers),
      project('editor', withServers),
      project('install', withServers),
    ],
  },
});
