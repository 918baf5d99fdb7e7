import type { Account } from './messages.ts';
import { asObject, asStringList, readGlobalState } from './settings-files.ts';

/** Claude Code stores this many trailing characters of a key that the user approved or rejected. */
const KEY_SUFFIX_LENGTH = 20;

const PROVIDER_NAMES: Record<string, string> = {
  bedrock: 'Amazon Bedrock',
  mantle: 'Amazon Bedrock',
  vertex: 'Google Vertex AI',
  foundry: 'Microsoft Foundry',
  anthropicAws: 'Claude Platform on AWS',
  anthropicGoogleCloud: 'Claude Platform on Google Cloud',
  gateway: 'Enterprise gateway',
};

/** `env` without an `ANTHROPIC_API_KEY` that the user rejected in Claude Code. `claude -p` would prefer it to their subscription. */
export async function omitRejectedApiKey(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const { ANTHROPIC_API_KEY: apiKey, ...otherVariables } = env;
  if (!apiKey) return env;
  const { approved, rejected } = asObject((await readGlobalState(env)).customApiKeyResponses);
  const suffix = apiKey.trim().slice(-KEY_SUFFIX_LENGTH);
  return asStringList(rejected).includes(suffix) && !asStringList(approved).includes(suffix)
    ? otherVariables
    : env;
}

/** Names the account that pays, or returns undefined if Claude Code is logged out. */
export function describeLogin(account: Account): string | undefined {
  const {
    apiProvider = 'firstParty',
    apiKeySource = 'none',
    tokenSource = 'none',
    subscriptionType,
  } = account;
  if (apiProvider !== 'firstParty') return PROVIDER_NAMES[apiProvider] ?? apiProvider;
  if (subscriptionType) return `${subscriptionType} subscription`;
  if (tokenSource.includes('OAUTH_TOKEN')) return `Claude subscription from ${tokenSource}`;
  if (tokenSource === 'ANTHROPIC_AUTH_TOKEN') return `Token from ${tokenSource}`;
  if (apiKeySource === '/login managed key') return 'Claude Console account';
  if (apiKeySource !== 'none') return `API key from ${apiKeySource}`;
  return tokenSource === 'none' ? undefined : `Token from ${tokenSource}`;
}
