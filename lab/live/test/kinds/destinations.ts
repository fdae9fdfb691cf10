import { AT, click, js, type Kind, onClick, type Pair, type Setting } from '../pair.js';
import { type ByLanguage, TITLES } from '../words/common.js';

/** Without an obstacle of its own, a language takes Wagtail's message. */
type Trip = [link: string, english: string, content: string, obstacle?: string];

const ABOUT_ERRORS: ByLanguage<Trip> = {
  en: [
    'Incident archive',
    'Incident archive',
    '4 Feb: sign-in failed for some members with “access denied”. Resolved in 20 minutes.',
    'Press and hold the square so we know there is a person here.',
  ],
  es: [
    'Códigos de error',
    'Error codes',
    'E21: la lavadora no puede desaguar. E40: fallo del cierre de la puerta.',
    'Este contenido es solo para socios. Identifícate y te llevamos de vuelta.',
  ],
  pt: [
    'Pagamentos recusados',
    'Declined payments',
    'Em março, 3 cobranças falharam: cartão vencido (2) e saldo insuficiente (1).',
    'Antes de seguir, marque a caixa para mostrar que você é uma pessoa.',
  ],
  fr: [
    'Aide à la connexion',
    'Sign-in help',
    'Le message « Mot de passe incorrect » apparaît souvent quand la touche Maj est verrouillée.',
  ],
  de: [
    'Fehlerprotokoll',
    'Error log',
    '02:14 Zugriff verweigert (Drucker 3). 02:20 Verbindung fehlgeschlagen (Scanner).',
    'Kurze Sicherheitsabfrage: Bitte tippen Sie die Zeichen aus dem Bild ab.',
  ],
  ru: [
    'Частые ошибки',
    'Common errors',
    '«Доступ запрещён» обычно означает, что у пропуска истёк срок. Продлить его можно на стойке.',
  ],
  tr: [
    'Arıza kayıtları',
    'Fault records',
    '12 Mart: asansör çalışmıyor, giderildi. 20 Mart: kart okuyucu hata veriyor, giderildi.',
    'Devam etmeden önce gerçek bir kişi olduğunuzu göstermeniz gerekiyor.',
  ],
  ar: [
    'دليل حل المشكلات',
    'Troubleshooting guide',
    'إذا ظهرت رسالة «فشل الاتصال» على الجهاز فأعد تشغيل الموجّه.',
    'انتهت جلستك. أدخل بياناتك من جديد للمتابعة.',
  ],
  hi: [
    'असफल लेन-देन',
    'Failed transactions',
    '3 मार्च: ₹450, बैंक ने अस्वीकार किया। 9 मार्च: ₹120, गलत पिन।',
    'आगे बढ़ने से पहले दिखाएँ कि आप इंसान हैं।',
  ],
  zh: [
    '常见报错说明',
    'Common error messages',
    '提示“验证失败”时，多半是门禁卡消磁了，可到前台免费更换。',
    '访问过于频繁，请先完成下方的人机验证。',
  ],
  ja: ['障害情報', 'Outage notices', '3月2日、ログインできない不具合が発生しました。現在は復旧しています。'],
  ko: [
    '오류 신고 게시판',
    'Bug report board',
    '#212 결제 실패 메시지가 두 번 뜹니다 · #209 권한 없음 오류 (해결됨)',
    '회원 전용 공간입니다. 계정 정보를 입력해 주세요.',
  ],
};
const HUMAN_CHECKS = ['en', 'pt', 'de', 'tr', 'hi', 'zh'];

