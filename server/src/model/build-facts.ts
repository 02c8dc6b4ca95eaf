/** What renderers tell of builds, by the name under which a rule asks for it. Each renderer's facts.ts adds its own. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface BuildFacts {}
