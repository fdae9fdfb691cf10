import ar from './languages/ar.json' with { type: 'json' };
import de from './languages/de.json' with { type: 'json' };
import en from './languages/en.json' with { type: 'json' };
import es from './languages/es.json' with { type: 'json' };
import hi from './languages/hi.json' with { type: 'json' };
import ja from './languages/ja.json' with { type: 'json' };
import ru from './languages/ru.json' with { type: 'json' };

export type Phrase = keyof typeof en;

export const PHRASES = { en, es, de, ru, ar, hi, ja } satisfies Record<string, Record<Phrase, string>>;
export type Language = keyof typeof PHRASES;

export const directionOf = (language: Language): string => (language === 'ar' ? 'rtl' : 'ltr');
