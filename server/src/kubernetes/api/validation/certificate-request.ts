// A PKCS #10 request, read as far as its signature.
// Follows pkg/apis/certificates/validation/validation.go: validateCSR.
// Follows pkg/apis/certificates/helpers.go: ParseCSR.
import { createPublicKey, verify } from 'node:crypto';

const PEM_BLOCK = /^-----BEGIN ([^\n]*)-----[ \t\r]*\n([^-]*)^-----END \1-----/m;

/** The hash of each common signature algorithm, by its encoded identifier. Others are not verified. */
const HASHES = new Map([
  ['2a864886f70d01010b', 'sha256'],
  ['2a864886f70d01010c', 'sha384'],
  ['2a864886f70d01010d', 'sha512'],
  ['2a8648ce3d040302', 'sha256'],
  ['2a8648ce3d040303', 'sha384'],
  ['2a8648ce3d040304', 'sha512'],
  ['2b6570', null],
]);

interface Element {
  whole: Buffer;
  content: Buffer;
}

/** The ASN.1 element at an index. Throws if it is cut short. */
function elementAt(bytes: Buffer, index: number): Element {
  const first = bytes.readUInt8(1);
  const extra = first > 0x80 ? first - 0x80 : 0;
  const end = 2 + extra + (extra ? bytes.readUIntBE(2, extra) : first);
  if (end > bytes.length) throw new RangeError('truncated');
  if (index > 0) return elementAt(bytes.subarray(end), index - 1);
  return { whole: bytes.subarray(0, end), content: bytes.subarray(2 + extra, end) };
}

function isSigned(der: Buffer): boolean {
  const { content } = elementAt(der, 0);
  const [request, algorithm, signature] = [elementAt(content, 0), elementAt(content, 1), elementAt(content, 2)];
  const hash = HASHES.get(elementAt(algorithm.content, 0).content.toString('hex'));
  if (hash === undefined) return true;
  const key = createPublicKey({ key: elementAt(request.content, 2).whole, format: 'der', type: 'spki' });
  return verify(hash, request.whole, key, signature.content.subarray(1));
}

export function faultInRequest(base64: string): string | undefined {
  const [, type, body = ''] = PEM_BLOCK.exec(Buffer.from(base64, 'base64').toString('latin1')) ?? [];
  if (type !== 'CERTIFICATE REQUEST') return 'PEM block type must be CERTIFICATE REQUEST';
  try {
    return isSigned(Buffer.from(body, 'base64')) ? undefined : 'verification failure';
  } catch {
    return 'asn1: syntax error';
  }
}
