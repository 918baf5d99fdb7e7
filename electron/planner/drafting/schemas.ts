import { z } from 'zod';

const epic = z.object({ title: z.string(), body: z.string() });
const task = z.object({
  id: z.string(),
  title: z.string(),
  body: z.string().describe('Markdown, ending with a list under “Acceptance criteria”'),
  labels: z.array(z.string()).optional(),
  persona: z.string().optional().describe('A persona’s slug'),
  dependsOn: z.array(z.string()).optional().describe('The ids of the tasks whose code it needs'),
});

export const planAnswer = z.object({ epic, tasks: z.array(task).min(1) });

export const revisionAnswer = z.object({
  epic: epic.partial().optional(),
  tasks: z.array(task.partial().required({ id: true })).optional(),
  remove: z.array(z.string()).optional(),
});
