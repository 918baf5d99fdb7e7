import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import MarkdownWithHtml from './MarkdownWithHtml.tsx';

const showImage = (src: string) => (src.includes('tracker') ? `[shown ${src}]` : null);
const render = (text: string) => renderToStaticMarkup(createElement(MarkdownWithHtml, { text, showImage }));

test('images in either form are drawn by the caller or left as links', () => {
  const html = render(
    '![a](https://tracker.test/1)\n\n<img width=9 src="https://tracker.test/2?a=1&amp;b=2">\n\n' +
      '<picture><source srcset="https://other.test/3"><img alt=b src="https://other.test/4"></picture>',
  );
  expect(html).toContain('[shown https://tracker.test/1]');
  expect(html).toContain('[shown https://tracker.test/2?a=1&amp;b=2]');
  expect(html).toMatch(/<a href="https:\/\/other.test\/4".*>Image: b</);
  expect(html).not.toMatch(/<img|<source/);
});

test('comments are hidden, except in code, and text that looks like a tag stays', () => {
  expect(render('<!-- Describe\n\nthe bug -->\nArray<T> `<!-- kept -->`').trim()).toBe(
    '<p>Array&lt;T&gt; <code>&lt;!-- kept --&gt;</code></p>',
  );
});

test('only harmless HTML reaches the page', () => {
  const html = render(
    '<details onclick="x()" style="color:red"><summary>Log</summary><script>x()</script>' +
      '<iframe src="https://other.test"></iframe><a href="javascript:x()">go</a></details>',
  );
  expect(html).toBe('<details><summary>Log</summary>go</details>');
});
