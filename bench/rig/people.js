// People who give a gateway tasks, each in their own DM.

import { expect } from 'vitest';

/** So many of a conversation's tasks are at hand, and a second request for one of their experts needs a model. */
const AT_HAND = 6;

export const isAnnouncement = ({ text }) => /^(Sending to|交给)/.test(text);
export const isResult = ({ text }) => /Done\./.test(text);

/** Returns a function that gives the next `{ platform, person, text }`, going round the chats. `lately` holds each chat's last experts. */
export function crowd(platforms, requests, chats, lately = []) {
  let [turn, at] = [0, 0];

  return () => {
    const chat = turn++ % chats;
    const atHand = lately[chat] ?? [];
    let request;
    do request = requests[at++ % requests.length];
    while (atHand.includes(request.expert));

    lately[chat] = [request.expert, ...atHand].slice(0, AT_HAND);
    return { platform: platforms[chat % platforms.length], person: `person${chat}`, text: request.text };
  };
}

/** One task, from its request to its result. Gives what `ask` does, and the milliseconds to the result. */
export async function runTask({ platform, person, text }) {
  const began = performance.now();
  const asked = await platform.ask(person, text);
  expect(asked.post).toSatisfy(isAnnouncement);

  const result = platform.posts.findLast(({ chat }) => chat === asked.post.chat);
  const post = isResult(result) ? result : await platform.next(person);
  expect(post).toSatisfy(isResult);
  return { ...asked, resultMs: post.arrivedAt - began };
}

/** So many tasks, `atOnce` at a time. */
export async function runTasks(next, count, atOnce) {
  let left = count;

  const person = async () => {
    while (left-- > 0) await runTask(next());
  };
  await Promise.all(Array.from({ length: atOnce }, person));
}
