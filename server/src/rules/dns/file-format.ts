import { stringAt } from '../../data';
import { replaceText } from '../../syntax/edit';
import { parseResolvConf } from '../../syntax/resolv-conf';
import { lineEnd, lineStart } from '../../syntax/text';
import { defineMessages } from '../../model/message';
import { RESOLV_CONF } from '../../model/object';
import { defineRule, type Fix } from '../../model/rule';
import { resolvFile } from './shared/resolv-file';

const convertToLf = (text: string): Fix => ({
  id: 'convert-to-lf',
  title: 'Convert the line ends to LF',
  safe: true,
  edits: [replaceText({ start: 0, end: text.length }, text.replace(/\r+\n?/g, '\n'))],
});

const say = defineMessages({
  utf16:
    'This file is saved as UTF-16, which neither libc nor the kubelet can read. Save it as UTF-8 without a byte order mark.',
  byteOrderMark:
    'This file starts with a byte order mark, so libc and the kubelet lose this line. Save it as UTF-8 without one.',
  loneCr: 'This line ends in CR with no LF, so libc and the kubelet read the next line as part of it.',
  crlfSearch: 'This line ends in CRLF, as on Windows. glibc takes the CR as part of the last search domain.',
  crlfNameserver:
    'This line ends in CRLF, as on Windows. glibc drops every such nameserver line, and with none left asks 127.0.0.1.',
});

export default defineRule({
  id: 'dns/file-format',
  severity: 'error',
  summary: 'resolv.conf has Windows or old Mac line ends, a byte order mark or UTF-16 text.',
  explanation: `
With CRLF line ends glibc loses every nameserver and asks 127.0.0.1, although the kubelet and musl read the file. With CR
alone, all three see one long line. A UTF-8 byte order mark makes all three lose the first line. None reads UTF-16.
Save the file as plain UTF-8 with LF.`,
  kinds: [RESOLV_CONF],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { text, directives } = resolvFile(object);
    const encoding = stringAt(object.data, 'encoding');
    const span = { start: 0, end: lineEnd(text, 0) };
    if (encoding?.startsWith('utf-16')) {
      yield {
        span,
        ...say.utf16(),
      };
    } else if (encoding && parseResolvConf(text.slice(0, span.end)).length > 0) {
      yield {
        span,
        severity: 'warning',
        ...say.byteOrderMark(),
      };
    }
    const joined = text.search(/\r[^\r\n]/);
    if (joined >= 0) {
      yield {
        span: { start: lineStart(text, joined), end: text.indexOf('\r', lineStart(text, joined)) },
        severity: 'warning',
        ...say.loneCr(),
        fixes: [convertToLf(text)],
      };
      return;
    }
    const spoilt = directives.filter(({ end }) => text[end] === '\r');
    const first =
      spoilt.find(({ keyword }) => keyword.text === 'nameserver') ??
      spoilt.find(({ keyword }) => keyword.text === 'search');
    if (!first) return;
    yield {
      span: first,
      severity: 'warning',
      ...(first.keyword.text === 'search' ? say.crlfSearch() : say.crlfNameserver()),
      fixes: [convertToLf(text)],
    };
  },
});
