/** A picture of a run's private screen, on its way to the window. */
export interface Frame {
  /** Equal for equal pictures. */
  stamp: number;
  width: number;
  height: number;
  blank: boolean;
  /** Deflated rows of blue, green, red and an unused byte. */
  pixels: Uint8Array;
}

/** A picture of the private screen that is kept with its run. */
export interface Screenshot {
  name: string;
  takenAt: number;
  stamp: number;
  /** Whether the user asked for it. */
  manual: boolean;
}
