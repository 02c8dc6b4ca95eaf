import { secretsOf } from './secrets';
import { completionsAt, hoverAt, type AssistOptions } from '../ide/assistance';
import type { PlacedCompletion } from '../ide/completion';
import { templateCompletions } from '../ide/helm/assist';
import type { Workspace } from './workspace';

export type { PlacedCompletion };
export type { Describe } from '../ide/schema/hover';

/** Hovers and completion. */
export class Assistance {
  constructor(private readonly workspace: Workspace) {}

  hover(uri: string, offset: number, options: AssistOptions): ReturnType<typeof hoverAt> {
    const redact = (sentence: string): string =>
      secretsOf(this.workspace).about(uri, { start: offset, end: offset, related: [] }).redact(sentence);
    return hoverAt(this.workspace, uri, offset, { ...options, redact });
  }

  completions(uri: string, offset: number, options: AssistOptions): PlacedCompletion[] {
    return completionsAt(this.workspace, uri, offset, options);
  }

  templateCompletions(uri: string, offset: number): PlacedCompletion[] {
    return templateCompletions(this.workspace, uri, offset);
  }
}