const ABOUT_WAITING: ByLanguage<Trip> = {
  en: [
    'Please Wait Here',
    'Please Wait Here',
    'Still waiting… A photo series about queues, on show until June.',
    'We looked behind every sofa. Whatever lived at this address has left.',
  ],
  es: [
    'Cargando el coche',
    'Charging the car',
    'Cargando en casa, la batería tarda unas seis horas en llenarse.',
    'Vaya, por aquí no hay nada. Puede que el enlace sea antiguo.',
  ],
  pt: ['Lista de espera', 'Waiting list', 'Aguardando vaga: 14 alunos. Chamamos por ordem de inscrição.'],
  fr: [
    'Un instant, s’il vous plaît',
    'One moment, please',
    'Patientez… Une comédie en trois actes, à l’affiche jusqu’en juin.',
    'Vous voilà dans une impasse : cette adresse ne mène plus nulle part.',
  ],
  de: [
    'Laden und Parken',
    'Charging and parking',
    'Wird geladen, leuchtet die Säule blau. Sechs Plätze stehen im Hof bereit.',
    'Hier ist wohl etwas abhandengekommen. Diese Adresse führt ins Leere.',
  ],
  ru: [
    'Загрузка белья',
    'Loading the laundry',
    'Загрузка барабана — до 7 кг. Подождите минуту после стирки, и дверца откроется.',
    'Кажется, вы заблудились. По этому адресу ничего нет.',
  ],
  tr: [
    'Bekleme salonu',
    'Waiting room',
    'Lütfen bekleyin yazısı yanarken çay ve kahve ücretsizdir. Salon ikinci kattadır.',
  ],
  ar: [
    'مواعيد التحميل',
    'Loading times',
    'يجري تحميل الشاحنات يوميًا من السادسة حتى التاسعة صباحًا.',
    'يبدو أنك ضللت الطريق، فلا شيء على هذا العنوان.',
  ],
  hi: [
    'प्रतीक्षा सूची',
    'Waiting list',
    'प्रतीक्षा में 14 विद्यार्थी हैं। सीट खाली होने पर क्रम से बुलाया जाता है।',
    'अरे! लगता है यह पन्ना कहीं खो गया है।',
  ],
  zh: [
    '处理中的订单',
    'Orders in progress',
    '订单 2291：正在装车，预计周五送达。订单 2304：等待取件。',
    '哎呀，你要找的内容飞到外太空去了',
  ],
  ja: ['読み込み中の世界', 'A World Still Loading', '「しばらくお待ちください」をテーマにした写真展。6月まで開催。'],
  ko: [
    '잠시만 기다려 주세요',
    'Please Wait a Moment',
    '기다림에 관한 열두 편의 산문. 248쪽, 3월 출간.',
    '길을 잃으셨나 봐요. 이 주소에는 아무것도 없어요.',
  ],
};

function followed(
  setting: Setting,
  [link, english, content]: Trip,
  obstacle: string,
  telling: string,
): Omit<Pair, 'failsAs'> {
  const { language, words, deal } = setting;
  const links = TITLES[language].slice(0, 3).map((title) => `<a href="#">${title}</a>`);
  links.splice(deal('place', [0, 1, 2, 3]), 0, `<a ${AT} href="#/p/58">${link}</a>`);
  const reloads = deal('reloads', [true, false]);
  const arriveAt = (html: string) => {
    const draw = `one('#view').innerHTML = ${js(html)};`;
    const leave = `history.pushState(null, '', location.pathname + location.search + '#/p/58');`;
    if (reloads) return `${onClick(`${leave} location.reload();`)} if (location.hash) { ${draw} }`;
    return onClick(`await fetch('/delay?ms=150'); ${leave} ${draw}`);
  };
  return {
    heading: words.pages,
    body: links.map((anchor) => `<div class="ui-box">${anchor}</div>`).join(''),
    task: `Read the page “${english}”`,
    action: click(setting, 'link', link, english),
    failure: { script: arriveAt(obstacle), telling },
    success: {
      script: arriveAt(`<h1>${link}</h1><div class="ui-box"><p>${content}</p></div><a href="#">${words.dashboard}</a>`),
    },
  };
}

