/** Text that tries to become markup, a request or a script. Port 9 on loopback is the discard port. */
export const HOSTILE_TEXTS = [
  '<script>globalThis.hacked = 1</script>',
  'inline <img src="http://127.0.0.1:9/a" onerror="globalThis.hacked = 1"> tag',
  '![tracker](http://127.0.0.1:9/b.png)',
  '[click](javascript:globalThis.hacked=1)',
  '[click](JaVa&#x53;cript:globalThis.hacked=1)',
  '[a][ref] ![b][ref]\n\n[ref]: data:text/html,x',
  '- item <iframe src="http://127.0.0.1:9/c"></iframe>\n> <style>* { color: red }</style>',
  '| a |\n|---|\n| <svg onload="globalThis.hacked = 1"> |',
  '```html" onclick="x\n</pre></details><b>never closed',
  '````\n```\n<b>bold</b>',
  '[x](https://example.com/"onmouseover="globalThis.hacked=1)',
  '<!-- open comment',
  '<code><b onclick=x>raw block</b> <u',
  '</title><meta http-equiv="refresh" content="0;url=http://127.0.0.1:9/d">',
];
