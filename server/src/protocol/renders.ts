import { NotificationType, RequestType, RequestType0 } from 'vscode-languageserver-protocol';
import type { Outcome } from './outcome';

/** The URI scheme of rendered manifests. The client opens them like files, and they get diagnostics. */
export const RENDER_SCHEME = 'leadline-render';

/** The overlays and charts that a file takes part in, or the one that a rendered manifest shows. */
export const ListRenders = new RequestType<{ uri: string }, { uri: string; label: string }[], void>(
  'leadline/render/list',
);
export const GetRenderedText = new RequestType<{ uri: string }, Outcome<{ yaml: string }>, void>(
  'leadline/render/text',
);
/** `movedTo` is set if the release has gone by another URI since its values files changed. */
export const RenderChanged = new NotificationType<{ uri: string; movedTo?: string }>('leadline/render/changed');

/** Downloads the charts, repositories and files that the workspace declares. `failures` are sentences. */
export const FetchCharts = new RequestType0<Outcome<{ summary: string; failures: string[] }>, void>(
  'leadline/render/fetch',
);
/** The same, but it leaves branches and ranges of versions at what the cache has. */
export const FetchMissing = new RequestType0<Outcome<{ summary: string; failures: string[] }>, void>(
  'leadline/render/fetchMissing',
);
/** An open document lacks a download. `counts` is for the workspace, as in `2 charts and 1 repository`. */
export const FetchWouldHelp = new NotificationType<{ counts: string }>('leadline/render/fetchWouldHelp');
export const FetchProgress = new NotificationType<{ done: number; total: number }>('leadline/render/fetchProgress');
export const FETCH_COMMAND = 'leadline.fetchCharts';
