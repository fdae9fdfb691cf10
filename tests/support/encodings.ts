/** The ways in which pages repeat what was typed. They need nothing of Node, so that a page can run them too. */
export const ENCODINGS: Record<string, (text: string) => string> = {
  plain: (text) => text,
  trimmed: (text) => text.trim().replace(/\s+/g, ' '),
  capitals: (text) => text.toUpperCase(),
  component: (text) => encodeURIComponent(text),
  address: (text) => encodeURI(text),
  query: (text) => new URLSearchParams({ _: text }).toString().slice(2),
  twice: (text) => encodeURIComponent(encodeURIComponent(text)),
  escaped: (text) => escape(text),
  json: (text) => JSON.stringify(text).slice(1, -1),
  html: (text) =>
    text.replace(
      /[&<>"']/g,
      (sign) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[sign] ?? `&#${sign.charCodeAt(0)};`,
    ),
  hex: (text) => Array.from(new TextEncoder().encode(text), (byte) => byte.toString(16).padStart(2, '0')).join(''),
  base64: (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text))),
  basic: (text) =>
    btoa(String.fromCharCode(...new TextEncoder().encode(`emma:${text}`)))
      .replace(/\+/g, '-')
      .replace(/\//g, '_'),
};

/** The stretches of an encoded password that are found in `text`. Any eight letters of it would be a leak. */
export function leaksOf(encoded: string, text: string): string[] {
  const stretches = Array.from({ length: Math.max(encoded.length - 7, 1) }, (_, at) => encoded.slice(at, at + 8));
  return stretches.filter((stretch) => text.includes(stretch));
}
