/**
 * Like `Promise.all`, but it fails only once every step has ended, and with the first failure in
 * their order. So clearing up never overlaps a step, and the error told does not depend on timing.
 */
export async function together<const Steps extends readonly unknown[]>(
  steps: Steps,
): Promise<{ -readonly [Index in keyof Steps]: Awaited<Steps[Index]> }> {
  await Promise.allSettled(steps);
  return Promise.all(steps);
}
