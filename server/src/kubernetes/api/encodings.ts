// Strings that the decoder parses. Each function gives Go's words for one that it refuses.
// Follows staging/src/k8s.io/apimachinery/pkg/apis/meta/v1/time.go: Time.UnmarshalJSON.
// Follows staging/src/k8s.io/apimachinery/pkg/apis/meta/v1/micro_time.go: MicroTime.UnmarshalJSON.

const TIME = /^(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)([.,]\d+)?(?:Z|[-+](\d\d):(\d\d))$/;

/** Line breaks are skipped. The message never holds any of the text. */
export function base64Fault(text: string): string | undefined {
  const fault = (offset: number): string => `illegal base64 data at input byte ${offset}`;
  const end = text.search(/[^A-Za-z0-9+/\r\n]|$/);
  const leftOver = text.slice(0, end).replace(/[\r\n]/g, '').length % 4;
  if (end === text.length) return leftOver === 0 ? undefined : fault(end - leftOver);
  const padding = leftOver < 2 ? null : (leftOver === 2 ? /^=[\r\n]*=[\r\n]*/ : /^=[\r\n]*/).exec(text.slice(end));
  if (!padding) return fault(leftOver === 2 && text.slice(end) === '=' ? text.length : end);
  return end + padding[0].length === text.length ? undefined : fault(end + padding[0].length);
}

export function timeFault(text: string, hasMicroseconds: boolean): string | undefined {
  const parsing = `parsing time ${JSON.stringify(text.slice(0, 60))}`;
  const match = TIME.exec(text);
  if (!match || (hasMicroseconds && match[7]?.length !== 7))
    return `${parsing} as "2006-01-02T15:04:05${hasMicroseconds ? '.000000' : ''}Z07:00"`;
  const daysInMonth = new Date(Date.UTC(Number(match[1]), Number(match[2]), 0)).getUTCDate();
  const ranges: [name: string, group: number, least: number, most: number][] = [
    ['month', 2, 1, 12],
    ['hour', 4, 0, 23],
    ['minute', 5, 0, 59],
    ['second', 6, 0, 59],
    ['time zone offset hour', 8, 0, 24],
    ['time zone offset minute', 9, 0, 60],
    ['day', 3, 1, daysInMonth],
  ];
  const outside = ranges.find(([, group, least, most]) => Number(match[group]) < least || Number(match[group]) > most);
  return outside && `${parsing}: ${outside[0]} out of range`;
}
