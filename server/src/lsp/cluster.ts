import { readClusterDocument } from '../cluster/reports/documents';
import { readKubeconfig } from '../cluster/client/kubeconfig';
import { readNodeDetails } from '../cluster/reports/node-details';
import type { ClusterReader } from '../cluster/client/reader';
import { ClusterSession } from '../cluster/session/session';
import * as protocol from '../protocol';
import { isTrusted, type Editor } from './editor';
import { serveReadings } from './readings';

const UNTRUSTED: protocol.ClusterProblem = {
  reason: 'untrusted',
  explanation: 'Leadline connects to a cluster only from a trusted workspace.',
  nextStep: 'Trust this workspace, or open a saved dump.',
};

export function serveCluster(editor: Editor): ClusterSession {
  const { connection, analysis } = editor;
  const session = new ClusterSession(analysis.cluster, {
    onState: (state) => void connection.sendNotification(protocol.ClusterStateChanged, state),
    onNodes: (changes) => void connection.sendNotification(protocol.NodesChanged, changes),
    onNotice: (notice) => void connection.window.showWarningMessage(notice),
  });

  async function attempt<T>(
    work: (reader: ClusterReader) => Promise<protocol.Outcome<T>>,
  ): Promise<protocol.Outcome<T>> {
    try {
      return session.reader ? await work(session.reader) : { error: 'No cluster is open.' };
    } catch (error) {
      return { error: (error as Error).message };
    }
  }

  connection.onRequest(protocol.OpenCluster, (source) =>
    isTrusted(editor) || 'snapshot' in source ? session.open(source) : session.close(UNTRUSTED),
  );
  connection.onRequest(protocol.RefreshCluster, () => session.refresh());
  connection.onRequest(protocol.CloseCluster, () => session.close());
  connection.onRequest(protocol.SetClusterChecks, ({ enabled }) => session.setChecks(enabled));
  connection.onRequest(protocol.GetClusterDocument, (wanted) =>
    attempt((reader) => readClusterDocument(reader, wanted, session.dumpName)),
  );
  connection.onRequest(protocol.GetNodeDetails, async ({ node }) => {
    const details = await attempt((reader) => readNodeDetails(reader, node));
    return 'error' in details ? { pods: [], dnsEvents: [], unknown: [details.error] } : details;
  });
  connection.onRequest(protocol.ListContexts, ({ kubeconfig }) => {
    try {
      const { context, current } = readKubeconfig(kubeconfig);
      return { contexts: [...context.keys()], current };
    } catch (error) {
      return { error: (error as Error).message };
    }
  });
  serveReadings(editor, session);
  return session;
}
