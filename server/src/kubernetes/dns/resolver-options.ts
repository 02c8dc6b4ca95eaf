export const RESOLVER_KEYWORDS = new Map([
  ['nameserver', 'The IP address of one name server. Only the first three lines are used.'],
  ['search', 'Domains to try for a short name. Only the last search line counts, and it takes no comment.'],
  ['domain', 'An old form of search, with one domain. The kubelet ignores it.'],
  ['options', 'Settings of the resolver. Pods under ClusterFirst do not inherit them.'],
  ['sortlist', 'Networks whose addresses glibc puts first in an answer. The kubelet and musl ignore it.'],
]);

export interface ResolverOption {
  meaning: string;
  /** For an option that takes a number, the most that each libc honours. */
  caps?: { glibc: number; musl: number };
}

export const RESOLVER_OPTIONS = new Map<string, ResolverOption>(
  Object.entries({
    ndots: {
      meaning: 'A name with fewer dots than this tries the search list first. libc uses 1, and ClusterFirst sets 5.',
      caps: { glibc: 15, musl: 15 },
    },
    timeout: { meaning: 'Seconds to wait for an answer. The default is 5.', caps: { glibc: 30, musl: 60 } },
    attempts: { meaning: 'How many times the servers are asked. The default is 2.', caps: { glibc: 5, musl: 10 } },
    rotate: { meaning: 'glibc starts each query at the next server in turn.' },
    edns0: { meaning: 'glibc accepts UDP answers larger than 512 bytes.' },
    'trust-ad': { meaning: "glibc passes on the server's claim that an answer is validated." },
    'single-request': { meaning: 'glibc asks for IPv4 and IPv6 addresses one after the other.' },
    'single-request-reopen': { meaning: 'glibc opens a new socket when only one of its two queries is answered.' },
    'use-vc': { meaning: 'glibc asks over TCP.' },
    'no-aaaa': { meaning: 'glibc does not ask for IPv6 addresses.' },
    'no-tld-query': { meaning: 'glibc never tries a name with no dot as it is written.' },
    'no-reload': { meaning: 'glibc does not read this file again when it changes.' },
    'no-check-names': { meaning: 'glibc accepts unusual characters in host names.' },
    inet6: { meaning: 'An obsolete preference for IPv6 answers.' },
    debug: { meaning: 'Only a debugging build of glibc reads it.' },
  }),
);
