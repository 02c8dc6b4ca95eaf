// Turns the type declarations of @kubernetes-models packages into JSON Schema. None of their code is run.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

const { SyntaxKind } = ts;
const PRIMITIVES = {
  [SyntaxKind.StringKeyword]: 'string',
  [SyntaxKind.NumberKeyword]: 'number',
  [SyntaxKind.BooleanKeyword]: 'boolean',
};
const TYPE_META = ['apiVersion', 'kind'];
const HEADING = /"apiVersion": "([\w.-]+\.[\w.-]+\/\w+)";\s+"kind": "(\w+)";/;

const descriptionOf = (node) => ts.getTextOfJSDocComment(node.jsDoc?.at(-1)?.comment)?.trim() || undefined;

class Declarations {
  files = new Map();

  constructor(modules) {
    this.modules = modules;
  }

  /** The interface or alias that a name stands for in a file. Undefined for the library's own helper types. */
  find(path, name) {
    const { declared, imported, renamed } = this.read(path);
    const own = renamed.get(name) ?? name;
    if (declared.has(own)) return { path, node: declared.get(own) };
    const from = imported.get(own);
    return from && existsSync(from.path) ? this.find(from.path, from.name) : undefined;
  }

  read(path) {
    if (this.files.has(path)) return this.files.get(path);
    const file = { declared: new Map(), imported: new Map(), renamed: new Map() };
    for (const node of ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest).statements) {
      if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) file.declared.set(node.name.text, node);
      const module = node.moduleSpecifier?.text.replace(/\.js$/, '');
      for (const { name, propertyName = name } of (node.importClause?.namedBindings ?? node.exportClause)?.elements ??
        []) {
        const from = module && `${join(module.startsWith('.') ? dirname(path) : this.modules, module)}.d.ts`;
        if (from) file.imported.set(name.text, { path: from, name: propertyName.text });
        else file.renamed.set(name.text, propertyName.text);
      }
    }
    this.files.set(path, file);
    return file;
  }
}

/** The kinds of one API group. Each named type is written once, in `types`. */
class Group {
  kinds = {};
  types = [];
  indexes = new Map();

  constructor(declarations) {
    this.declarations = declarations;
  }

  reference({ path, node }) {
    if (!this.indexes.has(node)) {
      const index = this.types.push({}) - 1;
      this.indexes.set(node, index);
      const schema = ts.isInterfaceDeclaration(node) ? this.struct(path, node) : this.schema(path, node.type);
      this.types[index] = { ...schema, description: descriptionOf(node) };
    }
    return { $ref: `#/types/${this.indexes.get(node)}` };
  }

  schema(path, node) {
    if (PRIMITIVES[node.kind]) return { type: PRIMITIVES[node.kind] };
    if (ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal))
      return { type: 'string', enum: [node.literal.text] };
    if (ts.isTypeLiteralNode(node)) return this.struct(path, node);
    if (ts.isUnionTypeNode(node)) {
      const choices = node.types.map((choice) => this.schema(path, choice));
      if (choices.every((choice) => choice.enum))
        return { type: 'string', enum: choices.flatMap((choice) => choice.enum) };
      return { type: choices.every(({ type }) => type) ? choices.map(({ type }) => type) : undefined };
    }
    if (ts.isIntersectionTypeNode(node)) return { allOf: node.types.map((part) => this.schema(path, part)) };
    if (!ts.isTypeReferenceNode(node)) return {};
    if (node.typeName.text === 'Array') return { type: 'array', items: this.schema(path, node.typeArguments[0]) };
    const found = this.declarations.find(path, node.typeName.text);
    return found ? this.reference(found) : {};
  }

  struct(path, { members, heritageClauses = [] }) {
    const bases = heritageClauses
      .flatMap(({ types }) => types)
      .filter(({ expression }) => expression.text !== 'TypeMeta')
      .map(({ expression }) => this.declarations.find(path, expression.text))
      .map((base) => (base ? this.reference(base) : {}));
    const hasTypeMeta = heritageClauses.some(({ types }) =>
      types.some(({ expression }) => expression.text === 'TypeMeta'),
    );
    // An embedded object is given the package's own apiVersion, which is not the one that it has.
    const fields = members
      .filter(ts.isPropertySignature)
      .filter(({ name }) => !hasTypeMeta || !TYPE_META.includes(name.text));
    const others = members.find(ts.isIndexSignatureDeclaration);
    const properties = fields.map((field) => [
      field.name.text,
      { ...this.schema(path, field.type), description: descriptionOf(field) },
    ]);
    if (hasTypeMeta) properties.unshift(...TYPE_META.map((key) => [key, { type: 'string' }]));
    // A Go type with no fields decodes itself, from any JSON.
    if (properties.length + bases.length === 0 && !others) return {};
    const required = fields.filter((field) => !field.questionToken).map(({ name }) => name.text);
    return {
      type: 'object',
      allOf: bases.length > 0 ? bases : undefined,
      properties: properties.length > 0 ? Object.fromEntries(properties) : undefined,
      required: required.length > 0 ? required : undefined,
      additionalProperties: others && this.schema(path, others.type),
    };
  }
}

/** For each API group, its kinds by `API_VERSION KIND`, and the types that they refer to. */
export function readGroups(modules, packages) {
  const declarations = new Declarations(modules);
  const groups = {};
  for (const folder of packages.map((name) => join(modules, name))) {
    for (const file of readdirSync(folder, { recursive: true }).sort()) {
      if (!file.endsWith('.d.ts')) continue;
      const path = join(folder, file);
      const [, apiVersion, kind] = HEADING.exec(readFileSync(path, 'utf8')) ?? [];
      const found = kind && !/^Embedded|List$/.test(kind) && declarations.find(path, `I${kind}`);
      if (!found || !found.node.members?.some(({ name }) => name?.text === 'metadata')) continue;
      const group = (groups[apiVersion.split('/')[0]] ??= new Group(declarations));
      group.kinds[`${apiVersion} ${kind}`] = group.reference(found);
    }
  }
  return Object.fromEntries(Object.entries(groups).map(([name, { kinds, types }]) => [name, { kinds, types }]));
}
