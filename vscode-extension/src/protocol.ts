// The server's own requests, as docs/protocol.md describes them.
import type { Range } from "vscode-languageclient";

export interface Status {
  language: string;
  stage: string | null;
  entry: string | null;
  entryPoints: { name: string; stage: string | null }[];
  variant: string | null;
  variants: string[];
  context: string | null;
  includers: string[];
  assumptions: string[];
  inactive: Range[];
  picked: Record<Selection["kind"], string | null>;
}

export interface Place {
  file: string | null;
  line: number | null;
}

export interface StageVariable extends Place {
  name: string;
  type: string;
  semantic: string | null;
  location: number | null;
  built_in: string | null;
}

export interface EntryPoint extends Place {
  name: string;
  stage: string | null;
  minimum: (Place & { name: string; cause: string | null }) | null;
  workgroup_size: (number | null)[] | null;
  shared_bytes: number | null;
  inputs: StageVariable[];
  outputs: StageVariable[];
}

export interface Requirement extends Place {
  name: string;
  cause: string | null;
  vulkan: string[];
}

export interface Resource extends Place {
  name: string;
  type: string;
  register: string | null;
  space: number | null;
  set: number | null;
  binding: number | null;
  descriptor: string | null;
  kind: string;
  used: boolean | null;
}

export interface Member extends Place {
  name: string;
  type: string;
  depth: number;
  offset: number | null;
  size: number | null;
  array_stride: number | null;
  piece_size: number | null;
  piece_stride: number | null;
}

export interface Block extends Place {
  name: string;
  rule: string;
  size: number | null;
  stride: number | null;
  members: Member[];
}

export interface UnknownLayout extends Place {
  name: string;
  reason: string;
}

export interface End extends Place {
  name: string;
  type: string;
}

export interface Varying {
  /** The position of the stage that writes it. */
  from: number;
  key: string | null;
  output: End | null;
  input: End | null;
  problem: string | null;
}

export interface Pipeline {
  stages: (Place & { name: string; stage: string })[];
  varyings: Varying[];
}

export interface Report {
  entry_points: EntryPoint[];
  capabilities: Requirement[];
  extensions: Requirement[];
  resources: Resource[];
  blocks: Block[];
  unknown_layouts: UnknownLayout[];
  pipelines: Pipeline[];
}

export interface Selection {
  kind: "variant" | "entry" | "context";
  value: string | null;
}

/** The result of each `shaderlens/…` request that only reads. */
export interface Queries {
  status: Status;
  inspect: { report: Report };
  preprocess: { text: string };
  spirv: { text: string };
}
