/** Like `1 commit` or `2,000 files`. */
export function counted(count: number, noun: string): string {
  // Loading the locale's data takes over 10 ms, which a short command would feel.
  return `${count < 1000 ? count : count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
