import { notifier } from '../notices.js';
import { AT, click, type Kind, onClick, type Pair, type Setting } from '../pair.js';
import { type ByLanguage, CATALOGUES, fill, type Language, TITLES } from '../words/common.js';

type Exchange = [subject: string, button: string, english: string, refusal: string, confirmation: string];

const POLITE: ByLanguage<Exchange> = {
  en: [
    'Pottery evening, 12 May',
    'Hold my seat',
    'Hold my seat',
    'Thanks for your interest! Every wheel is spoken for that evening.',
    'Thanks for your interest! A wheel is yours that evening.',
  ],
  es: [
    'Préstamo: Atlas de aves',
    'Renovar préstamo',
    'Renew loan',
    'Otro lector lo está esperando, así que la fecha de devolución sigue igual.',
    'No hace falta que lo traigas todavía: es tuyo tres semanas más.',
  ],
  pt: [
    'Vale-presente de R$ 80',
    'Resgatar vale',
    'Redeem voucher',
    'Que pena, este vale só valia até o fim de março.',
    'Pronto, os R$ 80 já estão na sua carteira.',
  ],
  fr: [
    'Colis 7741, livraison jeudi',
    'Reporter la livraison',
    'Postpone delivery',
    'Votre colis est déjà dans le camion : il est un peu tard pour changer de jour.',
    'C’est entendu, le livreur passera plutôt samedi matin.',
  ],
  de: [
    'Urlaub vom 3. bis 14. August',
    'Antrag einreichen',
    'Submit request',
    'Dafür reicht Ihr Resturlaub nicht ganz. Wählen Sie gern einen kürzeren Zeitraum.',
    'Ihr Antrag liegt jetzt bei Ihrer Teamleitung. Sie müssen nichts weiter tun.',
  ],
  ru: [
    'Перевод 18 000 ₽ Ольге К.',
    'Перевести',
    'Transfer',
    'На сегодня лимит переводов исчерпан. Будем рады помочь завтра.',
    'Деньги уже у получателя. Будем рады помочь снова.',
  ],
  tr: [
    'Diş kontrolü, Salı 14.30',
    'Randevu al',
    'Book appointment',
    'Bu saati az önce başka bir hastamız aldı. Dilerseniz başka bir saate bakalım.',
    'Bu saati sizin için ayırdık. Salı günü görüşmek üzere.',
  ],
  ar: [
    'دعوة سلمى إلى الفريق',
    'إرسال الدعوة',
    'Send invitation',
    'باقتك الحالية تتسع لخمسة أعضاء فقط، وقد اكتمل العدد.',
    'الدعوة في طريقها إلى سلمى، وستصلها خلال لحظات.',
  ],
  hi: [
    'गैस सिलेंडर, 14 किलो',
    'सिलेंडर बुक करें',
    'Book cylinder',
    'धन्यवाद! अगली बुकिंग पिछली डिलीवरी के 15 दिन बाद ही हो सकेगी।',
    'धन्यवाद! आपका सिलेंडर दो दिन में घर पहुँच जाएगा।',
  ],
  zh: [
    '满200减30优惠券',
    '立即领取',
    'Claim now',
    '来晚了一步，今天的券已经被领光啦',
    '手气不错，券已经放进你的卡包啦',
  ],
  ja: [
    '会議室B 10:00〜11:00',
    '予約する',
    'Reserve',
    '恐れ入りますが、当日のご予約はお電話でのみ承っております。',
    'ご予約を承りました。当日は受付までお越しください。',
  ],
  ko: [
    '10월 전시 주제 투표',
    '투표하기',
    'Vote',
    '아쉽지만 이번 투표는 어제 자정에 마감되었어요.',
    '소중한 한 표 잘 받았어요. 결과는 금요일에 알려 드릴게요.',
  ],
};

/** Languages that are missing here take Wagtail's messages. */
const NEGATIVE: Partial<Record<Language, Exchange>> = {
  en: [
    'Card ending 0417',
    'Freeze card',
    'Freeze card',
    'This card stays active: a payment is still being settled.',
    'Card frozen. All payments will be declined from now on.',
  ],
  de: [
    'Zeitungsabo Nr. 5520',
    'Abo kündigen',
    'End subscription',
    'Eine Kündigung ist erst nach Ablauf der Mindestlaufzeit möglich.',
    'Abo gekündigt. Sie erhalten keine weiteren Ausgaben.',
  ],
  ru: [
    'Заявка на возврат № 308',
    'Отклонить заявку',
    'Reject claim',
    'Заявку уже одобрил другой сотрудник, отклонить её нельзя.',
    'Заявка отклонена. Клиенту отказано в возврате.',
  ],
  ar: [
    'المستخدم karim_88',
    'حظر المستخدم',
    'Block user',
    'لا يمكن حظر مشرفي المجموعة.',
    'تم حظر المستخدم ولن يتمكن من مراسلتك.',
  ],
  hi: [
    'टिकट 66120, पुणे से नागपुर',
    'टिकट रद्द करें',
    'Cancel ticket',
    'चार्ट बनने के बाद टिकट रद्द नहीं हो सकता।',
    'टिकट रद्द हो गया। अब इस पर यात्रा नहीं की जा सकती।',
  ],
  zh: [
    '设备：客厅平板',
    '强制下线',
    'Force sign-out',
    '主设备不允许被强制下线。',
    '该设备已被强制下线，无法再访问你的账户。',
  ],
};

function catalogueExchange({ language, words, deal }: Setting): Exchange {
  const title = TITLES[language][2];
  const [verb, done] = deal('verb', [
    ['delete', 'deleted'],
    ['unpublish', 'unpublished'],
  ] as const);
  return [
    title,
    words[verb],
    CATALOGUES.en[verb],
    words[deal('refusal', ['locked', 'forbidden'] as const)],
    fill(words[done], title),
  ];
}

function answered(setting: Setting, [subject, button, english, refusal, confirmation]: Exchange, style?: string): Pair {
  const show = notifier(setting, style);
  const request = setting.deal('request', [
    '',
    `await fetch('/delay?ms=180', { method: 'POST' });`,
    `await fetch('/v2/commands', { method: 'POST' });`,
  ]);
  const side = (message: string) => ({ script: onClick(request + show(message)), telling: message });
  return {
    heading: subject,
    body: `<div class="ui-box"><p class="ui-faint">${setting.words.account}: r.lindqvist · 2031-04-09</p>${setting.look.button(button, AT)}</div>`,
    task: `${english} (${subject})`,
    action: click(setting, 'button', button, english),
    failsAs: ['page-error'],
    failure: side(refusal),
    success: side(confirmation),
  };
}

export const politeRefusal: Kind = (setting) => answered(setting, POLITE[setting.language]);

export const redMessage: Kind = (setting) =>
  answered(
    setting,
    NEGATIVE[setting.language] ?? catalogueExchange(setting),
    setting.deal('red', ['background:#c4262e;color:#fff', 'background:#ffe3e0;color:#96140c;border-color:#e0564c']),
  );
