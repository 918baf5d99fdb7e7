import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Callout } from './Callout.tsx';
import styles from './ToastStack.module.css';
import { dismiss, useToasts } from './toasts.ts';

export function ToastStack(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className={styles.toasts}>
      {toasts.map((toast) => (
        <Callout
          key={toast.message}
          tone={toast.tone ?? 'success'}
          problem={toast}
          actions={
            <>
              {toast.action && (
                <Button
                  onClick={() => {
                    dismiss(toast);
                    toast.action?.run();
                  }}
                >
                  {toast.action.label}
                </Button>
              )}
              <Button look="quiet" icon={X} title="Dismiss" onClick={() => dismiss(toast)} />
            </>
          }
        />
      ))}
    </div>
  );
}
