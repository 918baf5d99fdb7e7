/** A git repository that the user has opened. */
export interface Project {
  id: number;
  /** The top folder of the user's own checkout. */
  path: string;
  name: string;
  /** Whether the repository's own hooks and commands may take effect. */
  trusted: boolean;
}
