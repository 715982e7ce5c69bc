// Who belongs to a repository. GitHub labels each comment with its author's standing, but as the public sees
// it: someone whose membership of the organisation is private, which is the default, looks like an outsider.

import { z } from 'zod';
import type { Api } from './api.ts';
import { toDeliveryError } from './errors.ts';
import { isByMember, type Writing } from './writing.ts';

export class Members {
  private readonly outsiders = new Set<string>();

  constructor(private readonly api: Api) {}

  /** An outsider gives 404. A token that may not ask gets 403, and then the label stands. */
  async wrote(writing: Writing): Promise<boolean> {
    const { login } = writing.source.user;
    if (isByMember(writing)) return true;
    if (this.outsiders.has(login)) return false;

    try {
      await this.api.get(`/repos/${writing.repo}/collaborators/${encodeURIComponent(login)}`, z.unknown());
      return true;
    } catch (error) {
      if (toDeliveryError(error).outcome !== 'never') throw error;
      this.outsiders.add(login);
      return false;
    }
  }

  /** An outsider may have been given access since. */
  forget(): void {
    this.outsiders.clear();
  }
}
