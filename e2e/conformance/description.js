import { readFileSync } from 'node:fs';
import Ajv from 'ajv';

/** Reads an OpenAPI file, to judge exchanges `{method, url, body, status, reply}` by it. */
export function readDescription(file) {
  const api = JSON.parse(readFileSync(file, 'utf8'));
  const options = { strict: false, validateFormats: false };
  const [exact, coercing] = [options, { ...options, coerceTypes: 'array' }].map((each) => new Ajv(each));
  const resolved = (part) =>
    part?.$ref
      ? part.$ref
          .split('/')
          .slice(1)
          .reduce((parent, name) => parent[name], api)
      : part;
  const compiled = new Map();
  function faultsOf(what, schema, value, ajv = exact) {
    if (!compiled.has(schema))
      compiled.set(schema, ajv.compile({ allOf: [schema], components: api.components }));
    const validate = compiled.get(schema);
    return validate(value) ? [] : [ajv.errorsText(validate.errors, { dataVar: what })];
  }
  const jsonOf = (part) => resolved(part)?.content?.['application/json']?.schema;

  const operations = Object.entries(api.paths)
    // A fixed path goes before one with a variable in the same place.
    .sort(([a], [b]) => a.split('{').length - b.split('{').length)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        ...operation,
        name: `${method.toUpperCase()} ${path}`,
        pattern: new RegExp(`^${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
      })),
    );

  /** Gives the operation's name and what is wrong, or null if the file does not describe the operation. */
  return function judge({ method, url, body, status, reply }) {
    const { pathname, searchParams } = new URL(url, 'http://stand-in');
    const operation = operations.find(({ pattern }) => pattern.test(`${method} ${pathname}`));
    if (!operation) return null;
    const faults = [];
    const parameters = (operation.parameters ?? []).map(resolved);
    const variables = Object.entries(operation.pattern.exec(`${method} ${pathname}`).groups ?? {});
    for (const [name, value] of [...variables, ...searchParams]) {
      const schema = parameters.find((parameter) => parameter.name === name)?.schema;
      faults.push(...(schema ? faultsOf(name, schema, value, coercing) : [`no parameter is called ${name}`]));
    }
    const request = jsonOf(operation.requestBody);
    if (request && body) {
      faults.push(...faultsOf('request', request, body));
      // GitHub's schemas allow any further property, and so would hide a misspelt one.
      const known = resolved(request).properties;
      for (const name of Object.keys(known ? body : {}))
        if (!(name in known)) faults.push(`the request has no property ${name}`);
    } else if (body || resolved(operation.requestBody)?.required)
      faults.push('a body is missing or unwanted');

    const response = operation.responses[status];
    if (!response && status < 400) faults.push(`status ${status} is not described`);
    if (jsonOf(response) && reply !== undefined) faults.push(...faultsOf('reply', jsonOf(response), reply));
    return { name: operation.name, faults };
  };
}
