import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ApiRequest } from './messages';

export type ReplyBlock =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string; signature?: string }
  | { type: 'tool_use'; name: string; input: object; id?: string };

export type Script = (request: ApiRequest) => ReplyBlock[];

const newId = (prefix: string) => `${prefix}_${randomBytes(12).toString('hex')}`;

function complete(block: ReplyBlock): ReplyBlock {
  if (block.type === 'tool_use') return { ...block, id: block.id ?? newId('toolu') };
  if (block.type === 'thinking') return { ...block, signature: block.signature ?? randomBytes(48).toString('base64') };
  return block;
}

function inPieces(block: ReplyBlock) {
  switch (block.type) {
    case 'text':
      return { opening: { ...block, text: '' }, deltas: [{ type: 'text_delta', text: block.text }] };
    case 'tool_use':
      return {
        opening: { ...block, input: {} },
        deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify(block.input) }],
      };
    case 'thinking':
      return {
        opening: { ...block, thinking: '', signature: '' },
        deltas: [
          { type: 'thinking_delta', thinking: block.thinking },
          { type: 'signature_delta', signature: block.signature },
        ],
      };
  }
}

function replyTo({ model }: ApiRequest, blocks: ReplyBlock[]) {
  return {
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model,
    content: blocks.map(complete),
    stop_reason: blocks.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn',
    usage: { input_tokens: 200, output_tokens: 20 },
  };
}

function* eventsOf(reply: ReturnType<typeof replyTo>) {
  yield { type: 'message_start', message: { ...reply, content: [], stop_reason: null } };
  for (const [index, block] of reply.content.entries()) {
    const { opening, deltas } = inPieces(block);
    yield { type: 'content_block_start', index, content_block: opening };
    for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  yield { type: 'message_delta', delta: { stop_reason: reply.stop_reason }, usage: reply.usage };
  yield { type: 'message_stop' };
}

function sendJson(response: ServerResponse, status: number, body: object) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** A Messages API on loopback that keeps every request and answers from `script`. */
export async function startStandInApi(script: Script) {
  const requests: ApiRequest[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const [path] = (incoming.url ?? '').split('?');
    if (path === '/v1/messages/count_tokens') return sendJson(response, 200, { input_tokens: 200 });
    if (path !== '/v1/messages') return sendJson(response, 404, {});
    const request = (await json(incoming)) as ApiRequest;
    requests.push(request);
    const reply = replyTo(request, script(request));
    if (!request.stream) return sendJson(response, 200, reply);
    response.writeHead(200, { 'content-type': 'text/event-stream', 'request-id': newId('req') });
    for (const event of eventsOf(reply)) response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  }

  const server = createServer((incoming, response) => {
    // A 400, because clients retry a 500 for minutes.
    serve(incoming, response).catch((error: unknown) =>
      sendJson(response, 400, { type: 'error', error: { type: 'invalid_request_error', message: String(error) } }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
