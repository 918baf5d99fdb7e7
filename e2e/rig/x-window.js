/** Shell text that opens a real X window of one colour in the background, over the screen's top left quarter. */
export const showWindow = (colour) =>
  `xmessage -geometry 960x540+0+0 -bg '${colour}' 'A real X client' >/dev/null 2>&1 &`;
