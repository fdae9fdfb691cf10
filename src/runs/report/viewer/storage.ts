type Area = 'localStorage' | 'sessionStorage';

const PREFIX = 'viscritic-report:';

// A sandboxed frame, a full quota or the reader's settings may deny storage, and the report must still work.

export function recall(area: Area, name: string): string | null {
  try {
    return window[area].getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/** Null forgets the name. False if the browser refused. */
export function keep(area: Area, name: string, value: string | null): boolean {
  try {
    if (value === null) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, value);
    return true;
  } catch {
    return false;
  }
}
