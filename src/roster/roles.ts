import type { Card } from '../contracts/expert.ts';
export const roleCard = (card: Card, _role: string): Card | undefined => card;
