import type { Context } from './context.ts';
import { getVariable } from './environment.ts';
import { getCurrentUser, getUserHome } from './users.ts';

function getHomeDirectory(cx: Context): string {
  return getVariable(cx, 'HOME') || getCurrentUser().home;
}

/** Expands a leading `~` or `~user` in `text`. Returns any other text unchanged. */
export function expandTilde(cx: Context, text: string): string {
  if (!text.startsWith('~')) return text;
  const slashIndex = text.indexOf('/');
  const prefixLength = slashIndex < 0 ? text.length : slashIndex;
  const home = prefixLength === 1 ? getHomeDirectory(cx) : getUserHome(text.slice(1, prefixLength));
  return home + text.slice(prefixLength);
}

const XDG_DEFAULTS: Readonly<Record<string, string>> = {
  config: '.config',
  data: '.local/share',
  cache: '.cache',
  state: '.local/state',
  bin: '.local/bin',
};

/** Expands a leading `xdg:NAME` in `text` if NAME is known. Returns any other text unchanged. */
export function expandXdg(cx: Context, text: string): string {
  return text.replace(/^xdg:([^/]+)/, (match, name: string) => {
    if (!Object.hasOwn(XDG_DEFAULTS, name)) return match;
    const override = getVariable(cx, `XDG_${name.toUpperCase()}_HOME`);
    return override?.startsWith('/') ? override : `${getHomeDirectory(cx)}/${XDG_DEFAULTS[name]}`;
  });
}
