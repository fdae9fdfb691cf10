/** The page that shows the kept report. A blob's address would not outlive the demo's tab. */
export const KEPT_REPORT_URL = new URL('./kept-report.html', import.meta.url).href;

/** Demos in two folders of one site each keep their own. */
const CACHE = `viscritic-report ${new URL('.', location.href).pathname}`;
const CAPTION_HEADER = 'report-caption';

export interface KeptReport {
  report: Blob;
  caption: string;
}

/** Takes the place of the last one. Rejects if the browser has no room or keeps nothing for this site. */
export async function keepReport({ report, caption }: KeptReport): Promise<void> {
  await forgetReport();
  const headers = { 'content-type': report.type, [CAPTION_HEADER]: encodeURIComponent(caption) };
  await (await caches.open(CACHE)).put(KEPT_REPORT_URL, new Response(report, { headers }));
}

export async function recallReport(): Promise<KeptReport | undefined> {
  const response = await caches.match(KEPT_REPORT_URL, { cacheName: CACHE });
  if (!response) return undefined;
  return { report: await response.blob(), caption: decodeURIComponent(response.headers.get(CAPTION_HEADER)!) };
}

export async function forgetReport(): Promise<void> {
  await caches.delete(CACHE);
}
