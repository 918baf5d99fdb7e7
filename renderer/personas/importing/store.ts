import { create } from 'zustand';

/** What the import dialog is reading: no paths while the user chooses, and null while it is closed. */
export const useImport = create<{ paths: string[] | null }>(() => ({ paths: null }));

/** Opens the import dialog on some files and folders, or on the choice of them. */
export function openImport(paths: string[] = []): void {
  useImport.setState({ paths });
}

export function closeImport(): void {
  useImport.setState({ paths: null });
}