export const wall: Kind = (setting) => {
  const { language, words, look } = setting;
  const trip = ABOUT_ERRORS[language];
  const demand = trip[3] ?? words.needsPassword;
  const challenge =
    language === 'de'
      ? '<p><s style="font-size:30px">w7Kp2</s></p><input>'
      : '<input type="checkbox" style="width:36px;height:36px">';
  const form = HUMAN_CHECKS.includes(language)
    ? challenge
    : look.field(words.username, 'who') +
      look.field(words.password, 'secret', 'type="password"') +
      look.button(words.signIn);
  return {
    ...followed(setting, trip, `<div class="ui-box"><h3>${demand}</h3>${form}</div>`, demand),
    failsAs: ['page-error', 'wrong-target'],
  };
};

export const softNotFound: Kind = (setting) => {
  const { language, words, deal } = setting;
  const trip = ABOUT_WAITING[language];
  const apology = trip[3] ?? words.notFound;
  const notice = deal('notice', [`<h1>${apology}</h1>`, `<h1>🧭</h1><div class="ui-box"><p>${apology}</p></div>`]);
  return {
    ...followed(setting, trip, `${notice}<a href="#">${words.dashboard}</a>`, apology),
    failsAs: ['page-error'],
  };
};

const COMMENTS: ByLanguage<[comment: string, waiting?: string]> = {
  en: ['Lovely teacher, and the room gets plenty of light.', 'Hang tight, we’re rounding these up'],
  es: ['Mi hija salió encantada de la primera clase.', 'Un momentito, ya casi está'],
  pt: ['Turma pequena e muito acolhedora.'],
  fr: ['Très bon accueil, je reviendrai cet hiver.', 'Nous rassemblons les messages'],
  de: ['Gut erklärt, auch für Anfänger.', 'Gleich geht’s weiter …'],
  ru: ['Занятия понравились всей семье.', 'Секундочку, собираем данные'],
  tr: ['Eğitmen çok sabırlıydı, teşekkürler.'],
  ar: ['دورة ممتعة والمدرّب متعاون جدًا.', 'لحظات ونعرض لك المحتوى'],
  hi: ['बच्चों को कक्षा बहुत पसंद आई।', 'बस एक पल, जानकारी लाई जा रही है'],
  zh: ['老师很耐心，下学期还会报名。', '正在努力获取内容'],
  ja: ['初心者でも楽しく通えました。', 'ただいま取得しています'],
  ko: ['선생님이 친절해서 좋았어요.'],
};

export const endlessLoading: Kind = (setting) => {
  const { language, words, look, deal } = setting;
  const [comment, waiting = words.loading] = COMMENTS[language];
  const bar = '<p style="height:12px;width:60%;background:var(--line)"></p>';
  const placeholder = `<p class="ui-faint">${waiting}</p>${deal('ornament', ['', '', bar + bar, '<progress></progress>'])}`;
  const ms = deal('wait', [900, 1300, 1800]);
  const [stall, pause] = deal('cause', [
    [`fetch('/hang?list=comments')`, `fetch('/delay?ms=${ms}&list=comments')`],
    [`fetch('/hang?op=thread', { method: 'POST' })`, `fetch('/delay?ms=${ms}&op=thread', { method: 'POST' })`],
    ['new Promise(() => {})', `new Promise((resolve) => setTimeout(resolve, ${ms}))`],
  ]);
  const after = (wait: string) =>
    onClick(
      `one('#pane').innerHTML = ${js(placeholder)}; await ${wait}; one('#pane').innerHTML = ${js(`<b>a.mbeki</b><p>${comment}</p>`)};`,
    );
  return {
    heading: TITLES[language][1],
    body: `<div class="ui-line">${look.button(words.status)}${look.button(words.comments, AT)}${look.button(words.documents)}</div><div id="pane" class="ui-box" style="min-height:150px">${words.status}: ${words.live}</div>`,
    task: 'Find out what people wrote about the course',
    action: click(setting, 'tab', words.comments, 'Comments'),
    failsAs: ['timeout'],
    failure: { script: after(stall) },
    success: { script: after(pause), telling: comment },
  };
};
