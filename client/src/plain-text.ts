// Names and messages come from files and clusters. These keep them from being read as markup.

/** For the status bar and quick picks, where `$(name)` draws an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, '\\$&');
}

export function asMarkdownText(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

export function asYamlComment(text: string): string {
  return `${text.replace(/^/gm, '# ')}\n`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
