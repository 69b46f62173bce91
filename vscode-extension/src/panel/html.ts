/** Markup that is safe to show. Only `html` makes it, so text from a shader cannot become markup by mistake. */
class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}
export type { Html };

export type Content = Html | string | number | false | null | undefined | Content[];

function toMarkup(content: Content): string {
  if (content instanceof Html) return content.toString();
  if (Array.isArray(content)) return content.map(toMarkup).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag that escapes what it is given. Attributes must be quoted. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.map((part, index) => part + toMarkup(contents[index])).join(""));
}
