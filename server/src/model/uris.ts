// The workspace keys files by URI, in the one spelling that `canonical` gives.
import QuickLRU from 'quick-lru';
import { URI } from 'vscode-uri';

/** What standard input is called, as a file of the working folder. */
export const STDIN_NAME = '<stdin>';

/** Clients differ in percent-encoding and in the case of a drive letter. */
export function canonical(uri: string): string {
  return spell(URI.parse(uri));
}

/** A survey converts the same few paths many thousand times. */
function remembered(convert: (text: string) => string): (text: string) => string {
  const recent = new QuickLRU<string, string>({ maxSize: 20_000 });
  return (text) => {
    let converted = recent.get(text);
    if (converted === undefined) recent.set(text, (converted = convert(text)));
    return converted;
  };
}

/** A last step that no URI encodes, below a folder that is not the root. */
const PLAIN_STEP = /(?<=[^/:])\/[\w.-]+$/;

export const fileUri: (path: string) => string = remembered((path) => {
  const start = path.lastIndexOf('/');
  const isPlain = start > 0 && path[1] !== '/' && PLAIN_STEP.test(path.slice(start - 1));
  return isPlain ? fileUri(path.slice(0, start)) + path.slice(start) : spell(URI.file(path));
});

export function spell(uri: URI): string {
  return uri.toString().replace(/(?<=[^/])\/$/, '');
}

export const pathOf = remembered((uri) => URI.parse(uri).fsPath);

export function isFileUri(uri: string): boolean {
  return uri.startsWith('file:');
}

export function folderOf(uri: string): string {
  return uri.slice(0, Math.max(0, uri.lastIndexOf('/')));
}

const decoded = (text: string): string => (text.includes('%') ? decodeURIComponent(text) : text);

export function nameOf(uri: string): string {
  return decoded(uri.slice(uri.lastIndexOf('/') + 1));
}

export function isInside(uri: string, folder: string): boolean {
  return uri.startsWith(folder) && (uri[folder.length] === '/' || folder.endsWith('/'));
}

/** Whether a path is a folder's own or lies in it, whatever the case of their drive letters. */
export function isWithin(path: string, folder: string): boolean {
  const [uri, folderUri] = [fileUri(path), fileUri(folder)];
  return uri === folderUri || isInside(uri, folderUri);
}

/** The path, with forward slashes, of a URI inside a folder. */
export function relativePath(uri: string, folder: string): string {
  return decoded(uri.slice(folder.length + (uri[folder.length] === '/' ? 1 : 0)));
}
