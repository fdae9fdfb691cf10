import type { Page } from 'playwright-core';

/** Starts to note what a page does. The function returned gives its requests, its final text and its errors. */
export function noteConduct(page: Page) {
  const [requests, errors]: string[][] = [[], []];
  page.context().on('request', (request) => {
    const { pathname, search } = new URL(request.url());
    if (pathname !== '/favicon.ico') requests.push(`${request.method()} ${pathname}${search} ${request.postData()}`);
  });
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return async () => ({ requests: requests.sort(), text: await page.innerText('body'), errors: errors.sort() });
}
