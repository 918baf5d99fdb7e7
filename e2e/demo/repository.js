/** The sample repository's files. They are text here so that this project's own tools pass them by. */
export const FILES = {
  'README.md': `# Shop

A small tea shop: a cart, an orders API, a till and a prize wheel.

Run the tests with \`node --test\`.
`,
  'TODO.md': '# To do\n\n- Gift wrapping\n',
  'package.json': `{
  "name": "shop",
  "private": true,
  "type": "module",
  "scripts": { "test": "node --test" }
}
`,
  Dockerfile: `FROM node:26-slim
WORKDIR /shop
COPY . .
CMD ["node", "src/orders.js"]
`,
  'db/schema.sql': `CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer TEXT NOT NULL,
  total_cents INTEGER NOT NULL
);
`,
  'docs/decisions.md': `# Decisions

## 1. No framework

The shop is small enough for Node's own modules.
`,
  'src/cart.js': `export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
}

export function discounted(cents, percent) {
  return cents * (1 - percent / 100);
}

export function shipping(cents) {
  return 495;
}
`,
  'src/orders.js': `const orders = [];

export function createOrder({ sku, quantity }) {
  const order = { id: orders.length + 1, sku, quantity };
  orders.push(order);
  return { status: 201, body: order };
}
`,
  'src/badge.js': `export function cartBadge(count) {
  return \`<span class="badge">\${count}</span>\`;
}
`,
  'src/wheel.js': `export const PRIZES = ['Free sample', '10% off', 'Tea towel', 'Teapot'];

export function prizeAt(degrees) {
  return PRIZES[Math.floor(degrees / 90)];
}
`,
  'src/till.js': `export function windowSize(screen) {
  return { width: 1280, height: 800 };
}

export function greeting(name) {
  return 'TRANSACTION COMPLETE';
}
`,
  'test/shop.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { discounted, subtotal } from '../src/cart.js';
import { createOrder } from '../src/orders.js';
import { prizeAt } from '../src/wheel.js';

test('the subtotal counts quantities', () => {
  assert.equal(subtotal([{ cents: 450, quantity: 2 }]), 900);
});

test('a discount lowers the price', () => {
  assert.equal(discounted(1000, 50), 500);
});

test('an order is created', () => {
  assert.equal(createOrder({ sku: 'sencha', quantity: 1 }).status, 201);
});

test('the wheel gives a prize', () => {
  assert.equal(prizeAt(100), '10% off');
});
`,
};
