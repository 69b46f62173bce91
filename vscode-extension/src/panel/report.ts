import type { EntryPoint, Report, Requirement, Resource, StageVariable } from "../protocol";
import { html, type Content, type Html } from "./html";
import { renderBlock, renderUnknown } from "./layout";
import { code, link, prose, table } from "./parts";
import { renderPipeline } from "./pipeline";

export function renderReport(report: Report): Html {
  const needs = [...report.capabilities, ...report.extensions];
  const sections = [
    section("Entry points", report.entry_points.map(renderEntryPoint)),
    section("Pipelines", report.pipelines.map(renderPipeline)),
    section("Capabilities", table(["Name", "Needed by", "In Vulkan"], needs.map(requirementRow))),
    section("Bindings", table(["Name", "Type", "Register", "Set", "Binding", "Kind"], report.resources.map(resourceRow))),
    section("Buffer layouts", [...report.blocks.map(renderBlock), ...report.unknown_layouts.map(renderUnknown)]),
  ];
  return sections.some(Boolean) ? html`${sections}` : renderNote("This file has no entry points, resources or buffers.");
}

export function renderNote(text: string): Html {
  return html`<p class="note">${text}</p>`;
}

function section(title: string, body: Content): Content {
  const empty = !body || (Array.isArray(body) && body.length === 0);
  return !empty && html`<section><h2>${title}</h2>${body}</section>`;
}

function renderEntryPoint(entry: EntryPoint): Html {
  const { minimum } = entry;
  const facts = [
    entry.stage,
    entry.workgroup_size && `${entry.workgroup_size.map((size) => size ?? "?").join(" × ")} threads`,
    entry.shared_bytes && `${entry.shared_bytes} shared bytes`,
  ];
  const variables = [
    ...entry.inputs.map((input) => variableRow("in", input)),
    ...entry.outputs.map((output) => variableRow("out", output)),
  ];
  return html`<h3>${link(entry, code(entry.name))} <small>${facts.filter(Boolean).join(", ")}</small></h3>
    ${minimum && html`<p>Needs ${link(minimum, minimum.name)}${minimum.cause && html` for ${prose(minimum.cause)}`}.</p>`}
    ${table(["", "Name", "Type", "Semantic", "Location"], variables)}`;
}

function variableRow(direction: string, variable: StageVariable): Content[] {
  const location = variable.built_in ?? variable.location?.toString();
  return [direction, link(variable, code(variable.name)), code(variable.type), code(variable.semantic), location];
}

function requirementRow(need: Requirement): Content[] {
  return [link(need, code(need.name)), prose(need.cause), need.vulkan.join(" or ")];
}

function resourceRow(resource: Resource): Content[] {
  const { register, space } = resource;
  return [
    html`${link(resource, code(resource.name))}${resource.used === false && html` <small>unused</small>`}`,
    html`<code title="${resource.descriptor}">${resource.type}</code>`,
    code(register && space ? `${register}, space${space}` : register),
    resource.set?.toString(),
    resource.binding?.toString(),
    resource.kind,
  ];
}
