'use client';
import { useEffect } from 'react';
import * as viscritic from 'viscritic/browser';
import { judge } from '../../web/judge.js';

export default function Page() {
  useEffect(() => void judge(viscritic), []);
  return (
    <>
      <h1>Shopping list</h1>
      <button>Save</button>
      <output />
    </>
  );
}
