import { languages, type TextDocument } from "vscode";

export const selector = ["hlsl", "glsl", "shaderlab", "spirv"].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

/** Whether the document is shader source that the server sees. SPIR-V has no stage, variant or report. */
export function isShader(document: TextDocument): boolean {
  return !document.isClosed && document.languageId !== "spirv" && languages.match(selector, document) > 0;
}
