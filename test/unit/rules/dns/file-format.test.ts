import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { resolvConf } from '../../../support/manifests';

const { check, fix } = testRule('dns/file-format');

test('CRLF is one finding, with a safe fix', () => {
  const files = { 'resolv.conf': 'search a.example\r\n⟦nameserver 10.0.0.1⟧\r\nnameserver 10.0.0.2\r\n' };
  check(files);
  expect(fix(files, 'LF', resolvConf('search a.example', 'nameserver 10.0.0.1', 'nameserver 10.0.0.2')).safe).toBe(
    true,
  );
});

test('a byte order mark loses the first line, unless that is a comment', () => {
  check(resolvConf('⟦nameserver 10.0.0.1⟧'), { encoding: 'utf-8' });
  check(resolvConf('# office', 'nameserver 10.0.0.1'), { encoding: 'utf-8' });
});

test('nothing reads UTF-16', () => {
  expect(check(resolvConf('⟦# office⟧', 'nameserver'), { encoding: 'utf-16le' })[0].severity).toBe('error');
});

test('CR alone joins the lines, even to a comment', () => {
  const files = { 'resolv.conf': '⟦# office⟧\rnameserver 10.0.0.1\r' };
  check(files);
  fix(files, 'LF', resolvConf('# office', 'nameserver 10.0.0.1'));
  check({ 'resolv.conf': '⟦nameserver 10.0.0.1⟧\rsearch a.example\r' });
});
