// Accounts and sites that so many projects use that they say nothing about whose session it is.
import { wordSet } from '../../common/collections';

const HANDLES = wordSet(`
  about apps account api blog codespaces contact copilot docs en enterprise events explore features issues login
  marketplace new notifications orgs pricing pulls repos search security settings site sponsors topics trending users
  advisories community doc user-attachments assets datasets models spaces library home share intent hashtag i

  owner org organization user username you me name repo example foo bar my myorg my-org myuser test octocat someone

  actions angular anthropics apache apple astral-sh aws azure babel charmbracelet claude cli cloudflare codecov denoland
  dependabot django docker dotnet cursor electron elastic eslint expo expressjs facebook fastapi flutter fsnotify gin-gonic git github
  github-actions golang golangci google googleapis gorilla grafana grpc hashicorp helm homebrew huggingface jestjs
  jetbrains kubernetes kubernetes-sigs laravel llvm microsoft modelcontextprotocol mozilla nestjs nodejs npm numpy nuxt
  nvm-sh openai octokit oven-sh pallets pandas-dev pnpm postgres posthog prettier prisma prometheus psf pydantic pypa pytest-dev python
  pytorch rails redis remix-run renovate rollup rust-lang serde-rs shadcn-ui spf13 spring-projects stretchr stripe supabase
  sveltejs tailwindlabs tanstack tensorflow tokio-rs torvalds types typescript-eslint vercel vitejs vitest-dev vuejs webpack
`);

export const isWellKnownHandle = (handle: string): boolean =>
  HANDLES.has(handle.toLowerCase()) || /^your|^copilot|^\d+$|bot$|^.{1,2}$/i.test(handle);

/** With their subdomains. Services that give each customer a subdomain are left out on purpose. */
const DOMAINS = wordSet(`
  example.com example.org example.net domain.com test.com

  github.com githubusercontent.com gitlab.com bitbucket.org codeberg.org ghcr.io docker.com docker.io quay.io gcr.io k8s.io
  kubernetes.io npmjs.com npmjs.org yarnpkg.com pnpm.io pypi.org pythonhosted.org crates.io docs.rs rubygems.org maven.org
  nuget.org packagist.org gopkg.in unpkg.com jsdelivr.net esm.sh shields.io brew.sh astral.sh huggingface.co readthedocs.io

  anthropic.com claude.ai claude.com openai.com chatgpt.com modelcontextprotocol.io google.com googleapis.com gstatic.com
  gmail.com outlook.com microsoft.com visualstudio.com apple.com amazon.com cloudflare.com vercel.com netlify.com heroku.com
  stripe.com supabase.com hashicorp.com terraform.io jetbrains.com atlassian.com discord.com figma.com codecov.io
  api.slack.com hooks.slack.com

  pytest.org pypa.io pydantic.dev bun.com astro.build python.org nodejs.org golang.org go.dev rust-lang.org ruby-lang.org php.net oracle.com typescriptlang.org react.dev
  reactjs.org nextjs.org vuejs.org svelte.dev angular.dev vite.dev vitejs.dev vitest.dev jestjs.io playwright.dev eslint.org
  prettier.io biomejs.dev tailwindcss.com djangoproject.com rubyonrails.org spring.io prisma.io postgresql.org mysql.com
  sqlite.org mongodb.com redis.io nginx.org git-scm.com kernel.org debian.org ubuntu.com android.com bun.sh deno.com
  deno.land socket.io asp.net java.io java.net

  w3.org whatwg.org ietf.org rfc-editor.org json-schema.org schemastore.org schema.org unicode.org mozilla.org web.dev
  apache.org gnu.org opensource.org creativecommons.org semver.org conventionalcommits.org keepachangelog.com owasp.org
  wikipedia.org stackoverflow.com stackexchange.com reddit.com ycombinator.com medium.com dev.to arxiv.org youtube.com
  twitter.com x.com linkedin.com facebook.com instagram.com
`);

export function isWellKnownHost(host: string): boolean {
  const labels = host.toLowerCase().split('.');
  return (
    labels.some((_, index) => DOMAINS.has(labels.slice(index).join('.'))) ||
    /\.(?:test|example|invalid|localhost)$/.test(host)
  );
}
