import { firstSync } from '../first-sync.js';

export default (bench) => firstSync(bench, 500);
