import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, pod, service } from '../../../support/manifests';

const { check } = testRule('dns/host-network');

const using = (settings, ...lines) => pod(...lines, `containers: [{name: main, image: busybox, ${settings}}]`);

test('is reported for a .svc name, or a Service in scope used as a host', () => {
  expect(check(using('args: [--sink=http://db.shop.svc:80]', 'hostNetwork: ⟦true⟧'))[0].fixes[0].safe).toBe(false);
  check(
    docs(using('env: [{name: DB_HOST, value: db}]', 'hostNetwork: true', 'dnsPolicy: ⟦ClusterFirst⟧'), service('db')),
  );
  check(docs(using('args: ["--cache=redis:6379"]', 'hostNetwork: ⟦true⟧'), service('redis')));
});

test('is quiet otherwise', () => {
  check(docs(using('args: [--name=db]', 'hostNetwork: true'), service('db')));
  check(using('env: [{name: NO_PROXY, value: a.b.svc}]', 'hostNetwork: true'));
  check(using('args: [db.shop.svc]', 'hostNetwork: true', 'dnsPolicy: ClusterFirstWithHostNet'));
});
