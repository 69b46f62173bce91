import { html } from "./html";

/** The panel's empty page. It may load only the extension's own style sheet and script. */
export function page(origin: string, style: string, script: string): string {
  return html`<!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${origin}; script-src ${origin}" />
        <link rel="stylesheet" href="${style}" />
      </head>
      <body>
        <main></main>
        <script src="${script}"></script>
      </body>
    </html>`.toString();
}
