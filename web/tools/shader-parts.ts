// The composed shaders repeat the same declarations many times over, so the package has each once.

/** The top-level declarations of a module, without comments or indentation. */
function declarationsOf(code: string): string[] {
  const lines = code
    .replace(/\/\/.*/g, "")
    .split("\n")
    .filter((line) => line.trim() !== "");
  return lines
    .join("\n")
    .split(/\n(?=[^\s}])/)
    .map((declaration) => declaration.replace(/^ +| +$/gm, ""));
}

export function shaderParts(modules: Map<string, string>): string {
  const parts = new Map<string, number>();
  const numberOf = (part: string) => parts.get(part) ?? parts.set(part, parts.size).size - 1;
  const lists = [...modules].map(([name, code]) => [name, declarationsOf(code).map(numberOf)]);
  return `export const modules: Record<string, number[]> = ${JSON.stringify(Object.fromEntries(lists))};
export const parts: string[] = ${JSON.stringify([...parts.keys()])};
`;
}
