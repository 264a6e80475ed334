import type { DrawnCase } from "../../core/case.ts";
import { seededRandom, shuffled } from "../../plant/seeded.ts";
import { groupBy } from "../../support/group.ts";
import { type DrawnShape, MARKED_SHAPES, PLAIN_SHAPES } from "./pools.ts";

/**
 * The shapes of each case's secrets, by the case's name. Every fourth secret of a family is a plain one whatever the
 * seed, so that no seed is much easier than another. A secret takes its first choice among the shapes that have not
 * had their share, so that a new case changes few of the others, and none of an earlier batch.
 */
export function dealShapes(
  cases: readonly DrawnCase[],
  seed: number,
  firstPlain = 1,
): Map<string, DrawnShape[]> {
  const byBatch = (a: { batch: number }, b: { batch: number }) => a.batch - b.batch;
  const secrets = groupBy([...cases], ({ family }) => family)
    .flatMap((family) =>
      family
        .flatMap(({ name, secrets = 1, plain, token, batch = 1 }) =>
          Array.from({ length: secrets }, (_, number) => ({ name, number, plain, token, batch })),
        )
        .sort(byBatch)
        .map((secret, at) => ({
          ...secret,
          pool: secret.plain || at % 4 === firstPlain ? PLAIN_SHAPES : MARKED_SHAPES,
        })),
    )
    .sort(byBatch);
  const dealt = new Map(cases.map(({ name }): [string, DrawnShape[]] => [name, []]));
  const uses = new Map<DrawnShape, number>();
  for (const { name, number, pool, token, batch } of secrets) {
    const share = secrets.filter((each) => each.pool === pool && each.batch <= batch).length / pool.length;
    const own = dealt.get(name) ?? [];
    const choices = shuffled<DrawnShape>(pool, seededRandom(`${name} ${seed} shape ${number}`)).filter(
      (each) => !own.includes(each),
    );
    const shape = choices.find((each) => (uses.get(each) ?? 0) < share) ?? (choices[0] as DrawnShape);
    uses.set(shape, (uses.get(shape) ?? 0) + 1);
    // The swap comes after the count, so that it moves no other case's shape.
    const isUnfit = token && shape === "database-url";
    own.push(isUnfit ? (choices.find((each) => each !== shape) as DrawnShape) : shape);
  }
  return dealt;
}

/** A case outside the atlas has no family to share with, so the seed says which of its secrets is plain, if any. */
export function dealAlone(definition: DrawnCase, seed: number): Map<string, DrawnShape[]> {
  return dealShapes([definition], seed, seededRandom(`${definition.name} ${seed} plain`)(4));
}
