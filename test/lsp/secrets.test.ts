import { expect, test } from 'vitest';
import { dedent } from '../support/fixture';
import { checkJson, leadline, project } from '../support/project';
import { expectNoLeak, withSlips } from '../support/secrets';

const FORMS = {
  'a Secret': `
    apiVersion: v1
    kind: Secret
    metadata:
      name: db
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: '{"data":{"pin":"Zq7aAAAA"}}'
    data:
      pin: Zq7bBBBB
      plain: Zq7c!Zq7d
    stringData:
      phrase: zqmarkone zqmarktwo
      url: https://me:Zq7e@Zq7f.example/Zq7g?Zq7h=Zq7i
      pem: |
        Zq7jMIIEvQIBADANBgkqhkiG9w0BAQEFAASC+Zq7k/Zq7l
        Zq7mAQAB==
      settings: |
        user: zqmarkthree
        pin=Zq7n`,
  'flow style': `
    apiVersion: v1
    kind: Secret
    metadata: { name: db }
    stringData: { pin: Zq7a,Zq7b, other: "Zq7c" }`,
  JSON: `
    {
      "apiVersion": "v1",
      "kind": "Secret",
      "metadata": { "name": "db" },
      "data": {
        "pin": "Zq7a!",
        "other": "Zq7bBBBB"
      }
    }`,
  'a List': `
    apiVersion: v1
    kind: List
    items:
      - apiVersion: v1
        kind: Secret
        metadata:
          name: db
        data:
          pin: Zq7a!
        stringData:
          pem: |
            Zq7bMIIEvQ
            Zq7cAQAB`,
  'a credential outside a Secret': `
    apiVersion: v1
    kind: Pod
    metadata:
      name: db
    spec:
      containers:
        - name: db
          image: postgres
          args:
            - --password=Zq7a
          env:
            - name: POSTGRES_PASSWORD
              value: Zq7b
            - name: URL
              value: postgres://me:Zq7c@db/shop`,
};

test.each(Object.entries(FORMS))(
  'no slip in %s brings a value into any output',
  async (_, text) => {
    const texts = withSlips(dedent(text));
    const findings = await expectNoLeak(
      project(Object.fromEntries(texts.map((one, index) => [`${index}/a.yaml`, one]))),
    );
    expect(new Set(findings.map(({ file }) => file)).size).toBeGreaterThan(texts.length / 3);
  },
  300_000,
);

test('what is no secret is still shown', async () => {
  const folder = project({
    'a.yaml': `
      apiVersion: v1
      kind: Secret
      metadata:
        name: Bad_Name
      stringData:
        user: postgres
      ---
      apiVersion: v1
      kind: Service
      metadata:
        name: postgres
      spec:
        type: postgres
        ports: [{ port: 5432 }]`,
  });
  const { stdout } = await leadline(['check'], { cwd: folder });
  expect(stdout).toContain('name: Bad_Name');
  expect(stdout).toContain('"postgres"');
  expect(stdout).not.toContain('(hidden)');
});

test('a fix to a Secret is listed and applied, and only SARIF goes without its text', async () => {
  const folder = project({
    'a.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: { name: db }\nstringData:\n  pin: 4711\n',
  });
  const [{ fixes }] = await checkJson(folder);
  expect(fixes).toEqual([{ title: expect.not.stringContaining('4711'), safe: true }]);
  const { stdout } = await leadline(['check', '--format', 'sarif'], { cwd: folder });
  expect(JSON.parse(stdout).runs[0].results[0].fixes).toEqual([]);
  expect((await leadline(['check', '--fix'], { cwd: folder })).status).toBe(0);
});

test("Leadline's own words and the names of fields stay, though a secret has them too", async () => {
  const folder = project({
    'a.yaml': 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n  pin: <base64 Secret refuses Zq7a>\n',
    'b.yaml':
      'apiVersion: cert-manager.io/v1\nkind: Certificate\nmetadata: {name: c}\nspec: {secretName: c, issuerRef: {name: a}, privateKey: {algorithm: Zq7b}}\n',
  });
  const { stdout } = await leadline(['check'], { cwd: folder });
  expect(stdout).toContain('pin must be base64 text. The API server refuses the Secret: illegal base64 data');
  expect(stdout).toContain('Encode it as base64');
  expect(stdout).toContain('spec.privateKey.algorithm');
  expect(stdout).not.toContain('Zq7');
});

test('a key stays, though a value is much like it', async () => {
  const data = {
    DB_PASSWORD: 'PASSWORD!',
    'db-password': 'Zq7a!',
    password: 'password!',
    A: 'PASSWORD',
    B: 'password1234',
  };
  const lines = Object.entries(data).map(([key, value]) => `  ${key}: ${value}\n`);
  const folder = project({ 'a.yaml': `apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n${lines.join('')}` });
  const { stdout } = await leadline(['check'], { cwd: folder });
  for (const key of ['DB_PASSWORD', 'db-password', 'password'])
    expect(stdout).toContain(`  ${key} must be base64 text`);
  expect(stdout).not.toMatch(/hidden|Zq7|!|1234/);
});
