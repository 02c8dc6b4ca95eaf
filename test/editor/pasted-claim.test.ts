import { expect, test } from 'vitest';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

let workbench;
useProduct({ trusted: true }, (product) => ({ workbench } = product));

const SESSION = `$ kubectl get pvc -n shop
NAME   STATUS    VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE
data   Pending                                      fast           5m
$ kubectl get pv
NAME      CAPACITY   ACCESS MODES   RECLAIM POLICY   STATUS      CLAIM   STORAGECLASS   REASON   AGE
uploads   5Gi        RWO            Delete           Available           manual                  9d
`;

test('a pasted claim that will not bind shows its commands, and a quick fix copies one', async () => {
  const { page } = workbench;
  await workbench.pasteInNewTab(SESSION);
  expect(await (await workbench.hoverOverSquiggle()).innerText()).toContain('kubectl patch pv uploads');
  await page.screenshot({ path: resultPath('pasted-claim.png') });
  await workbench.openLightBulb();
  await page.screenshot({ path: resultPath('pasted-claim-fixes.png') });
  await workbench.applyFirstFix();
  await eventually(async () =>
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^kubectl .* patch pv uploads .*Retain/),
  );
});
