import { expect, test, vi } from 'vitest';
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
  // An open menu loses its commands if the editor asks for fixes again. Copying twice does no harm.
  await eventually(async () => {
    await workbench.openLightBulb();
    await page.screenshot({ path: resultPath('pasted-claim-fixes.png') });
    await page.keyboard.press('Enter');
    const copied = () => page.evaluate(() => navigator.clipboard.readText());
    await vi.waitFor(async () => expect(await copied()).toMatch(/^kubectl .* patch pv uploads .*Retain/), 5000);
  });
});
