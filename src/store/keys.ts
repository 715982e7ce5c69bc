/** In characters, for a text from outside that is indexed. An entry in an index of PostgreSQL's holds about 2,700 bytes. */
export const LONGEST_KEY = 500;
