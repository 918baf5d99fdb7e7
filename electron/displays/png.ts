import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate as breathe } from 'node:timers/promises';
import type { Picture } from './framebuffer.ts';

const ROWS_AT_A_TIME = 64;
const RGB = 2;
const NO_FILTER = 0;

/** Writes one row of the result, each pixel the mean of a square of the picture's. */
function shrinkRow({ pixels, width }: Picture, top: number, shrink: number, row: Buffer): void {
  const area = shrink * shrink;
  for (let to = 0, left = 0; to < row.length; to += 3, left += shrink) {
    let red = 0;
    let green = 0;
    let blue = 0;
    for (let y = top; y < top + shrink; y++) {
      for (let from = (y * width + left) * 4, end = from + shrink * 4; from < end; from += 4) {
        blue += pixels[from]!;
        green += pixels[from + 1]!;
        red += pixels[from + 2]!;
      }
    }
    row[to] = red / area;
    row[to + 1] = green / area;
    row[to + 2] = blue / area;
  }
}

/** The picture as a PNG file, `shrink` times smaller. It lets other work in as it goes. */
export async function toPng(picture: Picture, shrink = 1): Promise<Buffer> {
  const { PNG } = await import('pngjs');
  const [width, height] = [Math.floor(picture.width / shrink), Math.floor(picture.height / shrink)];
  const data = Buffer.allocUnsafe(width * height * 3);
  for (let y = 0; y < height; y++) {
    shrinkRow(picture, y * shrink, shrink, data.subarray(y * width * 3, (y + 1) * width * 3));
    if ((y * shrink) % ROWS_AT_A_TIME < shrink) await breathe();
  }
  // Choosing filters would be done on this thread; compressing is not.
  const png = new PNG({
    colorType: RGB,
    inputColorType: RGB,
    inputHasAlpha: false,
    filterType: NO_FILTER,
    deflateLevel: 6,
    deflateStrategy: 0,
  });
  return buffer(Object.assign(png, { width, height, data }).pack().pipe(new PassThrough()));
}
