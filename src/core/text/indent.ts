const DEEPEST = 40;

/** Lays JSON out over lines without parsing it, so that numbers, escapes and duplicate keys stay as they are spelt. */
export function indent(json: string): string {
  let depth = 0;
  const newline = (): string => `\n${'  '.repeat(Math.max(0, Math.min(depth, DEEPEST)))}`;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g, (token) => {
    if (token === '{' || token === '[') {
      depth++;
      return token + newline();
    }
    if (token === '}' || token === ']') {
      depth--;
      return newline() + token;
    }
    if (token === ',') return token + newline();
    return token === ':' ? ': ' : token.trim();
  });
}
