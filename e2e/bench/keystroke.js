const KEYS = 20;

/** The mean milliseconds from a key in a text box to the end of the frame that shows it. */
export function keystroke(locator) {
  return locator.evaluate(async (box, keys) => {
    let spent = 0;
    box.focus();
    for (let key = 0; key < keys; key++) {
      // Timed from the start of a frame, so that waiting for one does not hide the work.
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      document.execCommand('insertText', false, 'x');
      await scheduler.postTask(() => {}, { priority: 'user-blocking' });
      spent += performance.now() - start;
    }
    return spent / keys;
  }, KEYS);
}
