import { LONGEST_BODY, LONGEST_TITLE, type PullRequest } from '../../shared/delivery.ts';
import { Problem } from '../../shared/problem.ts';
import { clientFor, type Forge, sameRepository } from './forge.ts';

export interface GitHubPull {
  number: number;
  html_url: string;
  title: string;
  state: 'open' | 'closed';
  draft?: boolean;
  merged_at: string | null;
  head: { sha: string; repo?: { full_name: string } | null };
  base: { ref: string };
}

/** A pull request to be. */
export interface Proposal {
  branch: string;
  /** Null for the repository's default branch. */
  base: string | null;
  title: string;
  body: string;
  draft: boolean;
  /** Whether an open pull request is moved to `base`, because the user changed the run's base. */
  retarget?: boolean;
}

export function toPullRequest(repository: string, pull: GitHubPull): PullRequest {
  const [open, ended] = [pull.draft ? 'draft' : 'open', pull.merged_at ? 'merged' : 'closed'] as const;
  const { number, html_url: url, title } = pull;
  return { repository, number, url, title, state: pull.state === 'open' ? open : ended };
}

/** Throws if GitHub would refuse the text, so that nothing is pushed for it. */
export function checkText({ title, body }: Pick<Proposal, 'title' | 'body'>): void {
  if (!title.trim()) throw new Problem('The title is empty.', 'Give the pull request one.', 'title');
  for (const [field, text, most] of [
    ['title', title, LONGEST_TITLE],
    ['body', body, LONGEST_BODY],
  ] as const)
    if ([...text].length > most)
      throw new Problem(`The ${field} is longer than ${most} characters.`, 'Shorten it.', field);
}

/** Finds the open pull request of a pushed branch, or opens one. */
export async function openPullRequest(
  forge: Forge,
  { branch, base, retarget, ...text }: Proposal,
): Promise<{ pullRequest: PullRequest; opened: boolean }> {
  const { full_name: source, parent } = await (await clientFor(forge, forge.repository)).repository();
  // A fork's pull requests go to the repository that the base is fetched from, or to the parent that the project follows.
  const followsParent = parent && sameRepository(parent.full_name, forge.connections[0]!.repository);
  const destination =
    followsParent && !forge.baseRepository ? parent.full_name : (forge.baseRepository ?? source);
  const client = await clientFor(forge, destination);
  const [owner, destinationOwner] = [source, destination].map((name) => name.split('/')[0]!);
  const head = `${owner}:${branch}`;
  // Within one organisation, `owner:branch` also names a branch of the destination.
  const isSameOwner = sameRepository(owner!, destinationOwner!);
  const headFields = sameRepository(source, destination)
    ? { head: branch }
    : { head, ...(isSameOwner && { head_repo: source }) };
  const find = async (): Promise<GitHubPull | undefined> =>
    (await client.ask<GitHubPull[]>(`/pulls?state=open&head=${encodeURIComponent(head)}`)).find((pull) =>
      sameRepository(pull.head.repo?.full_name ?? source, source),
    );

  let found = await find();
  if (!found) {
    const into = base ?? (await client.ask<{ default_branch: string }>('')).default_branch;
    const reply = await client.send('/pulls', {
      method: 'POST',
      body: { ...text, ...headFields, base: into },
    });
    // Someone else may just have opened it.
    if (reply.status === 422) found = await find();
    if (!found) {
      const made = client.read<GitHubPull>(
        reply,
        `a pull request from ${head} into ${into} of ${client.name}`,
      );
      return { pullRequest: toPullRequest(client.name, made), opened: true };
    }
  }
  if (retarget && base && found.base.ref !== base)
    found = await client.ask<GitHubPull>(`/pulls/${found.number}`, { method: 'PATCH', body: { base } });
  return { pullRequest: toPullRequest(client.name, found), opened: false };
}
