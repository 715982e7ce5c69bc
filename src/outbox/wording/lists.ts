// Counts and lists, as each language writes them.

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;

export const numbers = (tasks: number[]) => tasks.map((task) => `#${task}`).join(', ');
export const numbersZh = (tasks: number[]) => tasks.map((task) => `#${task}`).join('、');

export const codes = (names: string[]) => names.map((name) => `\`${name}\``).join(', ');
export const codesZh = (names: string[]) => names.map((name) => `\`${name}\``).join('、');

export const some = (names: string[]) => `${codes(names.slice(0, 5))}${names.length > 5 ? ', …' : ''}`;
export const someZh = (names: string[]) => `${codesZh(names.slice(0, 5))}${names.length > 5 ? ' 等' : ''}`;
