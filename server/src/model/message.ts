/** What a report says. Code compares its `code` and `args`; the `message` is only for people. */
export interface Message {
  /** Tells the faults of one rule apart. */
  code: string;
  args: Args;
  message: string;
}

export type Args = Readonly<Record<string, string | number>>;

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;

type Saying<Text> = [Placeholders<Text>] extends [never]
  ? () => Message
  : (args: Record<Placeholders<Text>, string | number>) => Message;

const phrases = new Set<string>();

/** The runs of several words that are Leadline's or Kubernetes' own, so that a message which has one quotes no file there. */
export const OWN_PHRASES: ReadonlySet<string> = phrases;

/** Declares a text that goes into an argument or a title, and has nothing from a file but its `{names}`. */
export function ownWords(text: string): string {
  for (const phrase of text.split(/\{\w+\}/)) if (/\w\W+\w/.test(phrase)) phrases.add(phrase);
  return text;
}

/** Makes a function of each text. It fills in each `{name}`, so a message follows from its code and arguments alone. */
export function defineMessages<const Texts extends Record<string, string>>(
  texts: Texts,
): { [Code in keyof Texts]: Saying<Texts[Code]> } {
  Object.values(texts).forEach(ownWords);
  const sayings = Object.entries(texts).map(([code, text]) => [
    code,
    (args: Args = {}): Message => ({
      code,
      args,
      message: text.replace(/\{(\w+)\}/g, (_, name: string) => String(args[name])),
    }),
  ]);
  return Object.fromEntries(sayings);
}

/** Several sentences as one message. Their arguments must not differ where they share a name. */
export function joined(...given: (Message | false | undefined)[]): Message {
  const parts = given.filter((part): part is Message => Boolean(part));
  return {
    code: parts.map(({ code }) => code).join('+'),
    args: Object.assign({}, ...parts.map(({ args }) => args)),
    message: parts.map(({ message }) => message).join(' '),
  };
}

/** Equal for two messages that say the same. */
export function messageKey({ code, args }: Pick<Message, 'code' | 'args'>): string {
  return JSON.stringify([code, args]);
}
