import { type ComponentType, type ReactNode, useEffect, useState } from 'react';

/**
 * A component whose code loads when it is first shown. React's own `lazy` would do, but Suspense
 * holds back what has loaded until 300 ms after its fallback appeared, and these load in a tenth of that.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile: ReactNode = null,
): (props: Props) => ReactNode {
  let known: { default: ComponentType<Props> } | undefined;
  return function OnDemand(props) {
    const [loaded, setLoaded] = useState(known);
    useEffect(() => {
      if (!loaded) load().then((module) => setLoaded((known = module)), reportError);
    }, [loaded]);
    return loaded ? <loaded.default {...props} /> : meanwhile;
  };
}
