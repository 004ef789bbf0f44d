// The scene's TypeScript, from the one description of its keys.

export interface Key {
  /** Dotted, with "[]" after the name of a list. */
  name: string;
  type: string;
  help: string;
}

interface Table {
  /** A name may be both a key and a table, as `phase` is. */
  key?: Key;
  members: Map<string, Table>;
}

function tableOf(keys: Key[]): Table {
  const root: Table = { members: new Map() };
  for (const key of keys) {
    let table = root;
    for (const part of key.name.split(".")) {
      const member = table.members.get(part) ?? { members: new Map() };
      table.members.set(part, member);
      table = member;
    }
    table.key = key;
  }
  return root;
}

function bodyOf(table: Table, indent: string): string {
  const lines = [...table.members].map(([part, member]) => {
    const body = member.members.size > 0 ? bodyOf(member, `${indent}  `) : undefined;
    const type = part.endsWith("[]")
      ? `readonly ${body}[]`
      : [member.key?.type, body].filter(Boolean).join(" | ");
    const help = member.key ? `${indent}  /** ${member.key.help} */\n` : "";
    return `${help}${indent}  ${part.replace("[]", "")}?: ${type} | undefined;\n`;
  });
  return `{\n${lines.join("")}${indent}}`;
}

export function sceneTypes(keys: Key[], channels: string[]): string {
  return `/** What a person asks for, with the keys of a scene file. \`{}\` is a clear summer morning in Kansas. */
export interface Scene ${bodyOf(tableOf(keys), "")}

/** The ingredients that can be drawn in place of the picture. */
export const channels = ${JSON.stringify(channels)} as const;

export type Channel = (typeof channels)[number];
`;
}
