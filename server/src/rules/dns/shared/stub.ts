// systemd-resolved's local stub, and the file in which it lists the real servers.
export const STUB_ADDRESSES = ['127.0.0.53', '127.0.0.54'];
export const STUB_FILES = ['/run/systemd/resolve/stub-resolv.conf', '/usr/lib/systemd/resolv.conf'];
export const UPSTREAM_FILE = '/run/systemd/resolve/resolv.conf';

export const LOOP = 'plugin/loop: Loop detected';
