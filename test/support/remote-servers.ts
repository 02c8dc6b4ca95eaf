// A git server, a chart repository and an OCI registry on loopback, which last for one test.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { project, run, writeFiles } from './project';

/** Returns its host and port. */
export async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** `commit(name, files, tag)` adds to the repository at `${url}/${name}.git`, and returns the commit. */
export async function gitServer() {
  const root = project();
  const requests = [];
  const host = await serve(async (request, response) => {
    requests.push(request.url);
    const [path, query = ''] = request.url.split('?');
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      PATH_INFO: path.replace('.git/', '/'),
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
    };
    const body = await buffer(request);
    const backend = execFile('git', ['http-backend'], { env, encoding: 'buffer' }, (_, output) => {
      const end = output.indexOf('\r\n\r\n');
      const lines = String(output.subarray(0, end)).split('\r\n');
      const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
      response.writeHead(parseInt(Status), headers).end(output.subarray(end + 4));
    });
    backend.stdin.on('error', () => {}).end(body);
  });

  async function commit(name, files, tag = '') {
    const cwd = join(root, name);
    writeFiles(cwd, files);
    const git = 'git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false -c tag.gpgsign=false';
    const steps = [
      'init -qb main',
      'add -A',
      'commit -qm Change',
      ...(tag ? [`tag -am Release ${tag}`] : []),
      'rev-parse HEAD',
    ];
    const { stdout, status } = await run('sh', ['-c', steps.map((step) => `${git} ${step}`).join(' && ')], { cwd });
    expect(status).toBe(0);
    return stdout.trim();
  }
  return { url: `http://${host}`, requests, commit };
}

const digestOf = (content) => `sha256:${createHash('sha256').update(content).digest('hex')}`;

/** Packs the chart in the folder `name`, and serves it from a repository at `url` and from a registry at `registry`. */
export async function chartServer(name, version, files) {
  const folder = project(files);
  expect((await run('sh', ['-c', `helm package ${name} && helm repo index .`], { cwd: folder })).status).toBe(0);
  const archive = readFileSync(join(folder, `${name}-${version}.tgz`));
  const config = Buffer.from(JSON.stringify({ apiVersion: 'v2', name, version }));
  const described = (mediaType, content) => ({ mediaType, digest: digestOf(content), size: content.length });
  const manifestType = 'application/vnd.oci.image.manifest.v1+json';
  const manifest = JSON.stringify({
    schemaVersion: 2,
    mediaType: manifestType,
    config: described('application/vnd.cncf.helm.config.v1+json', config),
    layers: [described('application/vnd.cncf.helm.chart.content.v1.tar+gzip', archive)],
  });
  const inRegistry = new Map([
    ['tags/list', JSON.stringify({ tags: [version] })],
    ...[version, digestOf(manifest)].map((reference) => [`manifests/${reference}`, manifest]),
    ...[config, archive].map((blob) => [`blobs/${digestOf(blob)}`, blob]),
  ]);
  const server = { requests: [], cutsArchives: false };
  const host = await serve(({ url }, response) => {
    server.requests.push(url);
    const file = /^\/[\w.-]+$/.test(url) && join(folder, url);
    const content =
      file && existsSync(file) ? readFileSync(file) : inRegistry.get(url.replace(`/v2/charts/${name}/`, ''));
    if (!content) return response.writeHead(404).end();
    if (server.cutsArchives && url.endsWith('.tgz')) return response.end(content.subarray(0, content.length / 2));
    const headers = {
      'content-type': content === manifest ? manifestType : 'application/octet-stream',
      'content-length': content.length,
      'docker-content-digest': digestOf(content),
    };
    response.writeHead(200, headers).end(content);
  });
  return Object.assign(server, { url: `http://${host}`, registry: `oci://${host}/charts` });
}

export const WEB_CHART = {
  'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.2.0\n',
  'web/values.yaml': 'restartPolicy: Always\n',
  'web/templates/pod.yaml': `
    apiVersion: v1
    kind: Pod
    metadata:
      name: {{ .Release.Name }}
    spec:
      restartPolicy: {{ .Values.restartPolicy }}
      containers: [{name: app, image: app}]
  `,
};
