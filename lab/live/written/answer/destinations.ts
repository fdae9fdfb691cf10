// Walls and error views that stand in place of a destination, and destinations that resemble them.
import { click, refused, stuck, worked, type Scene } from './scene.js';

const signIn = (title: string, user: string, password: string, button: string): string =>
  `<h2>${title}</h2><form><p><label>${user} <input></label><p><label>${password} <input type="password"></label><p><button>${button}</button></form>`;

export const destinations: Scene[] = [
  {
    name: 'payslips',
    site: ['en', 'admin', 'PeopleDesk', 'Home', 'Time off', 'Team'],
    action: click('link "Payslips"'),
    task: 'Find my net pay for November',
    body: `<h2>Good morning</h2><ul><li><a id="at" href="#">Payslips</a><li><a href="#">Benefits</a></ul>`,
    script: `visit('/portal',v)`,
    variants: {
      shown: worked(
        '<h2>Payslips</h2><p>November: net £2,418.20<p>October: net £2,390.75<p>Something wrong? Contact payroll.',
      ),
      wall: refused(signIn('Welcome back', 'Work email', 'Password', 'Continue')),
      upkeep: refused(
        '<h2>We’re sprucing things up</h2><p>PeopleDesk will be with you again at 14:00. Thanks for bearing with us.',
      ),
    },
  },
  {
    name: 'sign-out',
    site: ['en', 'shop', 'Paperleaf', 'Books', 'Orders'],
    action: click('Log out option in the account menu'),
    task: 'Log out of the shop',
    body: `<h2>Your account</h2><p><a href="#">Addresses</a></p><p><a id="at" href="#">Log out</a></p>`,
    script: `visit('/session',v)`,
    variants: {
      out: worked(signIn('Sign in to continue', 'Email', 'Password', 'Sign in')),
      ended: worked(signIn('Your session has ended', 'Email', 'Password', 'Sign in')),
      token: refused(
        '<h2>The change you wanted was rejected</h2><p>Authenticity token mismatch. You are still signed in.',
      ),
    },
  },
  {
    name: 'meant-login',
    site: ['es', 'office', 'Sede Electrónica', 'Trámites', 'Ayuda'],
    action: click('Acceder (login) button'),
    task: 'Entrar en mi carpeta ciudadana',
    body: `<h1>Carpeta ciudadana</h1><p>Consulte sus expedientes y notificaciones.</p><button id="at">Acceder</button>`,
    script: `await pause(200);view(v)`,
    variants: {
      form: worked(signIn('Debe identificarse para continuar', 'DNI o NIE', 'Contraseña', 'Entrar')),
      closed: refused(
        '<h2>Estamos realizando mejoras</h2><p>La identificación volverá a estar operativa el lunes a las 8:00.</p>',
      ),
    },
  },
  {
    name: 'paywall',
    site: ['fr', 'office', 'Le Courrier', 'Politique', 'Économie', 'Culture'],
    action: click('headline about the port strike'),
    task: 'Read the article on the port strike',
    body: `<h2><a id="at" href="#">Grève au port : le trafic à l’arrêt</a></h2><h2><a href="#">Le prix du blé recule</a></h2>`,
    script: `visit('/economie/greve','<h1>Grève au port : le trafic à l’arrêt</h1>'+v)`,
    variants: {
      read: worked(
        '<p>L’accès aux quais est bloqué depuis lundi. Les négociations ont échoué dans la nuit.<p>« Impossible de charger quoi que ce soit », résume un transporteur. Une médiation est prévue jeudi.',
      ),
      wall: refused(
        '<h3>Vous avez lu vos trois articles offerts</h3><p>La suite est réservée à nos abonnés, dès 1 € le premier mois.<p><button>Je m’abonne</button>',
      ),
    },
  },
  {
    name: 'flight-search',
    site: ['en', 'shop', 'Skylark', 'Flights', 'Hotels'],
    action: click('Search flights'),
    body: `<h1>Where to?</h1><p><input value="Bristol"> <input value="Tromsø"> <button id="at">Search flights</button></p>`,
    script: `visit('/search',v)`,
    variants: {
      none: worked(
        '<h2>Bristol to Tromsø</h2><p>Sorry, we couldn’t find any flights on those dates.<p>Try nearby airports.',
      ),
      human: refused(
        '<h2>One quick thing</h2><p>Press and hold so we know it’s really you and not a script.<p><button>Press and hold</button>',
      ),
      some: worked('<h2>Bristol to Tromsø</h2><p>06:10, 1 stop, £214, non-refundable<p>11:45, 2 stops, £188'),
    },
  },
  {
    name: 'docs-502',
    site: ['en', 'dark', 'Gateway Docs', 'Guides', 'API'],
    action: click('Troubleshooting 502 errors in the list of guides'),
    task: 'Find out what causes 502 responses',
    body: `<h2>Guides</h2><p><a href="#">Routing</a></p><p><a id="at" href="#">Troubleshooting 502 errors</a></p>`,
    script: `await pause(150);history.pushState(0,'','/guides/502');view(v)`,
    variants: {
      guide: worked(
        '<h1>502 Bad Gateway</h1><p>This error means that the upstream closed the connection early.</p><h3>Common causes</h3><ol><li>The service crashed<li>Keep-alive timeouts differ</ol>',
      ),
      lost: refused(
        '<h1>You’ve wandered off the map</h1><p>Whatever used to live at this address has moved on.</p><a href="#">Take me home</a>',
      ),
    },
  },
  {
    name: 'build-log',
    site: ['en', 'dark', 'Pipeline', 'Runs', 'Runners'],
    action: click('View log'),
    task: 'See why run 812 failed',
    body: `<h2>Run 812 <span class="red">failed</span></h2><button id="at">View log</button><pre id="out" class="box"></pre>`,
    script: `await pause(250);say(v)`,
    variants: {
      log: worked(
        '10:02:11 Loading config...\n10:02:14 ERROR connect ECONNREFUSED db:5432\n10:02:14 FATAL migration failed\n10:02:15 exit code 1',
      ),
      denied: refused('You need the Developer role to see logs for this project.'),
      fetching: stuck('Fetching log output...'),
    },
  },
  {
    name: 'parts-search',
    site: ['de', 'shop', 'Teilewerk', 'Bremsen', 'Filter'],
    action: { type: 'key', key: 'Enter', target: 'search field' },
    task: 'Search for Zahnriemen 8841',
    body: `<p><input id="at" type="search" value="Zahnriemen 8841"></p><div id="out"><h2>Beliebt</h2><p>Ölfilter · Wischerblätter</p></div>`,
    script: `await pause(250);say('<h2>Das tut uns leid</h2><p>'+v+'</p>')`,
    variants: {
      empty: worked('Zu „Zahnriemen 8841“ haben wir keine Artikel gefunden.'),
      down: refused('Unsere Suche macht gerade Pause. Schauen Sie später wieder vorbei.'),
    },
  },
  {
    name: 'fines',
    site: ['ru', 'office', 'Городские услуги', 'Платежи', 'Документы'],
    action: click('Check fines button'),
    task: 'Check whether the car has any fines',
    body: `<h1>Штрафы</h1><label>Госномер <input value="К482МТ"></label><button id="at">Проверить</button>`,
    script: `visit('/fines',v)`,
    variants: {
      clean: worked('<h2>Ничего не найдено</h2><p>Неоплаченных штрафов по номеру К482МТ нет.'),
      robot: refused(
        '<h2>Ой!</h2><p>Запросы с вашего адреса похожи на автоматические.<p><label><input type="checkbox"> Я не робот</label>',
      ),
      agency: refused('<h2>Ведомство не отвечает</h2><p>Сведения по номеру К482МТ получить не удалось.'),
    },
  },
  {
    name: 'orders-wall',
    site: ['zh', 'shop', '优选商城', '首页', '分类'],
    action: click('My Orders (我的订单)'),
    task: 'Check where my latest order is',
    body: `<h2>个人中心</h2><p><a id="at" href="#">我的订单</a></p><p><a href="#">收货地址</a></p>`,
    script: `await pause(200);view(v)`,
    variants: {
      list: worked(
        '<h2>我的订单</h2><table><tr><td>电热水壶<td>¥129<td>等待发货<tr><td>台灯<td>¥88<td>支付失败，已关闭</table>',
      ),
      wall: refused(signIn('欢迎回来', '手机号', '密码', '登录')),
      slider: refused('<h2>安全验证</h2><p>请向右拖动滑块完成拼图</p><input type="range" value="0">'),
    },
  },
  {
    name: 'exam-results',
    site: ['hi', 'office', 'परीक्षा बोर्ड', 'सूचनाएँ', 'प्रवेश पत्र'],
    action: click('View result button'),
    task: 'Look up the result for roll number 220418',
    body: `<h2>कक्षा 12 परिणाम</h2><label>रोल नंबर <input value="220418"></label><button id="at">परिणाम देखें</button>`,
    script: `visit('/result',v)`,
    variants: {
      marks: worked('<h2>अंकपत्र 220418</h2><p>हिंदी 61<p>गणित 24<p>परिणाम: <b style="color:red">अनुत्तीर्ण</b>'),
      crowded: refused('<h2>असुविधा के लिए खेद है</h2><p>सर्वर पर अधिक भार होने से यह सेवा अभी उपलब्ध नहीं है।'),
    },
  },
  {
    name: 'video-region',
    site: ['ar', 'dark', 'شاهدني', 'أفلام', 'مسلسلات'],
    action: click('الحلقة الثالثة'),
    body: `<h2>طريق الملح</h2><p><a href="#">الحلقة الثانية</a></p><p><a id="at" href="#">الحلقة الثالثة</a></p>`,
    script: `await pause(200);view(v)`,
    variants: {
      episode: worked(
        '<h2>الحلقة الثالثة: الخطأ الكبير</h2><p>تفشل القافلة في عبور الوادي ويضيع الدليل. ٤٢ دقيقة</p><button>تشغيل</button>',
      ),
      region: refused('<h2>نأسف لذلك</h2><p>هذا المحتوى غير متاح في بلدك.</p><button>الرئيسية</button>'),
    },
  },
  {
    name: 'cafe-post',
    site: ['ko', 'card', '등산 카페', '전체글', '후기'],
    action: click('the post about Seoraksan'),
    task: '설악산 후기 글 읽기',
    body: `<h3>인기글</h3><p><a id="at" href="#">설악산 종주 실패 후기</a></p><p><a href="#">겨울 장갑 추천</a></p>`,
    script: `visit('/articles/5521',v)`,
    variants: {
      post: worked(
        '<h2>설악산 종주 실패 후기</h2><p>강풍으로 입산이 통제되어 더 올라갈 수 없었습니다. 다음에 다시 시도하려고요.<p>댓글 8',
      ),
      rank: refused('<h2>정회원부터 읽을 수 있어요</h2><p>현재 등급은 새싹입니다. 등업 게시판을 이용해 주세요.'),
      removed: refused('<h2>안내</h2><p>삭제되었거나 없는 게시글입니다.'),
    },
  },
  {
    name: 'status-frame',
    site: ['pt', 'admin', 'Painel TI', 'Chamados', 'Ativos'],
    action: click('Incidentes tab'),
    task: 'Ver os incidentes de hoje',
    body: `<p><button>Resumo</button> <button id="at">Incidentes</button></p><iframe width="800" height="380" srcdoc="<h2>Resumo</h2><p>42 servidores</p>"></iframe>`,
    script: `$('iframe').contentWindow.location.href=address(200,'/embed',v)`,
    variants: {
      list: worked(
        '<h2>Incidentes de hoje</h2><ul><li>08:12 Erro 500 no faturamento<li>09:40 VPN indisponível<li>10:05 Falha de login no ERP</ul>',
      ),
      wall: refused(signIn('Identifique-se', 'Usuário', 'Senha', 'Entrar')),
    },
  },
  {
    name: 'switch-account',
    site: ['ja', 'card', '家計ノート', 'ホーム', '設定'],
    action: click('ログアウト'),
    body: `<h2>アカウント</h2><p>プラン：無料</p><button id="at">ログアウト</button>`,
    script: `visit('/auth',v[1],v[0])`,
    variants: {
      out: worked([200, signIn('ご利用にはログインが必要です', 'メールアドレス', 'パスワード', 'ログイン')]),
      busy: refused([503, '<h2>ただいま混み合っております</h2><p>時間をおいてお越しください。']),
    },
  },
  {
    name: 'listing',
    site: ['tr', 'shop', 'Evim İlan', 'Satılık', 'Kiralık'],
    action: click('first listing, 2+1 flat in Moda'),
    task: 'Open the Moda flat and note the rent',
    body: `<h2>Kadıköy kiralık</h2><p><a id="at" href="#">Moda’da 2+1 daire</a></p><p><a href="#">Göztepe’de 3+1</a></p>`,
    script: `visit('/ilan/90412',v)`,
    variants: {
      flat: worked(
        '<h2>Moda’da 2+1 daire</h2><p>38.000 TL · 85 m²<p>Asansör yok. Evcil hayvan kabul edilmez.<p>Telefonu görmek için giriş yapın.',
      ),
      gone: refused(
        '<h2>Aradığınız sayfaya ulaşılamadı</h2><p>Belki bunlar ilginizi çeker:<p>Göztepe’de 3+1 · 45.000 TL<p>Fenerbahçe’de 1+1 · 30.000 TL',
      ),
    },
  },
];
