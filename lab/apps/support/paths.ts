/** `paths('/docs/*.html', 'a b')` is `['/docs/a.html', '/docs/b.html']`. */
export function paths(pattern: string, names: string): string[] {
  return names
    .trim()
    .split(/\s+/)
    .map((name) => pattern.replace('*', name));
}
