export interface ToWebview {
  markup: string;
}

export type FromWebview = { kind: "ready" } | { kind: "open"; file: string; line: number };
