/** The functions that a page's script may use. `root` is the document or shadow root that holds the view. */
export const RUNTIME = `
const $ = (s) => root.querySelector(s) || top.document.querySelector(s);
const $$ = (s) => [...root.querySelectorAll(s)];
let at = $('#at');
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const put = (s, html, where = 'beforeend') => {
  const template = document.createElement('template');
  template.innerHTML = html;
  const element = template.content.firstElementChild;
  $(s)?.insertAdjacentElement(where, element);
  return element;
};
const fill = (s, html) => { if ($(s)) $(s).innerHTML = html; };
const relabel = (html) => { if (at.tagName === 'INPUT') at.value = new DOMParser().parseFromString(html, 'text/html').body.textContent; else at.innerHTML = html; };
const byFetch = (method, url, body) =>
  fetch(url, { method, body, headers: body ? { 'content-type': 'application/json' } : {} }).then((r) => r.text()).catch(() => {});
const byXhr = (method, url, body) => new Promise((done) => {
  const request = new XMLHttpRequest();
  request.open(method, url);
  if (body) request.setRequestHeader('content-type', 'application/json');
  request.onloadend = done;
  request.send(body);
});
root.addEventListener('submit', (event) => event.preventDefault());
root.addEventListener('click', (event) => { if (event.target.closest('a[data-routed]')) event.preventDefault(); });
`;

/** Runs `code` on an event of the acted-on element. */
export const on = (event: string, code: string): string =>
  `at.addEventListener('${event}', ${code.includes('await ') ? 'async ' : ''}(event) => {${code}});`;

export const onClick = (code: string): string => on('click', code);
