/** The parts of Jira's replies that Rolecall reads. Cloud and Data Center agree on them unless noted. */

export interface JiraUser {
  /** Cloud only. */
  accountId?: string;
  /** Data Center only. Unlike `name`, it survives a rename. */
  key?: string;
  name?: string;
  displayName?: string;
}

export interface JiraStatus {
  id: string;
  name: string;
  statusCategory?: { key: string; name?: string };
}

export interface JiraType {
  id: string;
  name: string;
  /** Cloud only: the name before translation into the account's language. */
  untranslatedName?: string;
  avatarId?: number;
  iconUrl?: string;
  subtask?: boolean;
  /** Cloud only: 1 for an epic, 0 for a standard issue, -1 for a sub-task. */
  hierarchyLevel?: number;
}

/** An issue as another issue mentions it. */
export interface JiraReference {
  id: string;
  key: string;
  fields?: { summary?: string; status?: JiraStatus };
}

export interface JiraLinkType {
  id: string;
  name: string;
  inward: string;
  outward: string;
}

interface JiraLink {
  id: string;
  type: JiraLinkType;
  inwardIssue?: JiraReference;
  outwardIssue?: JiraReference;
}

export interface JiraAttachment {
  id: string;
  filename: string;
  mimeType?: string;
}

/** A field that the project hides is absent. */
export interface JiraIssue extends JiraReference {
  fields: {
    summary: string;
    created: string;
    updated: string;
    description?: unknown;
    status?: JiraStatus;
    issuetype?: JiraType;
    labels?: string[];
    components?: { name: string }[];
    assignee?: JiraUser | null;
    parent?: JiraReference | null;
    subtasks?: JiraReference[];
    issuelinks?: JiraLink[];
    attachment?: JiraAttachment[];
    [custom: string]: unknown;
  };
  properties?: Record<string, unknown>;
  /** With `expand=names,schema`: each field's display name and type, by field id. */
  names?: Record<string, string>;
  schema?: Record<string, { type?: string; system?: string; custom?: string }>;
}

export interface JiraComment {
  id: string;
  author?: JiraUser;
  body: unknown;
  created: string;
}

export interface JiraField {
  id: string;
  name: string;
  schema?: { custom?: string };
}

export interface JiraResolution {
  id: string;
  name?: string;
}

export interface JiraTransition {
  id: string;
  name: string;
  to: JiraStatus;
  isAvailable?: boolean;
  fields?: Record<string, { required: boolean; allowedValues?: JiraResolution[] }>;
}
