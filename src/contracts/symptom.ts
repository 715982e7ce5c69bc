// What an adapter finds when it examines its platform. The wording turns each symptom into a cause and a fix.

export type Symptom =
  | 'signedIn'
  | 'scopesGranted'
  | 'scopesUnknown'
  | 'unreachable'
  | 'refused'
  | 'feishuCredentials'
  | 'feishuDomain'
  | 'feishuBot'
  | 'feishuQuota'
  | 'feishuSockets'
  | 'feishuScopes'
  | 'feishuGroupScope'
  | 'feishuDocumentScopes'
  | 'slackBotToken'
  | 'slackAppToken'
  | 'slackSockets'
  | 'slackScopes'
  | 'slackCommand'
  | 'githubToken'
  | 'githubRepo'
  | 'githubReachable';

/** With `warn`, it works, though not all of it. */
export type Level = 'ok' | 'warn' | 'fail';

export interface Observation {
  level: Level;
  symptom: Symptom;
  /** A name, a list, or the platform's own words. */
  detail: string;
}

export const observed = (level: Level, symptom: Symptom, detail = ''): Observation => ({
  level,
  symptom,
  detail,
});
