// The page's language: the one chosen here before, or else the browser's.

import { en } from './words/en.ts';
import { zh } from './words/zh.ts';

const CHOICE = 'skillmoe.language';

export const w = (localStorage.getItem(CHOICE) ?? navigator.language).startsWith('zh') ? zh : en;

export function switchLanguage(): void {
  localStorage.setItem(CHOICE, w === zh ? en.language : zh.language);
  location.reload();
}
