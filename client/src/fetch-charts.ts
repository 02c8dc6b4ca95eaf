// Downloads start only on a command, on a click on the one offer, or where the user has chosen that for the workspace.
import { commands, type Disposable, type Memento, ProgressLocation, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { FETCH_COMMAND, FetchCharts, FetchMissing, FetchProgress, FetchWouldHelp } from '../../server/src/protocol';

const CHOICE = 'leadline.fetch';
type Choice = 'offered' | 'always';

const [FETCH, ALWAYS, STOP, WHY] = ['Fetch', 'Always in This Workspace', 'Stop Fetching Automatically', 'Show Why'];
const START = 'Fetch Automatically in This Workspace';

export function registerFetchCharts(client: LanguageClient, state: Memento): Disposable[] {
  let showProgress: ((message: string) => void) | undefined;
  const isAutomatic = (): boolean => state.get<Choice>(CHOICE) === 'always';
  const choose = (choice: Choice): Thenable<void> => state.update(CHOICE, choice);

  async function fetch(request: typeof FetchCharts, location: ProgressLocation): Promise<void> {
    const options = { location, title: 'Leadline: fetching', cancellable: true };
    const outcome = await window.withProgress(options, (progress, token) => {
      showProgress = (message) => progress.report({ message });
      return client.sendRequest(request, token);
    });
    if ('error' in outcome) return void window.showInformationMessage(outcome.error);
    const { summary, failures } = outcome;
    // A notification would turn a repository's words into links.
    for (const line of [...failures, summary]) client.outputChannel.appendLine(line);
    if (location === ProgressLocation.Window && failures.length === 0) return;
    const toggle = isAutomatic() ? STOP : START;
    const shown =
      failures.length > 0
        ? window.showWarningMessage(summary, WHY, toggle)
        : window.showInformationMessage(summary, toggle);
    void shown.then((chosen) => {
      if (chosen === WHY) client.outputChannel.show();
      else if (chosen) void choose(chosen === START ? 'always' : 'offered');
    });
  }

  async function offer({ counts }: { counts: string }): Promise<void> {
    if (isAutomatic()) return fetch(FetchMissing, ProgressLocation.Window);
    if (state.get(CHOICE)) return;
    await choose('offered');
    const question = `Leadline needs ${counts} to check all that this workspace deploys. Download what is missing, and any definitions of custom resources that it lacks?`;
    const chosen = await window.showInformationMessage(question, FETCH, ALWAYS);
    if (chosen === ALWAYS) await choose('always');
    if (chosen) await fetch(FetchMissing, ProgressLocation.Notification);
  }

  return [
    commands.registerCommand(FETCH_COMMAND, () => fetch(FetchCharts, ProgressLocation.Notification)),
    client.onNotification(FetchWouldHelp, offer),
    client.onNotification(FetchProgress, ({ done, total }) => showProgress?.(`${done} of ${total}`)),
  ];
}
