import { expect, test } from 'vitest';
import { helmRelease, source } from '../support/gitops';
import { docs } from '../support/manifests';
import { writeFiles } from '../support/project';
import { chartServer, WEB_CHART } from '../support/remote-servers';
import { resultPath, useProduct } from './support/product';
import { eventually } from './support/workbench';

let sandbox, workbench;
useProduct({ trusted: true }, (product) => {
  ({ sandbox, workbench } = product);
  writeFiles(sandbox.workspace, { '.leadline.yaml': 'catalogs: []\n' });
});

const release = (name, repository) =>
  docs(
    helmRelease(
      name,
      { chart: 'web', version: '1.2.0', sourceRef: { kind: 'HelmRepository', name } },
      { values: { restartPolcy: 'Never' } },
    ),
    source('HelmRepository', name, repository),
  );

async function expectTypoIn(file) {
  await workbench.openFile(file);
  await eventually(async () => expect(await workbench.squiggles.count()).toBe(1));
  expect(await (await workbench.hoverOverSquiggle()).innerText()).toMatch(/restartPolcy[^]*restartPolicy/);
}

test("one click fetches the charts, and a typo in a release's values gets its squiggle", async () => {
  const [charts, later] = [await chartServer('web', '1.2.0', WEB_CHART), await chartServer('web', '1.2.0', WEB_CHART)];
  writeFiles(sandbox.workspace, {
    'apps/shop.yaml': release('shop', { url: charts.url }),
    'apps/blog.yaml': release('blog', { type: 'oci', url: charts.registry, insecure: true }),
  });
  await workbench.openFile('apps/shop.yaml');
  const offer = await workbench.notification('Leadline needs');
  expect(await offer.innerText()).toContain('2 charts');
  expect([await workbench.squiggles.count(), charts.requests]).toEqual([0, []]);
  await workbench.page.screenshot({ path: resultPath('fetch-offer.png') });

  await offer.getByRole('button', { name: 'Always in This Workspace' }).click();
  await workbench.notification('2 charts downloaded');
  await workbench.page.keyboard.press('Escape');
  await eventually(async () => expect(await workbench.squiggles.count()).toBe(1));
  await workbench.hoverOverSquiggle();
  await workbench.page.screenshot({ path: resultPath('fetched.png') });
  await expectTypoIn('apps/blog.yaml');
  await expectTypoIn('apps/shop.yaml');

  // The choice is remembered, so the next chart needs no click.
  writeFiles(sandbox.workspace, { 'apps/wiki.yaml': release('wiki', { url: later.url }) });
  await expectTypoIn('apps/wiki.yaml');
});
