import { PARTS, startProbe, type ProbeSettings } from './probe.js';

/**
 * An expression that starts the probe in another realm. Each part is sent as its own source text, so none of them may
 * use anything from its module's scope.
 */
export function probeSource(settings: ProbeSettings): string {
  const parts = Object.entries(PARTS).map(([name, part]) => `${name}: ${part.toString()}`);
  // Under tsx and other esbuild loaders, the text of a function calls the helper `__name`.
  return `(() => {
    const __name = (named) => named;
    return (${startProbe.toString()})({ ${parts.join(', ')} }, ${JSON.stringify(settings)});
  })()`;
}
