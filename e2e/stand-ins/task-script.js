import { userText } from './model.js';

/**
 * Has the model follow a script of its own for each issue, so that several agents can work at once.
 * `scriptFor` gives the steps for an issue's title. Returns each title's requests, as they come.
 */
export function scriptTasks(model, scriptFor) {
  const asked = {};
  model.respond = (request) => {
    const title = /^Title: (.*)$/m.exec(userText(request))[1];
    const step = scriptFor(title)[(asked[title] ??= []).push(request) - 1] ?? { text: 'Nothing more to do.' };
    return typeof step === 'function' ? step(request) : step;
  };
  return asked;
}
