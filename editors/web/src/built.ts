// What scripts/page.ts puts into the page.

export interface Example {
  name: string;
  /** Its first comment. */
  about: string;
  text: string;
}

export interface Step {
  title: string;
  html: string;
  /** What a reader has once the step's first example is typed. */
  text: string;
}

export interface Built {
  /** The first is the one that the page opens on. */
  examples: [Example, ...Example[]];
  steps: Step[];
  workerUrl: string;
  moduleUrl: string;
}

declare const BUILT: Built;
export const built = BUILT;
