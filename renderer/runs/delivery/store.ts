import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { DeliveryRequest } from '../../../shared/delivery.ts';

type Choices = Omit<DeliveryRequest, 'linkIssue'>;
const NO_CHOICES: Choices = {};

const useDeliveries = create<Record<string, Choices>>()(persist(() => ({}), { name: 'delivery' }));

/** What the user has typed and ticked for a run's pull request. */
export function useChoices(runId: string): Choices {
  return useDeliveries((state) => state[runId] ?? NO_CHOICES);
}

export function choose(runId: string, change: Choices): void {
  useDeliveries.setState((state) => ({ [runId]: { ...state[runId], ...change } }));
}
