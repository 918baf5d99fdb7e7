import backend from '../../../resources/templates/backend-service.json' with { type: 'json' };
import web from '../../../resources/templates/web-feature.json' with { type: 'json' };
import game from '../../../resources/templates/game-feature.json' with { type: 'json' };
import data from '../../../resources/templates/data-migration.json' with { type: 'json' };
import deployment from '../../../resources/templates/deployment-pipeline.json' with { type: 'json' };
import architecture from '../../../resources/templates/architecture-change.json' with { type: 'json' };
import bug from '../../../resources/templates/bug-fix.json' with { type: 'json' };
import type { Template } from '../../../shared/template.ts';
import { readTemplate } from './read.ts';

/** The templates that ship with Rolecall. */
export const BUILT_IN_TEMPLATES: Template[] = Object.entries({
  'backend-service': backend,
  'web-feature': web,
  'game-feature': game,
  'data-migration': data,
  'deployment-pipeline': deployment,
  'architecture-change': architecture,
  'bug-fix': bug,
}).map(([name, file]) => readTemplate(name, 'built-in', file));
