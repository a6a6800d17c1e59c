/** The style of the HTML export. */
export const STYLE = `:root { color-scheme: light dark; --page: #fff; --panel: #f6f7f9; --line: #dde1e5; --text: #1c2228; --muted: #555f6a; --accent: #0b6e69; --wash: #e8f4f3; --good: #146430; --good-wash: #e3f5e8; --bad: #ae1f25; --bad-wash: #fdebea; --keyword: #8a2ba8; --number: #94490a; --name: #1558b0; --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace; }
@media screen and (prefers-color-scheme: dark) { :root { --page: #15181c; --panel: #1d2228; --line: #323a43; --text: #e3e7eb; --muted: #a3adb8; --accent: #5fd0c7; --wash: #18302f; --good: #7ad693; --good-wash: #17301f; --bad: #ff9c98; --bad-wash: #3b1d1e; --keyword: #d9a3f0; --number: #f0b47c; --name: #8dbcfa; } }
* { box-sizing: border-box; }
body { max-width: 800px; margin: 0 auto; padding: 32px 16px 48px; background: var(--page); color: var(--text); font: 16px/1.6 system-ui, sans-serif; overflow-wrap: anywhere; -webkit-text-size-adjust: 100%; }
a { color: var(--accent); }
h1 { margin: 0 0 10px; font-size: clamp(20px, 4vw, 26px); line-height: 1.25; }
header { padding-bottom: 18px; border-bottom: 1px solid var(--line); }
.facts { display: flex; flex-wrap: wrap; gap: 6px; margin: 0; padding: 0; list-style: none; }
.facts li { padding: 1px 10px; border: 1px solid var(--line); border-radius: 14px; background: var(--panel); font-size: 13px; }
.note, .mark, footer { color: var(--muted); font-size: 13px; }
header .note { margin: 12px 0 0; }
footer { margin-top: 40px; padding-top: 14px; border-top: 1px solid var(--line); }
nav { margin-top: 18px; font-size: 13px; line-height: 1.4; }
nav h2, .speaker { margin: 0 0 4px; color: var(--muted); font-size: 13px; font-weight: 600; }
nav ol { max-height: 200px; margin: 0; padding: 0; overflow-y: auto; list-style: none; counter-reset: turn; }
nav a { display: flex; gap: 8px; padding: 6px 0; color: inherit; text-decoration: none; counter-increment: turn; }
nav a::before { flex: none; min-width: 2ch; color: var(--muted); text-align: right; content: counter(turn); }
nav span { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 1; }
nav a:hover { color: var(--accent); }
main > section { margin-top: 32px; scroll-margin-top: 16px; }
.prompt { margin: 14px 0; padding: 10px 14px; border-left: 3px solid var(--accent); border-radius: 4px 8px 8px 4px; background: var(--wash); }
:target > .prompt:first-child { outline: 2px solid var(--accent); }
.prompt .speaker { display: flex; justify-content: space-between; color: var(--accent); }
.speaker a { color: var(--muted); font-weight: 400; text-decoration: none; }
.speaker a:hover { text-decoration: underline; }
.prompt p, .prompt pre { margin: 0; }
.prompt pre { padding: 0; border: 0; background: none; }
.answer { margin: 14px 0; }
.answer :is(p, ul, ol, pre, blockquote, .table) { margin: 0 0 10px; }
.answer li > :is(ul, ol) { margin: 0; }
ul, ol { padding-left: 24px; }
h3, h4, h5, h6 { margin: 18px 0 6px; font-size: 16px; line-height: 1.3; }
h3 { font-size: 20px; } h4 { font-size: 18px; }
.plain { white-space: pre-wrap; }
.mark { display: flex; align-items: center; gap: 12px; margin: 20px 0; text-align: center; }
.mark::before, .mark::after { flex: 1; border-top: 1px dashed var(--line); content: ''; }
details { margin: 6px 0; border: 1px solid var(--line); border-radius: 8px; font-size: 14px; }
summary { display: flex; align-items: baseline; gap: 8px; padding: 6px 12px; border-radius: 8px; font-size: 13px; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::before { flex: none; width: 6px; height: 6px; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; transform: translateY(-1px) rotate(-45deg); content: ''; }
[open] > summary::before { transform: translateY(-3px) rotate(45deg); }
summary:hover { background: var(--panel); }
summary b { flex: none; max-width: 60%; font-weight: 600; }
.subject { flex: 1; min-width: 0; overflow: hidden; color: var(--muted); font: 12px var(--mono); text-overflow: ellipsis; white-space: nowrap; }
[open] > summary .subject { white-space: normal; }
.status { max-width: 40%; padding: 0 8px; border-radius: 10px; background: var(--bad-wash); color: var(--bad); font-size: 12px; overflow-wrap: normal; }
.size { display: none; flex: none; color: var(--muted); }
details > div { padding: 0 10px 4px; }
details p { margin: 6px 0; }
.subagent { margin: 10px 0; padding-left: 10px; border-left: 2px solid var(--line); }
code { font: 0.86em var(--mono); }
:not(pre) > code { padding: 1px 4px; border-radius: 4px; background: #8882; }
pre { margin: 6px 0; padding: 10px 12px; border: 1px solid var(--line); border-radius: 6px; background: var(--panel); font: 12.5px/1.5 var(--mono); white-space: pre-wrap; tab-size: 4; }
pre code { font: inherit; }
ins, del { text-decoration: none; }
.answer p del, .answer li del { text-decoration: line-through; }
pre ins, pre del { display: block; margin: 0 -12px; padding: 0 12px; }
pre ins { background: var(--good-wash); color: var(--good); }
pre del { background: var(--bad-wash); color: var(--bad); }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-size: 14px; overflow-wrap: normal; }
th, td { padding: 5px 10px; border: 1px solid var(--line); }
th { background: var(--panel); } th:not([align]) { text-align: left; }
blockquote { margin-inline: 0; padding-left: 14px; border-left: 3px solid var(--line); color: var(--muted); }
hr { margin: 18px 0; border: 0; border-top: 1px solid var(--line); }
img { display: block; max-width: 100%; margin: 8px 0; border-radius: 6px; }
.code-keyword { color: var(--keyword); }
.code-string { color: var(--good); }
.code-class { color: var(--number); }
.code-property, .code-entity { color: var(--name); }
.code-comment { color: var(--muted); }
@media screen and (min-width: 1100px) {
  body:has(nav) { display: grid; grid-template-columns: 240px minmax(0, 1fr); column-gap: 48px; max-width: 1100px; }
  header, main, footer { grid-column: 2; }
  nav { position: sticky; top: 24px; grid-area: 1 / 1 / 4; align-self: start; margin-top: 8px; }
  nav ol { max-height: calc(100vh - 80px); } nav span { -webkit-line-clamp: 2; }
}
@media print {
  :root { color-scheme: light; print-color-adjust: exact; }
  body { max-width: none; padding: 0; font-size: 10.5pt; }
  nav ol { max-height: none; } nav a { padding: 1px 0; }
  details:not(.long)::details-content { content-visibility: visible; }
  details:not(.long) > summary::before { visibility: hidden; }
  .long:not([open]) > summary .size { display: inline; }
  .subject { white-space: normal; }
  pre { font-size: 8pt; } table { overflow-wrap: anywhere; }
  summary, .speaker, h3, h4 { break-after: avoid; }
  summary, img, tr { break-inside: avoid; }
}
@page { margin: 16mm; }`;
