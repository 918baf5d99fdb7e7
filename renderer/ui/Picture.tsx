import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import type { Image } from '../../shared/issue.ts';

/** An image whose bytes came from the main process. */
export function Picture({ image, ...rest }: ComponentProps<'img'> & { image: Image }): ReactNode {
  const element = useRef<HTMLImageElement>(null);
  useEffect(() => {
    const url = URL.createObjectURL(
      new Blob([image.bytes as Uint8Array<ArrayBuffer>], { type: image.mediaType }),
    );
    element.current!.src = url;
    return () => URL.revokeObjectURL(url);
  }, [image]);
  return <img ref={element} {...rest} />;
}
