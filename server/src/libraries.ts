// Most runs need none of these, so each is required on first use. The build puts the large ones in files of their own.
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as ChildProcess from 'node:child_process';
import type * as V8 from 'node:v8';
import type * as WorkerThreads from 'node:worker_threads';
import type * as Zlib from 'node:zlib';
import type * as Cel from '@bufbuild/cel';
import type * as CelExtensions from '@bufbuild/cel/ext';
import type * as Re2 from '@bufbuild/re2';
import type CrossSpawn from 'cross-spawn';
import type * as HttpProxy from 'http-proxy-agent';
import type * as HttpsProxy from 'https-proxy-agent';
import type Picomatch from 'picomatch';
import type * as Semver from 'semver';
import type * as SocksProxy from 'socks-proxy-agent';
import type * as Tar from 'tar';

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

export const childProcess = once((): typeof ChildProcess => require('node:child_process'));
export const v8 = once((): typeof V8 => require('node:v8'));
export const workerThreads = once((): typeof WorkerThreads => require('node:worker_threads'));
export const zlib = once((): typeof Zlib => require('node:zlib'));
export const cel = once((): typeof Cel => require('@bufbuild/cel'));
export const celExtensions = once((): typeof CelExtensions => require('@bufbuild/cel/ext'));
export const re2 = once((): typeof Re2 => require('@bufbuild/re2'));
export const crossSpawn = once((): typeof CrossSpawn => require('cross-spawn'));
export const tar = once((): typeof Tar => require('tar'));
export const semver = once((): typeof Semver => require('semver'));
export const globs = once((): typeof Picomatch => require('picomatch'));
export const proxyAgents = once((): typeof HttpProxy & typeof HttpsProxy & typeof SocksProxy => ({
  ...require('http-proxy-agent'),
  ...require('https-proxy-agent'),
  ...require('socks-proxy-agent'),
}));
