import { wagtailMessages } from './wagtail.js';

export const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'ru', 'tr', 'ar', 'hi', 'zh', 'ja', 'ko'] as const;
export type Language = (typeof LANGUAGES)[number];
export type ByLanguage<T> = Record<Language, T>;

/** Wagtail has next to no Hindi, so this one is model-written. */
const HINDI = {
  dashboard: 'डैशबोर्ड',
  pages: 'पृष्ठ',
  documents: 'दस्तावेज़',
  images: 'चित्र',
  reports: 'रिपोर्ट',
  settings: 'सेटिंग',
  history: 'इतिहास',
  comments: 'टिप्पणियाँ',
  title: 'शीर्षक',
  status: 'स्थिति',
  draft: 'मसौदा',
  live: 'प्रकाशित',
  delete: 'मिटाएँ',
  copy: 'कॉपी करें',
  move: 'स्थानांतरित करें',
  publish: 'प्रकाशित करें',
  preview: 'पूर्वावलोकन',
  lock: 'लॉक करें',
  unpublish: 'अप्रकाशित करें',
  save: 'सहेजें',
  firstName: 'पहला नाम',
  lastName: 'उपनाम',
  email: 'ईमेल',
  username: 'उपयोगकर्ता नाम',
  password: 'पासवर्ड',
  signIn: 'साइन इन करें',
  close: 'बंद करें',
  upload: 'अपलोड करें',
  tags: 'टैग',
  account: 'खाता',
  copied: "पृष्ठ '{}' की प्रति बन गई।",
  deleted: "पृष्ठ '{}' मिटा दिया गया।",
  unpublished: "पृष्ठ '{}' अप्रकाशित कर दिया गया।",
  published: "पृष्ठ '{}' प्रकाशित हो गया है।",
  documentAdded: "दस्तावेज़ '{}' जुड़ गया।",
  locked: 'इस पृष्ठ पर आगे के बदलाव बंद हैं',
  forbidden: 'यह हिस्सा आपकी भूमिका के दायरे से बाहर है।',
  needsPassword: 'यह पृष्ठ देखने के लिए पासवर्ड चाहिए।',
  notFound: 'माँगा गया पृष्ठ नहीं मिला।',
  uploadFailed: 'फ़ाइल हम तक पहुँच नहीं पाई।',
  dropHere: 'दस्तावेज़ यहाँ खींचकर छोड़ें।',
  loading: 'लोड हो रहा है…',
};
export type Catalogue = typeof HINDI;

/** `{}` in a message stands for a name. */
export const CATALOGUES: ByLanguage<Catalogue> = {
  ...wagtailMessages<ByLanguage<Catalogue>>(),
  hi: HINDI,
};

/** The same four pages in each language. The middle two are easily confused. */
export const TITLES: ByLanguage<string[]> = {
  en: ['Opening hours', 'Summer courses', 'Winter courses', 'Our history'],
  es: ['Horario de apertura', 'Cursos de verano', 'Cursos de invierno', 'Nuestra historia'],
  pt: ['Horário de funcionamento', 'Cursos de verão', 'Cursos de inverno', 'Nossa história'],
  fr: ['Horaires d’ouverture', 'Stages d’été', 'Stages d’hiver', 'Notre histoire'],
  de: ['Öffnungszeiten', 'Sommerkurse', 'Winterkurse', 'Unsere Geschichte'],
  ru: ['Часы работы', 'Летние курсы', 'Зимние курсы', 'Наша история'],
  tr: ['Çalışma saatleri', 'Yaz kursları', 'Kış kursları', 'Tarihçemiz'],
  ar: ['ساعات العمل', 'دورات الصيف', 'دورات الشتاء', 'تاريخنا'],
  hi: ['खुलने का समय', 'गर्मियों के कोर्स', 'सर्दियों के कोर्स', 'हमारी कहानी'],
  zh: ['开放时间', '夏季课程', '冬季课程', '我们的故事'],
  ja: ['営業時間', '夏期講座', '冬期講座', '私たちの歩み'],
  ko: ['운영 시간', '여름 강좌', '겨울 강좌', '걸어온 길'],
};

export type Role = 'button' | 'link' | 'tab' | 'field' | 'option';

/** How an agent that speaks the language names a control. */
export const NAMING: ByLanguage<Record<Role, string>> = {
  en: { button: 'the {} button', link: '{} link', tab: '{} tab', field: '{} box', option: 'the {} option' },
  es: { button: 'el botón «{}»', link: 'enlace {}', tab: 'pestaña {}', field: 'campo {}', option: 'opción «{}»' },
  pt: { button: 'botão {}', link: 'o link "{}"', tab: 'aba {}', field: 'campo "{}"', option: 'opção {}' },
  fr: { button: 'bouton « {} »', link: 'lien {}', tab: 'l’onglet {}', field: 'champ {}', option: 'option « {} »' },
  de: {
    button: 'Schaltfläche {}',
    link: 'Link „{}“',
    tab: 'Reiter {}',
    field: 'Eingabefeld {}',
    option: 'Option „{}“',
  },
  ru: { button: 'кнопка «{}»', link: 'ссылка {}', tab: 'раздел {}', field: 'поле «{}»', option: 'параметр «{}»' },
  tr: { button: '{} düğmesi', link: '{} bağlantısı', tab: '{} sekmesi', field: '{} alanı', option: '"{}" seçeneği' },
  ar: { button: 'زر {}', link: 'رابط «{}»', tab: 'تبويب {}', field: 'حقل {}', option: 'خيار «{}»' },
  hi: { button: '{} बटन', link: '"{}" लिंक', tab: '{} टैब', field: '{} फ़ील्ड', option: '"{}" विकल्प' },
  zh: { button: '{}按钮', link: '“{}”链接', tab: '{}选项卡', field: '{}输入框', option: '“{}”选项' },
  ja: { button: '「{}」ボタン', link: '{}のリンク', tab: '{}タブ', field: '{}の入力欄', option: '「{}」の項目' },
  ko: { button: '{} 버튼', link: "'{}' 링크", tab: '{} 탭', field: '{} 입력란', option: '{} 옵션' },
};

export const fill = (template: string, value: string): string => template.replace('{}', value);
