/** The store could not be reached, or broke off. It is no fault of the work in hand, which is taken up again later. */
export class StoreDown extends Error {}
