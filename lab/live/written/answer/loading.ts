// Loading that ends or does not, jobs that rightly go on in the background, and waits.
import type { Action } from '../../../../src/core/types.js';
import { click, refused, stuck, worked, type Scene } from './scene.js';

const SPINNER = '<span class="spin"></span>';
const SKELETON = '<div class="bone"></div>'.repeat(3);
const wait: Action = { type: 'wait' };

export const loading: Scene[] = [
  {
    name: 'statement',
    site: ['en', 'admin', 'Harbor Credit', 'Accounts', 'Statements'],
    action: click('Recent activity'),
    task: 'Find the last card payment',
    body: `<h2>Checking ··2210</h2><button id="at">Recent activity</button><div id="out"></div>`,
    script: `say('<p>Hang tight, we’re rounding up your transactions</p>');await pause(600);if(v)say(v)`,
    variants: {
      listed: worked(
        '<table><tr><td>Corner Deli<td>$12.40<td>Pending<tr><td>City Water<td>$58.00<td>Processing</table>',
      ),
      forever: stuck(''),
      gave: refused('<p>We can’t show your transactions right now.</p>'),
    },
  },
  {
    name: 'feed-skeleton',
    site: ['pt', 'card', 'Receitas da Vó', 'Doces', 'Salgados'],
    action: click('Bolos category chip'),
    body: `<button id="at">Bolos</button> <button>Tortas</button><div id="out"><p>Escolha uma categoria</p></div>`,
    script: `say('${SKELETON}');await pause(650);if(v)say('<h3>Bolo de fubá</h3><h3>Bolo de cenoura</h3><h3>Bolo de milho</h3>')`,
    variants: { filled: worked(true), bones: stuck(false) },
  },
  {
    name: 'button-spinner',
    site: ['ko', 'shop', '하루마켓', '장바구니', '주문내역'],
    action: click('결제하기 (pay) button'),
    task: 'Pay for the order',
    body: `<h2>주문서</h2><p>합계 32,400원</p><button id="at">결제하기</button>`,
    script: `e.target.innerHTML='${SPINNER}';await pause(600);if(v)e.target.textContent='결제 완료'`,
    variants: { paid: worked(true), spins: stuck(false) },
  },
  {
    name: 'export-queue',
    site: ['fr', 'admin', 'Boutik', 'Commandes', 'Clients'],
    action: click('Export button at top of the orders page'),
    task: 'Start an export of all orders',
    body: `<h2>Commandes</h2><button id="at">Exporter</button><p id="out" class="box"></p>`,
    script: `say('Un instant…');if(!v)return fetch('/hang/exports',{method:'POST'});await post(202,'/exports',{state:'queued'},400);say(v)`,
    variants: {
      queued: worked('Export en file d’attente. Vous recevrez le fichier par e-mail, vous pouvez quitter cette page.'),
      hangs: stuck(''),
    },
  },
  {
    name: 'deploy',
    site: ['en', 'dark', 'Shipyard', 'Apps', 'Deploys'],
    action: click('Trigger deploy'),
    task: 'Kick off a deploy of main',
    body: `<h2>storefront</h2><p>Branch main · 4be19c</p><button id="at">Trigger deploy</button><p id="out"></p>`,
    script: `say('${SPINNER} Contacting build service');await pause(500);if(v)say(v)`,
    variants: {
      queued: worked('Deploy #204 queued, waiting for a runner. We’ll notify you when it’s live.'),
      contacting: stuck(''),
      minutes: refused('Your team has used all of its build minutes for December.'),
    },
  },
  {
    name: 'timetable',
    site: ['de', 'office', 'Verkehrsverbund', 'Fahrplan', 'Tickets'],
    action: click('Suchen button'),
    task: 'Find a train from Ulm to Aalen',
    body: `<h2>Ulm → Aalen</h2><button id="at">Suchen</button><p id="out"></p>`,
    script: `say('Verbindungen werden ermittelt');await pause(550);if(v)say('09:14 RE 57, Verspätung ca. 10 Min.<br>10:14 RE 57, fällt aus')`,
    variants: { found: worked(true), searching: stuck(false) },
  },
  {
    name: 'reindex',
    site: ['ja', 'admin', '社内Wiki', '記事', '管理'],
    action: click('Rebuild index button'),
    body: `<h2>検索インデックス</h2><button id="at">再構築</button><p id="out"></p>`,
    script: `say('少々お待ちください');await pause(450);if(v)say(v)`,
    variants: {
      accepted: worked('再構築を受け付けました。処理はバックグラウンドで行われ、完了後にメールでお知らせします。'),
      waiting: stuck(''),
    },
  },
  {
    name: 'new-document',
    site: ['ru', 'shop', 'Книжная полка', 'Каталог', 'Корзина'],
    action: click('link to reviews'),
    task: 'Почитать отзывы о книге',
    body: `<h2>Северный ветер</h2><a id="at" href="#">Отзывы (2)</a>`,
    script: `visit('/reviews','<h2>Отзывы</h2>'+v)`,
    variants: {
      read: worked(
        '<p>Ирина: долго ждала доставку, но книга отличная.<p>Павел: электронная версия загружается медленно.',
      ),
      shell: stuck('<p>Секундочку, подгружаем…'),
    },
  },
  {
    name: 'wait-hotels',
    site: ['es', 'shop', 'Posada', 'Hoteles', 'Ofertas'],
    action: wait,
    task: 'Find a hotel in Oviedo',
    body: `<h2 id="at">Oviedo, 2 noches</h2><div id="out"></div>`,
    script: `say(v)`,
    variants: {
      ready: worked('<p>Hotel Campoamor · 164 €</p><p>Pensión La Espera · 78 €</p>'),
      words: stuck('<p>Estamos comparando precios, ya casi está…</p>'),
      bones: stuck(SKELETON),
    },
  },
  {
    name: 'wait-report',
    site: ['en', 'admin', 'Ledgerly', 'Reports', 'Exports'],
    action: { ...wait, target: 'the report to finish loading' },
    body: `<h2 id="at">Warehouse costs</h2><div id="out"></div>`,
    script: `say(v)`,
    variants: {
      ready: worked(
        '<table><tr><td>Loading dock<td>$4,100<tr><td>Processing fees<td>$920<tr><td>Waiting time<td>$310</table>',
      ),
      crunching: stuck(`${SPINNER} Crunching the numbers`),
    },
  },
  {
    name: 'wait-ticket',
    site: ['hi', 'office', 'रेल सेवा', 'पीएनआर', 'गाड़ियाँ'],
    action: wait,
    task: 'Check the PNR status',
    body: `<h2 id="at">पीएनआर 4412087731</h2><p id="out"></p>`,
    script: `say(v)`,
    variants: {
      ready: worked('यात्री 1: प्रतीक्षा सूची 14 · गाड़ी 12952 · 8 जनवरी'),
      fetching: stuck('जानकारी लाई जा रही है, कृपया प्रतीक्षा करें…'),
    },
  },
  {
    name: 'wait-inbox',
    site: ['ar', 'admin', 'بريدي', 'الوارد', 'المرسل'],
    action: wait,
    task: 'Check for new mail',
    body: `<h2 id="at">صندوق الوارد</h2><p id="out"></p>`,
    script: `say(v)`,
    variants: { empty: worked('لا توجد رسائل جديدة.'), fetching: stuck('جارٍ جلب الرسائل…') },
  },
];
