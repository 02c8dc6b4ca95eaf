import { once } from '../libraries';
import type { FileEdit } from '../model/finding';
import { difference } from '../syntax/text';
import { configurationOffers, type ConfigurationOffer } from './configuration-offers';
import { fixAll } from './fix-all';
import { byKey, type PlainFinding } from './plain-finding';
import { secretsOf } from './secrets';
import { withTrials, type Trials } from './trials';
import type { Workspace } from './workspace';

/** The fixes of one document, tried on one state of the files. */
export interface TriedFixes {
  /** Those that pass, the best first. None if the document no longer has the finding. */
  of(finding: Pick<PlainFinding, 'key'>): Promise<{ id: string; title: string; edits: FileEdit[] }[]>;
  /** One edit that applies all the safe fixes, if there are any. */
  allSafe(): Promise<FileEdit | undefined>;
}

export interface RepairOptions {
  mayRender: boolean;
  signal: AbortSignal;
  /** A text that the trials rest on has changed. */
  onOutdated(): void;
}

/** What is offered against a document's findings. */
export class Repairs {
  private readonly pending = new Map<Trials, { uri: string; onOutdated(): void }>();

  constructor(private readonly workspace: Workspace) {
    workspace.listen((event) => {
      if (event.type !== 'file') return;
      for (const [trials, { uri, onOutdated }] of this.pending)
        if (event.uri === uri || trials.reading([uri]).some((build) => build.reads(event.uri))) onOutdated();
    });
  }

  /** Rejects once the signal is aborted. */
  withFixes<T>(
    uri: string,
    { mayRender, signal, onOutdated }: RepairOptions,
    use: (fixes: TriedFixes) => Promise<T>,
  ): Promise<T> {
    return withTrials(this.workspace, { mayRender, signal }, async (trials) => {
      this.pending.set(trials, { uri, onOutdated });
      try {
        const result = await use(this.fixesIn(trials, uri));
        signal.throwIfAborted();
        return result;
      } finally {
        this.pending.delete(trials);
      }
    });
  }

  configurationOffers(uri: string, findings: PlainFinding[]): ConfigurationOffer[] {
    return configurationOffers(this.workspace, uri, findings);
  }

  private fixesIn(trials: Trials, uri: string): TriedFixes {
    const { workspace } = this;
    const isRecord = workspace.files.get(uri)?.reading.format.isRecord;
    const findings = once(() => byKey(workspace.findings(uri)));
    return {
      async of({ key }) {
        const finding = findings().get(key);
        if (!finding) return [];
        const { redact } = secretsOf(workspace).about(uri, finding);
        return (await trials.fixesOf(uri, finding)).map(({ id, title, edits }) => ({
          id: redact(id),
          title: redact(title),
          edits,
        }));
      },
      async allSafe() {
        if (isRecord) return undefined;
        const before = workspace.files.get(uri)!.text;
        const { text, applied } = await fixAll(trials, uri);
        return applied === 0 ? undefined : { ...difference(before, text), uri };
      },
    };
  }
}
