import { expect, test, vi } from 'vitest';
import { analyse, createWorkspace, findingsOf, uriOf } from '../../support/fixture';
import { deployment, inShop } from '../../support/workloads';

const RANGE = inShop('LimitRange', '{ limits: [{ type: Container, max: { memory: 1Gi } }] }');
const LIVE_RANGE = { apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'bounds', namespace: 'other' } };
const FILES = { 'web.yaml': deployment({ container: 'resources: { limits: { memory: 2Gi } }' }) };

/** A workspace with one rule, and how often that has run by the end of another check. */
function counting(options = {}) {
  const check = vi.fn(() => []);
  const needs = ['ResourceQuota', 'LimitRange'];
  const rule = { id: 'test/needy', severity: 'info', kinds: ['Deployment'], reads: 'scope', needs, check };
  const workspace = createWorkspace(FILES, { rules: [rule], ...options });
  function runs() {
    findingsOf(workspace);
    return check.mock.calls.length;
  }
  return { workspace, runs };
}

test('a rule is skipped until a file has one of the kinds that it needs', () => {
  const { workspace, runs } = counting();
  expect(runs()).toBe(0);
  workspace.view.setDisk(uriOf('other/range.yaml'), { text: RANGE });
  expect(runs()).toBe(1);
  // The rule did not read it.
  workspace.view.setDisk(uriOf('other/range.yaml'), { text: RANGE.replace('1Gi', '3Gi') });
  expect(runs()).toBe(1);
});

test('a rule is skipped until the cluster has one', () => {
  const { workspace, runs } = counting({ live: [] });
  expect(runs()).toBe(0);
  workspace.engine.scopes.live.apply({ changed: [LIVE_RANGE] });
  expect(runs()).toBe(1);
});

test('a finding comes and goes with the object that its rule needs', () => {
  const workspace = createWorkspace(FILES);
  const isReportedWith = (text) => {
    workspace.view.setDisk(uriOf('range.yaml'), { text });
    return findingsOf(workspace).some(({ rule }) => rule === 'admission/limit-range');
  };
  expect(['', RANGE, '', RANGE].map(isReportedWith)).toEqual([false, true, false, true]);
});

test('a rule that reads only its object gets no scope', () => {
  const check = (_, context) => [{ message: Object.keys(context).join() }];
  const rule = { id: 'test/alone', severity: 'info', kinds: '*', reads: 'object', check };
  expect(analyse(FILES, { rules: [rule] })[0].message).toBe('version,versionAssumed');
});
