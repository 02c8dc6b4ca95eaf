import { expect, test } from 'vitest';
import configuration from '../../../syntaxes/resolvconf.language-configuration.json';
import { tokenize } from './tokenize';

const tokens = (text) => tokenize('source.resolvconf', text);
const keyword = (word) => [word, 'keyword.other.resolvconf'];
const address = (word) => [word, 'constant.numeric.address.resolvconf'];
const domain = (word) => [word, 'string.unquoted.domain.resolvconf'];
const plain = (word) => [word, 'source.resolvconf'];

test.each(['10.0.0.2', '2001:db8::53', '::1', 'fe80::1%eth0', '::ffff:10.0.0.2'])('%s is an address', async (text) => {
  expect(await tokens(`nameserver\t${text}`)).toEqual([keyword('nameserver'), address(text)]);
});

test.each(['10.0.0.2:53', '10.0.0.2,10.0.0.3', '10.0.0.2#note', '[::1]', 'dns.example'])('%s is not', async (text) => {
  expect(await tokens(`nameserver ${text}`)).toEqual([keyword('nameserver'), plain(text)]);
});

test.each(['#', ';'])('%s starts a comment, on its own line or after a nameserver', async (mark) => {
  expect(await tokens(`${mark} nameserver 10.0.0.2\nnameserver 10.0.0.3 ${mark} backup`)).toEqual([
    [mark, 'punctuation.definition.comment.resolvconf'],
    ['nameserver 10.0.0.2', 'comment.line.resolvconf'],
    keyword('nameserver'),
    address('10.0.0.3'),
    [`${mark} backup`, 'comment.line.resolvconf'],
  ]);
});

test('what looks like a comment on a search line is shown as the domains it becomes', async () => {
  expect(await tokens('search a.example # old')).toEqual([keyword('search'), ...['a.example', '#', 'old'].map(domain)]);
});

test('options have a name and may have a number', async () => {
  expect(await tokens('options ndots:5 single-request')).toEqual([
    keyword('options'),
    ['ndots', 'variable.parameter.option.resolvconf'],
    [':', 'punctuation.separator.key-value.resolvconf'],
    ['5', 'constant.numeric.resolvconf'],
    ['single-request', 'variable.parameter.option.resolvconf'],
  ]);
});

test('sortlist takes networks', async () => {
  expect(await tokens('sortlist 10.1.0.0/255.255.0.0')).toEqual([keyword('sortlist'), address('10.1.0.0/255.255.0.0')]);
});

test.each(['Nameserver 10.0.0.2', 'nameservers 10.0.0.2'])(
  '"%s", which resolvers ignore, stays plain',
  async (line) => {
    expect(await tokens(`search\n${line}`)).toEqual([keyword('search'), plain(line)]);
  },
);

test('an address or an option is one word', () => {
  const words = 'nameserver fe80::1%eth0 single-request'.match(new RegExp(configuration.wordPattern, 'g'));
  expect(words).toEqual(['nameserver', 'fe80::1%eth0', 'single-request']);
});
