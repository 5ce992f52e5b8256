// Seeded texts.

/** Draws whole numbers below a bound, by the generator of Park and Miller. */
export function random(seed: number): (bound: number) => number {
  let state = seed + 1_000_003;
  return (bound) => (state = (state * 48_271) % 2_147_483_647) % bound;
}

/** Distinct full structures of a rigid grammar with seven kinds of word, the first words commonest. */
export function structures(seed: number, count: number, wordsOfKind: number): string[] {
  const draw = random(seed);
  const word = (kind: string) => `${kind}${draw(1 + draw(wordsOfKind))}`;
  const noun = (): string => (draw(3) === 0 ? `(${word("adj")} > ${noun()})` : word("noun"));
  const nominal = () => (draw(3) === 0 ? word("name") : `(${word("det")} > ${noun()})`);
  const verbal = (): string => {
    if (draw(5) === 0) return `(${verbal()} < ${word("adv")})`;
    return draw(3) === 0 ? word("verb") : `(${word("trans")} > ${nominal()})`;
  };
  const samples = new Set<string>();
  while (samples.size < count) samples.add(`${nominal()} < ${verbal()}`);
  return [...samples];
}

export const stringOf = (structure: string) => structure.replace(/[()]|[<>] /g, "");

export const lines = (...all: string[]) => all.map((line) => `${line}\n`).join("");

/** Random strings have no small grammar, and the budget is that of hours. */
export function endlessSearch(): string {
  const draw = random(1);
  const string = () => Array.from({ length: 3 + draw(6) }, () => `w${draw(12)}`).join(" ");
  return lines("%budget 1000000000000", ...Array.from({ length: 200 }, string));
}

export const TREEBANK = lines(
  "# text = Dogs bark",
  "1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_",
  "2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_",
  "",
  "# text = Cats chase mice",
  "1\tCats\tcat\tNOUN\t_\t_\t2\tnsubj\t_\t_",
  "2\tchase\tchase\tVERB\t_\t_\t0\troot\t_\t_",
  "3\tmice\tmouse\tNOUN\t_\t_\t2\tobj\t_\t_",
  "",
);
