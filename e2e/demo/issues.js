/**
 * The sample issues, oldest first, each with the `fix` that the scripted model makes: in `file`, `from`
 * becomes `to`. `check` is a test to add. With a `question`, `to` holds the text for each option.
 */
export const ISSUES = [
  {
    title: 'The subtotal ignores quantities',
    body: 'Two tins of sencha were charged as one.',
    labels: ['bug'],
    state: 'closed',
  },
  {
    title: 'Write an ADR for keeping money in cents',
    body: 'Every price is a whole number of cents, but nothing says so. Add it to `docs/decisions.md`.',
    labels: ['documentation'],
    fix: {
      file: 'docs/decisions.md',
      finding: 'There is one decision so far. I’ll add the second in the same form, with what it costs us.',
      from: "Node's own modules.\n",
      to: "Node's own modules.\n\n## 2. Money is whole cents\n\nBinary fractions cannot hold 0.10 exactly. The cost: each division must round.\n",
      commit: 'Record why money is whole cents',
    },
  },
  {
    title: 'Pair programming: a friendlier greeting on the till',
    body: 'The till shouts `TRANSACTION COMPLETE` at customers. Let’s thank them by name.',
    labels: ['enhancement'],
    fix: {
      file: 'src/till.js',
      finding: '`greeting` is already given the name and never uses it, so this is one line.',
      from: "'TRANSACTION COMPLETE'",
      to: '`Thank you, ${name}!`',
      check: ['greeting', "greeting('tea lover')", "'Thank you, tea lover!'"],
      commit: 'Thank the customer by name',
    },
  },
  {
    title: 'The till window is larger than a small screen',
    body: 'On a 1024×600 screen the Pay button is out of reach. It also happens under Xvfb.',
    labels: ['bug', 'non-headless'],
    fix: {
      file: 'src/till.js',
      finding: '`windowSize` ignores the screen. I’ll keep 1280×800 as the most that it asks for.',
      from: '{ width: 1280, height: 800 }',
      to: '{ width: Math.min(1280, screen.width), height: Math.min(800, screen.height) }',
      check: ['windowSize', 'windowSize({ width: 1024, height: 600 }).height', '600'],
      commit: 'Fit the till window to the screen',
    },
  },
  {
    title: 'The Docker image runs as root',
    body: 'The shop needs no privileges, and the base image already has a `node` user.',
    labels: ['security'],
    fix: {
      file: 'Dockerfile',
      finding: 'There is no `USER` line. It goes after the copy, so the code stays read-only to the shop.',
      from: 'COPY . .\n',
      to: 'COPY . .\nUSER node\n',
      commit: 'Run the image as the node user',
    },
  },
  {
    title: 'Prize wheel game pays nothing after a full turn',
    body: 'Spin hard, past 360°, and the prize is `undefined`.',
    labels: ['bug'],
    fix: {
      file: 'src/wheel.js',
      finding: 'The angle keeps growing, so the index runs off the end of `PRIZES`. It has to wrap.',
      from: 'degrees / 90',
      to: '(degrees % 360) / 90',
      check: ['prizeAt', 'prizeAt(460)', "'10% off'"],
      commit: 'Wrap the wheel’s angle',
    },
  },
  {
    title: 'Order history reads the whole table',
    body: 'Listing one customer’s orders gets slower with every sale.',
    labels: ['performance', 'role:data-engineer-dev'],
    fix: {
      file: 'db/schema.sql',
      finding: 'Only the primary key is indexed, so a search by `customer` has to scan.',
      from: ');\n',
      to: ');\n\nCREATE INDEX orders_by_customer ON orders (customer);\n',
      commit: 'Index orders by customer',
    },
  },
  {
    title: 'Offer free shipping on large orders',
    body: 'Shipping is always $4.95. We have not settled how large “large” is, so ask first.',
    labels: ['enhancement'],
    fix: {
      file: 'src/cart.js',
      finding: '`shipping` is already given the subtotal, so it only needs the comparison.',
      question: 'From what subtotal is shipping free?',
      from: 'return 495;',
      to: { $50: 'return cents >= 5000 ? 0 : 495;', $100: 'return cents >= 10000 ? 0 : 495;' },
      check: ['shipping', 'shipping(10000)', '0'],
      commit: 'Ship large orders free',
    },
  },
  {
    title: 'Discounts leave fractions of a cent',
    body: '15% off $9.99 comes to `849.15` cents, which the card reader refuses.',
    labels: ['bug'],
    fix: {
      file: 'src/cart.js',
      finding: '`discounted` multiplies and never rounds. I’ll round there, once, to the nearest cent.',
      from: 'cents * (1 - percent / 100)',
      to: 'Math.round((cents * (100 - percent)) / 100)',
      check: ['discounted', 'discounted(999, 15)', '849'],
      commit: 'Round discounts to whole cents',
    },
  },
  {
    title: 'The cart badge component shows 0 when empty',
    body: 'An empty cart has a red **0** on it, which looks like an error. Show no badge at all.',
    labels: ['bug', 'good first issue'],
    fix: {
      file: 'src/badge.js',
      finding: 'The badge is drawn for every count. I’ll leave it out, so screen readers skip it too.',
      from: '  return `',
      to: "  if (count === 0) return '';\n  return `",
      check: ['cartBadge', 'cartBadge(0)', "''"],
      commit: 'Hide the badge of an empty cart',
    },
  },
  {
    title: 'The orders API accepts a negative quantity',
    body: `An order for −3 tins went through, and the customer was refunded for tea they never bought.

### To reproduce

\`\`\`js
createOrder({ sku: 'sencha', quantity: -3 }); // status 201
\`\`\`

### Expected

- Status 400, with a message that names the field
- No order is stored`,
    labels: ['bug'],
    fix: {
      file: 'src/orders.js',
      finding: 'Nothing checks `quantity` before the order is stored. Zero and fractions get through too.',
      from: '  const order = {',
      to: "  if (!Number.isInteger(quantity) || quantity < 1)\n    return { status: 400, body: { error: 'quantity must be 1 or more' } };\n  const order = {",
      check: ['createOrder', "createOrder({ sku: 'sencha', quantity: -3 }).status", '400'],
      commit: 'Refuse orders without a positive quantity',
    },
  },
];
