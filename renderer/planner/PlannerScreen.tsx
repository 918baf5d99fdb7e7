import type { ReactNode } from 'react';
import type { Project } from '../../shared/project.ts';
import { useLive } from '../ipc/live.ts';
import { Split } from '../ui/Split.tsx';
import { PlanEditor } from './editor/PlanEditor.tsx';
import { PlanList } from './list/PlanList.tsx';
import { NewPlan } from './new/NewPlan.tsx';
import { usePlanner } from './store.ts';

export default function PlannerScreen({ project }: { project: Project }): ReactNode {
  const { data: plans, error, isFetching } = useLive('plans.list', { projectId: project.id }, ['plans']);
  const selected = usePlanner((state) => state.selected);
  const plan = plans?.find(({ id }) => id === selected);
  const awaited = selected !== null && isFetching;
  return (
    <Split
      id="planner"
      listWidth={260}
      list={<PlanList plans={plans} error={error} selected={plan} />}
      detail={
        plan ? <PlanEditor project={project} planId={plan.id} /> : !awaited && <NewPlan project={project} />
      }
    />
  );
}
