import type { Library } from './library';

export function insight(_library: Library) {
  return {};
}
