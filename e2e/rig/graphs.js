import * as fc from 'fast-check';

const links = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 25, size: 'max' });
const toTasks = (reach) => (all) =>
  all.map((picks, index) => {
    const among = reach(index, all.length);
    return { id: `t${index}`, dependsOn: among > 0 ? picks.map((pick) => `t${pick % among}`) : [] };
  });

/** Random tasks, which may depend on each other in a cycle. */
export const anyGraph = links.map(toTasks((_index, count) => count));

/** Random tasks with no cycle, in any order. */
export const orderedGraph = links
  .map(toTasks((index) => index))
  .chain((tasks) => fc.shuffledSubarray(tasks, { minLength: tasks.length }));
