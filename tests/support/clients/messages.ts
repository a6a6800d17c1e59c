/** Loose on purpose: tests look at requests that are malformed. */
export interface Block {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  is_error?: boolean;
  content?: string | Block[];
  source?: { type: string; media_type?: string; data?: string };
}

export interface Message {
  role: string;
  content: string | Block[];
}

export interface ApiRequest {
  model: string;
  messages: Message[];
  system?: string | Block[];
  tools?: { name: string }[];
  stream?: boolean;
}

export function blocksOf({ content }: { content?: string | Block[] }): Block[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content : [];
}
