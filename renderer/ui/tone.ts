/** Sets `--tone` when given as `data-tone`. */
export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';
