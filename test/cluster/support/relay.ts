import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A TCP relay to a loopback port, whose connections can be cut or left hanging. */
export async function startRelay(port, host = '127.0.0.1') {
  const pairs = new Set();
  const relay = { accepted: 0, open: () => pairs.size };
  const server = createServer((client) => {
    relay.accepted++;
    const pair = [client, connect(port, '127.0.0.1')];
    pairs.add(pair);
    for (const [index, socket] of pair.entries()) socket.on('error', () => {}).pipe(pair[1 - index]);
    // A socket that is not read never learns that the other side has gone.
    pair[1].on('close', () => setImmediate(() => client.resume()));
    client.on('close', () => pairs.delete(pair) && pair[1].destroy());
  });
  await once(server.listen(0, host), 'listening');
  relay.url = `https://${host}:${server.address().port}`;
  relay.cut = () => [...pairs].flat().forEach((socket) => socket.destroy());
  relay.stall = () => [...pairs].flat().forEach((socket) => socket.unpipe().resume());
  onTestFinished(() => {
    relay.cut();
    server.close();
  });
  return relay;
}
