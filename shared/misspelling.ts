import { looseName } from './loose-name.ts';

/** Whether `typed` equals `expected` after at most one insertion, deletion, substitution or transposition. */
export function isWithinOneEdit(typed: string, expected: string): boolean {
  const [left, right] = [looseName(typed), looseName(expected)];
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  const isRestEqual = (leftOffset: number, rightOffset: number): boolean =>
    left.slice(index + leftOffset) === right.slice(index + rightOffset);
  const isTransposed = left[index] === right[index + 1] && left[index + 1] === right[index];
  return isRestEqual(1, 1) || isRestEqual(1, 0) || isRestEqual(0, 1) || (isTransposed && isRestEqual(2, 2));
}
