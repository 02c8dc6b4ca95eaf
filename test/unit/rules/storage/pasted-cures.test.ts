// The cluster suite runs these commands. This holds which texts get them, and what an editor is sent.
import { expect, test } from 'vitest';
import { shownMessage } from '../../../../server/src/lsp/diagnostics';
import { uriOf } from '../../../support/fixture';
import { pasting } from '../../../support/pasted';

const findingsIn = (text, name = 'ticket.txt') => pasting(text, name).findings(uriOf(name));
const commandsIn = (text, name?) => findingsIn(text, name).flatMap(({ commands = [] }) => commands);

const tables = (...volumes) => `
NAME   STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE
data   Pending                                      fast           5m

NAME   CAPACITY   ACCESS MODES   RECLAIM POLICY   STATUS   CLAIM   STORAGECLASS   REASON   AGE
${volumes.join('\n')}
`;
const CONDITION =
  'only if the claim asks for at most 5Gi, no access mode but ReadWriteOnce, the same volume mode and no label that the volume lacks';
const MANIFESTS = `
apiVersion: v1
kind: PersistentVolume
metadata: { name: uploads }
spec: { storageClassName: slow, accessModes: [ReadWriteOnce], capacity: { storage: 1Gi }, nfs: { server: a, path: /a } }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data, namespace: shop }
spec: { storageClassName: fast, volumeName: uploads, accessModes: [ReadWriteOnce], resources: { requests: { storage: 5Gi } } }
`;

test('a claim and a volume of different classes get the harmless command first, and keep the data', () => {
  const [finding] = findingsIn(tables('uploads   5Gi   RWO   Delete   Available      slow      9d'));
  expect(finding.commands).toMatchObject([
    { id: 'offer-volume', removes: false, command: expect.stringContaining('"Retain","storageClassName":"fast"') },
    { id: 'claim-volume', removes: true, title: expect.stringContaining('deletes and recreates the claim "data"') },
  ]);
  for (const { title, command } of finding.commands) expect(shownMessage(finding)).toContain(`${title}:\n${command}`);
});

test("a Released volume of the claim's own class is blamed before a free one of another class", () => {
  const text = tables(
    'other     5Gi   RWO   Retain   Available              slow      9d',
    'uploads   5Gi   RWO   Retain   Released    shop/old   fast      9d',
  );
  expect(commandsIn(text).map(({ title }) => title)).toEqual([
    'Give the volume "uploads" to this claim, with its data: clear its claimRef to the claim "shop/old"' +
      ` (${CONDITION})`,
  ]);
});

test('a title states as a condition what the text does not show of the claim', () => {
  const [offer] = commandsIn(tables('uploads   5Gi   RWO   Retain   Available      slow      9d'));
  expect(offer.title).toContain(`set its class to "fast" (${CONDITION})`);
  expect(commandsIn(MANIFESTS.replace('5Gi', '1Gi'))[0].title).toMatch(/set its class to "fast"$/);
});

test('a claim with two faults gets its commands once, and a saved manifest gets fixes alone', () => {
  expect(commandsIn(MANIFESTS).map(({ id }) => id)).toEqual(['see-events', 'claim-volume', 'overstate-volume']);
  expect(findingsIn(MANIFESTS, 'storage.yaml')).toHaveLength(2);
  expect(commandsIn(MANIFESTS, 'storage.yaml')).toEqual([]);
});

test('a name that could pass for a flag is in no command', () => {
  expect(commandsIn(MANIFESTS.replace('name: data', 'name: --all'))).toEqual([]);
  expect(
    commandsIn(MANIFESTS.replaceAll('uploads', '--all')).filter(({ command }) => command.includes('--all')),
  ).toEqual([]);
});
