import { FolderInput } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { onDemand } from '../../ui/onDemand.tsx';
import styles from './Importing.module.css';
import { openImport, useImport } from './store.ts';

const ImportDialog = onDemand(() => import('./ImportDialog.tsx'));

/** Takes files dropped anywhere on the window, and shows the import dialog while it is open. */
export function ImportDrop({ projectId }: { projectId?: number }): ReactNode {
  const paths = useImport((state) => state.paths);
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      const isOurs = !event.defaultPrevented && Boolean(event.dataTransfer?.types.includes('Files'));
      setOver(isOurs && event.type === 'dragover');
      if (!isOurs) return;
      event.preventDefault();
      const dropped = [...event.dataTransfer!.files].map(window.rolecall.pathOf).filter(Boolean);
      if (event.type === 'drop' && dropped.length > 0) openImport(dropped);
    };
    const onLeave = ({ relatedTarget }: DragEvent): void => void (relatedTarget ?? setOver(false));
    const listening = new AbortController();
    window.addEventListener('dragover', onDrag, { signal: listening.signal });
    window.addEventListener('drop', onDrag, { signal: listening.signal });
    window.addEventListener('dragleave', onLeave, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <>
      {isOver && (
        <div className={styles.drop}>
          <FolderInput />
          Drop to review as personas
        </div>
      )}

      {paths && <ImportDialog key={paths.join('\n')} paths={paths} projectId={projectId} />}
    </>
  );
}
